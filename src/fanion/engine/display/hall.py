"""What a ruleset supplies to be run in one room: a projector's billboard, the referees' alerts, and paper."""

from dataclasses import dataclass, field
from typing import Literal

from fanion.engine.basics.messages import Message
from fanion.engine.display.panels import Panel


@dataclass(frozen=True, slots=True)
class Billboard:
    """What the projector shows beside the map."""

    headline: Message
    note: Message | None = None
    holder: str | None = None
    """The team whose move it is."""
    due: int | None = None
    upcoming: list[str] = field(default_factory=list)
    clock: tuple[Message, int] | None = None
    """What the room is counting down to, and when that is."""
    footnote: Message | None = None
    """A line under the scores."""
    finale: list[Panel] = field(default_factory=list)
    """Panels that take the place of the map at the end."""


@dataclass(frozen=True, slots=True)
class Leaf:
    """One printed sheet, card or marker."""

    panel: Panel
    place: str | None = None
    """The place to which its QR code and short code lead."""
    blanks: list[Message] = field(default_factory=list)
    """Lines to fill in by hand."""


@dataclass(frozen=True, slots=True)
class Paper:
    """A set of leaves that the referees print together."""

    title: Message
    size: Literal["page", "half", "card", "marker"]
    leaves: list[Leaf]
    with_map: bool = False
    offer: str | None = None
    """The id of a decision that adds leaves to it. The page links to that decision while it is open."""
