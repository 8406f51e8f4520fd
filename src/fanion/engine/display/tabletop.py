"""What a ruleset supplies for one battle between two players, who have no organiser and may share a phone."""

from dataclasses import dataclass, field

from fanion.engine.basics.messages import Message
from fanion.engine.basics.seats import SeatId
from fanion.engine.forms.fields import Box

Spot = tuple[int, int]
"""A position on the table, in cm from the viewer's near left corner."""


@dataclass(frozen=True, slots=True)
class Feature:
    """Something that stands on the table. Its symbol is one of `drawing/terrain.svg`."""

    symbol: str
    at: Spot
    seat: SeatId | None = None
    turned: bool = False
    measured: bool = False
    """True if its distances from the nearest edges are written beside it."""


@dataclass(frozen=True, slots=True)
class Tract:
    """A part of the table that can be chosen."""

    place: str
    box: Box
    description: list[Message]
    counters: list[tuple[SeatId, str, int]] = field(default_factory=list)
    """The owner, the symbol and the number of each kind of counter that lies there."""


@dataclass(frozen=True, slots=True)
class Plan:
    """The table, to scale, from the viewer's side."""

    size: tuple[int, int]
    look: str
    tracts: list[Tract]
    gridded: bool
    """True while the tracts still matter, and are marked out."""
    areas: dict[SeatId, list[Spot]]
    """The outline of each player's own ground."""
    features: list[Feature]


@dataclass(frozen=True, slots=True)
class Progress:
    """How near a player is to winning."""

    seat: SeatId
    goal: int
    open: int
    secret: int
    """What the player also has, and only they know of."""
    shown: Message
    note: Message | None = None
