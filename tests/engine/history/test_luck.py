from itertools import product

import pytest

from fanion.engine.basics.events import Roll
from fanion.engine.history.luck import Luck, luck_by_roller


def test_the_chance_is_close_to_the_exact_one_for_ten_dice():
    ways = {0: 1}
    for _ in range(10):
        ways = {total: sum(ways.get(total - face, 0) for face in range(1, 7)) for total in range(61)}
    for low, high in product(range(4), range(7)):
        luck = Luck((low, 0, 10 - low - high, 0, 0, high))
        exact = sum(n for total, n in ways.items() if abs(total - 35) >= abs(luck.pips - 35)) / 6**10
        assert luck.chance == pytest.approx(exact, abs=0.006)


def test_each_roll_counts_once_for_its_roller_and_only_plain_six_sided_dice_do():
    rolls = [
        Roll("a", 6, [6, 5], "open-1", by="p1"),
        Roll("a", 6, [6, 5], "open-1", by="p1"),
        Roll("b", 6, [1], None, by="p1"),
        Roll("c", 12, [9], "open-1", by="p1"),
        Roll("d", 6, [2], "open-1", tuple("2468XY"), "p1"),
        Roll("e", 6, [3], "open-1"),
    ]
    assert luck_by_roller(rolls, real=False) == {"p1": Luck((0, 0, 0, 0, 1, 1)), None: Luck((0, 0, 1, 0, 0, 0))}
    assert luck_by_roller(rolls, real=True) == {"p1": Luck((1, 0, 0, 0, 0, 0))}
