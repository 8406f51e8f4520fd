"""Flat-topped hexes named as on a club's map: a column's letters, then the row. B, D, F… sit half a hex lower."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NewType

Hex = NewType("Hex", str)

# Clockwise from north, for a high column and for a low one.
_STEPS = (
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
)


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def hex_at(column: int, row: int) -> Hex:
    """Both count from 0."""
    return Hex(f"{column_name(column)}{row + 1}")


@cache
def position(name: str) -> tuple[int, int]:
    letters = name.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(name[len(letters) :]) - 1


def positions_around(column: int, row: int) -> list[tuple[int, int]]:
    """Clockwise from north."""
    return [(column + across, row + down) for across, down in _STEPS[column & 1]]


@cache
def around(name: Hex) -> tuple[Hex, ...]:
    return tuple(hex_at(column, row) for column, row in positions_around(*position(name)) if column >= 0 and row >= 0)


def distance(a: Hex, b: Hex) -> int:
    """As the crow flies, in hexes."""
    (column_a, row_a), (column_b, row_b) = position(a), position(b)
    across = column_a - column_b
    down = (row_a - column_a // 2) - (row_b - column_b // 2)
    return max(abs(across), abs(down), abs(across + down))


def disc(radius: int) -> list[Hex]:
    """7 hexes for a radius of 1, then 19, then 37."""
    middle, span = hex_at(radius, radius), range(2 * radius + 1)
    return [place for column in span for row in span if distance(place := hex_at(column, row), middle) <= radius]


def walking_distances(land: Collection[Hex], origins: Iterable[Hex]) -> dict[Hex, int]:
    """Steps from the nearest origin, for each hex that can be reached over land."""
    steps = dict.fromkeys(origins, 0)
    queue = list(steps)
    for here in queue:
        for there in around(here):
            if there in land and there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


@dataclass(slots=True)
class HexMap:
    terrain: dict[Hex, str]
    """Every hex that can be entered. The rest is water."""
    yields: dict[Hex, int] = field(default_factory=dict)
    """Special hexes, and what each yields."""
    starts: list[Hex] = field(default_factory=list)

    def neighbours(self, name: Hex) -> list[Hex]:
        return [other for other in around(name) if other in self.terrain]
