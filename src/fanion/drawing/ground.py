"""The layers of a hex map that never change: sea, land, scenery and the frame."""

from functools import lru_cache
from html import escape

from fanion.boards.hexes import column_name, position
from fanion.drawing.geometry import HEIGHT, RADIUS, WIDTH, centre, centre_at, outline, use

Terrain = tuple[tuple[str, str], ...]
"""Each place with its terrain."""

_MARGIN = 34
_SHOALS = ((104, 0.13), (66, 0.2), (36, 0.35), (14, 0.7))


def extent(terrain: Terrain) -> tuple[int, int]:
    """Columns and rows."""
    cells = [position(place) for place, _ in terrain]
    return 1 + max(column for column, _ in cells), 1 + max(row for _, row in cells)


def frame(terrain: Terrain) -> tuple[float, float, float, float]:
    columns, rows = extent(terrain)
    return -RADIUS - 18, -HEIGHT / 2 - 16, (columns - 1) * WIDTH + 2 * RADIUS + 36, (rows + 0.5) * HEIGHT + 32


def view_box(terrain: Terrain) -> str:
    left, top, width, height = frame(terrain)
    return f"{left - _MARGIN:.0f} {top - _MARGIN:.0f} {width + _MARGIN + 12:.0f} {height + _MARGIN + 12:.0f}"


@lru_cache(maxsize=32)
def ground(terrain: Terrain) -> str:
    shoals = "".join(f'<use href="#land" stroke-width="{width}" opacity="{opacity}"/>' for width, opacity in _SHOALS)
    hexes = "".join(use("hex", centre(place), f'class="{kind}"') for place, kind in terrain)
    return (
        f'<defs><path id="land" d="{outline(place for place, _ in terrain)}"/></defs>'
        f'<g class="route" stroke="var(--shoal)">{shoals}</g>{_sea(terrain)}{_frame(terrain)}'
        f'<g class="hexes">{hexes}</g><use href="#land" class="route" stroke="var(--coast)" stroke-width="1.5"/>'
    )


def scenery(place: str, kind: str, *, faded: bool) -> str:
    column, row = position(place)
    variant = (column * 7 + row * 13) // 3 % 2
    return use(f"{kind}-{variant}", centre(place), 'opacity=".3"' if faded else "", down=2, scale=0.88)


def cartouche(terrain: Terrain, title: str) -> str:
    """The title, in a top corner that is all sea and if it would be legible there."""
    columns, _ = extent(terrain)
    land = {position(place) for place, _ in terrain}
    size = min(36, 400 // max(1, len(title)))
    for first in (0, columns - 4):
        if title and size >= 14 and not land & {(first + column, row) for column in range(4) for row in (0, 1)}:
            x = (first + 1.5) * WIDTH
            name = f'<text class="title" x="{x:g}" y="16" font-size="{size}">{escape(title.upper())}</text>'
            return f'{name}<path class="frame-line" d="M{x - 60:g},32h48m6,0l6,-5 6,5 -6,5zm18,0h48"/>'
    return ""


def _sea(terrain: Terrain) -> str:
    columns, rows = extent(terrain)
    land = {position(place) for place, _ in terrain}
    water = [(column, row) for column in range(columns) for row in range(rows) if (column, row) not in land]
    grid = "".join(use("hex", centre_at(*cell)) for cell in water)
    waves = "".join(use("water", centre_at(column, row)) for column, row in water if (column * 5 + row * 3) % 7 < 2)
    corners = [(columns - 1, rows - 1), (0, rows - 1), (columns - 1, 0), (0, 0)]
    rose = next((use("rose", centre_at(*corner)) for corner in corners if corner not in land), "")
    return f'<g fill="none" stroke="var(--wave)" opacity=".2">{grid}</g>{waves}{rose}'


def _frame(terrain: Terrain) -> str:
    columns, rows = extent(terrain)
    left, top, width, height = frame(terrain)
    letters = "".join(f'<text x="{n * WIDTH:g}" y="{top - 9:.0f}">{column_name(n)}</text>' for n in range(columns))
    numbers = "".join(f'<text x="{left - 15:.0f}" y="{n * HEIGHT + 24:.0f}">{n + 1}</text>' for n in range(rows))
    box = f'<rect class="frame-line" x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}"/>'
    return f'{box}<g class="axis">{letters}{numbers}</g>'
