from math import comb

import pytest

from fanion.simulation.battle_model import Model
from fanion.simulation.statistics import Mean, Share


def test_the_interval_is_wilsons():
    """Newcombe's first worked example, 81 of 263 (Statistics in Medicine 17, 1998)."""
    assert Share(81, 263).interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_coin_is_flagged_from_61_heads_in_100_and_later_among_many_coins():
    assert [Share(heads, 100).beyond(0.5) for heads in (39, 40, 60, 61)] == [-1, 0, 0, 1]
    assert Share(61, 100).beyond(0.5, tests=4) == 0


def test_four_fair_starts_raise_a_false_alarm_in_under_one_lab_in_twenty():
    flagged = [wins for wins in range(101) if Share(wins, 100).beyond(0.25, tests=4)]
    each = sum(comb(100, wins) * 0.25**wins * 0.75 ** (100 - wins) for wins in flagged)
    assert 0.03 < 4 * each < 0.05


def test_a_difference_needs_thirty_runs_and_more_than_noise():
    steady, noisy = Mean(), Mean()
    for n in range(30):
        assert not steady.beyond_zero()
        steady.add(1)
        noisy.add(0.1 + (-1) ** n)
    assert (steady.beyond_zero(), noisy.beyond_zero()) == (True, False)


@pytest.mark.parametrize(
    ("points", "skill", "chance"), [((1000, 500), 0, 0.85), ((500, 1000), 0, 0.15), ((500, 500), 1, 0.6)]
)
def test_the_model_gives_the_odds_that_the_report_states(points, skill, chance):
    assert 1 / (1 + 2.718281828 ** -Model().log_odds(points, skill)) == pytest.approx(chance)


def test_two_shares_differ_by_fishers_test():
    """His tea tasting: all four cups right comes by chance once in 70, and three or more 17 times."""
    assert [Share(right, 4).differs(Share(4 - right, 4)) for right in range(5)] == [True, False, False, False, True]
    assert not Share(4, 4).differs(Share(0, 4), tests=2)
