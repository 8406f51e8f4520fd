"""Where play stands, as the top of every page shows it."""

from dataclasses import dataclass
from typing import Literal

from fanion.engine.basics.messages import Message


@dataclass(frozen=True, slots=True)
class Step:
    """One phase in the strip that shows how far the turn has got."""

    title: Message
    progress: Literal["done", "now", "later"]
    note: Message | None = None


@dataclass(frozen=True, slots=True)
class Status:
    """Where play stands: the period, the turn and the phase, as the top of every page shows them."""

    period: Message
    turn: Message
    phase: Message
    steps: list[Step]
    stock: Message | None = None
    """What the viewer has to spend."""
    awaited: str | None = None
    """The team to name as waited for, where its players would be too many."""
    epilogue: Message | None = None
    """Words to add after the name of the winner."""
    heading: Message | None = None
    """The title of this turn's bulletin, where `turn` would not do. A bulletin ends when its title changes."""

    @property
    def title(self) -> Message:
        return self.heading or self.turn
