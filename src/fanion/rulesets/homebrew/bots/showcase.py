"""The league that the demo shows in mid-season."""

import tomllib
from pathlib import Path

from fanion.engine import Stage
from fanion.rulesets.homebrew.state import View

SETTINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def is_mid_season(view: View) -> bool:
    """Tells whether a round with a briefing has a result that waits for someone's word."""
    has_briefing = view.settings.round_rules(view.world.round.number).briefing is not None
    return has_briefing and any(match.stage is Stage.REPORTED for match in view.world.matches.values())
