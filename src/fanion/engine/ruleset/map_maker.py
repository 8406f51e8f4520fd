"""A club's own map, and what a ruleset gives the editor so that one can be drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fanion.engine.basics.messages import Message
from fanion.engine.display.scene import Backdrop, Board, Scene
from fanion.engine.forms.fields import Answer, Fields


@dataclass(slots=True)
class Sketch:
    """A map as the editor holds it. It need not be fit to play on."""

    board: Board
    cells: dict[str, Answer] = field(default_factory=dict)
    """The values of the ruleset's fields for each place. On a planet, a place is named like "r1-B2"."""
    regions: dict[str, Answer] = field(default_factory=dict)
    """The values of each planet's fields, which include a `name`."""
    roads: list[tuple[str, str]] = field(default_factory=list)
    columns: int = 0
    rows: int = 0
    """With `columns`, the room that a grid has to grow in."""
    pointy: bool = False
    backdrop: Backdrop | None = None

    def cells_of(self, region: str) -> dict[str, Answer]:
        """Returns a planet's cells, by their names on that planet."""
        found = ((place.partition("-"), cell) for place, cell in self.cells.items())
        return {name: cell for (planet, _, name), cell in found if planet == region}


@dataclass(frozen=True, slots=True)
class Brush:
    """One painting tool of the editor."""

    name: str
    label: Message
    symbol: str
    """A terrain or a mark, from `drawing/symbols.svg`."""
    paints: Answer
    wipes: Answer | None = None
    """What it puts instead on cells that all have its paint already."""


@dataclass(frozen=True, kw_only=True)
class MapMaker:
    """What a ruleset gives the editor so that a club can draw its own map."""

    board: Board
    brushes: Sequence[Brush]
    blank: Answer
    """The values of a new cell's fields."""
    cell_fields: Fields
    blank_region: Answer = field(default_factory=dict)
    region_fields: Fields = lambda answer: ()
    most_regions: int = 0
    sides: Mapping[str, int] = field(default_factory=dict)
    """The colours of those who hold anything in its scenes."""

    generate: Callable[[int, int, str], Sketch]
    """Returns a map to start from, given the number of players, a seed and the organiser's language."""
    scene: Callable[[Sketch], Scene]
    """Returns a sketch as a scene, whose regions are the sketch's, in order."""
    settings: Callable[[Sketch], dict[str, Any]]
    """Returns the settings that play on a sketch."""
    remarks: Callable[[Sketch, int], Iterable[Message]] = lambda sketch, players: ()
    """Says what is amiss for so many players, beyond being cut in two or refused by the rules."""
