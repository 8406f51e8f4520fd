"""CAL-18, CAL-20: a force enters a hex held against it. Those who have not moved may evade; the rest are engaged."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    SeatId,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.parts.real_dice import dice_field
from fanion.rulesets.callistrae.rules import territory
from fanion.rulesets.callistrae.rules.movement import moves
from fanion.rulesets.callistrae.rules.movement.routes import Reach
from fanion.rulesets.callistrae.state import Arrival, Clash, Flight, Force, Order, Turn, View, choice_due


def step(turn: Turn, arrival: Arrival) -> bool:
    world = turn.world
    force = world.forces[arrival.force]
    if arrival.intercepted:
        if _escapes(turn, arrival.intercepted[0], force.hex):
            return False
        _next(turn, arrival)
        return True
    world.round.arrival = None
    affordable = territory.price(turn, force.hex) <= world.players[force.owner].pr
    if territory.defenders(world, force.owner, force.hex):
        engage(turn, force.owner, force.hex, arrival.flight)
    elif arrival.buy and affordable and not territory.not_for_sale(world, force.owner, force.hex):
        territory.buy(turn, force.owner, force.hex)
    return True


def engage(turn: Turn, seat: SeatId, place: Hex, flight: Flight | None = None) -> None:
    world = turn.world
    defenders = territory.defenders(world, seat, place)
    world.round.clashes[place] = Clash(seat, defenders, territory.garrison(world, seat, place), flight)
    turn.tell("clash.engaged", "CAL-18", who=seat, others=list(defenders), hex=place)


def decisions(view: View) -> Iterator[Decision]:
    if arrival := view.world.round.arrival:
        seat, place = arrival.intercepted[0], view.world.forces[arrival.force].hex
        yield Evade(
            id=f"t{view.world.turn}/evade/{place}/{seat}", actors=(seat,), due=arrival.due, place=place, arrival=arrival
        )


@dataclass(kw_only=True)
class Evade(Decision):
    rule: ClassVar = "CAL-20"
    on_map: ClassVar = True
    arrival: Arrival

    def title(self, view: View) -> Message:
        return say("Intercepted at {hex}: evade or stand?", hex=self.place)

    def verb(self, view: View) -> Message:
        return say("Decide")

    def brief(self, view: View) -> list[Line]:
        attacker = view.world.forces[self.arrival.force].owner
        text = say(
            "{who:seat} attacks before you have moved. You slip away on {n}+.", who=attacker, n=view.settings.evade_on
        )
        return [Line(text, rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [Option("evade", say("Try to evade")), Option("stand", say("Stand and fight"))]
        yield Choice("stance", say("Your answer"), options, initial="evade")
        evading, forces = answer["stance"] == "evade", self._forces(view)
        names = [Option(force.id, verbatim(force.name)) for force in forces]
        yield Choice("force", say("Which FAC"), names, initial=forces[0].id, shown=evading and len(forces) > 1)
        force = view.world.forces.get(answer["force"], forces[0])
        yield from moves.destination_fields(_reach(view, force), answer, shown=evading)
        if view.live:
            yield dice_field(1, shown=evading)

    def check(self, view: View, stance: str, force: str, dice: list[int] | None = None, **order: Any) -> Preview:
        if stance == "stand":
            lines = [Line(say("You are engaged, and fight once everyone has moved."), rule="CAL-18")]
            return Preview(say("Stand at {hex}", hex=self.place), lines, confirm=say("Stand and fight"))
        preview = moves.describe(view, moves.plan(view, view.world.forces[force], Order(**order), evading=True))
        odds = say(
            "On {n}+ this is its move for the turn. Otherwise you are engaged, and pay nothing.",
            n=view.settings.evade_on,
        )
        preview.title = say("Evade to {hex}", hex=order["to"])
        preview.confirm = say("Record this roll") if dice else say("Roll to evade")
        preview.lines.append(Line(odds, rule=self.rule))
        return preview

    def resolve(self, turn: Turn, stance: str, force: str, dice: list[int] | None = None, **order: Any) -> None:
        seat = self.actors[0]
        if stance == "stand":
            turn.tell("evasion.declined", self.rule, who=seat, hex=self.place)
        else:
            turn.world.round.tried_to_evade.append(seat)
            (face,) = turn.roll_many(self.id, 1, real=dice, by=seat)
            if face >= turn.settings.evade_on:
                turn.tell("evasion.made", self.rule, who=seat, hex=self.place)
                moves.carry_out(turn, moves.plan(turn, turn.world.forces[force], Order(**order), evading=True))
            else:
                turn.tell("evasion.failed", self.rule, who=seat, hex=self.place)
        _next(turn, self.arrival)

    def lapse(self, turn: Turn) -> None:
        """CAL-34: follows the player's standing order. An evasion then buys nothing, and prefers their own hexes."""
        seat, force = self.actors[0], self._forces(turn)[0]
        turn.tell("deadline.missed", "CAL-34", who=seat)
        places = _reach(turn, force, spending=False).routes()
        refuge = min(places, key=lambda place: turn.world.control.get(place) != seat)
        stance = "evade" if turn.reveal(seat_only(seat)).evade_if_silent else "stand"
        self.resolve(turn, stance, force.id, to=refuge)

    def _forces(self, view: View) -> list[Force]:
        return moves.may_evade(view, self.actors[0], view.world.forces[self.arrival.force].hex)


def _reach(view: View, force: Force, *, spending: bool = True) -> Reach:
    return Reach(view, force, view.world.players[force.owner].pr if spending else 0, evading=True)


def _escapes(view: View, seat: SeatId, place: Hex) -> bool:
    return any(_reach(view, force).routes() for force in moves.may_evade(view, seat, place))


def _next(turn: Turn, arrival: Arrival) -> None:
    """Turns to the next intercepted player. CAL-34: the mover gets back the time that this one took to choose."""
    arrival.intercepted.pop(0)
    turn.world.round.due += turn.now - arrival.asked_at
    arrival.asked_at, arrival.due = turn.now, choice_due(turn)
