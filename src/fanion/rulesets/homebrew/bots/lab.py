"""What the balance lab needs of a club's own campaign."""

from collections.abc import Callable
from random import Random

from fanion.engine import Answer, Battle, Bout, Decision, Lab
from fanion.engine.battles.reports import Report, Settle
from fanion.rulesets.homebrew.bots import random_bot
from fanion.rulesets.homebrew.rules import armies
from fanion.rulesets.homebrew.rules.games import logging
from fanion.rulesets.homebrew.state import Match, View
from fanion.rulesets.homebrew.system.uses import counters_that_matter

_USUAL_SIZE = 1000


def _points(view: View, match: Match) -> tuple[int, int]:
    base = 0 if view.settings.army_size(view.world.round.number) else _USUAL_SIZE
    points = match.armies or armies.armies(view, match)
    first, second = (sum(base + points.get(seat, 0) for seat in side) for side in (match.attackers, match.defenders))
    return first, second or first


def _fought(view: View, decision: Decision, bout: Bout, rng: Random) -> Answer | None:
    if isinstance(decision, Report | Settle) and isinstance(decision.fight, Match):
        return random_bot.report(view, decision.fight, bout.margin, rng)
    return None


def _logged(view: View, decision: Decision, bout_of: Callable[[Battle], Bout], rng: Random) -> Answer | None:
    match = random_bot.next_match(view, decision.actors[0], rng) if isinstance(decision, logging.LogGame) else None
    return random_bot.logged(view, match, bout_of(match).margin, rng) if match else None


def _nudge(view: View) -> str | None:
    if view.world.ending:
        return None
    return f"round/{view.world.round.number}/end" if view.world.round.number else "organiser/end"


def _turn(view: View) -> int:
    """With no rounds, a turn is one game for each player."""
    return view.world.round.number or 1 + max(0, 2 * view.world.games - 1) // max(1, len(view.seats))


LAB = Lab(points=_points, fought=_fought, logged=_logged, nudge=_nudge, accounts=counters_that_matter, turn=_turn)
