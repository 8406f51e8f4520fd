"""Square sectors, named like hexes: a column's letters, then the row. Diagonals do not touch."""

from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Annotated, Literal

import pydantic

from fanion.boards.hexes import COORDINATE, PlaceName, hex_at, position
from fanion.engine.display.scene import Backdrop

Sector = Annotated[str, COORDINATE]
Edge = Literal["west", "east", "north", "south"]
_TERRAIN = ("dunes", "dunes", "dunes", "plain", "plain", "hills", "hills", "ruins", "forest")


@cache
def around(name: str) -> tuple[str, ...]:
    """Returns the neighbouring sectors, those along the row first, so that routes go that way first."""
    column, row = position(name)
    beside = ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1))
    return tuple(hex_at(*place) for place in beside if min(place) >= 0)


def distance(a: str, b: str) -> int:
    """Returns how many steps apart two sectors would be if none were missing."""
    (column_a, row_a), (column_b, row_b) = position(a), position(b)
    return abs(column_a - column_b) + abs(row_a - row_b)


@dataclass(slots=True)
class SquareMap:
    terrain: Annotated[
        dict[Sector, Annotated[str, pydantic.Field(pattern="^(dunes|plain|hills|ruins|forest)$")]],
        pydantic.Field(min_length=1),
    ]
    starts: dict[Edge, list[str]] = field(default_factory=dict)
    """The club's own edges, in place of the map's outermost sectors."""
    names: dict[str, PlaceName] = field(default_factory=dict)
    backdrop: Backdrop | None = None

    def __post_init__(self) -> None:
        marked = [*self.names, *(place for places in self.starts.values() for place in places)]
        if stray := [place for place in marked if place not in self.terrain]:
            raise ValueError(f"{stray[0]} is not a sector of the map")

    @property
    def size(self) -> tuple[int, int]:
        """Returns how many columns and rows the map spans."""
        columns, rows = (1 + max(axis) - min(axis) for axis in zip(*map(position, self.terrain), strict=True))
        return columns, rows

    def routes(self, start: str, most: int | None = None, end: str | None = None) -> dict[str, tuple[str, ...]]:
        """Returns a shortest way to each sector, both ends included. The search stops at `most` steps, or at `end`."""
        found: dict[str, tuple[str, ...]] = {start: (start,)}
        queue = [start]
        for here in queue:
            if end in found or (most is not None and len(found[here]) > most):
                break
            for there in around(here):
                if there in self.terrain and there not in found:
                    found[there] = (*found[here], there)
                    queue.append(there)
        return found

    def route(self, start: str, end: str) -> tuple[str, ...]:
        """Returns a shortest way between two sectors, which is empty if there is none."""
        return self.routes(start, end=end).get(end, ())

    def steps(self, start: str, end: str) -> int:
        return len(self.route(start, end)) - 1

    def edges(self) -> dict[Edge, list[str]]:
        """Returns each edge's sectors: the club's own edges first, then the two short ones, with the corners."""
        at = {place: position(place) for place in sorted(self.terrain, key=position)}
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*at.values(), strict=True))
        upright: list[tuple[Edge, int, int]] = [("west", 0, left), ("east", 0, right)]
        level: list[tuple[Edge, int, int]] = [("north", 1, top), ("south", 1, bottom)]
        order = upright + level if bottom - top <= right - left else level + upright
        found = {name: self.starts[name] for name, _, _ in order if self.starts.get(name)}
        for name, axis, line in order:
            taken = {place for places in found.values() for place in places}
            found.setdefault(name, [place for place in at if at[place][axis] == line and place not in taken])
        return found


def generate_sectors(columns: int, rows: int, seed: int) -> SquareMap:
    rng = Random(seed)
    places = [str(hex_at(column, row)) for row in range(rows) for column in range(columns)]
    kinds = [_TERRAIN[n % len(_TERRAIN)] for n in range(len(places))]
    rng.shuffle(kinds)
    return SquareMap(dict(zip(places, kinds, strict=True)))
