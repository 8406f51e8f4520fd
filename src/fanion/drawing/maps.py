"""Assembles a map, bottom to top."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from fanion.drawing import highlights
from fanion.drawing.boards import pieces
from fanion.drawing.boards.island import Island
from fanion.drawing.boards.layout import Layout, Sides, Word
from fanion.drawing.boards.planets import Planets
from fanion.drawing.boards.sectors import Sectors
from fanion.drawing.boards.zones import Zones
from fanion.drawing.highlights import Highlight
from fanion.drawing.svg import use, xy
from fanion.engine import Scene, Token, say
from fanion.engine.display.scene import Backdrop

SYMBOLS = (Path(__file__).parent / "symbols.svg").read_text(encoding="utf-8")
"""The shapes that drawings use. A page includes them once."""

_LAYOUTS: dict[str, Callable[[Scene, bool], Layout]] = {
    "hexes": Island,
    "squares": Sectors,
    "planets": Planets,
    "zones": Zones,
}


@dataclass(frozen=True, slots=True)
class Drawing:
    """A scene, drawn once for a viewer. Highlights are laid in afresh at each tap."""

    layout: Layout
    below: str
    arrows: str
    above: str
    descriptions: dict[str, tuple[str, str]]
    """Each place's name, and what is there."""
    stacks: dict[str, list[Token]]

    def picture(self, highlight: Highlight) -> str:
        """Returns the map with these highlights. A form's own paths take the place of the scene's arrows."""
        if highlight.chosen not in self.descriptions:
            highlight = replace(highlight, chosen=None)
        lit = highlights.under_fanions(self.layout, highlight, list(filter(self._covered, self.stacks)))
        layers = self.below + ("" if highlight.handles else self.arrows) + lit + self.above
        return f'<g class="picture" aria-hidden="true">{layers}{highlights.over_fanions(self.layout, highlight)}</g>'

    def _covered(self, place: str) -> bool:
        """Tells whether a place's tokens stand on it, rather than beside it."""
        return math.dist(self.layout.spots(place, 1)[0], self.layout.centre(place)) < self.layout.radius

    def targets(self, highlight: Highlight, focus: str | None) -> str:
        """Draws one button for each place. Only one is in the tab order, and the arrow keys reach the rest."""
        spoken = {spot.place: f"{spot.spoken}. " for spot in highlight.lit}
        first = focus if focus in self.descriptions else next(iter(self.descriptions), None)
        buttons = []
        for place, (name, description) in self.descriptions.items():
            css, label = "target lit" if place in spoken else "target", f"{name}. {spoken.get(place, '')}{description}"
            attributes = (
                f'id="at-{place}" class="{css}" data-place="{place}" role="button" aria-label="{escape(label)}" '
                f'tabindex="{0 if place == first else -1}"'
            )
            buttons.append(use(self.layout.shape, self.layout.centre(place), attributes))
        return f'{self.layout.close_ups}<g id="targets">{"".join(buttons)}</g>'

    def handles(self, highlight: Highlight, active: str) -> str:
        """Draws a ring round the token being moved, and a handle on each other one.

        The form has them as buttons too.
        """
        return "".join(
            f'<circle class="{"held" if path == active else "handle"}" r="{self.layout.radius * 0.46:.0f}" '
            f'transform="translate({xy(spot)})" data-pick="{path}" aria-hidden="true"/>'
            for place, tokens in self.stacks.items()
            for token, spot in zip(tokens, self.layout.spots(place, len(tokens)), strict=True)
            if (path := highlight.handles.get(token.id)) and len(highlight.handles) > 1
        )


def require_plain_ids(scene: Scene, sides: Sides) -> None:
    """Raises a `ValueError` for an id that is unsafe to write into SVG, as one from a forged archive may be."""
    ids = [*sides, *(name for cell in scene.cells for name in (cell.place, cell.terrain, *cell.marks))]
    if not re.fullmatch(r"[\w -]*", "".join(ids)):
        raise ValueError("The map has an id that cannot be drawn.")


def draw(scene: Scene, sides: Sides, word: Word, title: str = "", picture: str = "") -> Drawing:
    """Draws a scene. `picture` is the address of its backdrop, without which the usual ground is drawn."""
    require_plain_ids(scene, sides)
    layout, stacks = _LAYOUTS[scene.board](scene, bool(picture and scene.backdrop)), defaultdict(list)
    for token in sorted(scene.tokens, key=lambda token: layout.centre(token.place)[1]):
        stacks[token.place].append(token)
    below = _backdrop(layout, scene.backdrop, picture) if picture and scene.backdrop else ""
    below += layout.ground(sides, word, title) + pieces.territories(layout, scene, sides)
    below += "".join(use(f"{layout.shape}-in", layout.centre(place), 'class="spare"') for place in scene.spare)
    below += "".join(layout.cell(cell, sides, occupied=cell.place in stacks) for cell in scene.cells)
    above = [layout.stack(place, stack, sides, word, battle=place in scene.battles) for place, stack in stacks.items()]
    above += [layout.label(cell, occupied=cell.place in stacks) for cell in scene.cells if cell.name]
    descriptions = {
        cell.place: (
            word(say("{place:place}", place=cell.place)),
            ". ".join(filter(None, [cell.name, *map(word, cell.description)])),
        )
        for cell in scene.cells
    }
    return Drawing(layout, below, pieces.arrows(layout, scene, sides), "".join(above), descriptions, dict(stacks))


def _backdrop(layout: Layout, at: Backdrop, picture: str) -> str:
    left, top, width, height = map(round, layout.frame)
    return (
        f'<clipPath id="framed"><rect x="{left}" y="{top}" width="{width}" height="{height}"/></clipPath>'
        f'<g clip-path="url(#framed)"><image class="backdrop" href="{escape(picture)}" x="{at.x}" y="{at.y}" '
        f'width="{at.width}" height="{at.height}" preserveAspectRatio="none"/></g>'
    )
