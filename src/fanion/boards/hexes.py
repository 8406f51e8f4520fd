"""Flat-topped hexes named as on a club's map: a column's letters, then the row. B, D, F… sit half a hex lower."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, NewType

import pydantic

from fanion.engine.display.scene import Backdrop
from fanion.engine.settings.declaring import Amount

Hex = NewType("Hex", str)
"""The name of a hex, such as "C4"."""
COORDINATE = pydantic.Field(pattern="^[A-Z]{1,2}[1-9][0-9]{0,2}$")
PlaceName = Annotated[str, pydantic.Field(max_length=40)]

# Clockwise from north, for a high column and for a low one.
_STEPS = (
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
)


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def hex_at(column: int, row: int) -> Hex:
    """Returns the name of the hex at a column and a row, which both count from 0."""
    return Hex(f"{column_name(column)}{row + 1}")


@cache
def position(name: str) -> tuple[int, int]:
    """Returns the column and row of a name, which both count from 0."""
    letters = name.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(name[len(letters) :]) - 1


def positions_around(column: int, row: int) -> list[tuple[int, int]]:
    """Returns the six neighbouring positions, clockwise from north."""
    return [(column + across, row + down) for across, down in _STEPS[column & 1]]


@cache
def around(name: Hex) -> tuple[Hex, ...]:
    return tuple(hex_at(column, row) for column, row in positions_around(*position(name)) if column >= 0 and row >= 0)


def distance(a: Hex, b: Hex) -> int:
    """Returns how many steps apart two hexes are, as the crow flies."""
    (column_a, row_a), (column_b, row_b) = position(a), position(b)
    across = column_a - column_b
    down = (row_a - column_a // 2) - (row_b - column_b // 2)
    return max(abs(across), abs(down), abs(across + down))


def turned(place: Hex, centre: Hex, sixths: int, *, mirrored: bool = False) -> Hex:
    """Turns a hex clockwise about the centre by sixths of a turn, after swapping east and west if `mirrored`."""
    (column, row), (centre_column, centre_row) = position(place), position(centre)
    across, down = column - centre_column, (row - column // 2) - (centre_row - centre_column // 2)
    if mirrored:
        across, down = -across, across + down
    for _ in range(sixths):
        across, down = -down, across + down
    column = centre_column + across
    return hex_at(column, centre_row - centre_column // 2 + down + column // 2)


def disc(radius: int) -> list[Hex]:
    """Returns the hexes of a disc: 7 for a radius of 1, then 19, then 37."""
    middle, span = hex_at(radius, radius), range(2 * radius + 1)
    return [place for column in span for row in span if distance(place := hex_at(column, row), middle) <= radius]


def walking_distances(land: Collection[Hex], origins: Iterable[Hex]) -> dict[Hex, int]:
    """Returns the steps from the nearest origin, for each hex that can be reached over land."""
    steps = dict.fromkeys(origins, 0)
    queue = list(steps)
    for here in queue:
        for there in around(here):
            if there in land and there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def to_corner(places: Collection[tuple[int, int]]) -> dict[tuple[int, int], Hex]:
    """Names each position so that the shape stays the same, and starts at column A and row 1."""
    left = min(column for column, _ in places)
    moved = {(column, row): (column - left, row + (column & left & 1)) for column, row in places}
    top = min(row for _, row in moved.values())
    return {place: hex_at(column, row - top) for place, (column, row) in moved.items()}


@dataclass(slots=True)
class HexMap:
    """A map of hexes, generated or drawn by a club."""

    terrain: dict[Annotated[Hex, COORDINATE], Annotated[str, pydantic.Field(pattern="^(plain|forest|hills|ruins)$")]]
    """Every hex that can be entered. The rest is water."""
    yields: dict[Hex, Amount] = field(default_factory=dict)
    """Special hexes, and what each yields."""
    starts: list[Hex] = field(default_factory=list)
    names: dict[Hex, PlaceName] = field(default_factory=dict)
    pointy: bool = False
    backdrop: Backdrop | None = None

    def __post_init__(self) -> None:
        if stray := [place for place in (*self.yields, *self.starts, *self.names) if place not in self.terrain]:
            raise ValueError(f"{stray[0]} is not a hex of the map")

    def neighbours(self, name: Hex) -> list[Hex]:
        """Returns the hexes of the map that touch this one, clockwise from north."""
        return [other for other in around(name) if other in self.terrain]
