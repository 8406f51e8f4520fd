"""One move of one force: its fields, its price, and carrying it out. Moves, filed moves and evasions share it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Choice,
    Field,
    Flag,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    SeatId,
    Total,
    say,
    verbatim,
)
from fanion.rulesets.callistrae.rules import armies, territory
from fanion.rulesets.callistrae.rules.movement.routes import Reach, Route
from fanion.rulesets.callistrae.state import Arrival, Flight, Force, Kind, Order, Turn, View, choice_due
from fanion.rulesets.callistrae.text.terms import PR, in_pr


@dataclass(frozen=True, slots=True)
class Plan:
    force: Force
    order: Order
    route: Route
    purchases: tuple[Hex, ...]
    price: int
    defenders: list[SeatId]


def order_fields(view: View, force: Force, answer: Answer) -> Iterator[Field]:
    stock = view.world.players[force.owner].pr
    first = say("First take control of {hex}, for {n} Pr", hex=force.hex, n=territory.price(view, force.hex))
    yield Flag("claim", first, shown=may_claim(view, force))
    yield Flag("by_air", say("Airborne assault ({n} left)", n=force.airborne), shown=force.airborne > 0)
    budget = stock - (territory.price(view, force.hex) if answer["claim"] else 0)
    yield from destination_fields(Reach(view, force, budget, by_air=answer["by_air"]), answer)


def destination_fields(reach: Reach, answer: Answer, *, shown: bool = True) -> Iterator[Field]:
    found = reach.routes()
    options = [_destination(reach, place, routes[0]) for place, routes in found.items()]
    yield Place("to", say("Destination"), options, lambda place: reach.why_not(Hex(place)), shown=shown)
    place, routes = answer["to"], found.get(answer["to"], [])
    ways = [Option(route.via or "-", _way(route), price=in_pr(reach.toll(route))) for route in routes]
    yield Choice("via", say("Route"), ways, initial=ways[0].value if len(ways) > 1 else None, shown=len(ways) > 1)
    route = _chosen(routes, answer["via"])
    affordable = route is not None and _may_buy(reach, place) and _cost(reach, place, route) <= reach.budget
    contested = affordable and place in reach.defended
    label = say("Take control if they slip away") if contested else say("Take control of {hex}", hex=place or "")
    yield Flag("buy", label, initial=affordable, shown=affordable)


def plan(view: View, force: Force, order: Order, *, evading: bool = False) -> Plan:
    world, seat = view.world, force.owner
    stock = world.players[seat].pr
    if order.by_air and not force.airborne:
        raise Refusal(say("{force} has no airborne assault left this chapter.", force=force.name), "CAL-19")
    if order.claim and (refusal := territory.not_for_sale(world, seat, force.hex)):
        raise refusal
    purchases: tuple[Hex, ...] = (force.hex,) if order.claim else ()
    reach = Reach(view, force, stock - sum(territory.price(view, place) for place in purchases), order.by_air, evading)
    route = _chosen(reach.routes_to(order.to), order.via)
    if route is None:
        raise reach.why_not(order.to) or Refusal(say("There is no such hex."), "CAL-13")
    purchases += route.bought
    if order.buy and route.path and not territory.not_for_sale(world, seat, order.to):
        purchases += (order.to,)
    price = sum(territory.price(view, place) for place in purchases)
    if price > stock:
        raise Refusal(say("That costs {price} Pr, and you have {stock}.", price=price, stock=stock), "CAL-16")
    defenders = territory.defenders(world, seat, order.to) if route.path and order.to in reach.defended else []
    return Plan(force, order, route, purchases, price, defenders)


def describe(view: View, plan: Plan) -> Preview:
    world, force, place = view.world, plan.force, plan.order.to
    lines = []
    if plan.order.by_air and plan.route.path:
        lines.append(Line(say("Uses an airborne assault"), say("{n} left", n=force.airborne - 1), "CAL-19"))
    if own := [step for step in plan.route.path if world.control.get(step) == force.owner]:
        lines.append(Line(say("{hexes}, your own ground", hexes=own), in_pr(0)))
    for bought in plan.purchases:
        lines += territory.price_lines(view, bought)
    lines += _on_arrival(view, plan)
    if not plan.route.path:
        title = say("Hold at {hex}", hex=place)
    elif plan.defenders:
        title = say("Attack {hex}", hex=place)
    else:
        title = say("Take {hex}", hex=place) if place in plan.purchases else say("Move to {hex}", hex=place)
    total = Total(plan.price, world.players[force.owner].pr, PR)
    return Preview(title, lines, total, [(force.hex, *plan.route.path)])


def carry_out(turn: Turn, plan: Plan) -> None:
    """Makes a planned move. One that meets an enemy leaves an `Arrival`, which `evasion.step` resolves."""
    world, force, order = turn.world, plan.force, plan.order
    seat, origin = force.owner, force.hex
    world.round.moved.append(force.id)
    if order.claim:
        territory.buy(turn, seat, origin)
    if not plan.route.path:
        return turn.tell("move.held", "CAL-13", who=seat, force=force.name, hex=origin)
    armies.put(world, force, order.to)
    for flier in world.forces_of(seat) if turn.settings.airborne_shared else [force]:
        flier.airborne = max(0, flier.airborne - order.by_air)
    key, rule = ("move.flew", "CAL-19") if order.by_air else ("move.marched", "CAL-14")
    turn.tell(key, rule, who=seat, force=force.name, origin=origin, hex=order.to)
    on_the_way = plan.purchases[1:] if order.claim else plan.purchases
    for place in on_the_way:
        territory.buy(turn, seat, place)
    if plan.defenders:
        flight = Flight(force.id, origin, world.control.get(origin)) if order.by_air else None
        due = choice_due(turn)
        world.round.arrival = Arrival(force.id, order.buy, list(plan.defenders), turn.now, due, flight)


def may_claim(view: View, force: Force) -> bool:
    """CAL-16: tells whether a force's owner can buy the hex that it stands on."""
    stock = view.world.players[force.owner].pr
    return not territory.not_for_sale(view.world, force.owner, force.hex) and territory.price(view, force.hex) <= stock


def may_evade(view: View, seat: SeatId, place: Hex) -> list[Force]:
    """CAL-20: lists a player's FACs on that hex that may try to evade.

    They must not have moved, and the player must still be waiting to move, with a try left.
    """
    round = view.world.round
    if seat not in round.queue or round.tried_to_evade.count(seat) >= view.settings.evasions:
        return []
    present = [force for force in view.world.forces_at(place) if force.owner == seat]
    return [force for force in present if force.kind is Kind.FAC and force.id not in round.moved]


def _chosen(routes: list[Route], via: str | None) -> Route | None:
    return next((route for route in routes if via in (None, route.via or "-")), None)


def _way(route: Route) -> Message:
    return say("Through {hexes}", hexes=route.path[:-1]) if route.via else say("Straight there")


def _cost(reach: Reach, place: Hex, route: Route) -> int:
    return reach.toll(route) + territory.price(reach.view, place)


def _may_buy(reach: Reach, place: Hex) -> bool:
    """Tells whether the mover could buy that hex, now or once the one force in the way has evaded."""
    view, seat = reach.view, reach.force.owner
    if place == reach.force.hex:
        return False
    others = [force for force in view.world.forces_at(place) if force.owner != seat]
    if len(others) == 1 and view.world.hostile(seat, others[0].owner) and may_evade(view, others[0].owner, place):
        owner = view.world.control.get(place)
        return owner is None or (
            view.world.hostile(seat, owner) and not territory.enemy_outpost(view.world, seat, place)
        )
    return not territory.not_for_sale(view.world, seat, place)


def _destination(reach: Reach, place: Hex, route: Route) -> Option:
    world, seat = reach.view.world, reach.force.owner
    if not route.path:
        return Option(place, say("Hold position"), shortcut=True)
    if place in reach.defended:
        return Option(place, say("Attack {hex}", hex=place), battle=True)
    owner = world.control.get(place)
    if owner == seat or territory.not_for_sale(world, seat, place):
        return _priced(place, reach.toll(route), None)
    return _priced(place, _cost(reach, place, route), owner)


@lru_cache(maxsize=4096)
def _priced(place: Hex, price: int, owner: SeatId | None) -> Option:
    return Option(place, verbatim(place), price=in_pr(price), seat=owner)


def _on_arrival(view: View, plan: Plan) -> list[Line]:
    world, seat, place = view.world, plan.force.owner, plan.order.to
    if plan.defenders:
        lines = [Line(say("Battle against {who:seat}", who=plan.defenders), rule="CAL-18")]
        if territory.garrison(world, seat, place):
            garrison = say("The outpost has a garrison of {n} points.", n=view.settings.garrison_points)
            lines.append(Line(garrison, rule="CAL-17"))
        if any(may_evade(view, other, place) for other in plan.defenders):
            lines.append(Line(say("They have not moved, and may try to evade."), rule="CAL-20"))
            if plan.order.buy:
                cost = territory.price(view, place)
                lines.append(Line(say("If they do, {hex} costs you {n} Pr.", hex=place, n=cost), rule="CAL-16"))
        return lines
    if not plan.route.path or place in plan.purchases or world.control.get(place) == seat:
        return []
    if refusal := territory.not_for_sale(world, seat, place):
        return [Line(refusal.message, rule=refusal.rule)]
    unbought = say(
        "You enter {hex} without taking control, which costs {n} Pr.", hex=place, n=territory.price(view, place)
    )
    return [Line(unbought, rule="CAL-16")]
