"""The standings, and their chart."""

from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Chart:
    """A figure for each seat or team, turn by turn. None is a gap."""

    title: Message
    series: dict[str, list[int | None]]
    tenths: bool = False
    """True if the figures count tenths."""
