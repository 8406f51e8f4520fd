"""The pages' own colours, for a map that is drawn as a file."""

import functools

from fanion.drawing.export.palettes import Palette
from fanion.web import STATIC


@functools.cache
def palette(*, light: bool) -> Palette:
    folder = STATIC / "css"
    sheets = [(folder / f"{name}.css").read_text(encoding="utf-8") for name in ("tokens", "map", "space", "table")]
    return Palette("".join(sheets), light=light)
