"""The league that the demo shows in mid-season."""

import tomllib
from pathlib import Path

from fanion.engine import Stage
from fanion.rulesets.homebrew.state import View

SETTINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def is_mid_season(view: View) -> bool:
    """Tells whether round 3 has a result waiting for the viewer's word."""
    waiting = [match for match in view.world.matches.values() if match.stage is Stage.REPORTED]
    return view.world.round.number >= 3 and any(
        view.viewer.seat in match.opponents_of(match.reporter) for match in waiting
    )
