"""Many campaigns, and their tally."""

import time
from dataclasses import dataclass
from random import Random
from typing import Any

from fanion.engine import new_game
from fanion.engine.rulesets import AnyRuleset
from fanion.simulation.campaigns import Bots, StuckError


@dataclass(slots=True)
class Tally:
    runs: int = 0
    finished: int = 0
    stuck: int = 0
    decisions: int = 0
    battles: int = 0
    seconds: float = 0.0


def simulate(
    ruleset: AnyRuleset, runs: int, seed: int, players: int | None, absent: float, settings: dict[str, Any]
) -> Tally:
    tally, started = Tally(runs), time.perf_counter()
    for run in range(runs):
        game = new_game(ruleset, players, seed=f"{seed}/{run}", settings=settings, journal=False)
        try:
            for outcome in Bots(Random(f"{seed}/{run}"), absent).play(game):
                tally.decisions += 1
                tally.battles += len(outcome.battles)
            tally.finished += 1
        except StuckError:
            tally.stuck += 1
    tally.seconds = round(time.perf_counter() - started, 3)
    return tally
