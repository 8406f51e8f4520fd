"""Most of these play twin campaigns that differ in one secret, and compare all that outsiders get from each."""

import json

import pytest

from fanion.engine import ORGANISER, Refusal, Viewer
from fanion.engine.basics.seats import SPECTATOR
from fanion.rulesets.cerberus import RULESET
from fanion.rulesets.cerberus.state import Phase
from fanion.simulation.conformance.screens import everything_shown, worded
from tests.rulesets.cerberus.table import PLAYING_ORGANISER, Table, landing, sector, spot, text

OUTSIDERS = [PLAYING_ORGANISER, SPECTATOR]
EVERYONE = ["p1", ORGANISER, *OUTSIDERS]


def journal(table, who):
    """Each entry's header, the parts that this viewer can read, and the number of those that they cannot."""
    entries = [entry.for_reader(table.game.view(who).drawers) for entry in table.game.journal.entries]
    return [
        (entry.header, {to: json.loads(part) | {"salt": ""} for to, part in entry.parts.items()}, len(entry.withheld))
        for entry in entries
    ]


def known(table, who):
    archived = [RULESET.sheet(table.game.view(who), battle) for battle in table.archive]
    past = table.archive, worded(archived, table.game.wording()), table.heard(who), journal(table, who)
    return everything_shown(table.game, Viewer.of(who)), past


class Twins:
    def __init__(self, opening, one=(), other=(), **shared):
        self.tables = [opening(journal=True, **shared | dict(own)) for own in (one, other)]

    def both(self, act):
        return [act(table) for table in self.tables]

    def each(self, act, *secrets):
        for table, secret in zip(self.tables, secrets, strict=True):
            act(table, secret)

    def told_apart_by(self, viewers):
        one, other = self.tables
        return [who for who in viewers if known(one, who) != known(other, who)]


def refusal(table, who, kind, **answer):
    with pytest.raises(Refusal) as caught:
        table.preview(who, kind, **answer)
    return str(caught.value)


@pytest.mark.rule("CER-1")
def test_nobody_learns_anything_of_a_veiled_system_before_its_act(manoeuvre):
    other = {"name": text("Zeta"), "level": 1, "size": "large", "objectives": [spot("D4", "shield", neutral=True)]}
    twins = Twins(manoeuvre, other={"systems": sector(delta=other)}, imperium="alpha-A2 B2")
    assert twins.told_apart_by(EVERYONE) == []
    assert len(set(twins.both(lambda table: refusal(table, "p1", "land", **landing("alpha-B2", "delta-B2"))))) == 1
    twins.both(Table.skip_manoeuvre)
    assert len(set(twins.both(lambda table: refusal(table, "p1", "challenge", target="zeta-D4")))) == 1
    assert twins.told_apart_by(EVERYONE) == []
    twins.both(lambda table: table.end_turn("act"))
    assert twins.told_apart_by([SPECTATOR]) == [SPECTATOR]


@pytest.mark.rule("CER-1")
@pytest.mark.parametrize("settings", [{}, {"systems": []}, {"systems": [], "generated": True}])
def test_no_veiled_name_is_in_the_settings_the_journal_or_the_rulebook(settings):
    table = Table(journal=True, **settings)
    veiled = table.game.state.drawers["nobody"].systems
    names = [each.name["en"] for system in veiled for each in (system, *system.planets)]
    rules = worded(RULESET.rulebook(table.game.view().settings).rules, table.game.wording())
    shown = repr([known(table, PLAYING_ORGANISER), rules])
    assert names and [name for name in names if name in shown] == []


@pytest.mark.rule("CER-5")
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"systems": sector(mystery=spot("C5", "shield", mystery=True, pc=1))}),
        ({"systems": sector(mystery=spot("C5", mystery=True))},) * 2,
    ],
    ids=["written", "drawn"],
)
def test_nobody_learns_what_a_mystery_is_until_a_camp_holds_it(manoeuvre, one, other):
    twins = Twins(manoeuvre, one, other | {"dice": {"mystery": 5}}, imperium="alpha-B4")
    assert twins.told_apart_by(EVERYONE) == []
    first, second = twins.both(lambda table: table.read(table.preview("p1", "expand", alpha="alpha-C5")))
    assert first == second
    twins.both(lambda table: table.answer("p1", "expand", alpha="alpha-C5"))
    assert twins.told_apart_by([SPECTATOR]) == [SPECTATOR]


@pytest.mark.rule("CER-5", "CER-3")
def test_a_deadlines_default_does_not_peek_at_a_mystery(manoeuvre):
    poor = {"systems": sector(mystery=spot("C5", "other", mystery=True, pc=1))}
    twins = Twins(manoeuvre, other=poor, imperium="alpha-D4")
    twins.both(lambda table: table.wait(hours=48))
    assert twins.both(lambda table: table.holder("alpha-E4")) == ["imperium", "imperium"]


@pytest.mark.rule("CER-5", "CER-6")
def test_a_failed_attack_on_a_garrisoned_mystery_reveals_nothing(combat):
    one, other = ({"systems": sector(mystery=spot("C5", "other", mystery=True, neutral=True, pc=pc))} for pc in (1, 5))
    twins = Twins(combat, one, other, imperium="alpha-B4")
    twins.both(lambda table: table.challenge(target="alpha-C5", by=None))
    twins.both(lambda table: table.organise("neutrals", player="p3"))
    twins.both(lambda table: table.report("p1", (2, 1)))
    assert twins.told_apart_by(EVERYONE) == []
    twins.both(lambda table: table.organise("settle", attackers=1, defenders=2))
    twins.both(Table.end_turn)
    assert twins.told_apart_by(EVERYONE) == []


@pytest.mark.rule("CER-20", "CER-24")
def test_a_secret_objective_and_its_trait_reach_only_their_player_and_a_referee_until_the_end(combat):
    twins = Twins(combat, usual_points=2000)
    twins.each(lambda table, n: table.describe("p1", ambition=n, secret=True), "1", "2")
    twins.both(Table.challenge)
    twins.both(lambda table: table.answer("p1", "lead", command="present"))
    assert twins.told_apart_by(["p2", *EVERYONE]) == ["p1", ORGANISER]
    twins.both(lambda table: table.fight((2, 1), pvp=2))
    twins.both(lambda table: table.answer("p1", "warlord", name="Lord Renamed"))
    twins.both(Table.end_turn)
    assert twins.told_apart_by(["p2", *OUTSIDERS]) == []
    twins.both(lambda table: table.end_turn("end"))
    assert twins.told_apart_by([SPECTATOR]) == [SPECTATOR]


@pytest.mark.rule("CER-20", "CER-2")
def test_approving_a_character_tells_an_organiser_who_plays_nothing_of_a_secret_objective():
    twins = Twins(Table)
    twins.each(
        lambda table, n: table.describe("p1", ambition=n, secret=True, distinction="special", detail=""), "1", "2"
    )
    assert twins.told_apart_by(OUTSIDERS) == []
    twins.both(lambda table: table.answer(PLAYING_ORGANISER, "approval", approval="given"))
    twins.both(lambda table: table.muster().wait_for(Phase.MANOEUVRE))
    assert twins.told_apart_by(OUTSIDERS) == []


@pytest.mark.rule("CER-20")
def test_the_player_and_the_referee_read_a_secret_objective():
    table = Table()
    table.describe("p1", ambition="2", secret=True)
    name = table.game.view().settings.ambitions[2].name["en"]
    assert [who for who in ("p2", *EVERYONE) if name in table.page(who, "p1")] == ["p1", ORGANISER]


@pytest.mark.rule("CER-21")
def test_claimed_pvp_stay_hidden_through_a_dispute_and_until_the_tally(duel):
    twins = Twins(duel)
    twins.each(lambda table, pvp: table.report("p1", (2, 1), pvp=pvp), 0, 7)
    assert twins.told_apart_by(["p2", *OUTSIDERS]) == []
    twins.both(lambda table: table.answer("p3", "confirm", verdict="dispute", reason="Count again"))
    assert twins.told_apart_by([PLAYING_ORGANISER]) == []
    twins.both(lambda table: table.answer(PLAYING_ORGANISER, "settle"))
    assert twins.told_apart_by(["p2", *EVERYONE]) == ["p1", ORGANISER]
    twins.both(Table.end_turn)
    assert twins.both(Table.pvp) == [{}, {"p1": 7}]


@pytest.mark.rule("CER-21")
def test_the_figure_of_an_exception_stays_hidden_until_the_tally(combat):
    twins = Twins(combat)
    twins.each(lambda table, pvp: table.organise("pvp", seat="p1", pvp=pvp, why="Painted army"), 1, 5)
    assert twins.told_apart_by(["p2", *EVERYONE]) == ["p1", ORGANISER]


@pytest.mark.rule("CER-3")
def test_proposals_and_talk_are_seen_by_their_camp_alone(manoeuvre):
    twins = Twins(manoeuvre, imperium="alpha-A2 B2")
    twins.each(lambda table, to: table.answer("p2", "propose", "expand", alpha=to, note=to), "alpha-A3", "alpha-B3")
    twins.each(lambda table, note: table.answer("p2", "room", note=note), "Attack Ruin", "Spare Ruin")
    assert twins.told_apart_by(["p5", *EVERYONE]) == ["p1"]
    twins.both(lambda table: table.wait(hours=48))
    twins.both(lambda table: table.end_turn("end"))
    assert twins.told_apart_by([ORGANISER, *OUTSIDERS]) == []


@pytest.mark.rule("CER-3")
def test_outsiders_cannot_tell_what_a_proposal_is_about(manoeuvre):
    twins = Twins(manoeuvre, imperium="alpha-A2 B2")
    moves = ("expand", {"alpha": "alpha-A3"}), ("land", landing("alpha-B2", "beta-B3"))
    twins.each(lambda table, move: table.answer("p2", "propose", move[0], **move[1]), *moves)
    assert twins.told_apart_by([ORGANISER, *OUTSIDERS]) == []


@pytest.mark.rule("CER-3")
def test_an_adoption_publishes_the_move_but_not_its_note(combat):
    twins = Twins(combat)
    twins.each(lambda table, note: table.answer("p2", "propose", target="alpha-C3", note=note), "A feint", "All in")
    twins.both(lambda table: table.answer("p1", "adopt"))
    assert twins.both(lambda table: table.battle.place) == ["alpha-C3", "alpha-C3"]
    assert twins.told_apart_by([ORGANISER, *OUTSIDERS]) == []


@pytest.mark.rule("CER-3")
def test_a_vote_for_a_warmaster_stays_in_the_camp():
    twins = Twins(Table)
    twins.each(lambda table, seat: table.answer("p2", "warmaster", warmaster=seat), "p1", "p2")
    assert twins.told_apart_by(EVERYONE) == ["p1"]
