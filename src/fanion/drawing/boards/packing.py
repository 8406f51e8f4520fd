"""Sets discs close together, those of one group side by side."""

import math
from functools import lru_cache

from fanion.drawing.svg import Point

_ANGLES = 36
_WIDER = 1.45
"""How much more room there is across than down."""


@lru_cache(maxsize=64)
def pack(discs: tuple[tuple[str, float], ...]) -> list[Point]:
    """Returns the centre of each (group, radius).

    Each in turn touches an earlier one, where the whole stays smallest.
    """
    placed: list[tuple[Point, float, str]] = []
    for group, radius in discs:
        free = [
            (spot, beside == group)
            for (x, y), other, beside in placed
            for angle in (2 * math.pi * n / _ANGLES for n in range(_ANGLES))
            for spot in [(round(x + (radius + other) * math.cos(angle)), round(y + (radius + other) * math.sin(angle)))]
            if all(math.dist(spot, centre) >= radius + size - 2 for centre, size, _ in placed)
        ]
        spots = [spot for spot, kindred in free if kindred] or [spot for spot, _ in free]
        placed.append((min(spots, key=lambda spot: _room(placed, spot, radius), default=(0, 0)), radius, group))
    return [centre for centre, _, _ in placed]


def _room(placed: list[tuple[Point, float, str]], spot: Point, radius: float) -> tuple[float, float]:
    discs = [*((centre, size) for centre, size, _ in placed), (spot, radius)]
    width, height = (
        max(centre[axis] + size for centre, size in discs) - min(centre[axis] - size for centre, size in discs)
        for axis in (0, 1)
    )
    return max(width, height * _WIDER), width * height
