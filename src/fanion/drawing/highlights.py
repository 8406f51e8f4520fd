"""The map as a form: lit hexes with their prices, the chosen one, and the path to it."""

import math
from dataclasses import dataclass, field

from fanion.drawing.geometry import centre, outline, use, xy
from fanion.drawing.pieces import text


@dataclass(frozen=True, slots=True)
class Lit:
    place: str
    price: str = ""
    side: int | None = None
    battle: bool = False
    spoken: str = ""
    """What a screen reader adds to the hex's description."""


@dataclass(frozen=True, slots=True)
class Highlight:
    lit: list[Lit] = field(default_factory=list)
    origin: str | None = None
    chosen: str | None = None
    path: tuple[str, ...] = ()
    calling: tuple[str, ...] = ()
    """Places where a tap opens a decision."""


def under_fanions(highlight: Highlight, occupied: set[str]) -> str:
    lit = {spot.place: spot for spot in highlight.lit}
    parts = []
    if lit:
        clear = dict.fromkeys([*lit, *filter(None, [highlight.origin])])
        parts.append(f'<path class="veil" d="M-9999,-9999H9999V9999H-9999Z{outline(clear)}"/>')
    parts += [use("hex-in", centre(place), 'class="reach"') for place in lit]
    parts += [use("hex-in", centre(place), 'class="ring pulse"') for place in highlight.calling]
    if highlight.origin:
        parts.append(use("hex-in", centre(highlight.origin), 'class="ring"'))
    if highlight.chosen:
        css = "slip" if highlight.chosen in lit else "ring barred" if lit else "ring"
        parts.append(use("hex-in" if css != "slip" else "hex", centre(highlight.chosen), f'class="{css}"'))
    parts += [
        _price(spot, chosen=place == highlight.chosen, occupied=place in occupied)
        for place, spot in lit.items()
        if place not in highlight.path[1:-1] and not spot.battle
    ]
    return "".join(parts) + _path(highlight.path)


def over_fanions(highlight: Highlight) -> str:
    spots = [centre(spot.place) for spot in highlight.lit if spot.battle]
    return "".join(use("clash", (x + 27, y + 19), scale=0.55) for x, y in spots)


def _price(spot: Lit, *, chosen: bool, occupied: bool) -> str:
    x, y = middle = centre(spot.place)
    if occupied:
        return ""
    if chosen:
        named = text(middle, spot.place, "picked small", down=-18) if spot.price else ""
        return named + text(middle, spot.price or spot.place, "picked", down=9)
    if not spot.price:
        return ""
    width = 14 + 6.5 * len(spot.price) + (14 if spot.side else 0)
    css = f"side s{spot.side}" if spot.side else "pill"
    pill = f'<rect class="{css}" x="{x - width / 2:.1f}" y="{y + 9:.1f}" width="{width:g}" height="21" rx="10.5"/>'
    if not spot.side:
        return pill + text(middle, spot.price, "price", down=25)
    emblem = use(f"e{spot.side}", (x - width / 2 + 12, y + 19.5), 'fill="var(--ink)"', scale=0.55)
    return pill + emblem + text((x + 7, y), spot.price, "price on-side", down=25)


def _path(path: tuple[str, ...]) -> str:
    if len(path) < 2:
        return ""
    points = [centre(place) for place in path]
    (x0, y0), (x1, y1) = points[-2:]
    angle = math.atan2(y1 - y0, x1 - x0)
    end = (x1 - 38 * math.cos(angle), y1 - 38 * math.sin(angle))
    line = "M" + " ".join(map(xy, [*points[:-1], end]))
    steps = "".join(
        use("stop", point) + text(point, str(n), "picked small", down=4.5) for n, point in enumerate(points[1:-1], 1)
    )
    return (
        f'<path class="route" d="{line}" stroke="var(--ink)" stroke-width="8.5"/>'
        f'<path class="route" d="{line}" stroke="var(--paper)" stroke-width="5"/>'
        f'<path class="slip" d="M-4,-11 15,0 -4,11 0,0Z" '
        f'transform="translate({xy(end)}) rotate({math.degrees(angle):.0f})"/>{steps}'
    )
