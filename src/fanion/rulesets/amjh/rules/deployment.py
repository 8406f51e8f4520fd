"""AMJ-1: each player places their armies on their team's edge. All are shown at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    HOUR,
    Answer,
    Decision,
    Envelopes,
    Field,
    Line,
    Message,
    Place,
    Preview,
    Refusal,
    SealedOrder,
    SeatId,
    place_options,
    say,
)
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.state import Marker, Phase, Turn, View
from fanion.rulesets.amjh.text.terms import army_name, in_tv


def begin(turn: Turn) -> None:
    due = turn.now + turn.settings.orders_hours * HOUR
    turn.world.phase = Phase.DEPLOYMENT
    turn.world.round.envelopes = Envelopes("deploy", due, {seat: seat for seat in turn.playing})


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase is Phase.DEPLOYMENT:
        yield from view.world.round.envelopes.decisions(Deploy)


def reveal(turn: Turn) -> None:
    for seat, answer in turn.world.round.envelopes.open(turn).items():
        turn.reveal(turn.allies_of(seat))
        for number in armies.of(turn, seat):
            marker = Marker(seat, number, answer.get(f"army{number}") or default_sector(turn, seat))
            turn.world.markers[marker.id] = marker
            turn.tell("army.deployed", "AMJ-1", who=seat, n=number, place=marker.place)


def default_sector(view: View, seat: SeatId) -> str:
    """Returns where a silent player deploys. Allies are spread along their team's edge."""
    team = view.team_of(seat)
    edge, members = view.world.edges[team], view.members(team)
    return edge[(2 * members.index(seat) + 1) * len(edge) // (2 * len(members))]


def edge_field(view: View, seat: SeatId, number: int, label: Message, initial: str | None = None) -> Place:
    options = place_options(view.world.edges[view.team_of(seat)])

    def why_not(place: str) -> Refusal | None:
        off_edge = Refusal(say("{place} is not on your team’s edge.", place=place), "AMJ-1")
        return off_edge if place in view.world.board.terrain else None

    return Place(f"army{number}", label, options, why_not, initial=initial)


@dataclass(kw_only=True)
class Deploy(SealedOrder):
    rule: ClassVar = "AMJ-1"
    on_map: ClassVar = True
    events: ClassVar = ("deployment.sealed", "deployment.changed")

    def title(self, view: View) -> Message:
        return say("Change your deployment") if self.is_in else say("Deploy on your team’s edge")

    def verb(self, view: View) -> Message:
        return say("Choose your sectors")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Tap a lit sector for each army. All deployments are shown at once."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        for number in armies.of(view, self.seat):
            yield edge_field(view, self.seat, number, army_name(number))

    def check(self, view: View, **places: str) -> Preview:
        lines = [
            Line(say("{army} starts in {place}", army=army_name(n), place=places[f"army{n}"]), in_tv(army.tv))
            for n, army in armies.of(view, self.seat).items()
        ]
        return Preview(lines=lines, confirm=say("Seal, and reveal all") if self.is_last else say("Seal the deployment"))
