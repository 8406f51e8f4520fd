"""The sensible bot: it fights for PR and capsules, gathers whole planets, and builds and guards depots."""

from collections.abc import Mapping
from random import Random

from fanion.engine import Answer, Decision, SeatId
from fanion.engine.parts.bot_choices import best_of
from fanion.rulesets.cybion.bots import random_bot
from fanion.rulesets.cybion.rules import depot_actions, landing, movement, routes
from fanion.rulesets.cybion.rules.battles import preparation
from fanion.rulesets.cybion.rules.battles.aftermath import PickCapsules, Retreat
from fanion.rulesets.cybion.rules.capsules import deposits, holders
from fanion.rulesets.cybion.state import SPACE, View

_GAME = 12
"""About what a battle brings in PR and capsules, won or lost, in final points."""
_DESCENT = 8
"""The worth of going up to space, from where any table can be reached next round."""


def answer(view: View, decision: Decision, rng: Random) -> Answer | None:
    world = view.world
    match decision:
        case landing.Land():
            return {"zone": rng.choice([place for place, zone in world.zones.items() if not zone.flag])}
        case movement.Move(seat=seat):
            places = routes.destinations(view, seat, {})
            places[world.armies[seat].place] = []
            return {"to": _best({to: _appeal(view, seat, to, there) for to, there in places.items()}, rng)}
        case Retreat():
            return {"to": SPACE}
        case depot_actions.Build(alliance=alliance):
            zones = {place: world.zones[place] for place in depot_actions.sites(view, alliance)}
            return {"zone": _best({place: len(z.roads) * (z.flag == alliance) for place, z in zones.items()}, rng)}
        case deposits.Deposit() if not _banking(view):
            return {"capsules": []}
        case (
            deposits.Deposit()
            | depot_actions.Raid()
            | depot_actions.Repair()
            | PickCapsules()
            | preparation.SplitPiles()
        ):
            return {}
    return None


def eagerness(view: View, decision: Decision) -> float | None:
    """Has each player move their own army, and do the chores that come up."""
    match decision:
        case movement.MoveAll():
            return 0.0
        case depot_actions.Build() | depot_actions.Repair() | depot_actions.TakeOver():
            return float(random_bot.is_chore(view, decision))
        case preparation.Lend():
            return 1.0
        case deposits.Deposit() if _banking(view) and random_bot.is_chore(view, decision):
            return 1.0
    return None


def _best(worth: Mapping[str, float], rng: Random) -> str:
    return best_of(worth, worth.__getitem__, rng)


def _banking(view: View) -> bool:
    """Tells whether it is time to deposit capsules.

    Until the last freeze they are safer carried, and no battle damages an empty depot (CYB-21).
    """
    return view.world.day == 2 and view.world.frozen


def _cargo(view: View, seat: SeatId) -> int:
    """Returns what an army's valid capsules would score in a depot, or 0 until it is time to deposit them."""
    carried = holders.held(view, holders.army(seat)) if _banking(view) else []
    return view.settings.capsule_points * sum(bool(holders.validity(view, number)) for number in carried)


def _appeal(view: View, seat: SeatId, place: str, there: list[SeatId]) -> float:
    world, settings, alliance = view.world, view.settings, view.team_of(seat)
    if place == SPACE:
        if world.round.last == 1:
            return _cargo(view, seat)
        return 0 if world.armies[seat].place == SPACE else _DESCENT
    zone, battle = world.zones[place], any(view.team_of(other) != alliance for other in there)
    gain: float = 0
    if zone.flag != alliance:
        flags = [other.flag for other in world.zones.values() if other.planet == zone.planet]
        gain += settings.zone_points + settings.planet_points * flags.count(alliance) / len(flags) / 2
    if zone.depot and zone.depot.owner != alliance:
        gain += (zone.depot.ps + settings.capsule_points * holders.count(view, holders.depot(place))) / 4
    elif zone.depot:
        unguarded = not any(other != seat and view.allied(seat, other) for other in world.at(place))
        gain += _cargo(view, seat) / 2 * zone.depot.operational + unguarded * zone.depot.ps / 2
    if battle:
        return gain / 2 + _GAME + (zone.left + zone.right) / 2 / settings.pr_per_point
    return gain + movement.arrival_pr(view, alliance, place) / settings.pr_per_point
