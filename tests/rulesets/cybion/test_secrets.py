"""Twin events that differ in one secret must look the same, at every step, to all who are not entitled to it."""

import json
from functools import partial

import pytest

from fanion.engine import ORGANISER, Refusal, Viewer
from fanion.engine.basics.seats import SPECTATOR
from fanion.simulation.conformance.screens import everything_shown
from tests.rulesets.cybion.table import BLUE, GREEN, RED, Table

BLUE_REFEREE, GREEN_REFEREE = Viewer("p3", organiser=True), Viewer("p5", organiser=True)
OUTSIDERS = [BLUE_REFEREE, SPECTATOR]
FIRST_ARE_WRECKED = {"capsules/valid": range(100, 0, -1)}


@pytest.fixture
def event(event):
    return partial(event, journal=True)


def journal(table, who):
    """Each entry's header, and the parts that this viewer can read."""
    entries = [entry.for_reader(table.game.view(who).drawers) for entry in table.game.journal.entries]
    return [(e.header, {to: json.loads(part) | {"salt": ""} for to, part in e.parts.items()}) for e in entries]


class Twins:
    def __init__(self, *tables):
        self.tables = tables

    def both(self, act):
        for table in self.tables:
            act(table)

    def each(self, act, *secrets):
        for table, secret in zip(self.tables, secrets, strict=True):
            act(table, secret)

    def told_apart_by(self, *viewers):
        def known(table, who):
            return everything_shown(table.game, Viewer.of(who)), table.heard(who), journal(table, who)

        one, other = self.tables
        return [who for who in viewers if known(one, who) != known(other, who)]


@pytest.mark.rule("CYB-6")
def test_validity_is_told_to_the_finders_alliance_alone_and_not_before_the_battle_is_settled(event):
    twins = Twins(event(), event(dice=FIRST_ARE_WRECKED))
    twins.both(lambda table: table.attack("table2"))
    assert twins.told_apart_by("p1", *OUTSIDERS, ORGANISER) == [ORGANISER]
    twins.both(lambda table: table.fight((1, 0), "AAA"))
    assert twins.told_apart_by("p2", *OUTSIDERS) == ["p2"]


@pytest.mark.rule("CYB-6", "CYB-7")
def test_the_numbers_of_objectives_and_of_lying_capsules_do_not_reach_bystanders(event):
    twins = Twins(event(), event(dice={"capsules/pool": range(100, 0, -1)}))
    twins.both(lambda table: table.organise("zones/capsules", zone="table9", count=2))
    assert twins.told_apart_by("p1", *OUTSIDERS) == []
    twins.both(lambda table: table.attack("table2"))
    assert twins.told_apart_by(GREEN_REFEREE, SPECTATOR) == []
    twins.both(lambda table: table.fight((1, 0), "ADC"))
    assert twins.told_apart_by(GREEN_REFEREE, SPECTATOR) == []


@pytest.mark.rule("CYB-6", "CYB-16", "CYB-29")
def test_which_capsule_was_deposited_shows_only_as_a_score_at_the_reveal(event):
    twins = Twins(event(day=2), event(day=2))
    twins.both(lambda table: (table.found(RED, "table1"), table.give("p2", 1, 80), table.stand(p2="table1")))
    twins.both(lambda table: table.turn_of(RED))
    twins.each(lambda table, number: table.answer("p2", "deposit", capsules=[number]), "1", "80")
    assert twins.told_apart_by("p1", *OUTSIDERS) == ["p1"]
    twins.both(lambda table: (table.play(), table.close_the_event(), table.organise("reveal/missions")))
    assert twins.told_apart_by(*OUTSIDERS) == []
    twins.both(Table.reveal)
    assert [table.scores()[RED] for table in twins.tables] == [130, 120]


@pytest.mark.rule("CYB-6", "CYB-13")
def test_a_winner_learns_nothing_of_the_capsules_that_the_loser_keeps(event):
    twins = Twins(event(), event())
    twins.each(lambda table, kept: table.give("p1", kept, 99), 1, 80)
    twins.both(lambda table: (table.attack("table7"), table.fight((0, 1))))
    assert twins.told_apart_by(*OUTSIDERS) == []
    twins.both(lambda table: table.answer("p1", "capsules", capsules=["99"]))
    assert twins.told_apart_by("p2", *OUTSIDERS) == ["p2"]


@pytest.mark.rule("CYB-6", "CYB-18", "CYB-20")
def test_an_attacker_sees_neither_into_the_piles_nor_what_the_defender_keeps(event):
    twins = Twins(event(day=2), event(day=2))
    twins.each(lambda table, held: table.found(RED, "table2", holding=held), [1, 2, 99], [80, 81, 99])
    for step in (
        lambda table: table.attack("table2", "p3", "p1"),
        lambda table: table.split(1, 2),
        lambda table: table.fight((0, 1), "DC"),
        lambda table: table.answer("p1", "capsules", capsules=[min(table.options("p1", "capsules", "capsules"))]),
    ):
        twins.both(step)
        assert twins.told_apart_by(*OUTSIDERS) == []


@pytest.mark.rule("CYB-6", "CYB-20", "CYB-24")
def test_an_enemy_on_a_cos_does_not_learn_validity_by_raiding_nothing_or_defending_it(event):
    twins = Twins(event(day=2), event(day=2, dice=FIRST_ARE_WRECKED))
    twins.both(lambda table: table.found(RED, "table2", ps=40, holding=[1, 2, 98, 99]))
    for step in (
        lambda table: table.play(p3="table2"),
        lambda table: (table.answer("p3", "raid", capsules=0), table.attack("table2")),
        lambda table: (table.split(4), table.fight((1, 0), "C")),
    ):
        twins.both(step)
        assert twins.told_apart_by(*OUTSIDERS) == []
    twins.both(lambda table: table.wait(minutes=15))
    assert twins.tables[0].carried("p3") == twins.tables[1].carried("p3")


@pytest.mark.rule("CYB-6", "CYB-20")
def test_the_pick_that_a_referee_is_offered_for_a_player_uses_nothing_that_their_alliance_does_not_know(event):
    twins = Twins(event(day=2), event(day=2, dice=FIRST_ARE_WRECKED))
    twins.both(lambda table: (table.found(RED, "table2", holding=[1, 2, 98, 99]), table.attack("table2")))
    twins.both(lambda table: (table.split(4), table.fight((1, 0), "C"), table.organise("table2/capsules")))
    assert twins.tables[0].carried("p3") == twins.tables[1].carried("p3")


@pytest.mark.rule("CYB-6")
def test_a_refusal_does_not_say_where_a_capsule_is(event):
    def refusal(holder):
        table = event(day=2)
        table.found(RED, "table1")
        table.give("p1", 1)
        table.give(holder, 2)
        table.give("p4" if holder == "p5" else "p5", 3)
        table.stand(p1="table1")
        table.turn_of(RED)
        with pytest.raises(Refusal) as caught:
            table.preview("p1", "deposit", capsules=["2"])
        return str(caught.value)

    assert refusal("p4") == refusal("p5")


@pytest.mark.rule("CYB-25")
def test_a_mission_is_known_to_its_captain_and_the_referees_alone(event):
    twins = Twins(event(), event(dice={f"mission/{RED}/1": 2}))
    twins.each(lambda table, text: table.organise("write", alliance=GREEN, day="2", text=text), "North", "South")
    assert twins.told_apart_by("p1", "p2", "p5", *OUTSIDERS, ORGANISER) == ["p1", ORGANISER]


@pytest.mark.rule("CYB-25", "CYB-29")
def test_not_even_its_captain_learns_a_verdict_before_the_reveal(event):
    twins = Twins(event(), event())
    twins.each(lambda table, met: table.organise("judge", fulfilled=met), [f"d1-{BLUE}-1"], [])
    for step in (Table.next_day, Table.close_the_event):
        twins.both(step)
        assert twins.told_apart_by("p1", *OUTSIDERS) == []
    twins.both(lambda table: table.organise("reveal/missions"))
    assert twins.told_apart_by(SPECTATOR) == [SPECTATOR]
