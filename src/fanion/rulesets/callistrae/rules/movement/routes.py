"""CAL-14, CAL-18, CAL-19: where a force can go, and which rule bars the rest."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from fanion.boards.hexes import Hex, around, walking_distances
from fanion.engine import Refusal, say
from fanion.rulesets.callistrae.rules import territory
from fanion.rulesets.callistrae.state import Force, View


class Route(NamedTuple):
    path: tuple[Hex, ...]
    """The hexes entered, in order. Empty when the force holds."""
    bought: tuple[Hex, ...] = ()
    """The hexes bought on the way, under the `buy_as_you_go` setting."""

    @property
    def via(self) -> str:
        return "-".join(self.path[:-1])


_HOLD = Route(())


class Reach:
    """A force's possible moves, with `budget` Pr to spend on the way."""

    def __init__(self, view: View, force: Force, budget: int, by_air: bool = False, evading: bool = False) -> None:
        self.view, self.force, self.budget, self.by_air, self.evading = view, force, budget, by_air, evading
        self.steps = 1 if evading and not view.settings.evade_full_move else view.settings.steps
        self.defended = territory.held_against(view.world, force.owner)
        self._pending = territory.pending_battles(view.world)

    def routes(self) -> dict[Hex, list[Route]]:
        """Returns the routes to each destination, cheapest first.

        Of those that buy the same hexes, a shortest is kept.
        """
        found: dict[Hex, list[Route]] = {} if self.evading else {self.force.hex: [_HOLD]}
        for route in self._flights(self.view.world.board.terrain) if self.by_air else self._marches():
            found.setdefault(route.path[-1], []).append(route)
        if self.view.settings.buy_as_you_go:
            for routes in found.values():
                routes.sort(key=self.toll)
        return found

    def routes_to(self, place: Hex) -> list[Route]:
        """Returns what `routes` would give for one destination, without searching further than it must."""
        if place == self.force.hex:
            return [] if self.evading else [_HOLD]
        if self.by_air:
            return list(self._flights([place] if place in self.view.world.board.terrain else []))
        leading = (route for route in self._marches() if route.path[-1] == place)
        return sorted(leading, key=self.toll) if self.view.settings.buy_as_you_go else list(islice(leading, 1))

    def toll(self, route: Route) -> int:
        return sum(territory.price(self.view, place) for place in route.bought) if route.bought else 0

    def why_not(self, place: Hex) -> Refusal | None:
        world = self.view.world
        if place not in world.board.terrain:
            return None
        if place == self.force.hex:
            return Refusal(say("To evade, {force} must leave {hex}.", force=self.force.name, hex=place), "CAL-20")
        if barrier := self._barrier(place):
            return barrier
        if self.evading and self.steps == 1:
            return Refusal(say("An evasion goes to an adjacent hex."), "CAL-20")
        away = walking_distances(world.board.terrain, [self.force.hex]).get(place)
        if away is None or away > self.steps:
            return Refusal(
                say("{hex} is too far: a move has at most {n:# step|# steps}.", hex=place, n=self.steps), "CAL-14"
            )
        return Refusal(
            say(
                "{hex} is out of reach: a move ends at the first hex that is not yours, or that an enemy holds.",
                hex=place,
            ),
            "CAL-14",
        )

    def _barrier(self, place: Hex) -> Refusal | None:
        """Says what keeps this force out of a hex, however near it is."""
        world, seat = self.view.world, self.force.owner
        if place in self._pending:
            return Refusal(say("A battle is pending at {hex}: nobody enters.", hex=place), "CAL-18")
        defended = place in self.defended
        if defended and self.evading:
            return Refusal(say("{hex} is not free: an enemy holds it.", hex=place), "CAL-20")
        if defended and not self.force.fit_units:
            return Refusal(say("{force} has no fit unit, and cannot attack.", force=self.force.name), "CAL-18")
        if self.by_air and world.control.get(place, seat) != seat and not territory.enemy_forces(world, seat, place):
            text = say("An airborne assault lands on a neutral hex, one of yours, or an enemy force.")
            return Refusal(text, "CAL-19")
        return None

    def _flights(self, places: Iterable[Hex]) -> Iterator[Route]:
        return (Route((place,)) for place in places if place != self.force.hex and not self._barrier(place))

    def _marches(self) -> Iterator[Route]:
        """Yields every route over land, the shortest first."""
        land, origin = self.view.world.board.terrain, self.force.hex
        going = [_HOLD]
        seen: dict[frozenset[Hex], set[Hex]] = {}
        for path, bought in going:
            reached = seen.setdefault(frozenset(bought), {origin})
            for place in around(path[-1] if path else origin):
                if place in reached or place not in land or place in path or self._barrier(place):
                    continue
                reached.add(place)
                arrived = Route((*path, place), bought)
                yield arrived
                if len(arrived.path) < self.steps and (onward := self._through(arrived)):
                    going.append(onward)

    def _through(self, route: Route) -> Route | None:
        """Returns the route as it leaves its last hex, or None if the move must end there."""
        world, seat, place = self.view.world, self.force.owner, route.path[-1]
        if place in self.defended:
            return None
        if world.control.get(place) == seat:
            return route
        if not self.view.settings.buy_as_you_go or territory.not_for_sale(world, seat, place):
            return None
        onward = Route(route.path, (*route.bought, place))
        return onward if self.toll(onward) <= self.budget else None
