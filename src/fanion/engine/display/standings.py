"""The standings, and their chart."""

from dataclasses import dataclass, replace

from fanion.engine.basics.messages import Message
from fanion.engine.basics.seats import SeatId


@dataclass(frozen=True, slots=True)
class Score:
    """A figure that ranks a side and is worked out from others, such as a ratio."""

    name: Message
    shown: Message
    working: Message
    """The sum that gives it."""
    size: int
    """Its value as a whole number, for drawing its bar beside the others'."""
    tenths: bool = False
    """True if `size` counts tenths."""


@dataclass(frozen=True, slots=True)
class Standing:
    """One row of the standings: a seat or a team, its rank and its figures."""

    seat: SeatId
    rank: int
    figures: dict[str, int]
    """Its figures by account, the one that counts most first."""
    note: Message | None = None
    score: Score | None = None
    """What ranks it, where that is not simply its first figure."""
    form: str = ""
    """Its latest results, the oldest first: W, D or L, and ? for one that is still to be confirmed."""
    faction: str = ""
    """A citation of what its player says that they play."""


@dataclass(frozen=True, slots=True)
class Chart:
    """A figure for each seat or team, turn by turn. None is a gap."""

    title: Message
    series: dict[str, list[int | None]]
    tenths: bool = False
    """True if the figures count tenths."""
    labels: tuple[int, ...] = ()
    """The number under each column, if they are not 1, 2, 3…"""

    @property
    def columns(self) -> tuple[int, ...]:
        return self.labels or tuple(range(1, max(map(len, self.series.values())) + 1))

    def thinned(self, most: int) -> "Chart":
        """Returns the chart with at most that many columns, evenly spread from the first to the last."""
        columns = self.columns
        if len(columns) <= most:
            return self
        kept = [n * (len(columns) - 1) // (most - 1) for n in range(most)]
        series = {holder: [line[n] if n < len(line) else None for n in kept] for holder, line in self.series.items()}
        return replace(self, series=series, labels=tuple(columns[n] for n in kept))
