"""Where hexes lie on the page."""

import math
from collections.abc import Iterable

from fanion.boards.hexes import position, positions_around
from fanion.drawing.svg import Point, loops

RADIUS = 43
WIDTH = 1.5 * RADIUS
HEIGHT = math.sqrt(3) * RADIUS

# A hex's corners, in half radii across and half heights down. Edge n, from corner n to the next, faces neighbour n.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


def turned(point: Point, pointy: bool) -> Point:
    """Swaps a point's axes for a pointy map, which is a flat one with its axes swapped."""
    return (point[1], point[0]) if pointy else point


def centre_at(column: int, row: int) -> Point:
    return column * WIDTH, (row + (column & 1) / 2) * HEIGHT


def centre(place: str) -> Point:
    return centre_at(*position(place))


def outline(places: Iterable[str], origin: Point = (0, 0), *, pointy: bool = False) -> str:
    """Returns path data for the merged border of some hexes."""
    cells = dict.fromkeys(map(position, places))
    edges = []
    for column, row in cells:
        corners = [
            (origin[0] + (3 * column + across) * RADIUS / 2, origin[1] + (2 * row + (column & 1) + down) * HEIGHT / 2)
            for across, down in _CORNERS
        ]
        edges += [
            (turned(corners[edge], pointy), turned(corners[(edge + 1) % 6], pointy))
            for edge, neighbour in enumerate(positions_around(column, row))
            if neighbour not in cells
        ]
    return loops(edges)
