"""A campaign's state, and the views assembled from it."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fanion.engine.seats import Audience, Seat, SeatId, Viewer

FORMAT = 1

S = TypeVar("S")
"""A ruleset's settings."""
W = TypeVar("W")
"""Its world: all that is public."""
D = TypeVar("D")
"""What one of its drawers holds."""


@dataclass(slots=True)
class Public(Generic[S, W]):
    format: int
    ruleset: str
    zone: str
    now: int
    seats: dict[SeatId, Seat]
    settings: S
    world: W
    has_organiser: bool = True
    over: bool = False
    open_seed: int = 1
    secret_seed: int = 1


@dataclass(slots=True)
class State(Generic[S, W, D]):
    public: Public[S, W]
    drawers: dict[Audience, D]

    def view(self, viewer: Viewer) -> "View[S, W, D]":
        audiences = viewer.audiences(self.public.seats)
        return View(self.public, {audience: self.drawers[audience] for audience in audiences}, viewer)


class View(Generic[S, W, D]):
    """The public state and the drawers that one viewer may open. It shares them: nothing is copied or stripped."""

    __slots__ = ("drawers", "public", "seats", "settings", "viewer", "world")

    def __init__(self, public: Public[S, W], drawers: dict[Audience, D], viewer: Viewer) -> None:
        self.public = public
        self.drawers = drawers
        self.viewer = viewer
        self.seats = public.seats
        self.settings = public.settings
        self.world = public.world

    @property
    def now(self) -> int:
        return self.public.now

    def members(self, team: str) -> tuple[SeatId, ...]:
        return tuple(seat for seat, holder in self.seats.items() if holder.team == team)

    def leader(self, team: str) -> SeatId:
        return next(seat for seat in self.members(team) if self.seats[seat].leads)


AnyView = View[Any, Any, Any]
