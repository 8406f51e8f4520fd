"""Callistrae in the balance lab: reports of battles that are drawn under its model, and what to observe."""

from random import Random

from fanion.engine import Answer, Bout, Decision, Lab
from fanion.engine.battles.reports import Report
from fanion.rulesets.callistrae.bots import sensible_bot
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.state import Encounter, Presence, Side, View

_EVEN_LOSSES = 0.4
"""The share of its units that each side loses in an even game. In a rout, the loser's doubles and the winner's is 0."""


def points(view: View, battle: Encounter) -> tuple[int, int]:
    return armies.points(battle.attacker.units), armies.points(battle.defender.units)


def fought(view: View, decision: Decision, bout: Bout, rng: Random) -> Answer | None:
    """Returns the report of a bout. A close game is a drawn mission, which the kill scores settle (CAL-28)."""
    if not isinstance(decision, Report) or not isinstance(decision.fight, Encounter):
        return None
    battle = decision.fight
    return {
        "result": "draw" if bout.close else "attacker" if bout.attacker_wins else "defender",
        "attacker_lost": _losses(battle.attacker, bout.margin, rng),
        "defender_lost": _losses(battle.defender, -bout.margin, rng),
    }


def _losses(side: Side, lead: float, rng: Random) -> list[str]:
    return [unit.id for unit in side.units if rng.random() < _EVEN_LOSSES * (1 - lead)]


LAB = Lab(
    sensible=sensible_bot.answer,
    points=points,
    fought=fought,
    turn=lambda view: view.world.turn,
    starts=lambda view: {force.owner: force.hex for force in view.world.forces.values()},
    eliminated=lambda view: view.world.seats(Presence.OUT),
)
