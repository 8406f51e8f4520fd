"""A gaming table from above, to scale."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from fanion.drawing.boards.layout import Sides, Word
from fanion.drawing.svg import Point, short_name, text, use, xy
from fanion.engine import say
from fanion.engine.display.tabletop import Feature, Plan, Tract
from fanion.engine.forms.fields import Box

TERRAIN = (Path(__file__).parent / "terrain.svg").read_text(encoding="utf-8")
"""The shapes that plans use. A page includes them once."""
SCALE = 3
"""How many units of the drawing make a centimetre."""
_TUFTS = 46


@dataclass(frozen=True, slots=True)
class Picking:
    """What a form lights up on the plan."""

    chosen: str | None = None
    boxes: list[Box] = field(default_factory=list)
    held: Feature | None = None
    """What is being placed in one of the boxes."""


class PlanDrawing:
    def __init__(self, plan: Plan, sides: Sides, word: Word) -> None:
        self._plan, self._sides, self._word = plan, sides, word
        self._width, self._height = (SCALE * length for length in plan.size)
        self.view_box = f"-26 -50 {self._width + 52} {self._height + 76}"

    def picture(self, picking: Picking) -> str:
        plan = self._plan
        parts = [self._ground(), *(self._area(seat, outline) for seat, outline in plan.areas.items())]
        parts += [f'<rect class="zone-line" {self._rect(tract.box)}/>' for tract in plan.tracts if plan.gridded]
        parts += [f'<rect class="allowed" {self._rect(box)}/>' for box in picking.boxes]
        parts += [f'<rect class="allowed" {self._rect(t.box)}/>' for t in plan.tracts if t.place == picking.chosen]
        parts += map(self._feature, plan.features)
        parts += map(self._counters, plan.tracts if plan.gridded else ())
        parts += [self._distances(feature) for feature in plan.features if feature.measured and not picking.held]
        if picking.held:
            parts.append(f'<g id="held">{self._feature(picking.held)}{use("grip", self._at(picking.held.at))}</g>')
            parts.append(f'<g id="rulers">{self._rulers(picking.held.at)}</g>')
        return f'<g class="picture {plan.look}" aria-hidden="true">{"".join(parts)}</g>'

    def targets(self, links: dict[str, str]) -> str:
        """Draws a button on each of these tracts. One with a link leads there, and one without fills in a form."""
        buttons = []
        for tract in (tract for tract in self._plan.tracts if tract.place in links):
            label = ". ".join(map(self._word, [say("{place:place}", place=tract.place), *tract.description]))
            buttons.append(
                f'<rect id="at-{tract.place}" class="tract" role="button" tabindex="0" aria-label="{escape(label)}" '
                f'data-place="{tract.place}" data-link="{escape(links[tract.place])}" {self._rect(tract.box)}/>'
            )
        return "".join(buttons)

    def _at(self, spot: tuple[int, int]) -> Point:
        return SCALE * spot[0], self._height - SCALE * spot[1]

    def _rect(self, box: Box) -> str:
        """Returns a box's SVG attributes. One that is a stretch of edge gets a little width, to be seen."""
        (left, top), (right, bottom) = self._at((box[0], box[3])), self._at((box[2], box[1]))
        across, down = 6 * (left == right), 6 * (top == bottom)
        width, height = right - left + 2 * across, bottom - top + 2 * down
        return f'x="{left - across}" y="{top - down}" width="{width}" height="{height}"'

    def _ground(self) -> str:
        width, height = self._width, self._height
        tufts = "".join(
            use("tuft", (12 + n * 193 % (width - 24), 16 + n * n * 71 % (height - 24))) for n in range(_TUFTS)
        )
        size = "{} × {} cm".format(*self._plan.size)
        return (
            f'<path class="ruler" d="M0,-42v16m0,-8H{width // 2 - 84}M{width},-42v16m0,-8H{width // 2 + 84}"/>'
            + text((width / 2, -27), size, "size")
            + f'<rect class="cloth" x="-4" y="-4" width="{width + 8}" height="{height + 8}" rx="3"/>{tufts}'
        )

    def _area(self, seat: str, outline: list[tuple[int, int]]) -> str:
        points = [self._at(spot) for spot in outline]
        x, y = (sum(point[axis] for point in points) / len(points) for axis in (0, 1))
        side, shape = self._sides[seat], " ".join(map(xy, points))
        emblem = use(f"e{side}", (x, y), 'class="crest"', scale=2)
        return f'<g class="s{side}"><polygon class="area" points="{shape}"/>{emblem}</g>'

    def _feature(self, feature: Feature) -> str:
        css = f"s{self._sides[feature.seat]}" if feature.seat else ""
        turn = " rotate(90)" * feature.turned
        emblem = use(f"e{self._sides[feature.seat]}", (0, 4), 'fill="var(--ink)"', scale=0.7) if feature.seat else ""
        return (
            f'<g class="{css}" transform="translate({xy(self._at(feature.at))}){turn}">'
            f'<use href="#t-{feature.symbol}"/>{emblem}</g>'
        )

    def _counters(self, tract: Tract) -> str:
        """Draws a tract's number and its row of counters. One side's are round, and the other's square."""
        (left, top), (_, bottom) = self._at((tract.box[0], tract.box[3])), self._at((tract.box[0], tract.box[1]))
        parts = [
            use("t-plate", (left + 22, top + 22)),
            text((left + 22, top + 30), short_name(tract.place), "zone-name"),
        ]
        for n, (seat, symbol, count) in enumerate(tract.counters):
            side, spot = self._sides[seat], (left + 26 + 42 * n, bottom - 26)
            parts += [
                use("t-round" if side % 2 else "t-square", spot, f'class="side s{side}"'),
                use(f"t-{symbol}", spot),
            ]
            if count > 1:
                parts.append(text((spot[0] + 12, spot[1] - 16), f"×{count}", "distance"))
        return "".join(parts)

    def _nearest_edges(self, spot: tuple[int, int]) -> list[tuple[tuple[int, int], int, str]]:
        """Returns, for the two nearest edges, the closest point, its distance and the arrow that points to it."""
        (x, y), (width, depth) = spot, self._plan.size
        across = ((0, y), x, "←") if 2 * x <= width else ((width, y), width - x, "→")
        deep = ((x, 0), y, "↓") if 2 * y <= depth else ((x, depth), depth - y, "↑")
        return [edge for edge in (across, deep) if edge[1]]

    def _distances(self, feature: Feature) -> str:
        x, y = self._at(feature.at)
        label = " ".join(f"{arrow}{length}" for _, length, arrow in self._nearest_edges(feature.at))
        below = y < self._height - 60 and not (feature.seat and y > 60)
        spot = min(max(x, 42), self._width - 42), y + 50 if below else y - 30
        return text(spot, label, "distance")

    def _rulers(self, spot: tuple[int, int]) -> str:
        parts, (x, y) = [], self._at(spot)
        for foot, length, _ in self._nearest_edges(spot):
            end = self._at(foot)
            middle = min(max((x + 2 * end[0]) / 3, 24), self._width - 24), (y + 2 * end[1]) / 3
            parts += [
                f'<path class="ruler taut" d="M{xy((x, y))}L{xy(end)}"/>',
                text(middle, f"{length} cm", "distance", down=-5),
            ]
        return "".join(parts)
