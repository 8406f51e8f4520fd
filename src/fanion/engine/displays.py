"""What a ruleset shows, as plain data built from a view. The web and the drawing code lay it out."""

from dataclasses import dataclass, field
from typing import Literal

from fanion.engine.messages import Message
from fanion.engine.previews import Line
from fanion.engine.seats import SeatId

Board = Literal["hexes", "squares", "planets", "zones"]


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
    awaited: str | None = None
    """The team to name as waited for, where its players would be too many."""
    epilogue: Message | None = None
    """What to add to the name of the winner."""
    heading: Message | None = None
    """What this turn's bulletin is called, where `turn` would not do. A bulletin ends when it changes."""

    @property
    def title(self) -> Message:
        return self.heading or self.turn


@dataclass(frozen=True, slots=True)
class Score:
    name: Message
    shown: Message
    working: Message
    """The sum behind it."""
    size: int
    """For drawing its bar beside the others'."""
    tenths: bool = False
    """Its size counts tenths."""


@dataclass(frozen=True, slots=True)
class Standing:
    seat: SeatId
    rank: int
    figures: dict[str, int]
    """By account, the one that counts most first."""
    note: Message | None = None
    score: Score | None = None
    """What ranks it, where that is not simply its first figure."""


@dataclass(frozen=True, slots=True)
class UnitRow:
    name: Message
    role: Message | None
    points: int
    note: Message | None = None
    out: Message | None = None
    """Why it is struck through, if it is."""
    boxes: tuple[Message, ...] = ()
    crossed: int = 0
    """How many boxes of its damage track are."""
    heading: Message | None = None
    """Of the rows from this one on."""


@dataclass(frozen=True, slots=True)
class Panel:
    """A titled block of facts and units."""

    title: Message
    lines: list[Line] = field(default_factory=list)
    units: list[UnitRow] = field(default_factory=list)
    seat: SeatId | None = None
    figure: Message | None = None
    ledger: tuple[str, str] | None = None
    """The holder and account whose sums explain the figure."""
    portrait: SeatId | None = None
    """Whose picture heads it."""
    urgent: bool = False
    """It is in force right now, and stands out."""
    fold: Message | None = None
    """The words to tap to see its lines, if a neighbour must not read them at a glance."""
    offers: tuple[str, ...] = ()
    """The ids of the decisions that it has a button for, to those who may answer them."""


@dataclass(frozen=True, slots=True)
class Chart:
    """A figure for each seat or team, turn by turn. None is a gap."""

    title: Message
    series: dict[str, list[int | None]]
    tenths: bool = False
    """The figures count tenths."""


@dataclass(frozen=True, slots=True)
class Gauge:
    """A building's strength, and what it holds."""

    holder: str
    value: int
    most: int
    enough: int
    stored: int
    working: bool


@dataclass(frozen=True, slots=True)
class Cell:
    place: str
    terrain: str
    description: list[Message]
    owner: SeatId | None = None
    marks: tuple[str, ...] = ()
    """Names of symbols in `drawing/symbols.svg`."""
    badge: str = ""
    gauge: Gauge | None = None
    loose: int = 0
    """How many counters lie there."""
    name: str = ""
    """The club's own for it."""
    number: str = ""
    """What a zone is called, if its id does not end in that."""


@dataclass(frozen=True, slots=True)
class Token:
    place: str
    seat: SeatId
    label: str
    fixed: bool = False
    id: str = ""
    number: str = ""
    """Tells one seat's tokens apart."""
    dated: Message | None = None
    """When its label was learnt, if that was not just now."""


@dataclass(frozen=True, slots=True)
class Arrow:
    seat: SeatId
    start: str
    end: str
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Region:
    """Places that go by one name, such as a team's edge or a planet. One with none is veiled."""

    name: Message
    places: list[str]
    holder: str | None = None
    note: Message | None = None
    group: str = ""
    """Regions of one group are drawn together."""


@dataclass(frozen=True, slots=True)
class Backdrop:
    """Where the club's own picture lies under a grid, in the units of the drawing."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Scene:
    cells: list[Cell]
    tokens: list[Token] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    battles: list[str] = field(default_factory=list)
    legend: dict[str, Message] = field(default_factory=dict)
    """By terrain or mark."""
    board: Board = "hexes"
    regions: list[Region] = field(default_factory=list)
    caption: Message | None = None
    """What an organiser should know of a new map."""
    generated: bool = True
    """Another seed gives another map."""
    roads: list[tuple[str, str]] = field(default_factory=list)
    pointy: bool = False
    """Its hexes stand on a point: letters then name the rows, and numbers the columns."""
    backdrop: Backdrop | None = None
    spare: list[str] = field(default_factory=list)
    """In the editor, the places where a cell can be added."""


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    title: Message
    text: Message
    ruling: Message | None = None
    """Our reading, where the club's original is silent or ambiguous."""
    table: list[tuple[Message, Message]] = field(default_factory=list)
    changes: list[Message] = field(default_factory=list)
    """The house rules that bear on it. The engine fills this in, and the next."""
    original: "Rule | None" = None
    """The same rule under the default settings, if it reads otherwise."""

    @property
    def altered(self) -> bool:
        return bool(self.changes or self.original)


@dataclass(frozen=True, slots=True)
class Rulebook:
    introduction: Message
    chapters: list[tuple[Message, list[Rule]]]

    @property
    def rules(self) -> list[Rule]:
        return [rule for _, rules in self.chapters for rule in rules]
