"""How each player's six-sided dice compare with chance."""

import math
from dataclasses import dataclass

from fanion.engine.basics.events import Roll

FEWEST_DICE = 10
"""Below this, the normal curve is a poor guide to an average."""
_VARIANCE = 35 / 12


@dataclass(frozen=True, slots=True)
class Luck:
    """The six-sided dice that one seat or team has rolled."""

    counts: tuple[int, ...]
    """How many times each face came up, from 1 to 6."""

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def pips(self) -> int:
        return sum(face * count for face, count in enumerate(self.counts, 1))

    @property
    def average(self) -> float:
        return self.pips / self.dice

    @property
    def chance(self) -> float:
        """Returns the chance that fair dice average at least this far from 3.5, on either side."""
        distance = max(0, abs(self.pips - 3.5 * self.dice) - 0.5)
        return math.erfc(distance / math.sqrt(2 * _VARIANCE * self.dice))


def tells_luck(roll: Roll) -> bool:
    """Only plain six-sided dice are counted."""
    return roll.sides == 6 and bool(roll.faces) and not roll.marks
