"""Slings and guns."""

import pytest

from fanion.testing import refused
from tests.rulesets.coe.table import army, unit

MISFIRE = 6
ARTILLERY_DIE = {2: 1, 4: 2, 6: 3, 8: 4, 10: 5}
"""The D6's face that stands for each number."""


def misfire(table, gun, face, seat="p1"):
    table.fire(seat, gun, shot=[MISFIRE], mishap=[face])


def readiness(table, gun, goes):
    """Whether p1's gun can fire, now and in the players' turns that follow."""
    ready = []
    for _ in range(goes):
        ready.append(table.can_fire("p1", gun))
        table.end_turn()
    return ready


@pytest.mark.rule("COE-22")
@pytest.mark.parametrize(
    ("twice", "save", "wounds", "saves"),
    [
        (False, "7", "4+", "No save"),
        (False, "5", "4+", "5+"),
        (True, "7", "5+", "6+"),
        (True, "5", "5+", "4+"),
        (True, "3", "5+", "3+"),
        (True, "2", "5+", "3+"),
    ],
)
def test_slings_that_shoot_twice_wound_on_5_against_a_save_1_better_but_never_2(battle, twice, save, wounds, saves):
    assert battle().preview("p1", "hits/sling", twice=twice, save=save) == {"To wound": wounds, "To save": saves}


@pytest.mark.rule("COE-22")
def test_a_sling_volley_rolls_to_wound_and_then_a_save_for_each_wound(battle):
    table = battle()
    table.load(4, 5, 6, 6, 2, 3, 1)
    table.answer("p1", "hits/sling", twice=True, hits=4, save="3")
    assert table.said == "Slings, on 5+: [4][5][6][6]. 3 wounds. Saves, on 3+: [2][3][1]. 2 models die."


@pytest.mark.rule("COE-23")
@pytest.mark.parametrize(("called", "first", "second", "lands", "stops"), [(40, 2, 10, 45, 70), (90, 10, 6, 115, 130)])
def test_a_ball_lands_beyond_the_called_range_and_bounces_by_2_5_times_each_die(
    battle, called, first, second, lands, stops
):
    table = battle()
    table.fire("p1", "Cannon", called=called, shot=[ARTILLERY_DIE[first]], bounce=[ARTILLERY_DIE[second]])
    assert f"{called} + 2.5 × {first} = {lands} cm" in table.said
    assert f"from {lands} to {stops} cm" in table.said


@pytest.mark.rule("COE-23")
def test_a_misfire_on_the_second_die_only_stops_the_bounce(battle):
    table = battle()
    table.load(ARTILLERY_DIE[8], MISFIRE)
    table.fire("p1", "Cannon", called=30)
    assert "it does not bounce, and stays at 50 cm" in table.said
    assert (len(table.rolled), table.vp) == (2, (0, 0))


@pytest.mark.rule("COE-23")
def test_a_cannon_calls_90_cm_at_most_and_fires_once_in_each_of_its_own_turns(battle):
    table = battle()
    with refused(None):
        table.fire("p1", "Cannon", called=91)
    table.fire("p1", "Cannon")
    assert readiness(table, "Cannon", 4) == [False, False, True, False]


@pytest.mark.rule("COE-23")
@pytest.mark.parametrize(("dice", "dead", "shaken"), [([1, 2, 6, 1], 2, False), ([1, 2, 6, 2], 3, True)])
def test_a_ball_kills_on_2_with_no_save_and_3_losses_force_a_morale_test(battle, dice, dead, shaken):
    table = battle()
    table.fire("p1", "Cannon")
    table.answer("p1", "hits/cannon", hits=4, wounds=dice)
    assert f"{dead} models die" in table.said
    assert ("morale test" in table.said, table.rolled) == (shaken, [dice])


@pytest.mark.rule("COE-23")
@pytest.mark.parametrize(("dice", "outcome"), [([3, 4], "passed"), ([4, 4], "failed")])
def test_a_morale_test_passes_on_the_ml_or_less(battle, dice, outcome):
    table = battle()
    table.answer("p2", "morale", ml=7, dice=dice)
    assert table.said.endswith(f"against ML 7: {outcome}.")


@pytest.mark.rule("COE-24")
def test_an_organ_guns_template_starts_at_2_cm_times_the_die_and_kills_on_4_with_saves_at_minus_1(battle):
    table = battle()
    table.fire("p1", "Organ", shot=[ARTILLERY_DIE[8]])
    assert "2 × 8 = 16 cm" in table.said
    assert table.preview("p1", "hits/organ", save="6") == {"To wound": "4+", "To save": "No save"}
    table.answer("p1", "hits/organ", hits=4, save="4", wounds=[3, 4, 5, 6], saves=[4, 4, 5])
    assert table.said.endswith("Saves, on 5+: [4][4][5]. 2 models die.")


@pytest.mark.rule("COE-24")
def test_an_organ_gun_fires_at_a_charger_only_if_it_did_not_fire_last_turn(battle):
    table = battle()
    table.fire("p1", "Organ")
    assert readiness(table, "Organ", 3) == [False, False, True]
    table.fire("p1", "Organ")
    assert readiness(table, "Organ", 2) == [False, True]


@pytest.mark.rule("COE-25")
@pytest.mark.parametrize(
    ("face", "crew", "vp", "turns_1_to_3"),
    [
        (1, 0, 10, [False, False, False]),
        (2, 2, 0, [False, True, True]),
        (3, 3, 0, [False, False, True]),
        (4, 3, 0, [False, True, True]),
        (5, 3, 0, [False, True, True]),
        (6, 3, 0, [False, True, True]),
    ],
)
def test_a_gun_remembers_its_misfire(battle, face, crew, vp, turns_1_to_3):
    table = battle()
    table.load(MISFIRE, face)
    table.fire("p1", "Cannon")
    assert ("ML test" in table.said) == (face == 2)
    assert (table.troop("p1", "Cannon").gun.crew, table.vp) == (crew, (0, vp))
    assert table.can_fire("p1", "Organ")
    assert readiness(table, "Cannon", 5)[::2] == turns_1_to_3


@pytest.mark.rule("COE-25", "COE-29")
def test_a_crew_of_three_is_under_half_after_two_accidents_and_lost_after_three(battle):
    table, scores = battle(), []
    for turn in (1, 2, 3):
        table.skip_to(turn)
        misfire(table, "Cannon", 2)
        scores.append(table.vp[1])
    assert scores == [0, 5, 10]
    assert table.panel("Shooting")["Cannon (Player 1), 0 crew"] == "Destroyed"


@pytest.mark.rule("COE-25", "COE-29")
def test_exactly_half_a_crew_is_no_loss(battle):
    table = battle()
    misfire(table, "Organ", 2)
    assert (table.troop("p1", "Organ").gun.crew, table.vp) == (1, (0, 0))


@pytest.mark.rule("COE-25")
def test_the_second_players_damp_powder_lasts_through_their_next_turn(battle):
    table = battle()
    table.end_turn()
    misfire(table, "Cannon", 3, "p2")
    table.skip_to(2, "p2")
    assert table.panel("Shooting")["Cannon (Player 2), 3 crew"] == "Damp powder until after turn 2"
    table.skip_to(3, "p2")
    assert table.can_fire("p2", "Cannon")


@pytest.mark.rule("COE-25", "COE-30")
def test_a_gun_that_blows_up_can_lose_the_battle(battle):
    table = battle(armies=(army(unit("Bombard", 350, "artillery", gun="cannon")), army()))
    misfire(table, "Bombard", 1)
    table.confirm_losses()
    assert table.verdict == "p2"
