"""The organiser's desk: rulings, paper, retirement, unplayed battles and live pace."""

import pytest

from fanion.engine import HOUR, ORGANISER, Stage
from fanion.engine.organiser.from_paper import PUBLISH
from fanion.rulesets.callistrae.state import Phase, Presence
from fanion.testing import refused
from tests.rulesets.callistrae.table import ARMY, FRIDAY, TURN_ENDS, WEDNESDAY, unit


def hexes(*places):
    return [{"hex": place} for place in places]


def sums(outcome):
    return [(s.holder, s.account, s.terms, s.balance) for event in outcome.events for s in event.sums]


def shown(table, preview):
    return [" | ".join(table.words(part) for part in (line.label, line.figure) if part) for line in preview.lines]


def rule(table, what, /, **answer):
    return table.answer(ORGANISER, "ruling", f"ruling/{what}", **answer)


@pytest.fixture
def battle(campaign):
    """p1 has attacked p2 at C4 from C3, and the game can be played. p2 also holds C5, and p3 is far away."""

    def open_battle(**options):
        table = campaign("C3", "C4", "G7", **options)
        table.give("p2", "C5")
        table.attack()
        table.prepare()
        return table

    return open_battle


# Rulings


@pytest.mark.rule("CAL-37")
def test_a_stock_and_victories_are_set_with_their_sums(campaign):
    table = campaign("A1", "G7")
    table.stock("p1", 5)
    assert shown(table, table.preview(ORGANISER, "scores", seat="p1", pr=2)) == ["Pr in stock | 5 → 2"]
    outcome = rule(table, "scores", seat="p1", pr=2, wins=3, awarded=4)
    assert sums(outcome) == [("p1", "pr", [("term.ruled", -3)], 2), ("p1", "wins", [("term.ruled", 3)], 3)]
    with refused(None):
        rule(table, "scores", seat="p1", pr=2)
    table.roll("p1")
    assert table.pr("p1") == 2 + 1 + 4


def test_several_hexes_change_hands_at_once(campaign):
    table = campaign("A1", "G7")
    outcome = rule(table, "control", owner="p1", hexes=hexes("A1", "B1", "G7", "B1"))
    assert sums(outcome) == [("p1", "hexes", [("term.ruled", 2)], 3), ("p2", "hexes", [("term.ruled", -1)], 0)]
    rule(table, "control", owner="neutral", hexes=hexes("A1", "G7"))
    assert table.world.control == {"B1": "p1"}


def test_a_fad_needs_an_outpost_and_then_pins_it(campaign):
    table = campaign("A1", "G7")
    fad = {"seat": "p1", "kind": "FAD", "hex": "A1", "units": [unit("Militia", "troops", 60)]}
    with refused("CAL-12"):
        rule(table, "force", **fad)
    rule(table, "works", work="outpost", hexes=hexes("A1", "D4"))
    rule(table, "force", **fad)
    with refused("CAL-12"):
        rule(table, "works", work="outpost", action="remove", hexes=hexes("A1"))
    with refused("CAL-12"):
        rule(table, "control", owner="p2", hexes=hexes("A1"))
    rule(table, "removal", force="p1-t1-FAD1")
    rule(table, "works", work="outpost", action="remove", hexes=hexes("A1"))
    assert table.world.works == {"D4": ["outpost"]}
    with refused("CAL-29"):
        rule(table, "removal", force="p1-c1")


def test_a_force_moved_by_hand_loses_its_filed_move_and_never_lands_on_an_enemy(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    table.answer("p2", "file", to="G7")
    with refused("CAL-18"):
        rule(table, "position", force="p2-c1", to="A1")
    rule(table, "position", force="p2-c1", to="G6")
    table.hold("p1")
    assert (table.fac("p2").hex, table.owner("G6"), table.waiting_for()) == ("G6", None, ["p2"])


def test_units_are_changed_added_and_removed_free_of_charge(campaign):
    table = campaign("A1", "G7")
    captain, rifles, scouts = table.ids("p1", "Captain", "Rifles", "Scouts")
    changes = [{"unit": rifles, "state": "out", "points": 180}, {"unit": scouts, "state": "removed"}]
    answer = {"force": "p1-c1", "changes": changes, "added": [unit("Tank", "heavy_support", 150)], "airborne": 0}
    assert shown(table, table.preview(ORGANISER, "units", **answer)) == [
        "Rifles | 200 pts → 180 pts, out of action",
        "Scouts | 200 pts → Removed",
        "Tank | None → 150 pts",
        "Airborne assaults left | 1 → 0",
    ]
    with refused("CAL-37"):
        rule(
            table, "units", force="p1-c1", changes=[{"unit": u, "state": "removed"} for u in (captain, rifles, scouts)]
        )
    rule(table, "units", **answer)
    assert [(u.name, u.points) for u in table.fac("p1").fit_units] == [("Captain", 100), ("Tank", 150)]
    assert (table.fac("p1").airborne, table.pr("p1")) == (0, 0)


def test_an_accord_is_recorded_and_ended(campaign):
    table = campaign("A1", "G7")
    rule(table, "accord", seat="p1", other="p2")
    assert not table.world.hostile("p2", "p1")
    rule(table, "accord", seat="p2", other="p1")
    assert table.world.hostile("p2", "p1")


def test_no_ruling_touches_a_pending_battle(battle):
    table = battle()
    for what, answer in [
        ("control", {"owner": "p3", "hexes": hexes("C4")}),
        ("works", {"work": "minefield", "hexes": hexes("C4")}),
        ("position", {"force": "p1-c1", "to": "A1"}),
        ("position", {"force": "p3-c1", "to": "C4"}),
        ("units", {"force": "p2-c1", "airborne": 3}),
        ("removal", {"force": "p2-c1"}),
        ("accord", {"seat": "p1", "other": "p2"}),
    ]:
        with refused("CAL-37"):
            rule(table, what, **answer)


def test_a_changed_price_applies_from_now_on(campaign):
    table = campaign("A1", "G7")
    table.begin_moves(p1=5)
    table.organise("settings", neutral_price=3)
    table.move("p1", "A2", buy=True)
    assert table.pr("p1") == 2


# Paper


def steps(*rulings):
    return [{"decision": f"ruling/{what}", "answer": answer} for what, answer in rulings]


@pytest.mark.rule("CAL-37")
def test_a_campaign_from_paper_goes_on_at_its_turn(empty_table):
    table = empty_table(3)
    table.organise("paper", chapter=2, number=4)
    draft = steps(
        ("force", {"seat": "p1", "hex": "A1", "own_list": False, "units": ARMY, "airborne": 0}),
        ("force", {"seat": "p2", "hex": "G7", "points": 600}),
        ("control", {"owner": "p1", "hexes": hexes("A1", "A2", "A3")}),
        ("control", {"owner": "p2", "hexes": hexes("G7")}),
        ("scores", {"seat": "p1", "pr": 4, "wins": 2}),
        ("faction", {"seat": "p1", "faction": "other", "other": "Orks"}),
    )
    drafted = table.game.drafted(draft)
    assert drafted.standings()[0].figures == {"hexes": 3, "wins": 2, "pr": 4}
    assert table.words(table.rules.status(drafted.view()).turn) == "Turn 4/8"
    table.answer(ORGANISER, "publish", rulings=draft)
    assert (table.world.chapter, table.world.turn, table.waiting_for()) == (2, 4, ["p1", "p2"])
    assert table.world.players["p3"].presence is Presence.OUT
    with refused("CAL-1"):
        table.muster("p2", units=[*ARMY, unit("Tank", "heavy_support", 101)])
    table.muster("p2", units=[*ARMY, unit("Tank", "heavy_support", 100)])
    table.roll()
    assert (table.pr("p1"), table.unit("p2", "Tank").points) == (4 + 3, 100)
    assert not table.asked(ORGANISER, "paper")


def test_a_draft_keeps_a_list_already_brought_and_must_be_playable(empty_table):
    table = empty_table(3)
    table.muster("p1")
    table.organise("paper", number=2)
    forces = steps(("force", {"seat": "p1", "hex": "A1"}), ("force", {"seat": "p2", "hex": "G7"}))
    with refused("CAL-2"):
        table.game.submit(ORGANISER, PUBLISH, {"rulings": forces[:1]})
    with refused("CAL-29"):
        table.game.submit(
            ORGANISER, PUBLISH, {"rulings": forces + steps(("control", {"owner": "p3", "hexes": hexes("D4")}))}
        )
    table.answer(ORGANISER, "publish", rulings=forces)
    assert table.unit("p1", "Captain").points == 100


# Leaving and joining


@pytest.mark.rule("CAL-36")
def test_a_retired_defender_leaves_the_map_and_the_turn_ends(battle):
    table = battle()
    outcome = table.organise("retire", seat="p2")
    assert sums(outcome) == [("p2", "hexes", [("term.lost", -2)], 0)]
    assert (table.fac("p1").hex, table.owner("C4"), table.world.players["p1"].wins) == ("C4", None, 0)
    assert (table.world.turn, table.waiting_for()) == (2, ["p1", "p3"])
    assert table.words(table.game.standings()[-1].note) == "Has left the campaign"
    with refused("CAL-36"):
        table.organise("retire", seat="p3")
    table.organise("end")
    table.answer(ORGANISER, "open", "c2/")
    assert table.waiting_for() == ["p1", "p3"]


def test_a_reported_battle_is_settled_before_its_player_retires(battle):
    table = battle()
    table.answer("p1", "report", result="attacker")
    with refused("CAL-36"):
        table.organise("retire", seat="p2")


def test_a_mover_who_retires_frees_the_force_they_intercepted(campaign):
    table = campaign("C3", "C4", "G7")
    table.begin_moves()
    table.move("p1", "C4")
    table.organise("retire", seat="p1")
    assert table.must("p2", "move")


def test_the_winner_of_the_initiative_may_retire(campaign):
    table = campaign("A1", "C4", "G7")
    table.roll()
    table.organise("retire", seat="p1")
    assert table.options("p2", "first", "first") == {"p2", "p3"}


def test_the_muster_does_not_wait_for_a_retired_seat_and_does_for_a_new_one(empty_table):
    table = empty_table(3)
    table.muster("p1", "p2")
    rule(table, "admit")
    table.organise("retire", seat="p3")
    assert table.waiting_for() == ["p4"]


@pytest.mark.rule("CAL-36")
def test_a_late_joiner_lands_at_once_and_plays_from_the_next_roll(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    with refused("CAL-1"):
        rule(table, "admit", hex="A1")
    rule(table, "admit", hex="D4", pr=3)
    table.muster("p3")
    table.end_moves()
    table.roll()
    assert (table.owner("D4"), table.pr("p3"), table.unit("p3", "Captain").points) == ("p3", 3 + 1, 100)


# Unplayed battles


@pytest.mark.rule("CAL-35")
@pytest.mark.parametrize(
    ("ending", "positions", "owner", "wins"),
    [
        ("not_scheduled", ["C3", "C4"], "p2", [0, 0]),
        ("unreported", ["C3", "C4"], "p2", [0, 0]),
        ("attacker_absent", ["C3", "C4"], "p2", [0, 1]),
        ("defender_absent", ["C4", "C5"], "p1", [1, 0]),
    ],
)
def test_each_ending_has_its_effect(battle, ending, positions, owner, wins):
    table = battle()
    table.organise("unplayed", ending=ending)
    assert [table.fac(seat).hex for seat in ("p1", "p2")] == positions
    assert [table.world.players[seat].wins for seat in ("p1", "p2")] == wins
    assert (table.owner("C4"), table.world.turn, len(table.archive)) == (owner, 2, 1)


def test_an_airborne_attacker_who_does_not_come_flies_back_whole(campaign):
    table = campaign("A1", "C4")
    table.attack(by_air=True)
    table.prepare()
    table.organise("unplayed", ending="attacker_absent")
    assert (table.fac("p1").hex, table.dice.sides("CAL-30")) == ("A1", [])


@pytest.mark.rule("CAL-35")
def test_a_carried_battle_locks_its_forces_and_takes_effect_after_the_next_moves(battle):
    table = battle()
    table.organise("unplayed", ending="carried")
    assert (table.world.turn, table.battle.due) == (2, TURN_ENDS + 7 * 24 * HOUR)
    table.dice.load("t2/initiative/p1", 1)
    table.roll("p1", "p2", "p3")
    table.answer("p2", "first")
    table.close_upkeeps()
    assert not table.asked("p2", "move")
    with refused("CAL-18"):
        table.answer("p3", "move", to="C4", by_air=True)
    table.fight("draw")
    assert (table.battle.stage, table.owner("C4")) == (Stage.CLOSING, "p2")
    table.end_moves()
    # The tie goes to the initiative of turn 1, which was p1's.
    assert (table.owner("C4"), table.fac("p2").hex, table.world.turn) == ("p1", "C5", 3)


def test_ending_the_chapter_honours_a_result_that_was_waiting(battle):
    table = battle()
    table.organise("unplayed", ending="carried")
    table.fight("attacker")
    table.organise("end")
    assert (table.owner("C4"), table.world.players["p1"].wins) == ("p1", 1)


def test_no_battle_is_carried_out_of_the_last_turn(battle):
    with refused("CAL-35"):
        battle(chapter_turns=1).organise("unplayed", ending="carried")


def test_a_stand_in_reports_and_the_result_is_the_players(battle):
    table = battle()
    table.answer("p2", "substitute", who="p3")
    table.answer("p1", "substitute", "p2/p3")
    assert table.asked("p3", "withdraw")
    table.answer("p3", "report", result="defender")
    table.answer("p1", "confirm")
    assert [player.wins for player in table.world.players.values()] == [0, 1, 0]


# Pace


def test_a_pause_gives_every_deadline_its_time_back(campaign):
    table = campaign("A1", "G7")
    table.organise("pause")
    table.wait(hours=100)
    table.organise("resume")
    round = table.world.round
    assert (round.rolls_due, round.moves_due) == (WEDNESDAY + 100 * HOUR, FRIDAY + 100 * HOUR)


def test_live_pace_does_not_wait_for_the_turns_last_day(campaign):
    table = campaign("A1", "G7", early_turns=False)
    table.quiet_turn()
    assert table.world.phase is Phase.TRUCE
    table.organise("live")
    table.quiet_turn()
    assert table.world.turn == 3


@pytest.mark.rule("CAL-37")
def test_real_dice_are_taken_at_live_pace_only(campaign):
    table = campaign("C3", "C4")
    with refused(None):
        table.answer("p1", "initiative", dice=[6])
    table.organise("live")
    table.answer("p1", "initiative", dice=[6], dice_2=[6], dice_3=[2])
    table.dice.load("initiative/p2/2", 3)
    table.answer("p2", "initiative", dice=[6])
    assert table.world.round.rolls == {"p1": 14, "p2": 9}
    table.answer("p1", "first")
    table.close_upkeeps()
    table.move("p1", "C4")
    table.answer("p2", "evade", to="C5", buy=False, dice=[4])
    assert table.fac("p2").hex == "C5"


def test_real_dice_decide_which_losses_stay_fit(battle):
    table = battle()
    table.organise("live")
    lost, caught = table.ids("p2", "Captain", "Rifles"), table.ids("p2", "Scouts")
    table.fight("defender_withdrew", defender_lost=lost, defender_dice=[6, 5], caught=caught, caught_dice=[3])
    assert table.out_of_action("p2") == ["Rifles"]
