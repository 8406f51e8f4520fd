"""Cybion in the balance lab. A turn is a movement round, and a start is the planet of the landing zone."""

from random import Random

from fanion.engine import Answer, Bout, Decision, Lab
from fanion.engine.battles.reports import Report, Settle
from fanion.rulesets.cybion.bots import sensible_bot
from fanion.rulesets.cybion.rules.battles.spoils import CONTESTED, NOBODY, ROLES
from fanion.rulesets.cybion.state import TableBattle, View, planet
from fanion.rulesets.cybion.text.terms import letter

_ARMY, _CONTINGENT = 1500, 300
"""The points of an army and of a contingent. No rule sets them, and only their ratio counts."""
_ROUT = 0.9


def points(view: View, battle: TableBattle) -> tuple[int, int]:
    attack, defence = (_ARMY + _CONTINGENT * (seat in battle.reinforced) for seat in battle.fighters)
    return attack, defence + _CONTINGENT * bool(battle.lender)


def fought(view: View, decision: Decision, bout: Bout, rng: Random) -> Answer | None:
    """Returns the report of a bout. No game is drawn (CYB-10), so a close one is won by 1 KP."""
    if not isinstance(decision, Report | Settle) or not isinstance(decision.fight, TableBattle):
        return None
    winner, loser = ROLES if bout.attacker_wins else ROLES[::-1]
    margin, count = abs(bout.margin), len(decision.fight.objectives or [])
    lost, rout = round(rng.randint(3, 7) * (1 - margin)), margin > _ROUT
    holders = [winner if rng.random() < margin else rng.choice([winner, loser, CONTESTED]) for _ in range(count)]
    if rout:
        holders = [winner] * count
    elif holders.count(loser) > holders.count(winner):
        holders = [{winner: loser, loser: winner}.get(holder, holder) for holder in holders]
    return {
        "kp": {winner: lost + 1 + int(8 * margin), loser: lost},
        "objectives": {letter(n): holder for n, holder in enumerate(holders)},
        "wiped_out": loser if rout else NOBODY,
    }


def starts(view: View) -> dict[str, str]:
    """Returns the planet of each alliance's landing zone.

    Only one army lands there, so the zone itself matters little.
    """
    world = view.world
    return {name: planet(world.zones[each.landing].planet) for name, each in world.alliances.items() if each.landing}


LAB = Lab(
    sensible=sensible_bot.answer,
    eagerness=sensible_bot.eagerness,
    points=points,
    fought=fought,
    turn=lambda view: view.world.earlier_rounds + view.world.round.number,
    starts=starts,
)
