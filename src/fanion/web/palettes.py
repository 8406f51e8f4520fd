"""The pages' own colours, for a map that is drawn as a file."""

import functools
from pathlib import Path

from fanion.drawing.palettes import Palette


@functools.cache
def palette(*, light: bool) -> Palette:
    folder = Path(__file__).parent / "static" / "css"
    sheets = [(folder / f"{name}.css").read_text(encoding="utf-8") for name in ("tokens", "map", "space", "table")]
    return Palette("".join(sheets), light=light)
