"""A rectangle of square sectors, named like hexes: a column's letters, then the row. Diagonals do not touch."""

from dataclasses import dataclass
from random import Random

from fanion.boards.hexes import hex_at, position

_TERRAIN = ("dunes", "dunes", "dunes", "plain", "plain", "hills", "hills", "ruins", "forest")


def distance(a: str, b: str) -> int:
    (column_a, row_a), (column_b, row_b) = position(a), position(b)
    return abs(column_a - column_b) + abs(row_a - row_b)


def route(start: str, end: str) -> tuple[str, ...]:
    """A shortest way, both ends included: along the row, then along the column."""
    (column, row), (last_column, last_row) = position(start), position(end)
    steps = [start]
    while (column, row) != (last_column, last_row):
        if column != last_column:
            column += 1 if column < last_column else -1
        else:
            row += 1 if row < last_row else -1
        steps.append(hex_at(column, row))
    return tuple(steps)


@dataclass(slots=True)
class SquareMap:
    columns: int
    rows: int
    terrain: dict[str, str]

    def within(self, origin: str, steps: int) -> list[str]:
        return [place for place in self.terrain if distance(origin, place) <= steps]

    def edges(self) -> dict[str, list[str]]:
        """By compass point, the two short ones first. The corners belong to those."""
        last_column, last_row = self.columns - 1, self.rows - 1
        upright = {
            name: [str(hex_at(column, row)) for row in range(self.rows)]
            for name, column in (("west", 0), ("east", last_column))
        }
        level = {
            name: [str(hex_at(column, row)) for column in range(self.columns)]
            for name, row in (("north", 0), ("south", last_row))
        }
        short, long = (upright, level) if self.rows <= self.columns else (level, upright)
        return short | {name: places[1:-1] for name, places in long.items()}


def generate_sectors(columns: int, rows: int, seed: int) -> SquareMap:
    rng = Random(seed)
    places = [str(hex_at(column, row)) for row in range(rows) for column in range(columns)]
    kinds = [_TERRAIN[n % len(_TERRAIN)] for n in range(len(places))]
    rng.shuffle(kinds)
    return SquareMap(columns, rows, dict(zip(places, kinds, strict=True)))
