"""A bot that tries to win: a hex a turn for each FAC, more FACs while they can pay, and battles at good odds."""

from collections.abc import Iterable
from random import Random

from fanion.boards.hexes import Hex
from fanion.engine import Answer, Decision, SeatId
from fanion.rulesets.callistrae.bots import random_bot
from fanion.rulesets.callistrae.rules import armies, territory
from fanion.rulesets.callistrae.rules.battles.preparation import Commit
from fanion.rulesets.callistrae.rules.initiative import NameFirst
from fanion.rulesets.callistrae.rules.movement import moves
from fanion.rulesets.callistrae.rules.movement.evasion import Evade
from fanion.rulesets.callistrae.rules.movement.move_order import Move
from fanion.rulesets.callistrae.rules.movement.routes import Reach, Route
from fanion.rulesets.callistrae.rules.upkeep import prices
from fanion.rulesets.callistrae.rules.upkeep.spending import Upkeep
from fanion.rulesets.callistrae.state import Force, Kind, View

# What things are worth, in hexes gained.
_TAKEN_FROM_A_RIVAL = 0.4
_VICTORY = 0.6
_DEFEAT = 0.3
_PR = 0.1
_ROOM = 0.03
"""The worth of each neighbouring hex that is still to be taken."""
_FLIGHT = 0.5
"""The worth of an airborne assault that is kept for later."""
_WHIM = 0.3
"""The most that chance adds to a move's worth, so that bots differ between moves of about the same worth."""

_SMALLEST_FAC = 0.2
"""The smallest FAC that it raises, as a share of a starting army. The rules themselves set no floor."""


def answer(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case Upkeep():
            return _upkeep(view, decision.seat, rng)
        case Move():
            return _move(view, decision.force, rng)
        case Evade():
            return _evade(view, decision.actors[0], view.world.forces[decision.arrival.force], rng)
        case NameFirst():
            return {"first": decision.actors[0]}
        case Commit():
            return {"units": [unit.id for unit in decision.side.units]}
    return None


def _upkeep(view: View, seat: SeatId, rng: Random) -> Answer:
    """Returns a basket that keeps the price of a hex for each FAC, repairs the best units, and saves for a new FAC."""
    world, settings = view.world, view.settings
    forces = world.forces_of(seat)
    spare = world.players[seat].pr - settings.enemy_price * sum(force.kind is Kind.FAC for force in forces)
    out = sorted((unit for force in forces for unit in force.units if not unit.fit), key=lambda unit: -unit.points)
    repairs = [unit.id for unit in out[: max(0, spare + 1) // max(1, settings.maintenance_price)]]
    spare -= len(repairs) * settings.maintenance_price + settings.neutral_price
    roles = armies.required_roles(settings, Kind.FAC)
    each = spare // len(roles) * settings.points_per_pr
    if each * len(roles) < _SMALLEST_FAC * settings.starting_points:
        return {"repairs": repairs}
    camps = [place for place in world.hexes_of(seat) if not prices.why_no_force(world, seat, Kind.FAC, [], place)]
    rng.shuffle(camps)
    camps.sort(key=lambda place: -_room(view, seat, place))
    units = [random_bot.random_unit(role, each, rng) for role in roles]
    return {"repairs": repairs, "forces": [{"kind": Kind.FAC.value, "hex": camp, "units": units} for camp in camps[:1]]}


def _move(view: View, force: Force, rng: Random) -> Answer:
    stock = view.world.players[force.owner].pr
    claim = moves.may_claim(view, force)
    budget = stock - claim * territory.price(view, force.hex)
    worth, place = _best(Reach(view, force, budget), rng)
    if force.airborne and worth < _FLIGHT:
        by_air, landing = _best(Reach(view, force, budget, by_air=True), rng)
        if by_air - _FLIGHT > worth:
            return {"claim": claim, "by_air": True, "to": landing}
    return {"claim": claim, "to": place}


def _evade(view: View, seat: SeatId, attacker: Force, rng: Random) -> Answer:
    present = [force for force in view.world.forces_at(attacker.hex) if force.owner == seat]
    force = moves.may_evade(view, seat, attacker.hex)[0]
    reach = Reach(view, force, view.world.players[seat].pr, evading=True)
    if _strength(present) > _strength([attacker]):
        return {"stance": "stand"}
    return {"stance": "evade", "force": force.id, "to": _best(reach, rng)[1]}


def _best(reach: Reach, rng: Random) -> tuple[float, Hex]:
    return max((_worth(reach, to, routes[0]) + _WHIM * rng.random(), to) for to, routes in reach.routes().items())


def _worth(reach: Reach, place: Hex, route: Route) -> float:
    view, world, force = reach.view, reach.view.world, reach.force
    seat = force.owner
    ahead = [near for near in world.board.neighbours(place) if world.control.get(near) != seat]
    worth = len(route.bought) + sum(_ROOM + _premium(view, near) / 2 for near in ahead)
    if not route.path or (world.control.get(place) == seat and place not in reach.defended):
        return worth
    prize = 1 + _premium(view, place) + _TAKEN_FROM_A_RIVAL * world.hostile(seat, world.control.get(place))
    if place in reach.defended:
        own, theirs = _strength([force]), _strength(territory.enemy_forces(world, seat, place))
        theirs += view.settings.garrison_points * bool(territory.garrison(world, seat, place))
        odds = own**2 / (own**2 + theirs**2)
        return worth + odds * (prize * (world.control.get(place) != seat) + _VICTORY) - (1 - odds) * _DEFEAT
    price = reach.toll(route) + territory.price(view, place)
    if price <= reach.budget and not territory.not_for_sale(world, seat, place):
        return worth + prize - _PR * price
    return worth


def _premium(view: View, place: Hex) -> float:
    """Returns what a special hex yields over an ordinary one, in the harvests that are left."""
    if place not in view.world.board.yields:
        return 0
    harvests = view.settings.chapter_turns - view.world.chapter_turn
    return _PR * harvests * (view.world.board.yields[place] - view.settings.hex_yield)


def _room(view: View, seat: SeatId, place: Hex) -> int:
    return sum(view.world.control.get(near) != seat for near in view.world.board.neighbours(place))


def _strength(forces: Iterable[Force]) -> int:
    return sum(armies.points(force.fit_units) for force in forces)
