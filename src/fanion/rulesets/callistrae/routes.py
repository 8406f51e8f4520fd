"""CAL-14, CAL-18, CAL-19: where a force can go, and which rule bars the rest."""

from dataclasses import dataclass
from functools import cached_property

from fanion.boards.hexes import Hex, walking_distances
from fanion.engine import Refusal, say
from fanion.rulesets.callistrae import territory
from fanion.rulesets.callistrae.state import Force, View


@dataclass(frozen=True, slots=True)
class Route:
    path: tuple[Hex, ...]
    """The hexes entered, in order. Empty when the force holds."""
    bought: tuple[Hex, ...] = ()
    """On the way, under the `buy_as_you_go` setting."""

    @property
    def via(self) -> str:
        return "-".join(self.path[:-1])


@dataclass(frozen=True)
class Reach:
    """A force's possible moves, with `budget` Pr to spend on the way."""

    view: View
    force: Force
    budget: int
    by_air: bool = False
    evading: bool = False

    @property
    def steps(self) -> int:
        settings = self.view.settings
        return 1 if self.evading and not settings.evade_full_move else settings.steps

    @cached_property
    def routes(self) -> dict[Hex, list[Route]]:
        """By destination, the cheapest first. Of routes that buy the same hexes, only a shortest is kept."""
        found = self._flights() if self.by_air else self._marches()
        for routes in found.values():
            routes.sort(key=self.toll)
        return found if self.evading else {self.force.hex: [Route(())], **found}

    def toll(self, route: Route) -> int:
        return sum(territory.price(self.view, place) for place in route.bought)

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
        """What keeps this force out of a hex, however near it is."""
        world, seat = self.view.world, self.force.owner
        if territory.battle_pending(world, place):
            return Refusal(say("A battle is pending at {hex}: nobody enters.", hex=place), "CAL-18")
        defended = bool(territory.defenders(world, seat, place))
        if defended and self.evading:
            return Refusal(say("{hex} is not free: an enemy holds it.", hex=place), "CAL-20")
        if defended and not self.force.fit_units:
            return Refusal(say("{force} has no fit unit, and cannot attack.", force=self.force.name), "CAL-18")
        if self.by_air and world.control.get(place, seat) != seat and not territory.enemy_forces(world, seat, place):
            text = say("An airborne assault lands on a neutral hex, one of yours, or an enemy force.")
            return Refusal(text, "CAL-19")
        return None

    def _flights(self) -> dict[Hex, list[Route]]:
        places = self.view.world.board.terrain
        return {place: [Route((place,))] for place in places if place != self.force.hex and not self._barrier(place)}

    def _marches(self) -> dict[Hex, list[Route]]:
        found: dict[Hex, list[Route]] = {}
        going = [Route(())]
        for route in going:
            for place in self.view.world.board.neighbours(route.path[-1] if route.path else self.force.hex):
                seen = any(sorted(other.bought) == sorted(route.bought) for other in found.get(place, ()))
                if seen or place == self.force.hex or place in route.path or self._barrier(place):
                    continue
                arrived = Route((*route.path, place), route.bought)
                found.setdefault(place, []).append(arrived)
                if len(arrived.path) < self.steps and (onward := self._through(arrived)):
                    going.append(onward)
        return found

    def _through(self, route: Route) -> Route | None:
        """The route as it leaves its last hex, if the move can go on from there."""
        world, seat, place = self.view.world, self.force.owner, route.path[-1]
        if territory.defenders(world, seat, place):
            return None
        if world.control.get(place) == seat:
            return route
        if not self.view.settings.buy_as_you_go or territory.not_for_sale(world, seat, place):
            return None
        onward = Route(route.path, (*route.bought, place))
        return onward if self.toll(onward) <= self.budget else None
