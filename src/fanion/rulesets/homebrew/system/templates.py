"""Finds the templates, which are the settings files in the folder beside this one."""

import tomllib
from functools import cache
from pathlib import Path

from fanion.engine import verbatim
from fanion.engine.ruleset.builder import Template


@cache
def templates() -> dict[str, Template]:
    """Returns the templates by the names of their files, the shortest file first."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "files").glob("*.toml")}
    return {name: _template(texts[name]) for name in sorted(texts, key=lambda name: len(texts[name]))}


def _template(text: str) -> Template:
    """Its summary gives figures, which would turn false as a club edits them. So a campaign starts without it."""
    settings = tomllib.loads(text)
    summary = settings.pop("summary")
    return Template(verbatim(settings["title"]), verbatim(summary), settings)
