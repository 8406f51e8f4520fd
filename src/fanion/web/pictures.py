"""The map as a file, in the pages' own colours."""

import functools
from pathlib import Path

from django.core.cache import cache

from fanion.drawing.palettes import Palette
from fanion.drawing.posters import Poster
from fanion.drawing.stills import still_of
from fanion.engine import Game, Viewer, say
from fanion.engine.wording import Wording
from fanion.store import annals, campaigns
from fanion.store.models import Campaign

_KEPT = 24 * 3600


@functools.cache
def palette(*, light: bool) -> Palette:
    folder = Path(__file__).parent / "static" / "css"
    sheets = [(folder / f"{name}.css").read_text(encoding="utf-8") for name in ("tokens", "map", "space", "table")]
    return Palette("".join(sheets), light=light)


def poster(name: str, game: Game, viewer: Viewer, word: Wording, turn: str = "") -> Poster:
    view, rules = game.view(viewer), game.ruleset
    status = rules.status(view)
    caption = word(say("{first} · {second}", first=name, second=turn or status.title))
    sides = [(view.sides[row.seat], word.name(row.seat)) for row in rules.standings(view)]
    return Poster(still_of(rules, view, word, name), caption, sides)


def public_png(campaign: Campaign, language: str, span: annals.Span | None = None) -> bytes:
    """What a spectator sees now, or saw at the end of that turn."""
    moment = f"{span.number}-{span.last}" if span else campaign.version
    key = f"png/{campaign.pk}/{moment}.{campaign.touches}/{language}"
    png: bytes | None = cache.get(key)
    if png is None:
        game = campaigns.open_game(campaign)
        then, word = (
            annals.position(campaign, game, span.last) if span else game,
            campaigns.wording(campaign, game, language),
        )
        png = poster(campaign.name, then, Viewer(), word, span.title[language] if span else "").png(
            palette(light=False)
        )
        cache.set(key, png, _KEPT)
    return png
