"""What a ruleset supplies to be run in one room: a projector's billboard, the referees' alerts, and paper."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from fanion.engine.displays import Panel
from fanion.engine.messages import Message
from fanion.engine.previews import Line


@dataclass(frozen=True, slots=True)
class Billboard:
    headline: Message
    note: Message | None = None
    holder: str | None = None
    """The team whose move it is."""
    due: int | None = None
    upcoming: list[str] = field(default_factory=list)
    clock: tuple[Message, int] | None = None
    """What the room is counting down to, and when that is."""
    footnote: Message | None = None
    """Under the scores."""
    finale: list[Panel] = field(default_factory=list)
    """Takes the place of the map."""


@dataclass(frozen=True, slots=True)
class Leaf:
    panel: Panel
    place: str | None = None
    """Where its QR code and short code lead."""
    blanks: list[Message] = field(default_factory=list)
    """Lines to fill in by hand."""


@dataclass(frozen=True, slots=True)
class Paper:
    title: Message
    size: Literal["page", "half", "card", "marker"]
    leaves: list[Leaf]
    with_map: bool = False
    offer: str | None = None
    """The id of a decision that adds leaves to it. The page links to that decision while it is open."""


@dataclass(frozen=True, slots=True)
class Hall:
    """Each function takes a view."""

    billboard: Callable[[Any], Billboard]
    alerts: Callable[[Any, int], list[Line]]
    """What a referee should look into at that moment."""
    papers: Callable[[Any], dict[str, Paper]]
