"""Most of these play twin campaigns that differ in one secret, and compare all that outsiders get from each."""

import json

import pytest

from fanion.engine import ORGANISER, Refusal, Viewer
from fanion.engine.basics.seats import SPECTATOR
from fanion.simulation.conformance.screens import everything_shown, worded
from tests.rulesets.amjh.table import DEAD, GEARS, LIGHT, Table, bare, group, listed, model

PLAYING_ORGANISER = Viewer("p3", organiser=True)
OUTSIDERS = [PLAYING_ORGANISER, "p4", SPECTATOR, ORGANISER]
ALL_BUT_P1 = ["p2", *OUTSIDERS]


def journal(table, who):
    """Each entry's header, the parts that this viewer can read, and the number of those that they cannot."""
    entries = [entry.for_reader(table.game.view(who).drawers) for entry in table.game.journal.entries]
    return [
        (entry.header, {to: json.loads(part) | {"salt": ""} for to, part in entry.parts.items()}, len(entry.withheld))
        for entry in entries
    ]


class Twins:
    def __init__(self, *tables):
        self.tables = tables

    def both(self, act):
        for table in self.tables:
            act(table)

    def each(self, act, *secrets):
        for table, secret in zip(self.tables, secrets, strict=True):
            act(table, secret)

    def told_apart_by(self, viewers):
        def known(table, who):
            return everything_shown(table.game, Viewer.of(who)), table.heard(who), journal(table, who)

        one, other = self.tables
        return [who for who in viewers if known(one, who) != known(other, who)]


@pytest.fixture
def twins(campaign):
    def open_twins(one=None, other=None, **shared):
        return Twins(*(campaign(journal=True, **shared | (own or {})) for own in (one, other)))

    return open_twins


@pytest.mark.rule("AMJ-4")
def test_positions_are_public_and_only_allies_see_the_tv_and_the_list(campaign):
    table = campaign(p1=listed("B2", GEARS))
    assert (table.token("p2", "p1-army1"), table.roster("p2", "p1")) == ("225", ["Hunter 1", "Hunter 2", "Scout"])
    for who in OUTSIDERS:
        assert (table.token(who, "p1-army1"), table.roster(who, "p1")) == ("?", [])


@pytest.mark.rule("AMJ-4", "AMJ-2")
def test_the_muster_hides_even_the_number_of_armies():
    twins = Twins(Table(journal=True), Table(journal=True))
    twins.each(lambda table, armies: table.muster("p1", *armies), [listed("")], [bare("", 250, pl=4), bare("", 900)])
    assert twins.told_apart_by(["p1", *OUTSIDERS]) == ["p1"]
    twins.both(lambda table: table.organise("start"))
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]


@pytest.mark.rule("AMJ-4", "AMJ-1")
def test_a_deployment_is_sealed_from_everyone():
    twins = Twins(Table(journal=True), Table(journal=True))
    twins.both(lambda table: table.organise("start"))
    twins.each(lambda table, place: table.answer("p1", "deploy", army1=place), "A1", "A3")
    assert twins.told_apart_by(["p1", *ALL_BUT_P1]) == ["p1"]


@pytest.mark.rule("AMJ-4")
def test_a_neighbours_army_stays_unknown_through_a_whole_turn(twins):
    twins = twins({"p1": listed("D2")}, {"p1": bare("D2", 1300, pl=4)})
    for step in (Table.hold, Table.reach_logistics, Table.end_turn):
        twins.both(step)
        assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]


@pytest.mark.rule("AMJ-4", "AMJ-19")
def test_neither_a_preview_nor_a_refusal_gives_intelligence_for_free(twins):
    twins = twins({"p1": bare("D2", 100)}, {"p1": bare("D2", 1300)})
    twins.both(Table.reach_logistics)
    answers = []
    for table in twins.tables:
        preview = table.preview("p3", "logistics", intelligence=["p1-army1"])
        with pytest.raises(Refusal) as caught:
            table.spend("p3", intelligence=["p1-army1"], moves=1)
        answers.append(worded([preview, preview.quote, caught.value, caught.value.preview], table.game.wording()))
    assert answers[0] == answers[1]
    assert not twins.told_apart_by(["p3"])


@pytest.mark.rule("AMJ-4", "AMJ-6", "AMJ-7")
def test_sealed_orders_reach_no_ally_and_no_organiser(twins):
    twins = twins()
    twins.each(lambda table, place: table.order("p1", place), "A2", "C2")
    twins.both(lambda table: table.order("p3", "C2"))
    assert twins.told_apart_by(["p1", *ALL_BUT_P1]) == ["p1"]
    twins.both(lambda table: table.organise("end"))
    assert not twins.told_apart_by(ALL_BUT_P1)


@pytest.mark.rule("AMJ-4", "AMJ-3")
def test_an_objective_is_known_to_its_holder_alone(twins):
    twins = twins({"dice": {"objective/p1": 2}}, {"dice": {"objective/p1": 5}})
    twins.both(lambda table: table.answer("p3", "objective", claim=True))
    twins.both(Table.end_turn)
    assert twins.told_apart_by(["p1", *ALL_BUT_P1]) == ["p1"]


@pytest.mark.rule("AMJ-4", "AMJ-16")
def test_a_stock_of_pr_is_private_even_from_an_ally(twins):
    twins = twins()
    twins.each(lambda table, pr: table.stock("p1", pr), 0, 40)
    for step in (Table.reach_logistics, Table.end_turn):
        twins.both(step)
        assert twins.told_apart_by(["p1", *ALL_BUT_P1]) == ["p1"]


@pytest.mark.rule("AMJ-4", "AMJ-18", "AMJ-19", "AMJ-21")
def test_enemies_learn_nothing_of_purchases_spying_or_regrouping(twins):
    twins = twins(p1=listed("D2"))
    twins.both(lambda table: table.reach_logistics(p1=30))
    basket = {"moves": 2, "intelligence": ["p3-army1"], "groups": [group("Recon", model("Cheetah", 75))]}
    twins.each(lambda table, bought: table.spend("p1", **bought), {}, basket)
    twins.each(lambda table, models: table.reorganise("p1", models=models), {}, {"Scout": "Support"})
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]
    twins.both(Table.end_turn)
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]


@pytest.mark.rule("AMJ-4", "AMJ-21")
def test_a_split_shows_a_new_army_and_not_its_size(twins):
    twins = twins()
    twins.both(Table.reach_logistics)
    twins.each(lambda table, tv: table.reorganise("p1", unlisted="1-2", tv=tv), 100, 900)
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]


@pytest.mark.rule("AMJ-4")
def test_the_two_teams_of_a_battle_learn_each_others_tv(duel):
    table = duel(p3=bare("C2", 750))
    assert [table.token(seat, "p3-army1") for seat in ("p1", "p2")] == ["750", "750"]
    assert [table.token(who, "p1-army1") for who in ("p3", "p4", SPECTATOR)] == ["500", "500", "?"]


@pytest.mark.rule("AMJ-4", "AMJ-15")
def test_a_battle_shows_the_enemy_neither_the_list_nor_its_damage(twins):
    twins = twins({"p1": listed("C2")}, {"p1": bare("C2", 500)}, p3=bare("C2"))
    twins.both(Table.engage)
    assert not twins.told_apart_by(OUTSIDERS)
    twins.each(lambda table, losses: table.report("p1", (1, 2), losses=losses), {"Scout": DEAD, "Grizzly": LIGHT}, {})
    assert not twins.told_apart_by(OUTSIDERS)
    twins.both(lambda table: table.answer("p3", "confirm", own_nothing=True))
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]


@pytest.mark.rule("AMJ-4", "AMJ-8")
def test_the_army_that_stays_out_of_the_battle_stays_unknown(twins):
    one, other = ({"p1": [bare("C2", 500), bare("C2", tv)]} for tv in (100, 1000))
    twins = twins(one, other, p3=bare("C2"))
    twins.both(Table.hold)
    twins.both(lambda table: table.pick("p1", "p1-army1", "p1-army2"))
    assert not twins.told_apart_by(OUTSIDERS)
    twins.both(lambda table: table.answer("p3", "merge", answer="refuse"))
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]


@pytest.mark.rule("AMJ-4", "AMJ-7")
@pytest.mark.parametrize("count", [3, 8])
def test_an_organiser_who_plays_for_a_third_team_learns_no_tv_from_a_battle(twins, count):
    twins = twins({"p1": bare("C2", 500)}, {"p1": bare("C2", 1500)}, p2=bare("C2"), players=count, teams=count)
    viewers = ["p2", PLAYING_ORGANISER, SPECTATOR]
    for step in (Table.hold, Table.engage, lambda table: table.report("p1", (2, 1))):
        twins.both(step)
        assert twins.told_apart_by(viewers) == ["p2"]


@pytest.mark.rule("AMJ-4", "AMJ-13")
def test_the_number_of_support_points_is_secret_before_the_game(twins):
    twins = twins(p1=bare("C2"), p3=bare("C2"))
    twins.both(Table.end_turn)
    twins.both(Table.engage)
    twins.each(lambda table, points: table.answer("p1", "support", points=points), 1, 2)
    assert not twins.told_apart_by(OUTSIDERS)


@pytest.mark.rule("AMJ-4", "AMJ-12")
def test_an_enemy_stand_in_alone_sees_the_list_that_they_play_and_only_while_they_play_it(duel):
    table = duel(p1=[listed("C2", GEARS), listed("A1", group("Reserve", model("Cheetah", 75)))])
    table.answer("p1", "absence", player="p4")
    assert (table.roster("p4", "p1"), table.roster("p3", "p1")) == (["Hunter 1", "Hunter 2", "Scout"], [])
    table.answer("p1", "absence", player="myself")
    assert not table.roster("p4", "p1")
    table.answer("p1", "absence", player="p4")
    table.fight()
    assert not table.roster("p4", "p1")


@pytest.mark.rule("AMJ-4", "AMJ-12", "AMJ-9")
def test_an_enemy_who_stands_in_for_one_merged_ally_does_not_see_the_others_list(twins):
    twins = twins({"p2": listed("C2")}, {"p2": bare("C2", 500)}, p1=listed("C2"), p3=bare("C2"))
    twins.both(lambda table: table.merge("p1-army1", "p2-army1"))
    twins.both(lambda table: table.answer("p1", "absence", player="p4"))
    assert twins.told_apart_by(["p1", *OUTSIDERS]) == ["p1"]


@pytest.mark.rule("AMJ-4", "AMJ-14")
def test_an_army_comes_back_without_showing_its_new_tv(twins):
    twins = twins(p1=bare("C2"), p3=bare("C2"))
    twins.both(lambda table: table.fight(p1={1: 1500}))
    twins.each(lambda table, tv: table.spend("p1", unlisted={"army1": tv}), 10, 50)
    assert twins.told_apart_by(ALL_BUT_P1) == ["p2"]
