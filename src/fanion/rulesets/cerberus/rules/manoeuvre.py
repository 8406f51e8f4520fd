"""The manoeuvre phase: camp by camp, a flag on each planet (CER-9, CER-10), and the orbital landings."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from fanion.engine import Answer, Decision, Field, Line, Message, Place, Preview, Refusal, say
from fanion.engine.parts.names import named_place_options, place_name
from fanion.rulesets.cerberus.rules import flag_limits, orbital_landings, stakes, veil
from fanion.rulesets.cerberus.rules.placement import PlaceFlags
from fanion.rulesets.cerberus.state import Phase, Turn, View, choice_due, planet_of


def step(turn: Turn) -> bool:
    world, round = turn.world, turn.world.round
    camp = round.queue[0]
    if not round.begun:
        round.begun, round.due = True, choice_due(turn)
        round.planets, round.landings = _footholds(turn, camp), world.spaceports(camp)
        if not round.planets and flag_limits.starts(world, {}, camp):
            round.flags_left[camp] = 1
        elif not round.planets:
            round.free_assaults.append(camp)
            turn.tell("assault.granted", "CER-9", who=camp)
    elif next(counsel(turn, camp), None):
        return False
    else:
        round.flags_left.pop(round.queue.pop(0), None)
        round.begun = False
    return True


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase is Phase.MANOEUVRE:
        yield from counsel(view, view.world.round.queue[0])


def counsel(view: View, camp: str) -> Iterator[Decision]:
    """Yields a camp's manoeuvres as the map stands, even before its turn, so that its war room can plan them."""
    world, round = view.world, view.world.round
    if world.phase is not Phase.MANOEUVRE or camp not in round.queue:
        return
    about, actors, now = f"t{world.turn}/{camp}", (view.leader(camp),), camp == round.queue[0]
    if round.flags_left.get(camp) and flag_limits.starts(world, {}, camp):
        yield PlaceFlags(id=f"{about}/foothold", actors=actors, due=round.due, camp=camp, count=1)
    unserved = round.planets if now else _footholds(view, camp)
    if planets := [planet for planet in unserved if any(frontier(view, camp, planet))]:
        yield Expand(id=f"{about}/expand", actors=actors, due=round.due, camp=camp, planets=planets)
    for port in world.spaceports(camp):
        if (port in round.landings or not now) and orbital_landings.possible(view, camp, port):
            yield orbital_landings.Land(id=f"{about}/land/{port}", actors=actors, due=round.due, camp=camp, port=port)


def frontier(view: View, camp: str, planet: str) -> Iterator[str]:
    world, barred = view.world, flag_limits.barred(view, camp)
    return (place for place in world.planets[planet].places if place not in barred and world.touches(place, camp))


def _footholds(view: View, camp: str) -> list[str]:
    return [name for name, planet in view.world.planets.items() if camp in map(view.world.flags.get, planet.places)]


@dataclass(kw_only=True)
class Expand(Decision):
    rule: ClassVar = "CER-9"
    on_map: ClassVar = True
    camp: str
    planets: list[str]

    def title(self, view: View) -> Message:
        return say("Spread on {n:# planet|# planets}", n=len(self.planets))

    def subject(self, view: View) -> Message:
        return say("this turn’s flags")

    def verb(self, view: View) -> Message:
        return say("Choose the hexes")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("One new flag on each of your planets, next to one of yours."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        for planet in self.planets:
            places = list(frontier(view, self.camp, planet))
            only = places[0] if len(places) == 1 else None
            yield Place(
                planet,
                place_name(planet),
                named_place_options(places),
                partial(self._why_not, view, planet),
                region=planet,
                initial=only,
            )

    def check(self, view: View, **flags: str) -> Preview:
        places = tuple(flags.values())
        return Preview(lines=stakes.of_moves(view, self.camp, places), confirm=say("Plant the flags"), marks=places)

    def resolve(self, turn: Turn, **flags: str) -> None:
        turn.world.round.planets = [planet for planet in turn.world.round.planets if planet not in flags]
        turn.tell("flags.placed", self.rule, who=self.camp, places=list(flags.values()))
        for place in flags.values():
            veil.plant(turn, self.camp, place)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, who=list(self.actors))
        best = partial(max, key=partial(flag_limits.prize, turn.world))
        self.resolve(turn, **{planet: best(frontier(turn, self.camp, planet)) for planet in self.planets})

    def _why_not(self, view: View, planet: str, place: str) -> Refusal | None:
        if not view.world.exists(place):
            return None
        if planet_of(place) != planet:
            return Refusal(say("This flag goes on {planet:place}.", planet=planet), self.rule)
        apart = Refusal(say("{place:place} touches none of your hexes.", place=place), self.rule)
        return flag_limits.why_barred(view, self.camp, place) or apart
