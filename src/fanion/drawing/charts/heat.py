"""A map with each place reddened by how much happens there."""

from collections.abc import Mapping
from dataclasses import replace

from fanion.drawing.boards.layout import Sides, Word
from fanion.drawing.maps import draw
from fanion.drawing.stills import StillMap
from fanion.drawing.svg import text, use
from fanion.engine import Scene


def heat_map(scene: Scene, counts: Mapping[str, float], sides: Sides, word: Word) -> StillMap:
    drawing = draw(replace(scene, tokens=[], arrows=[], battles=[]), sides, word)
    layout, shown = drawing.layout, {place: n for place, n in counts.items() if place in drawing.descriptions}
    most, parts = max(shown.values(), default=1), [drawing.below]
    for place, count in shown.items():
        parts.append(use(layout.shape, layout.centre(place), f'class="heat" opacity="{0.12 + 0.8 * count / most:.2f}"'))
    # A zone's middle has its number.
    down = -46 if scene.board == "zones" else 8
    parts += [text(layout.centre(place), f"{n:.0f}", "count", down=down) for place, n in shown.items() if n >= 0.5]
    return StillMap(layout.view_box, "".join(parts), scene.board)
