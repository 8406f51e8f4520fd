"""What a ruleset shows, as plain data built from a view. The web and the drawing code lay it out."""

from dataclasses import dataclass, field
from typing import Literal

from fanion.engine.messages import Message
from fanion.engine.previews import Line
from fanion.engine.seats import SeatId


@dataclass(frozen=True, slots=True)
class Step:
    title: Message
    progress: Literal["done", "now", "later"]
    note: Message | None = None


@dataclass(frozen=True, slots=True)
class Status:
    """Where play stands."""

    period: Message
    turn: Message
    phase: Message
    steps: list[Step]
    stock: Message | None = None
    """The viewer's purse."""


@dataclass(frozen=True, slots=True)
class Standing:
    seat: SeatId
    rank: int
    figures: dict[str, int]
    """By account, the one that counts most first."""
    note: Message | None = None


@dataclass(frozen=True, slots=True)
class UnitRow:
    name: Message
    role: Message | None
    points: int
    note: Message | None = None
    out: Message | None = None
    """Why it is struck through, if it is."""


@dataclass(frozen=True, slots=True)
class Panel:
    """A titled block of facts and units."""

    title: Message
    lines: list[Line] = field(default_factory=list)
    units: list[UnitRow] = field(default_factory=list)
    seat: SeatId | None = None
    figure: Message | None = None


@dataclass(frozen=True, slots=True)
class Cell:
    place: str
    terrain: str
    description: list[Message]
    owner: SeatId | None = None
    marks: tuple[str, ...] = ()
    """Names of symbols in `drawing/symbols.svg`."""
    badge: str = ""


@dataclass(frozen=True, slots=True)
class Token:
    place: str
    seat: SeatId
    label: str
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class Arrow:
    seat: SeatId
    start: str
    end: str
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    cells: list[Cell]
    tokens: list[Token] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    battles: list[str] = field(default_factory=list)
    legend: dict[str, Message] = field(default_factory=dict)
    """By terrain or mark."""


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    title: Message
    text: Message
    ruling: Message | None = None
    """Our reading, where the club's original is silent or ambiguous."""
    table: list[tuple[Message, Message]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Rulebook:
    introduction: Message
    chapters: list[tuple[Message, list[Rule]]]

    @property
    def rules(self) -> list[Rule]:
        return [rule for _, rules in self.chapters for rule in rules]
