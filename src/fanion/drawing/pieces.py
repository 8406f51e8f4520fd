"""What changes on a hex map: territories, marks, arrows and fanions."""

import math
from collections import defaultdict
from collections.abc import Mapping
from html import escape

from fanion.drawing.geometry import Point, centre, outline, use, xy
from fanion.drawing.ground import scenery
from fanion.engine import Arrow, Cell, Scene, Token

Sides = Mapping[str, int]
"""Each seat's colour and emblem."""


def territories(scene: Scene, sides: Sides) -> str:
    held = defaultdict(list)
    for cell in scene.cells:
        if cell.owner:
            held[sides[cell.owner]].append(cell.place)
    return "".join(
        f'<defs><path id="t{side}" d="{outline(places)}"/>'
        f'<clipPath id="k{side}"><use href="#t{side}"/></clipPath></defs>'
        f'<g class="s{side}" clip-path="url(#k{side})"><use href="#t{side}" class="tint"/><g class="border">'
        f'<use href="#t{side}" stroke-width="30" opacity=".13"/><use href="#t{side}" stroke-width="17" opacity=".2"/>'
        f'<use href="#t{side}" stroke-width="8"/></g></g>'
        f'<use href="#t{side}" class="route" stroke="var(--ink)" stroke-width="1.4"/>'
        for side, places in sorted(held.items())
    )


def details(scene: Scene, sides: Sides) -> str:
    occupied = {token.place for token in scene.tokens}
    return "".join(_cell(cell, sides, occupied=cell.place in occupied) for cell in scene.cells)


def arrows(scene: Scene, sides: Sides) -> str:
    return "".join(_arrow(arrow, sides[arrow.seat]) for arrow in scene.arrows)


def fanions(scene: Scene, sides: Sides) -> str:
    stacks = defaultdict(list)
    for token in scene.tokens:
        stacks[token.place].append(token)
    drawn = [
        _battle(place, tokens, sides) if place in scene.battles else _stack(place, tokens, sides)
        for place, tokens in sorted(stacks.items(), key=lambda stack: centre(stack[0])[1])
    ]
    return "".join(drawn)


def text(point: Point, content: str, css: str, *, down: float = 0) -> str:
    return f'<text x="{point[0]:.1f}" y="{point[1] + down:.1f}" class="{css}">{escape(content)}</text>'


def _cell(cell: Cell, sides: Sides, *, occupied: bool) -> str:
    x, y = middle = centre(cell.place)
    parts = [scenery(cell.place, cell.terrain, faded=occupied or bool(cell.marks))]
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


def _arrow(arrow: Arrow, side: int) -> str:
    """A bowed shaft that thickens toward its head, and stops short of the fanion."""
    (x0, y0), (x1, y1) = centre(arrow.start), centre(arrow.end)
    length = math.hypot(x1 - x0, y1 - y0)
    tip, bow = length - 20, min(length * 0.16, 60)
    neck = tip - 20
    slope = bow * 20 / (length / 2)
    shaft = f"M0,-2Q{neck / 2:.0f},{bow - 3:.0f} {neck:.0f},{slope - 6:.0f}"
    head = f"l-2,-8L{tip:.0f},0 {neck + 4:.0f},{slope + 14:.0f}l-1,-8Q{neck / 2:.0f},{bow + 5:.0f} 0,2Z"
    css = f"side s{side} {'filed' if arrow.dashed else 'arrow'}"
    turned = math.degrees(math.atan2(y1 - y0, x1 - x0))
    return f'<path class="{css}" transform="translate({xy((x0, y0))}) rotate({turned:.0f})" d="{shaft}{head}"/>'


def _fanion(token: Token, side: int, transform: str) -> str:
    cloth, emblem = ("banner", "14,-29") if token.fixed else ("fanion", "15,-28.5")
    return (
        f'<g class="s{side}" transform="{transform}"><use href="#{cloth}"/>'
        f'<use href="#e{side}" fill="var(--ink)" transform="translate({emblem}) scale(.85)"/></g>'
    )


def _stack(place: str, tokens: list[Token], sides: Sides) -> str:
    x, y = centre(place)
    scale, gap = (0.9, 0) if len(tokens) == 1 else (0.7, 66 / len(tokens))
    parts = []
    for n, token in enumerate(tokens):
        at = (x + gap * (n - (len(tokens) - 1) / 2), y + 19)
        parts.append(_fanion(token, sides[token.seat], f"translate({xy((at[0] - 15 * scale, y + 10))}) scale({scale})"))
        parts.append(
            use("plate", at, scale=scale / 0.9) + text(at, token.label, "tag" if not gap else "tag small", down=5)
        )
    return "".join(parts) + text((x, y), place, "coord", down=37)


def _battle(place: str, tokens: list[Token], sides: Sides) -> str:
    x, y = middle = centre(place)
    flags = [
        _fanion(
            token,
            sides[token.seat],
            f"translate({xy((x, y + 6))}) scale({-0.85 if n % 2 else 0.85},.85) rotate({14 + n // 2 * 30})",
        )
        for n, token in enumerate({token.seat: token for token in tokens}.values())
    ]
    return "".join(flags) + use("clash", middle, down=6, scale=0.9) + text(middle, place, "coord", down=36)
