"""How each player's six-sided dice compare with chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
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


def luck_by_roller(rolls: Iterable[Roll], *, real: bool) -> dict[str | None, Luck]:
    """Counts either Fanion's dice or the real ones. A roll that a correction told again counts once."""
    faces: dict[str | None, Counter[int]] = defaultdict(Counter)
    for roll in {(roll.seed, roll.purpose): roll for roll in rolls}.values():
        if roll.sides == 6 and roll.faces and not roll.marks and (roll.seed is None) == real:
            faces[roll.by].update(roll.faces)
    return {by: Luck(tuple(counts[face] for face in range(1, 7))) for by, counts in faces.items()}
