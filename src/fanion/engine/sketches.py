"""A club's own map, and what a ruleset gives the editor so that one can be drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fanion.engine.displays import Backdrop, Board, Scene
from fanion.engine.fields import Answer, Fields
from fanion.engine.messages import Message


@dataclass(slots=True)
class Sketch:
    """A map as the editor holds it. It need not be fit to play on."""

    board: Board
    cells: dict[str, Answer] = field(default_factory=dict)
    """By place, the values of the ruleset's fields. On a planet, a place is such as "r1-B2"."""
    regions: dict[str, Answer] = field(default_factory=dict)
    """Its planets. Each has at least a `name`."""
    roads: list[tuple[str, str]] = field(default_factory=list)
    columns: int = 0
    rows: int = 0
    """With `columns`, the room that a grid has to grow in."""
    pointy: bool = False
    backdrop: Backdrop | None = None

    def cells_of(self, region: str) -> dict[str, Answer]:
        """By their names on the planet."""
        found = ((place.partition("-"), cell) for place, cell in self.cells.items())
        return {name: cell for (planet, _, name), cell in found if planet == region}


@dataclass(frozen=True, slots=True)
class Brush:
    name: str
    label: Message
    symbol: str
    """A terrain or a mark, from `drawing/symbols.svg`."""
    paints: Answer
    wipes: Answer | None = None
    """What it puts instead on cells that all have its paint already."""


@dataclass(frozen=True, kw_only=True)
class MapMaker:
    board: Board
    brushes: Sequence[Brush]
    blank: Answer
    """A new cell, with a value for each field."""
    cell_fields: Fields
    blank_region: Answer = field(default_factory=dict)
    region_fields: Fields = lambda answer: ()
    most_regions: int = 0
    sides: Mapping[str, int] = field(default_factory=dict)
    """The colours of those who hold anything in its scenes."""

    generate: Callable[[int, int, str], Sketch]
    """A map to start from, given the number of players, a seed and the organiser's language."""
    scene: Callable[[Sketch], Scene]
    """Its regions are the sketch's, in order."""
    settings: Callable[[Sketch], dict[str, Any]]
    """The settings that play on it."""
    remarks: Callable[[Sketch, int], Iterable[Message]] = lambda sketch, players: ()
    """What is amiss for so many players, beyond being cut in two or refused by the rules."""
