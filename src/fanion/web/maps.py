"""The map on a page: drawn once per version, viewer and language, and lit from the field being filled in."""

from dataclasses import dataclass

from django.core.cache import cache
from markupsafe import Markup

from fanion.drawing import hexmap
from fanion.drawing.geometry import centre, xy
from fanion.drawing.highlights import Highlight, Lit
from fanion.engine import Message, Place, say
from fanion.engine.forms import Filled
from fanion.web.access import Visit


@dataclass(frozen=True, slots=True)
class MapView:
    view_box: str
    content: Markup
    legend: dict[str, Message]
    focus: str = ""
    """The point that a small screen centres on."""
    field: str = ""
    """The path of the field that a tap fills in."""


def cache_key(visit: Visit, fragment: str) -> str:
    viewer = visit.viewer
    return (
        f"{visit.campaign.pk}/{visit.campaign.pulse}/{viewer.seat}/{viewer.organiser}/{visit.text.language}/{fragment}"
    )


def campaign_map(visit: Visit, highlight: Highlight, field: str = "") -> MapView:
    key = cache_key(visit, "map")
    if (drawn := cache.get(key)) is None:
        drawn = _draw(visit)
        cache.set(key, drawn)
    drawing, legend, home = drawn
    wanted = [highlight.chosen, highlight.origin, *highlight.calling, home]
    focus = next((place for place in wanted if place in drawing.descriptions), None)
    content = Markup(drawing.picture(highlight) + drawing.targets(highlight, focus))
    return MapView(drawing.view_box, content, legend, xy(centre(focus)) if focus else "", field)


def picker(visit: Visit, filled: Filled, origin: str | None, path: tuple[str, ...]) -> MapView:
    """The map as the input of a place field."""
    assert isinstance(filled.field, Place)
    lit = []
    for option in filled.field.offered():
        price = visit.text(option.price) if option.price else ""
        named = visit.text(option.label)
        spoken = [visit.text(say("Available")), named if named != option.value else "", price]
        side = visit.sides[option.seat] if option.seat else None
        lit.append(Lit(option.value, price, side, option.battle, ", ".join(filter(None, spoken))))
    chosen = filled.raw if isinstance(filled.raw, str) else None
    return campaign_map(visit, Highlight(lit, origin, chosen, path), filled.path)


def _draw(visit: Visit) -> tuple[hexmap.Drawing, dict[str, Message], str | None]:
    """The drawing, its legend, and where the viewer's first force stands."""
    scene = visit.game.ruleset.scene(visit.view)
    home = next((token.place for token in scene.tokens if token.seat == visit.viewer.seat), None)
    return hexmap.draw(scene, visit.sides, visit.text, visit.campaign.name), scene.legend, home
