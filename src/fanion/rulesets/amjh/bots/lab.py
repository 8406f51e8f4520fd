"""AMJH in the balance lab. VP and damage follow the bout, and support points and scenarios count for nothing."""

from random import Random

from fanion.engine import Answer, Bout, Decision, Lab, SeatId
from fanion.engine.battles.reports import BattleDecision, Report, Settle, with_annex
from fanion.rulesets.amjh.bots import sensible_bot
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.rules.battles import combat_ratio, results
from fanion.rulesets.amjh.state import Engagement, View

_WORST_TOLL = 0.7
"""The share of a routed army's models that are hit. Half of those die."""


def points(view: View, battle: Engagement) -> tuple[int, int]:
    first, second = (combat_ratio.strength(view, battle.armies_of(*side))[0] for side in battle.sides)
    return first, second


def fought(view: View, decision: Decision, bout: Bout, rng: Random) -> Answer | None:
    if not isinstance(decision, BattleDecision) or not isinstance(decision.fight, Engagement):
        return None
    battle = decision.fight
    answer = _report(view, battle, bout, rng) if isinstance(decision, Report | Settle) else {}
    if decision.player and (answer or battle.report)["outcome"] == "played":
        answer |= with_annex(_damage(view, battle, decision.player, bout, rng))
    return answer


def scores(bout: Bout, op: list[int], rng: Random) -> list[int]:
    """Returns each side's VP: its share of its OP, rounded by chance. The winner has more, and a draw is level."""
    if bout.close:
        return [int(min(op) / 2 + rng.random())] * 2
    winner, share = int(not bout.attacker_wins), (1 + abs(bout.margin)) / 2
    won = max(1, int(share * op[winner] + rng.random()))
    lost = min(won - 1, int((1 - share) * op[1 - winner] + rng.random()))
    return [won, lost] if bout.attacker_wins else [lost, won]


def _report(view: View, battle: Engagement, bout: Bout, rng: Random) -> Answer:
    known = combat_ratio.seen(view, battle)
    levels = known.pl if known else (view.settings.usual_level,) * 2
    op = [view.settings.usual_op[pl - 1] for pl in levels]
    sides = zip(results.SIDES, levels, scores(bout, op, rng), op, strict=True)
    return {"outcome": "played"} | {side: {"pl": str(pl), "vp": vp, "op": staked} for side, pl, vp, staked in sides}


def _damage(view: View, battle: Engagement, seat: SeatId, bout: Bout, rng: Random) -> Answer:
    margin = bout.margin if seat in battle.attackers else -bout.margin
    toll = _WORST_TOLL * (1 - margin) / 2
    annex: Answer = {}
    for marker in battle.armies_of(seat):
        army = armies.known(view, marker)
        if army.unlisted:
            annex[marker.id] = round(army.unlisted * toll / 2)
        for group in army.groups:
            for model in group.models:
                if model.alive and rng.random() < toll:
                    dead = len(model.boxes) + 1
                    damage = dead if rng.random() < 0.5 else min(dead, model.damage + rng.randint(1, 2))
                    annex.setdefault(group.id, {})[model.id] = str(damage)
    return annex


LAB = Lab(
    sensible=sensible_bot.answer,
    points=points,
    fought=fought,
    turn=lambda view: view.world.turn,
    starts=lambda view: {seat: view.team_of(seat) for seat in view.seats},
)
