"""Where an army may go: in a round (CYB-3, CYB-4, CYB-28), and when it is beaten (CYB-5)."""

from collections.abc import Iterable, Iterator, Mapping

from fanion.engine import Refusal, SeatId, say
from fanion.rulesets.cybion.state import SPACE, View

Plan = Mapping[SeatId, str]
"""Where other armies of the alliance are about to be."""


def pinned(view: View, seat: SeatId) -> bool:
    zone = view.world.zones.get(view.world.armies[seat].place)
    return zone is not None and bool(zone.battle or zone.intruder)


def within_reach(view: View, seat: SeatId) -> list[str]:
    here = view.world.armies[seat].place
    return list(view.world.zones) if here == SPACE else [*view.world.zones[here].roads, SPACE]


def destinations(view: View, seat: SeatId, plan: Plan) -> dict[str, list[SeatId]]:
    """Maps each place that an army may move to, to the armies that are there."""
    armies = view.world.whereabouts()
    return {to: armies[to] for to in within_reach(view, seat) if not _why_closed(view, seat, to, armies[to], plan)}


def able_to_move(view: View, seats: Iterable[SeatId]) -> Iterator[SeatId]:
    armies = view.world.whereabouts()
    for seat in seats:
        # One open way is enough, and the likeliest are space and the emptiest zones.
        places = [] if pinned(view, seat) else within_reach(view, seat)[::-1]
        if places and places[0] != SPACE:
            places.sort(key=lambda place: len(armies[place]))
        if not all(_why_closed(view, seat, to, armies[to], {}) for to in places):
            yield seat


def why_not(view: View, seat: SeatId, place: str, plan: Plan) -> Refusal | None:
    if place not in within_reach(view, seat):
        return Refusal(say("No road leads there. Go up to space first."), "CYB-3")
    return _why_closed(view, seat, place, view.world.at(place), plan)


def _why_closed(view: View, seat: SeatId, place: str, there: list[SeatId], plan: Plan) -> Refusal | None:
    world, army, alliance = view.world, view.world.armies[seat], view.team_of(seat)
    last_up, last_down = world.round.last == 1, world.round.last == 2
    descends = army.place == SPACE and place != SPACE
    if (last_up and place != SPACE) or (last_down and not descends):
        return Refusal(say("The last two rounds go up to space, and then down from it."), "CYB-28")
    if place == SPACE:
        return None
    first = world.alliances[alliance].landing
    if view.settings.through_landing_zone and not army.landed and first not in (None, place):
        return Refusal(say("An army first comes down on its landing zone, {place:place}.", place=first), "CYB-2")
    if world.round.last and _enemies(view, alliance, there):
        return Refusal(say("The last battles have been fought."), "CYB-28")
    return _why_no_room(view, seat, place, there, plan)


def refuges(view: View, seat: SeatId) -> list[str]:
    return [place for place in within_reach(view, seat) if not why_no_refuge(view, seat, place)]


def cornered(view: View, seat: SeatId) -> bool:
    """Tells whether a beaten army can only go up to space."""
    return all(why_no_refuge(view, seat, place) for place in within_reach(view, seat) if place != SPACE)


def why_no_refuge(view: View, seat: SeatId, place: str) -> Refusal | None:
    if place not in within_reach(view, seat):
        return Refusal(say("A beaten army leaves by a road, or goes up to space."), "CYB-5")
    if place == SPACE:
        return None
    there = view.world.at(place)
    if _enemies(view, view.team_of(seat), there):
        return Refusal(say("An enemy is on {place:place}.", place=place), "CYB-5")
    return _why_no_room(view, seat, place, there, {})


def _enemies(view: View, alliance: str, there: list[SeatId]) -> set[str]:
    return set(map(view.team_of, there)) - {alliance}


def _why_no_room(view: View, seat: SeatId, place: str, there: list[SeatId], plan: Plan) -> Refusal | None:
    world, alliance, zone = view.world, view.team_of(seat), view.world.zones[place]
    if world.day == 2 and world.frozen and zone.flag != alliance:
        return Refusal(say("Since the freeze, an army enters only its own alliance’s zones."), "CYB-28")
    return why_crowded(view, seat, place, there, plan)


def why_crowded(view: View, seat: SeatId, place: str, there: list[SeatId], plan: Plan) -> Refusal | None:
    alliance, zone = view.team_of(seat), view.world.zones[place]
    if zone.battle:
        return Refusal(say("Nobody enters a battle."), "CYB-4")
    if len(there) > 1 and len(_enemies(view, alliance, there)) > 1:
        return Refusal(say("Two alliances already face each other there."), "CYB-4")
    allies = [other for other in there if other not in plan and view.team_of(other) == alliance]
    if place in plan.values():
        allies += [other for other, to in plan.items() if to == place]
    if allies and not (zone.depot and zone.depot.owner == alliance):
        return Refusal(
            say("{who:seat} is there. An alliance stacks armies only on its own COS.", who=allies[0]), "CYB-4"
        )
    return None
