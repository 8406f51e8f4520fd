"""CAL-1: in a rolled order, each player picks a starting hex and controls it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Decision,
    Field,
    Line,
    Message,
    Place,
    Preview,
    Refusal,
    SeatId,
    hand_over,
    place_options,
    say,
)
from fanion.rulesets.callistrae.rules import armies, initiative
from fanion.rulesets.callistrae.state import Kind, Phase, Presence, Round, Turn, View, choice_due


def begin(turn: Turn) -> None:
    world, purpose = turn.world, f"c{turn.world.chapter}/landing"
    seats = world.seats(Presence.LANDING)
    if len(seats) > 1:
        rolls = {}
        for seat in seats:
            rolls[seat] = turn.roll(f"{purpose}/{seat}", by=seat)
            turn.tell("landing.rolled", "CAL-1", who=seat)
        seats = initiative.rank(turn, rolls, purpose)
    world.phase, world.round = Phase.LANDING, Round(queue=seats, due=choice_due(turn))


def step(turn: Turn) -> bool:
    queue = turn.world.round.queue
    if not queue:
        initiative.open_turn(turn)
        return True
    starts = free_starts(turn)
    if len(starts) > 1 and not turn.world.players[queue[0]].stand_in:
        return False
    if starts:
        _land(turn, _default_start(turn))
    else:
        turn.world.put_out(queue[0])
        turn.tell("landing.no_room", "CAL-1", who=queue.pop(0))
    return True


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase is Phase.LANDING:
        seat = view.world.round.queue[0]
        yield Land(id=f"c{view.world.chapter}/land/{seat}", actors=(seat,), due=view.world.round.due)


def free_starts(view: View) -> list[Hex]:
    """Lists where a player may land.

    These are the marked starts if any is clear of other players. Failing that they are any clear hex, then any neutral
    hex, then any empty one.
    """
    world = view.world

    def empty(place: Hex) -> bool:
        return place not in world.board.yields and not world.forces_at(place)

    def neutral(place: Hex) -> bool:
        return place not in world.control and empty(place)

    def clear(place: Hex) -> bool:
        return neutral(place) and not any(near in world.control for near in world.board.neighbours(place))

    land = world.board.terrain
    marked = [] if view.settings.start_anywhere else world.board.starts
    for places, suits in ((marked, clear), (land, clear), (land, neutral), (land, empty)):
        if found := [place for place in places if suits(place)]:
            return found
    return []


@dataclass(kw_only=True)
class Land(Decision):
    rule: ClassVar = "CAL-1"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Pick your starting hex")

    def verb(self, view: View) -> Message:
        return say("Choose a hex")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = place_options(free_starts(view))
        yield Place("hex", say("Starting hex"), options, lambda place: _why_not(view, Hex(place)))

    def check(self, view: View, hex: Hex) -> Preview:
        lines = [Line(say("Your FAC lands there, and you control the hex at once."), rule=self.rule)]
        return Preview(say("Land at {hex}", hex=hex), lines, confirm=say("Confirm the landing"))

    def resolve(self, turn: Turn, hex: Hex) -> None:
        _land(turn, hex)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", "CAL-34", who=self.actors[0])
        _land(turn, _default_start(turn))


def _default_start(view: View) -> Hex:
    return min(free_starts(view), key=lambda place: place not in view.world.board.starts)


def _why_not(view: View, place: Hex) -> Refusal | None:
    world = view.world
    if place not in world.board.terrain:
        return None
    if place in world.control or world.forces_at(place):
        return Refusal(say("{hex} is already taken.", hex=place), "CAL-1")
    if any(near in world.control for near in world.board.neighbours(place)):
        return Refusal(say("{hex} touches another player’s ground.", hex=place), "CAL-1")
    return Refusal(say("{hex} is not a starting hex.", hex=place), "CAL-1")


def _land(turn: Turn, place: Hex) -> None:
    world = turn.world
    seat: SeatId = world.round.queue.pop(0)
    player = world.players[seat]
    armies.raise_force(turn, f"{seat}-c{world.chapter}", seat, Kind.FAC, place, player.army)
    player.army, player.presence = [], Presence.PLAYING
    world.round.due = choice_due(turn)
    turn.tell("landing.made", "CAL-1", sums=hand_over(world.control, place, seat), who=seat, hex=place)
