"""Turns, tests at the table, and the quick reference."""

import pytest

from fanion.rulesets.coe import RULESET
from fanion.testing import refused
from tests.rulesets.coe.table import reserve

REFERENCE = {
    "Skirmishers and cavalry": [
        "see all round and block no sight",
        "shooting through them is at −1",
        "test DL to re-form behind, or rout",
        "react as if charged",
        "front of 4",
        "Shock cavalry manoeuvres as close order",
    ],
    "Slings": ["50 cm", "Stationary at short range", "5+ instead of 4+", "none becoming 6+", "1 or 2 always fails"],
    "Cannon": ["cannot move and fire", "straight ahead", "90 cm", "Hills and very difficult ground stop it", "2+"],
    "Organ gun": ["cannot move and fire", "straight ahead", "2 cm ×", "4+", "save at −1", "did not fire last turn"],
    "Misfires": ["1: The gun and its crew are destroyed", "3: No shot this turn or next", "4–6: No shot this turn"],
    "Cavalry panic": ["10 cm of artillery or arquebus fire", "unless it is drilled"],
    "Ground": ["bars forced marches", "hinders phalanxes", "even partly", "Nobody enters impassable", "3+ or better"],
}


@pytest.mark.rule("COE-20")
def test_each_player_plays_six_turns_and_then_it_is_over(battle):
    table, played = battle(), []
    while table.world.phase == "play":
        played.append((table.words(RULESET.status(table.game.view()).turn), *table.waiting_for()))
        table.end_turn()
    assert played == [(f"Turn {n} of 6", seat) for n in range(1, 7) for seat in ("p1", "p2")]


@pytest.mark.rule("COE-21", "COE-22", "COE-23", "COE-24", "COE-25", "COE-26", "COE-27")
@pytest.mark.parametrize(("title", "phrases"), REFERENCE.items(), ids=REFERENCE)
def test_the_quick_reference_gives_what_is_played_on_the_table(battle, title, phrases):
    text = battle("objectives").reference(title)
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.rule("COE-21")
@pytest.mark.parametrize(("dice", "outcome"), [([3, 3], "It re-forms behind the charge."), ([3, 4], "It routs.")])
def test_skirmishers_that_are_charged_through_test_dl(battle, dice, outcome):
    table = battle()
    assert table.options("p1", "reform", "unit") == {"Slingers", "Outriders"}
    table.answer("p1", "reform", unit="Slingers", dice=dice)
    assert table.said.endswith(f"against DL 6. {outcome}")


@pytest.mark.rule("COE-26")
@pytest.mark.parametrize(("dice", "outcome"), [([3, 4], "It does not panic."), ([4, 4], "It panics.")])
def test_undrilled_cavalry_near_gunfire_tests_dl(battle, dice, outcome):
    table = battle()
    table.load(*dice)
    table.answer("p2", "panic", unit="Lancers")
    assert table.said.endswith(f"against DL 7. {outcome}")


@pytest.mark.rule("COE-26")
def test_cavalry_that_is_drilled_or_off_the_table_does_not_panic(battle):
    assert battle().options("p1", "panic", "unit") == {"Lancers", "Outriders"}
    assert battle(tokens=[reserve("Lancers")] * 2).options("p1", "panic", "unit") == {"Outriders"}


@pytest.mark.rule("COE-27")
@pytest.mark.parametrize(
    ("unit", "ground", "charging", "dice"),
    [
        ("Hoplites", "difficult", True, 1),
        ("Slingers", "difficult", True, 1),
        ("Chariots", "difficult", False, 2),
        ("Cars", "difficult", True, 3),
        ("Hoplites", "very_difficult", False, 1),
        ("Peltasts", "very_difficult", True, 2),
        ("Outriders", "very_difficult", False, 1),
        ("Lancers", "very_difficult", True, 2),
    ],
)
def test_rough_ground_takes_dice_off_a_move(battle, unit, ground, charging, dice):
    table = battle()
    table.load(4, 4, 4)
    table.answer("p1", "ground", unit=unit, ground=ground, charging=charging)
    assert table.said == f"{unit}: {'[4]' * dice}. It loses {4 * dice} from this move."


@pytest.mark.rule("COE-27")
@pytest.mark.parametrize(("unit", "ground"), [("Hoplites", "difficult"), ("Slingers", "very_difficult")])
def test_ground_that_does_not_slow_a_unit_gives_nothing_to_roll(battle, unit, ground):
    with refused("COE-27"):
        battle().answer("p1", "ground", unit=unit, ground=ground)


@pytest.mark.rule("COE-27", "COE-29")
@pytest.mark.parametrize(("unit", "vp"), [("Chariots", 27), ("Cars", 15)])
def test_very_difficult_ground_destroys_chariots(battle, unit, vp):
    table = battle()
    table.answer("p1", "ground", unit=unit, ground="very_difficult")
    assert (table.troop("p1", unit).on_table, table.vp) == (False, (0, vp))


@pytest.mark.rule("COE-27")
@pytest.mark.parametrize(
    ("ground", "dice", "outcome"), [("difficult", [4, 4], "keeps its order"), ("very_difficult", [4, 5], "disordered")]
)
def test_a_unit_with_a_save_of_3_tests_dl_on_entering_rough_ground(battle, ground, dice, outcome):
    table = battle()
    table.answer("p1", "ground", unit="Cataphracts", ground=ground, armoured=True, test=dice)
    assert outcome in table.said


@pytest.mark.rule("COE-27")
def test_the_reference_sorts_the_pieces_as_the_club_does(battle):
    lines = battle("objectives").panel("Ground", part=RULESET.play.reference)
    listed = dict(line.split(": ") for line in list(lines)[1:])
    for ground, pieces in {
        "Clear": ["Gentle hill", "Sand"],
        "Difficult": ["Fields", "Muddy ground"],
        "Very difficult": ["Wood", "Vineyard", "Marsh", "Rocky ground", "Open temple", "Scrub", "Steep hill", "River"],
    }.items():
        assert [piece for piece in pieces if piece not in listed[ground]] == []
