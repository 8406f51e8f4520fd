"""The few SVG elements that every drawing is made of."""

from collections.abc import Iterable
from html import escape
from string import ascii_lowercase

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def xy(point: Point) -> str:
    return f"{round(point[0], 1):g},{round(point[1], 1):g}"


def use(symbol: str, point: Point, attributes: str = "", *, down: float = 0, scale: float = 1) -> str:
    size = f" scale({scale:g})" if scale != 1 else ""
    return f'<use href="#{symbol}" transform="translate({xy((point[0], point[1] + down))}){size}" {attributes}/>'


def text(point: Point, content: str, css: str, *, down: float = 0) -> str:
    return f'<text x="{point[0]:.1f}" y="{point[1] + down:.1f}" class="{css}">{escape(content)}</text>'


def short_name(place: str) -> str:
    """Returns the part of a place's name that fits on a cell: "B2" of "frost-B2", and "7" of "table7"."""
    return place.rpartition("-")[2].lstrip(ascii_lowercase) or "↑"


def fanion(side: int, transform: str, *, fixed: bool = False) -> str:
    """Draws a side's flag, planted at the origin before the transform."""
    cloth, emblem = ("banner", "14,-29") if fixed else ("fanion", "15,-28.5")
    return (
        f'<g class="s{side}" transform="{transform}"><use href="#{cloth}"/>'
        f'<use href="#e{side}" fill="var(--ink)" transform="translate({emblem}) scale(.85)"/></g>'
    )


def flag(side: int, point: Point) -> str:
    """Draws a side's small flag, with its top left corner at the point."""
    return (
        f'<g class="s{side}" transform="translate({point[0]} {point[1]})"><use href="#flag"/>'
        f'<use href="#e{side}" fill="var(--ink)" transform="translate(14.5 12) scale(.8)"/></g>'
    )


def loops(edges: Iterable[tuple[Point, Point]]) -> str:
    """Returns path data that joins directed edges end to end. Holes wind the other way, so they stay unfilled."""
    onward: dict[Point, list[Point]] = {}
    for start, end in edges:
        onward.setdefault(start, []).append(end)
    paths = []
    for first in onward:
        corner, points = first, []
        while onward[corner]:
            points.append(xy(corner))
            corner = onward[corner].pop()
        if points:
            paths.append(f"M{' '.join(points)}Z")
    return "".join(paths)
