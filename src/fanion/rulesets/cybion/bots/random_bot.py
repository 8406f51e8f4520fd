"""Answers the decisions that chance alone would play badly. It aims to be lively, not strong."""

import math
from collections.abc import Iterator
from datetime import time
from random import Random

from fanion.engine import Answer, Decision, Refusal, SeatId
from fanion.engine.battles.reports import Confirm, Report, Settle
from fanion.rulesets.cybion.organiser import capsule_rulings
from fanion.rulesets.cybion.rules import days, depot_actions, movement, rounds, routes
from fanion.rulesets.cybion.rules.battles import stages
from fanion.rulesets.cybion.rules.battles.spoils import CONTESTED, ROLES
from fanion.rulesets.cybion.rules.capsules import deposits, holders
from fanion.rulesets.cybion.state import SPACE, Phase, TableBattle, View
from fanion.rulesets.cybion.text.terms import letter

_GAME_MINUTES = 150
"""The length of one game, with the moves and the setting up before it."""
_STRAGGLERS = 2
_CLOSING = (Phase.BUILDING, Phase.REPAIRS, Phase.DEPOSITS)


def bot(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case movement.Move():
            return {"to": _destination(view, decision.seat, {}, rng)}
        case movement.MoveAll():
            plan: dict[SeatId, str] = {}
            for seat in decision.seats:
                plan[seat] = _destination(view, seat, plan, rng)
            return {str(seat): place for seat, place in plan.items()}
        case Report(fight=TableBattle() as battle) | Settle(fight=TableBattle() as battle):
            held = {letter(n): rng.choice([*ROLES, *ROLES, CONTESTED]) for n in range(len(battle.objectives or []))}
            return {"kp": {role: rng.randint(2, 12) for role in ROLES}, "objectives": held}
        case capsule_rulings.ListWrecked():
            return {"numbers": _some_numbers(view, rng)}
        case capsule_rulings.PutCapsules():
            return {"numbers": _some_numbers(view, rng), **_somewhere(view, rng)}
        case Confirm() | deposits.Deposit() | depot_actions.Raid() | depot_actions.Repair() if rng.random() < 0.9:
            return {}
    return None


def eagerness(view: View, decision: Decision) -> float | None:
    """Has the referee open a round when the tables are free, or nearly, and leave no chore undone at closing."""
    world = view.world
    if decision.behalf:
        return float(world.phase in _CLOSING and is_chore(view, decision))
    match decision:
        case rounds.OpenRound():
            busy = len(stages.battles(view))
            return 0.0 if _time_is_up(view) else 1.0 if not busy else 0.03 * (busy <= _STRAGGLERS)
        case days.Freeze():
            return float(_time_is_up(view) and not world.round.queue)
        case days.CloseDay() | days.CloseRepairs():
            return float(not any(_chores(view)))
        case depot_actions.Build() | depot_actions.TakeOver() | depot_actions.Repair():
            return 1.0
        case movement.MoveAll():
            return 0.3
    return None


def _chores(view: View) -> Iterator[Decision]:
    return (each for source in (depot_actions, deposits) for each in source.decisions(view) if is_chore(view, each))


def is_chore(view: View, decision: Decision) -> bool:
    """Tells whether a decision is possible and always pays: work on a depot, or a deposit of valid capsules."""
    if isinstance(decision, deposits.Deposit):
        return any(holders.validity(view, number) for number in holders.held(view, holders.army(decision.seat)))
    if isinstance(decision, depot_actions.Repair | depot_actions.TakeOver):
        try:
            decision.accept(view, {})
        except Refusal:
            return False
    return isinstance(
        decision, depot_actions.Build | depot_actions.Raid | depot_actions.Repair | depot_actions.TakeOver
    )


def _time_is_up(view: View) -> bool:
    """Tells whether to call the freeze. Bots keep no clock, so a day has a round for each game that fits in it."""
    world = view.world
    start, freeze = (time.fromisoformat(clock) for clock in view.settings.days[world.day - 1][:2])
    minutes = 60 * (freeze.hour - start.hour) + freeze.minute - start.minute
    return not world.frozen and world.round.number >= math.ceil(minutes / _GAME_MINUTES)


def _some_numbers(view: View, rng: Random) -> str:
    return " ".join(str(rng.randint(1, view.settings.capsules)) for _ in range(3))


def _somewhere(view: View, rng: Random) -> Answer:
    armies = [{"kind": "army", "army": seat} for seat in view.seats]
    zones = [{"kind": "depot" if zone.depot else "ground", "zone": place} for place, zone in view.world.zones.items()]
    return rng.choice([*armies, *zones, {"kind": holders.POOL}])


def _destination(view: View, seat: SeatId, plan: routes.Plan, rng: Random) -> str:
    world, alliance = view.world, view.team_of(seat)
    carrying = holders.count(view, holders.army(seat)) > 0

    def appeal(place: str, there: list[SeatId]) -> int:
        if place == SPACE:
            return 1
        zone = world.zones[place]
        battle = any(view.team_of(other) != alliance for other in there)
        own_depot = zone.depot is not None and zone.depot.owner == alliance
        return 2 + 10 * battle + (30 * carrying if own_depot else 20 * bool(zone.depot))

    places = routes.destinations(view, seat, plan)
    return rng.choices([world.armies[seat].place, *places], [2, *map(appeal, places, places.values())])[0]
