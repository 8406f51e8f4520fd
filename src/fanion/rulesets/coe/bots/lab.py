"""The balance lab's battle: the players' choices weigh on the points, and losses and claims follow the bout."""

from random import Random

from fanion.engine import Answer, Bout, Decision, Lab, SeatId, say
from fanion.rulesets.coe.bots import lab_weights, sensible_bot
from fanion.rulesets.coe.display.status import in_battle
from fanion.rulesets.coe.rules import claims, losses, objectives, scoring
from fanion.rulesets.coe.rules.play import ambushes
from fanion.rulesets.coe.state import SEATS, Harm, Phase, Troop, View, other

_IMPOSED = (losses.Losses, claims.MakeClaim, claims.LastClaim, ambushes.PassBy)
_EVEN = 0.9
"""How far toward the break point an even battle takes each side. With the margin, only a close one falls short."""
_OBJECTIVE_ODDS = 0.3
"""The chance of meeting an objective in an even battle. A rout doubles it."""


def points(view: View, battle: None) -> tuple[int, int]:
    if not in_battle(view):
        return 1, 1
    first, second = (lab_weights.strength(view, seat) for seat in SEATS)
    return first, second


def fought(view: View, decision: Decision, bout: Bout, rng: Random) -> Answer | None:
    world, seat = view.world, view.viewer.seat
    if not seat or not isinstance(decision, (*_IMPOSED, claims.AnswerClaim)):
        return None
    margin, turns = bout.margin if seat == SEATS[0] else -bout.margin, view.settings.turns
    on_the_move = world.phase is Phase.PLAY and world.active == seat
    succeeds, objective = rng.random() < _OBJECTIVE_ODDS * (1 + margin), objectives.known(view, seat)
    match decision:
        case losses.Losses() if on_the_move:
            return _losses(view, seat, (_EVEN + margin) * world.turn / turns, rng, succeeds=succeeds)
        case claims.MakeClaim() if on_the_move and objective not in (*objectives.JUDGED, *objectives.AT_THE_END):
            refused_before = world.armies[seat].objective
            return {} if succeeds and not refused_before and world.turn > rng.randrange(turns // 2, turns) else None
        case claims.LastClaim():
            return {"claim": "yes" if succeeds and objective in objectives.AT_THE_END else "no"}
        case claims.AnswerClaim():
            return {"met": "yes"}
        case ambushes.PassBy() if on_the_move and decision.seat != seat:
            return {} if world.turn > rng.randint(1, turns) else None
    return None


def _losses(view: View, seat: SeatId, progress: float, rng: Random, *, succeeds: bool) -> Answer | None:
    """Returns the losses that a player has inflicted by now, `progress` of the way to the enemy's break point."""
    settings, enemy = view.settings, view.world.troops_of(other(seat))
    objective = objectives.known(view, seat) if succeeds else None
    done = sum(scoring.yielded(settings, troop, troop.harm) for troop in enemy.values())
    left, marks = progress * scoring.goal(view, seat) - done, {}
    for key in sorted(enemy, key=lambda key: (_precedence(enemy[key], objective), rng.random())):
        troop = enemy[key]
        if not troop.on_table:
            continue
        # Short of the break point, a loss must fit, or rounding would win a drawn battle.
        if left > 0 and (progress >= 1 or scoring.added_yield(view, troop, Harm.GONE) <= left):
            marks[key], left = Harm.GONE.value, left - scoring.added_yield(view, troop, Harm.GONE)
            continue
        if troop.models > 2 and 0 < scoring.added_yield(view, troop, Harm.HALVED) <= left:
            marks[key] = Harm.HALVED.value
        break
    late = 2 * view.world.turn > settings.turns
    loots = objective == objectives.HOSTAGES and late and not view.world.armies[other(seat)].looted
    return {other(seat): marks | {"looted": loots}} if marks or loots else None


def _precedence(troop: Troop, objective: int | None) -> int:
    """Ranks a troop in the order of losses. An objective's targets fall first, and otherwise characters fall last."""
    if objective == objectives.COSTLIEST:
        return -troop.points * troop.is_unit
    return troop.is_unit if objective == objectives.CHARACTERS else not troop.is_unit


LAB = Lab(
    sensible=sensible_bot.answer,
    eagerness=sensible_bot.eagerness,
    points=points,
    fought=fought,
    imposed=_IMPOSED,
    turn=lambda view: view.world.turn if in_battle(view) else 0,
    starts=lambda view: {seat: "holder" if seat == view.world.holder else "opponent" for seat in SEATS},
    start_names={"holder": say("Player with the initiative"), "opponent": say("Player without the initiative")},
)
