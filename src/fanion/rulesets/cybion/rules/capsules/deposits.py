"""CYB-16: an army on an operational depot of its alliance, or one road away, may deposit capsules for good."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    REFEREES,
    Answer,
    Call,
    Choice,
    Choices,
    Decision,
    Field,
    Line,
    Message,
    Preview,
    SeatId,
    say,
    verbatim,
)
from fanion.engine.parts.names import named_place_options
from fanion.engine.parts.teams import with_leader
from fanion.rulesets.cybion.rules import movement
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import Phase, Turn, View, armies_of, concerns


def depots_near(view: View, seat: SeatId) -> list[str]:
    world, alliance = view.world, view.team_of(seat)
    near = ((place, world.zones[place].depot) for place in world.near(world.armies[seat].place))
    return [place for place, depot in near if depot and depot.operational and depot.owner == alliance]


def can_deposit(view: View, seat: SeatId) -> bool:
    world = view.world
    carrying = holders.count(view, holders.army(seat)) > 0 and seat not in world.round.deposited
    return carrying and not world.busy(seat) and bool(depots_near(view, seat))


def awaited(view: View, armies: list[SeatId]) -> list[SeatId]:
    """Lists the armies whose deposit is waited for: those that can make one, and have no move left to make."""
    return _done_moving(view, _able(view, armies))


def _able(view: View, seats: Iterable[SeatId]) -> list[SeatId]:
    working = any(zone.depot and zone.depot.operational for zone in view.world.zones.values())
    return [seat for seat in seats if can_deposit(view, seat)] if working else []


def _done_moving(view: View, seats: list[SeatId]) -> list[SeatId]:
    movers = set(movement.movers(view, seats)) if seats else set()
    return [seat for seat in seats if seat not in movers]


def decisions(view: View) -> Iterator[Decision]:
    world, alliance = view.world, movement.moving(view)
    closing = world.phase is Phase.DEPOSITS
    if not closing and not (alliance and concerns(view, alliance)):
        return
    able = _able(view, armies_of(view, alliance) if alliance else view.seats)
    waited_for = [] if closing else _done_moving(view, able)
    for seat in able:
        yield Deposit(
            id=f"d{world.day}/{'closing' if closing else f'r{world.round.number}'}/deposit/{seat}",
            actors=with_leader(view, seat),
            call=Call.MUST if seat in waited_for else Call.SHOULD if closing else Call.INVITED,
            due=None if closing else world.round.due,
            audience=view.allies_of(seat),
            seat=seat,
        )


@dataclass(kw_only=True)
class Deposit(Decision):
    rule: ClassVar = "CYB-16"
    seat: SeatId

    @property
    def has_default(self) -> bool:
        """A deposit can lapse even in a round with no clock, so that the referees can force play on."""
        return True

    def title(self, view: View) -> Message:
        own = view.viewer.seat == self.seat
        return say("Deposit your capsules") if own else say("Deposit {who:seat}’s capsules", who=self.seat)

    def verb(self, view: View) -> Message:
        return say("Pick the capsules")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("A deposit is for good. Wrecked capsules are worth keeping, to hand over after a defeat."),
                rule="CYB-13",
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        near, carried = depots_near(view, self.seat), holders.held(view, holders.army(self.seat))
        yield Choice(
            "depot",
            say("Into the COS on"),
            named_place_options(near),
            initial=near[0],
            shown=len(near) > 1,
        )
        valid = [str(number) for number in carried if holders.validity(view, number)]
        yield Choices("capsules", say("Capsules"), holders.options(view, carried), initial=valid)

    def check(self, view: View, depot: str, **picked: Any) -> Preview:
        count = len(picked["capsules"])
        line = Line(say("Into the COS on {place:place}", place=depot), verbatim(count), self.rule)
        return Preview(lines=[line], confirm=say("Deposit them") if count else say("Keep them all"))

    def resolve(self, turn: Turn, depot: str, **picked: Any) -> None:
        numbers = list(map(int, picked["capsules"]))
        turn.publish(["depot", "capsules"])
        turn.reveal(self.audience, to=REFEREES)
        if not any(movement.movers(turn, [self.seat])) or turn.world.phase is Phase.DEPOSITS:
            turn.world.round.deposited.append(self.seat)
        holders.move(turn, numbers, holders.army(self.seat), holders.depot(depot))
        turn.tell(
            "capsules.deposited" if numbers else "capsules.kept", self.rule, who=self.seat, n=len(numbers), place=depot
        )

    def lapse(self, turn: Turn) -> None:
        turn.world.round.deposited.append(self.seat)
        turn.tell("deadline.missed", self.rule, who=self.seat)
