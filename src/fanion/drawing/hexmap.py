"""Assembles a hex map, bottom to top."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from fanion.drawing import ground, highlights, pieces
from fanion.drawing.geometry import centre, use
from fanion.drawing.highlights import Highlight
from fanion.engine import Message, Scene

SYMBOLS = (Path(__file__).parent / "symbols.svg").read_text(encoding="utf-8")
"""The shapes that drawings use. A page includes them once."""


@dataclass(frozen=True, slots=True)
class Drawing:
    """A scene, drawn once for a viewer. Highlights are laid in afresh at each tap."""

    view_box: str
    below: str
    above: str
    descriptions: dict[str, str]
    occupied: set[str]

    def picture(self, highlight: Highlight) -> str:
        if highlight.chosen not in self.descriptions:
            highlight = replace(highlight, chosen=None)
        lit = highlights.under_fanions(highlight, self.occupied)
        layers = self.below + lit + self.above + highlights.over_fanions(highlight)
        return f'<g class="picture" aria-hidden="true">{layers}</g>'

    def targets(self, highlight: Highlight, focus: str | None) -> str:
        """One button per hex. Only one is in the tab order; the arrow keys reach the rest."""
        spoken = {spot.place: f"{spot.spoken}. " for spot in highlight.lit}
        first = focus if focus in self.descriptions else next(iter(self.descriptions))
        buttons = []
        for place, description in self.descriptions.items():
            css, label = "target lit" if place in spoken else "target", f"{place}. {spoken.get(place, '')}{description}"
            attributes = (
                f'id="at-{place}" class="{css}" data-place="{place}" role="button" aria-label="{escape(label)}"'
            )
            buttons.append(use("hex", centre(place), f'{attributes} tabindex="{0 if place == first else -1}"'))
        return f'<g id="targets">{"".join(buttons)}</g>'


def draw(scene: Scene, sides: pieces.Sides, word: Callable[[Message], str], title: str = "") -> Drawing:
    terrain = tuple((cell.place, cell.terrain) for cell in scene.cells)
    below = ground.ground(terrain) + ground.cartouche(terrain, title)
    below += pieces.territories(scene, sides) + pieces.details(scene, sides)
    return Drawing(
        ground.view_box(terrain),
        below + pieces.arrows(scene, sides),
        pieces.fanions(scene, sides),
        {cell.place: ". ".join(map(word, cell.description)) for cell in scene.cells},
        {token.place for token in scene.tokens},
    )
