"""Cerberus in the balance lab. The sides are the camps, and both armies of a battle have its agreed points."""

from random import Random

from fanion.engine import Answer, Bout, Decision, Lab
from fanion.engine.battles.reports import Complete, Report, Settle, with_annex
from fanion.rulesets.cerberus.bots import sensible_bot
from fanion.rulesets.cerberus.state import View

_ROUT = 0.9


def fought(view: View, decision: Decision, bout: Bout, rng: Random) -> Answer | None:
    """Returns the report of a bout. The wider its margin, the fewer the loser's VP.

    Between equals, about a third of victories are major.
    """
    if isinstance(decision, Complete):
        return with_annex({})
    if not isinstance(decision, Report | Settle):
        return None
    won, margin = rng.randint(6, 12), abs(bout.margin)
    lost = won if bout.close else min(won - 1, round(won * (1 - margin)))
    winner, loser = ("attackers", "defenders") if bout.attacker_wins else ("defenders", "attackers")
    report = {winner: won, loser: lost, "wiped_out": loser if margin > _ROUT else "nobody"}
    return report | (with_annex({}) if decision.player else {})


LAB = Lab(
    sensible=sensible_bot.answer,
    eagerness=sensible_bot.eagerness,
    points=lambda view, battle: (battle.points, battle.points),
    fought=fought,
    winner_reports=True,
    turn=lambda view: view.world.turn,
)
