"""Where hexes lie on the page."""

import math
from collections.abc import Iterable

from fanion.boards.hexes import position, positions_around

RADIUS = 43
WIDTH = 1.5 * RADIUS
HEIGHT = math.sqrt(3) * RADIUS

Point = tuple[float, float]

# A hex's corners, in half radii across and half heights down. Edge n, from corner n to the next, faces neighbour n.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


def centre_at(column: int, row: int) -> Point:
    return column * WIDTH, (row + (column & 1) / 2) * HEIGHT


def centre(place: str) -> Point:
    return centre_at(*position(place))


def xy(point: Point) -> str:
    return f"{round(point[0], 1):g},{round(point[1], 1):g}"


def use(symbol: str, point: Point, attributes: str = "", *, down: float = 0, scale: float = 1) -> str:
    size = f" scale({scale:g})" if scale != 1 else ""
    return f'<use href="#{symbol}" transform="translate({xy((point[0], point[1] + down))}){size}" {attributes}/>'


def outline(places: Iterable[str]) -> str:
    """Path data for the merged border of some hexes. Holes wind the other way, so they stay unfilled."""
    cells = dict.fromkeys(map(position, places))
    onward: dict[tuple[int, int], tuple[int, int]] = {}
    for column, row in cells:
        corners = [(3 * column + across, 2 * row + (column & 1) + down) for across, down in _CORNERS]
        for edge, neighbour in enumerate(positions_around(column, row)):
            if neighbour not in cells:
                onward[corners[edge]] = corners[(edge + 1) % 6]
    loops = []
    while onward:
        corner, points = next(iter(onward)), []
        while corner in onward:
            points.append(xy((corner[0] * RADIUS / 2, corner[1] * HEIGHT / 2)))
            corner = onward.pop(corner)
        loops.append(f"M{' '.join(points)}Z")
    return "".join(loops)
