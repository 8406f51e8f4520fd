"""CER-7: the starting flags. CER-9 places one in the same way for a camp that has lost them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from fanion.engine import (
    Answer,
    Call,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Place,
    Preview,
    Refusal,
    SeatId,
    say,
    verbatim,
)
from fanion.engine.parts.names import named, named_place_options
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.rules import camp_order, flag_limits, veil
from fanion.rulesets.cerberus.state import CAMPS, Phase, Round, Turn, View, World, choice_due, planet_of


def begin(turn: Turn) -> None:
    order, flags = camp_order.order_of_play(turn, "set-up/order"), dict.fromkeys(CAMPS, turn.settings.starting_flags)
    turn.world.phase, turn.world.round = Phase.SET_UP, Round(order, list(order), choice_due(turn), flags)
    turn.tell("set_up.opened", "CER-7", order=order)


def step(turn: Turn) -> bool:
    round = turn.world.round
    if round.flags_left[round.queue[0]] and flag_limits.starts(turn.world, {}, round.queue[0]):
        return False
    camp = round.queue.pop(0)
    round.flags_left[camp] = 0
    round.due = choice_due(turn)
    return True


def decisions(view: View) -> Iterator[Decision]:
    round = view.world.round
    if view.world.phase is not Phase.SET_UP:
        return
    camp = round.queue[0]
    yield from counsel(view, camp)
    for seat in view.members(camp):
        if count := round.shares.get(seat):
            yield PlaceFlags(id=f"set-up/{seat}/flags/{count}", actors=(seat,), due=round.due, camp=camp, count=count)
    for camp in round.queue:
        if len(active_members(view, camp)) > 1:
            yield ShareOut(id=f"set-up/{camp}/share", actors=(view.leader(camp),), call=Call.MAY, camp=camp)


def counsel(view: View, camp: str) -> Iterator[Decision]:
    """Yields the decision for the starting flags that the Warmaster has not shared out."""
    round = view.world.round
    if view.world.phase is Phase.SET_UP and (count := round.flags_left[camp] - _shared(view, camp)):
        yield PlaceFlags(
            id=f"set-up/{camp}/flags/{count}", actors=(view.leader(camp),), due=round.due, camp=camp, count=count
        )


def _shared(view: View, camp: str) -> int:
    return sum(view.world.round.shares.get(seat, 0) for seat in view.members(camp))


def by_planet(places: list[str]) -> list[Line]:
    planets = dict.fromkeys(map(planet_of, places))
    cells = {planet: [place.rpartition("-")[2] for place in places if planet_of(place) == planet] for planet in planets}
    return [Line(say("{planet:place}", planet=planet), say("{value}", value=cells[planet])) for planet in planets]


@dataclass(kw_only=True)
class PlaceFlags(Decision):
    rule: ClassVar = "CER-7"
    on_map: ClassVar = True
    camp: str
    count: int

    def title(self, view: View) -> Message:
        return say("Place {n:# flag|# flags}", n=self.count)

    def subject(self, view: View) -> Message:
        return say("where to start")

    def verb(self, view: View) -> Message:
        return say("Choose the hexes")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("Any revealed planets. Flags on one planet touch, and avoid objectives and shields."),
                rule=self.rule,
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world, added = view.world, dict[str, str]()
        full = Refusal(say("No hex is left for this flag. Move an earlier one."), self.rule)
        for n in range(1, self.count + 1):
            options = named_place_options(flag_limits.starts(world, added, self.camp))
            why_not = partial(self._why_not, world, dict(added))
            yield Place(f"flag{n}", say("Flag {n}", n=n), options, why_not, full, tab=verbatim(f"{n}."))
            if place := answer[f"flag{n}"]:
                added[place] = self.camp

    def check(self, view: View, **flags: str) -> Preview:
        places = list(flags.values())
        later = self._to_place(view)[self.count :]
        if flag_limits.complete(view.world, dict.fromkeys(places, self.camp), later) is None:
            raise Refusal(say("This would leave no room for the flags that are still to be placed."), self.rule)
        return Preview(lines=by_planet(places), confirm=say("Plant the flags"), marks=tuple(places))

    def resolve(self, turn: Turn, **flags: str) -> None:
        round = turn.world.round
        round.flags_left[self.camp] -= self.count
        round.shares.pop(self.actors[0], None)
        turn.tell("flags.placed", self.rule, who=self.camp, places=list(flags.values()))
        for place in flags.values():
            veil.plant(turn, self.camp, place)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, who=list(self.actors))
        wanted = self._to_place(turn)
        found = (flag_limits.complete(turn.world, {}, wanted[:n]) for n in range(len(wanted), -1, -1))
        places = next((places for places in found if places and len(places) >= self.count), [])[: self.count]
        self.resolve(turn, **{f"flag{n}": place for n, place in enumerate(places, 1)})

    def _to_place(self, view: View) -> list[str]:
        """Lists the camp of each flag that is not on the map yet, this camp's first."""
        left = view.world.round.flags_left
        return [camp for camp in sorted(left, key=lambda camp: camp != self.camp) for _ in range(left[camp])]

    def _why_not(self, world: World, added: dict[str, str], place: str) -> Refusal | None:
        return flag_limits.why_no_start(world, added, self.camp, place) if world.exists(place) else None


@dataclass(kw_only=True)
class ShareOut(Decision):
    rule: ClassVar = "CER-7"
    camp: str

    def title(self, view: View) -> Message:
        return say("Share the flags out")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Each player places their own share. You place the rest."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        round = view.world.round
        for seat in active_members(view, self.camp):
            if seat not in self.actors:
                yield Number(seat, named(seat), 0, round.flags_left[self.camp], initial=round.shares.get(seat, 0))

    def check(self, view: View, **shares: int) -> Preview:
        flags = view.world.round.flags_left[self.camp]
        if sum(shares.values()) > flags:
            raise Refusal(say("Your camp has only {n:# flag|# flags} to place.", n=flags), self.rule)
        return Preview(
            lines=[Line(say("You keep"), verbatim(flags - sum(shares.values())))], confirm=say("Share them out")
        )

    def resolve(self, turn: Turn, **shares: Any) -> None:
        turn.world.round.shares |= {SeatId(seat): count for seat, count in shares.items()}
        turn.tell("flags.shared", self.rule, who=turn.actor, n=sum(shares.values()))
