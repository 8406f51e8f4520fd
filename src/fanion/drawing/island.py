"""A hex map drawn as an island: sea, land, scenery, a frame, and fanions with their figures."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from fanion.boards.hexes import column_name, position
from fanion.drawing.hexes import HEIGHT, RADIUS, WIDTH, centre, centre_at, outline
from fanion.drawing.layout import Sides, Word
from fanion.drawing.pieces import crossed_fanions
from fanion.drawing.svg import Point, fanion, text, use, xy
from fanion.engine import Cell, Scene, Token

Terrain = tuple[tuple[str, str], ...]
"""Each place with its terrain."""

_MARGIN = 34
_SHOALS = ((104, 0.13), (66, 0.2), (36, 0.35), (14, 0.7))


class Island:
    shape = "hex"
    close_ups = ""
    radius = HEIGHT / 2

    def __init__(self, scene: Scene) -> None:
        self._terrain = tuple((cell.place, cell.terrain) for cell in scene.cells)
        left, top, width, height = _bounds(self._terrain)
        self.view_box = (
            f"{left - _MARGIN:.0f} {top - _MARGIN:.0f} {width + _MARGIN + 12:.0f} {height + _MARGIN + 12:.0f}"
        )

    def centre(self, place: str) -> Point:
        return centre(place)

    def outline(self, places: Iterable[str]) -> str:
        return outline(places)

    def ground(self, sides: Sides, word: Word, title: str) -> str:
        return _ground(self._terrain) + _cartouche(self._terrain, title)

    def cell(self, cell: Cell, sides: Sides, *, occupied: bool) -> str:
        x, y = middle = centre(cell.place)
        column, row = position(cell.place)
        faded = 'opacity=".3"' if occupied or cell.marks else ""
        parts = [use(f"{cell.terrain}-{(column * 7 + row * 13) // 3 % 2}", middle, faded, down=2, scale=0.88)]
        if not occupied:
            parts.append(text(middle, cell.place, "coord", down=-23))
            if cell.owner:
                side = sides[cell.owner]
                parts.append(use(f"e{side}", middle, f'class="side pip s{side}"', down=26, scale=0.52))
        for n, mark in enumerate(cell.marks):
            spread = n - (len(cell.marks) - 1) / 2
            spot = (x - 25 + 4 * abs(spread), y + 13 * spread) if occupied else (x + 23 * spread, y)
            parts.append(use(mark, spot, scale=0.55 if occupied else 0.85 if len(cell.marks) > 1 else 1.1))
        if cell.badge:
            spot = (x + 27, y + (8 if occupied else -8))
            parts.append(use("coin", spot) + text(spot, cell.badge, "coin", down=4.5))
        return "".join(parts)

    def stack(self, place: str, tokens: list[Token], sides: Sides, word: Word, *, battle: bool) -> str:
        middle = centre(place)
        if battle:
            return crossed_fanions(middle, tokens, sides) + text(middle, place, "coord", down=36)
        scale, css = (0.9, "tag") if len(tokens) == 1 else (0.7, "tag small")
        parts = []
        for token, (x, y) in zip(tokens, self.spots(place, len(tokens)), strict=True):
            planted = f"translate({xy((x - 15 * scale, y + 10))}) scale({scale})"
            parts.append(fanion(sides[token.seat], planted, fixed=token.fixed))
            parts.append(use("plate", (x, y + 19), scale=scale / 0.9) + text((x, y), token.label, css, down=24))
        return "".join(parts) + text(middle, place, "coord", down=37)

    def spots(self, place: str, count: int) -> list[Point]:
        x, y = centre(place)
        return [(x + 66 / count * (n - (count - 1) / 2), y) for n in range(count)]

    def price_spot(self, place: str, *, occupied: bool) -> Point | None:
        x, y = centre(place)
        return None if occupied else (x, y + 19.5)


def _extent(terrain: Terrain) -> tuple[int, int]:
    """Columns and rows."""
    cells = [position(place) for place, _ in terrain]
    return 1 + max(column for column, _ in cells), 1 + max(row for _, row in cells)


def _bounds(terrain: Terrain) -> tuple[float, float, float, float]:
    columns, rows = _extent(terrain)
    return -RADIUS - 18, -HEIGHT / 2 - 16, (columns - 1) * WIDTH + 2 * RADIUS + 36, (rows + 0.5) * HEIGHT + 32


@lru_cache(maxsize=32)
def _ground(terrain: Terrain) -> str:
    shoals = "".join(f'<use href="#land" stroke-width="{width}" opacity="{opacity}"/>' for width, opacity in _SHOALS)
    hexes = "".join(use("hex", centre(place), f'class="{kind}"') for place, kind in terrain)
    return (
        f'<defs><path id="land" d="{outline(place for place, _ in terrain)}"/></defs>'
        f'<g class="route" stroke="var(--shoal)">{shoals}</g>{_sea(terrain)}{_frame(terrain)}'
        f'<g class="hexes">{hexes}</g><use href="#land" class="route" stroke="var(--coast)" stroke-width="1.5"/>'
    )


def _cartouche(terrain: Terrain, title: str) -> str:
    """The title, in a top corner that is all sea and if it would be legible there."""
    columns, _ = _extent(terrain)
    land = {position(place) for place, _ in terrain}
    size = min(36, 400 // max(1, len(title)))
    for first in (0, columns - 4):
        if title and size >= 14 and not land & {(first + column, row) for column in range(4) for row in (0, 1)}:
            x = (first + 1.5) * WIDTH
            name = f'<text class="title" x="{x:g}" y="16" font-size="{size}">{escape(title.upper())}</text>'
            return f'{name}<path class="frame-line" d="M{x - 60:g},32h48m6,0l6,-5 6,5 -6,5zm18,0h48"/>'
    return ""


def _sea(terrain: Terrain) -> str:
    columns, rows = _extent(terrain)
    land = {position(place) for place, _ in terrain}
    water = [(column, row) for column in range(columns) for row in range(rows) if (column, row) not in land]
    grid = "".join(use("hex", centre_at(*cell)) for cell in water)
    waves = "".join(use("water", centre_at(column, row)) for column, row in water if (column * 5 + row * 3) % 7 < 2)
    corners = [(columns - 1, rows - 1), (0, rows - 1), (columns - 1, 0), (0, 0)]
    rose = next((use("rose", centre_at(*corner)) for corner in corners if corner not in land), "")
    return f'<g fill="none" stroke="var(--wave)" opacity=".2">{grid}</g>{waves}{rose}'


def _frame(terrain: Terrain) -> str:
    columns, rows = _extent(terrain)
    left, top, width, height = _bounds(terrain)
    letters = "".join(f'<text x="{n * WIDTH:g}" y="{top - 9:.0f}">{column_name(n)}</text>' for n in range(columns))
    numbers = "".join(f'<text x="{left - 15:.0f}" y="{n * HEIGHT + 24:.0f}">{n + 1}</text>' for n in range(rows))
    box = f'<rect class="frame-line" x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}"/>'
    return f'{box}<g class="axis">{letters}{numbers}</g>'
