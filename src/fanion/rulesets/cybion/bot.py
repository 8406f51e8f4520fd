"""Answers for the decisions that chance alone would play badly. It aims to be lively, not strong."""

from random import Random

from fanion.engine import Answer, Decision, SeatId
from fanion.engine.reports import Confirm, Report, Settle
from fanion.rulesets.cybion import capsule_rulings, capsules, clashes, days, deposits, movement, rounds, routes, works
from fanion.rulesets.cybion.spoils import CONTESTED, ROLES
from fanion.rulesets.cybion.state import SPACE, Clash, View, alliances_at
from fanion.rulesets.cybion.terms import letter

_ROUNDS_A_DAY = 2


def bot(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case movement.Move():
            return {"to": _destination(view, decision.seat, {}, rng)}
        case movement.MoveAll():
            plan: dict[SeatId, str] = {}
            for seat in decision.seats:
                plan[seat] = _destination(view, seat, plan, rng)
            return {str(seat): place for seat, place in plan.items()}
        case Report(fight=Clash() as battle) | Settle(fight=Clash() as battle):
            held = {letter(n): rng.choice([*ROLES, *ROLES, CONTESTED]) for n in range(len(battle.objectives or []))}
            return {"kp": {role: rng.randint(2, 12) for role in ROLES}, "objectives": held}
        case capsule_rulings.ListWrecked():
            return {"numbers": _some_numbers(view, rng)}
        case capsule_rulings.PutCapsules():
            return {"numbers": _some_numbers(view, rng), **_somewhere(view, rng)}
        case Confirm() | deposits.Deposit() | works.Raid() | works.Repair() if rng.random() < 0.9:
            return {}
    return None


def eagerness(view: View, decision: Decision) -> float | None:
    """Bots keep no clock, so their referee calls the freeze after a few rounds, and opens one when tables fall free."""
    world = view.world
    enough = world.round.number >= _ROUNDS_A_DAY + (world.day == 2) and not world.frozen
    match decision:
        case rounds.Open():
            return 0.0 if enough else 0.03 if clashes.battles(view) else 1.0
        case days.Freeze():
            return float(enough and not world.round.queue)
        case works.Build() | works.TakeOver() | works.Repair():
            return 1.0
        case movement.MoveAll():
            return 0.3
    return None


def _some_numbers(view: View, rng: Random) -> str:
    return " ".join(str(rng.randint(1, view.settings.capsules)) for _ in range(3))


def _somewhere(view: View, rng: Random) -> Answer:
    armies = [{"kind": "army", "army": seat} for seat in view.seats]
    zones = [{"kind": "depot" if zone.depot else "ground", "zone": place} for place, zone in view.world.zones.items()]
    return rng.choice([*armies, *zones, {"kind": capsules.POOL}])


def _destination(view: View, seat: SeatId, plan: routes.Plan, rng: Random) -> str:
    world, alliance = view.world, view.team_of(seat)
    carrying = capsules.count(view, capsules.army(seat)) > 0

    def appeal(place: str) -> int:
        if place == SPACE:
            return 1
        zone = world.zones[place]
        fight = any(other != alliance for other in alliances_at(view, place))
        own_depot = zone.depot is not None and zone.depot.owner == alliance
        return 2 + 10 * fight + (30 * carrying if own_depot else 20 * bool(zone.depot))

    places = [world.armies[seat].place, *routes.destinations(view, seat, plan)]
    return rng.choices(places, [2, *map(appeal, places[1:])])[0]
