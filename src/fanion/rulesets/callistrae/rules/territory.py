"""Who holds a hex against whom, and what control of it costs (CAL-16, CAL-17)."""

from collections.abc import Collection

from fanion.boards.hexes import Hex
from fanion.engine import Line, Refusal, SeatId, hand_over, say
from fanion.engine.parts.ledgers import Terms
from fanion.rulesets.callistrae.rules import ledger
from fanion.rulesets.callistrae.settings import Work
from fanion.rulesets.callistrae.state import Force, Kind, Turn, View, World
from fanion.rulesets.callistrae.text.terms import WORKS, in_pr


def enemy_forces(world: World, seat: SeatId, place: Hex) -> list[Force]:
    return [force for force in world.forces_at(place) if world.hostile(seat, force.owner)]


def enemy_outpost(world: World, seat: SeatId, place: Hex) -> bool:
    return world.has(place, Work.OUTPOST) and world.hostile(seat, world.control.get(place))


def garrison(world: World, seat: SeatId, place: Hex) -> SeatId | None:
    """CAL-17: returns the owner of an enemy outpost on that hex, if none of their forces stands there."""
    owner = world.control.get(place)
    manned = any(force.owner == owner for force in world.forces_at(place))
    return owner if enemy_outpost(world, seat, place) and not manned else None


def defenders(world: World, seat: SeatId, place: Hex) -> list[SeatId]:
    """CAL-18: lists the players whom this one would have to fight on that hex, in the order of play."""
    present = [force.owner for force in enemy_forces(world, seat, place)]
    if enemy_outpost(world, seat, place):
        present.append(world.control[place])
    if not present:
        return []
    order = dict.fromkeys([*world.round.order, *world.players])
    return [other for other in order if other in present]


def held_against(world: World, seat: SeatId) -> set[Hex]:
    """Returns every hex that has `defenders` against this player."""
    held = {force.hex for force in world.forces.values() if world.hostile(seat, force.owner)}
    return held.union(place for place in world.works if enemy_outpost(world, seat, place))


def pending_battles(world: World) -> Collection[Hex]:
    arrival = world.round.arrival
    return {*world.round.clashes, world.forces[arrival.force].hex} if arrival else world.round.clashes


def battle_pending(world: World, place: Hex) -> bool:
    return place in pending_battles(world)


def is_free(world: World, seat: SeatId, place: Hex) -> bool:
    """Tells whether this player can go there without a battle. Their own and allied forces block nothing."""
    return not battle_pending(world, place) and not defenders(world, seat, place)


def is_engaged(world: World, force: Force) -> bool:
    clash = world.round.clashes.get(force.hex)
    return clash is not None and force.owner in (clash.attacker, *clash.defenders)


def free_to_move(world: World, seat: SeatId) -> list[Force]:
    unmoved = [force for force in world.forces.values() if force.owner == seat and force.id not in world.round.moved]
    return [force for force in unmoved if force.kind is Kind.FAC and not is_engaged(world, force)]


def not_for_sale(world: World, seat: SeatId, place: Hex) -> Refusal | None:
    owner = world.control.get(place)
    if owner == seat:
        return Refusal(say("You already control {hex}.", hex=place), "CAL-16")
    if owner and not world.hostile(seat, owner):
        return Refusal(say("{hex} is an ally’s, and is not bought.", hex=place), "CAL-18")
    if any(force.owner != seat for force in world.forces_at(place)):
        return Refusal(say("Another player’s force stands at {hex}, so it is not bought.", hex=place), "CAL-17")
    if enemy_outpost(world, seat, place):
        return Refusal(say("{hex} has an enemy outpost, so it is not bought.", hex=place), "CAL-17")
    return None


def obstacles(world: World, place: Hex) -> list[Work]:
    built = world.works.get(place)
    return [work for work in (Work.TANK_TRAPS, Work.MINEFIELD) if work in built] if built else []


def price_terms(view: View, place: Hex) -> Terms:
    whole, bare = price(view, place), view.settings.enemy_price
    if place not in view.world.control:
        return [("term.neutral", whole)]
    return [("term.enemy", bare), ("term.obstacles", whole - bare)]


def price(view: View, place: Hex) -> int:
    """CAL-16: returns the Pr that control of a hex costs, by its holder and its obstacles."""
    settings = view.settings
    if place not in view.world.control:
        return settings.neutral_price
    prices = (settings.enemy_price, settings.one_obstacle_price, settings.two_obstacles_price)
    return prices[len(obstacles(view.world, place))]


def price_lines(view: View, place: Hex) -> list[Line]:
    terms, owner = dict(price_terms(view, place)), view.world.control.get(place)
    if owner is None:
        return [Line(say("{hex}, neutral", hex=place), in_pr(terms["term.neutral"]), "CAL-16")]
    lines = [Line(say("{hex}, held by {who:seat}", hex=place, who=owner), in_pr(terms["term.enemy"]), "CAL-16")]
    if works := [WORKS[work] for work in obstacles(view.world, place)]:
        lines.append(Line(say("{value}", value=works), in_pr(terms["term.obstacles"]), "CAL-16"))
    return lines


def buy(turn: Turn, seat: SeatId, place: Hex) -> None:
    sums = ledger.pay(turn.world, seat, price_terms(turn, place)) + hand_over(turn.world.control, place, seat)
    turn.tell("hex.bought", "CAL-16", sums=sums, who=seat, hex=place)
