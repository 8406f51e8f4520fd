"""Secret objectives: rolled, judged from the losses, or claimed."""

import pytest

from fanion.rulesets.coe import RULESET
from fanion.testing import refused
from tests.rulesets.coe.table import UNITS, army, totalling, unit


def own_objective(table, seat):
    return " ".join(table.panel("Secret objective", seat, seat, RULESET.play.secrets))


def secret_vp(table, seat):
    return next(bar.secret for bar in RULESET.play.progress(table.game.view(seat)) if bar.seat == seat) / 10


@pytest.mark.rule("COE-12")
@pytest.mark.parametrize(
    ("total", "phrases"),
    [
        (2, ["Wound the enemy", "two costliest"]),
        (3, ["Hold", "centre", "30 cm", "full turn"]),
        (4, ["Free the hostages", "baggage"]),
        (5, ["Surprise", "2 formed, unspent units", "full turn", "none from a flank march"]),
        (6, ["more table quarters"]),
        (7, ["every enemy character"]),
        (8, ["out of your deployment zone"]),
        (9, ["2 pieces of terrain in the enemy’s half", "full turn"]),
        (10, ["Break through", "enemy’s edge", "flank march or an ambush"]),
    ],
)
def test_2d6_give_the_objective(battle, total, phrases):
    table = battle("objectives")
    table.load(*totalling(total))
    table.answer("p2", "roll")
    assert table.options("p2", "keep", "objective") == {str(total)}
    table.answer("p2", "keep")
    assert [phrase for phrase in phrases if phrase not in own_objective(table, "p2")] == []


@pytest.mark.rule("COE-12")
@pytest.mark.parametrize("total", [11, 12])
def test_on_11_or_12_the_player_chooses(battle, total):
    table = battle("objectives")
    table.answer("p1", "roll", dice=totalling(total))
    assert table.options("p1", "keep", "objective") == set(map(str, range(2, 11)))
    table.answer("p1", "keep", objective="10")
    assert "Break through" in own_objective(table, "p1")


@pytest.mark.rule("COE-12", "COE-29")
def test_wounding_the_enemy_takes_both_of_the_costliest_units_and_not_by_halves(battle):
    table = battle(objectives=(2, 3))
    table.lose("p2", "Hoplites", "Slingers", halved=["Guards"])
    assert secret_vp(table, "p1") == 0
    table.lose("p2", "Guards")
    assert (table.vp, secret_vp(table, "p1"), table.verdict) == ((32 + 14 + 30, 0), 50, None)


@pytest.mark.rule("COE-12")
@pytest.mark.parametrize(("lost", "vp"), [(["Hoplites", "Twins"], 50), (["Guards", "Twins"], 0)])
def test_either_of_two_units_of_equal_cost_is_the_second_costliest(battle, lost, vp):
    table = battle(armies=(army(), army(*UNITS, unit("Twins", 300))), objectives=(2, 3))
    table.lose("p2", *lost)
    assert secret_vp(table, "p1") == vp


@pytest.mark.rule("COE-12", "COE-29")
def test_ending_the_line_takes_every_enemy_character(battle):
    table = battle(objectives=(7, 7))
    table.lose("p1", "General")
    assert secret_vp(table, "p2") == 0
    table.lose("p1", "Commander")
    assert (secret_vp(table, "p1"), secret_vp(table, "p2")) == (0, 50)
    assert table.until("ended").vp == (0, 25 + 10 + 50)


@pytest.mark.rule("COE-12", "COE-29")
def test_freeing_the_hostages_scores_50_instead_of_the_baggages_20(battle):
    table = battle(objectives=(4, 3))
    table.lose("p2", looted=True)
    table.lose("p1", looted=True)
    assert table.vp == (20, 20)
    assert table.until("ended").vp == (50, 20)


@pytest.mark.rule("COE-12", "COE-30")
@pytest.mark.parametrize(
    ("objective", "rule"), [(2, "COE-12"), (4, "COE-12"), (7, "COE-12"), (6, "COE-30"), (8, "COE-30")]
)
def test_judged_objectives_are_never_claimed_and_6_and_8_only_at_the_end(battle, objective, rule):
    table = battle(objectives=(objective, 3))
    table.skip_to(6, "p2")
    with refused(rule):
        table.answer("p1", "claim")
    table.end_turn()
    assert table.options("p1", "last", "claim") == ({"yes", "no"} if objective in (6, 8) else {"no"})


@pytest.mark.rule("COE-12", "COE-29")
@pytest.mark.parametrize(("objective", "name"), [(3, "Hold"), (5, "Surprise"), (9, "Guard"), (10, "Break through")])
def test_a_claim_reveals_the_objective_and_scores_50_once_when_the_opponent_confirms(battle, objective, name):
    table = battle(objectives=(objective, 6))
    table.answer("p1", "claim")
    assert name in table.said
    assert (table.vp, table.waiting_for()) == ((0, 0), ["p2"])
    table.answer("p2", "answer", met="yes")
    assert table.vp == (50, 0)
    assert not table.asked("p1", "claim")
    assert table.until("ended").vp == (50, 0)


@pytest.mark.rule("COE-12")
@pytest.mark.parametrize(("dice", "vp"), [((2, 5), 50), ((5, 2), 0)])
def test_a_roll_off_settles_a_disputed_claim_and_one_that_fails_may_be_made_again(battle, dice, vp):
    table = battle()
    table.answer("p2", "claim/p2")
    table.answer("p1", "answer", met="no")
    table.answer("p1", "claim/p2", p1=[4], p2=[4])
    assert not table.asked("p1", "end")
    table.load(*dice)
    table.answer("p1", "claim/p2")
    assert (table.vp, table.waiting_for()) == ((0, vp), ["p1"])
    assert bool(table.asked("p2", "claim/p2")) == (not vp)
