"""The three camps, who joins them, and who leads each (CER-3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    Seat,
    SeatId,
    Team,
    phrase,
    say,
)
from fanion.engine.parts.names import named
from fanion.engine.parts.teams import active_members, even_sizes, make_leader
from fanion.rulesets.cerberus.settings import Settings
from fanion.rulesets.cerberus.state import CAMPS, NEUTRAL, Phase, Turn, View

_SIDES = {"imperium": 1, "ruin": 5, "prophets": 2, NEUTRAL: 8}


def form_camps(settings: Settings, seats: dict[SeatId, Seat]) -> dict[str, Team]:
    sizes = settings.camp_sizes or even_sizes(len(seats), len(CAMPS))
    if len(sizes) != len(CAMPS) or sum(sizes) != len(seats):
        raise Refusal(say("The three camps’ sizes must add up to the {n} players.", n=len(seats)))
    places = [(camp, n) for camp, size in zip(CAMPS, sizes, strict=True) for n in range(size)]
    for seat, (camp, n) in zip(seats.values(), places, strict=True):
        seat.team, seat.side, seat.leads = camp, _SIDES[camp], not n
    names = settings.camp_names | {NEUTRAL: phrase("Neutral forces", "Forces neutres")}
    return {camp: Team(names[camp], side) for camp, side in _SIDES.items()}


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase is Phase.ENDED:
        return
    seat = view.viewer.seat
    if seat in view.seats and len(active_members(view, view.team_of(seat))) > 1:
        yield Nominate(id=f"warmaster/{seat}", actors=(seat,), call=Call.MAY, audience=view.allies_of(seat))
    if view.viewer.organiser and len(view.playing) > len(CAMPS):
        yield Appoint(id="organiser/warmaster", actors=(ORGANISER,), call=Call.MAY)


def crown(turn: Turn, seat: SeatId) -> None:
    make_leader(turn, seat)
    turn.drawers[turn.allies_of(seat)].votes.clear()
    turn.world.round.shares.pop(seat, None)
    turn.tell("warmaster.named", "CER-3", who=seat, other=turn.team_of(seat))


@dataclass(kw_only=True)
class Nominate(Decision):
    rule: ClassVar = "CER-3"
    shelf: ClassVar = "war room"

    def title(self, view: View) -> Message:
        return say("Choose the Warmaster")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("The Warmaster may hand over at any time. More than half the camp may replace them."),
                rule=self.rule,
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        camp, votes = view.team_of(self.actors[0]), view.drawers[self.audience].votes
        options = []
        for seat in active_members(view, camp):
            backers = [voter for voter, choice in votes.items() if choice == seat]
            note = say("Backed by {who:seat}", who=backers) if backers else None
            options.append(Option(seat, named(seat), note=note))
        yield Choice("warmaster", say("Warmaster"), options, initial=votes.get(self.actors[0], view.leader(camp)))

    def check(self, view: View, warmaster: SeatId) -> Preview:
        text = say("Your camp sees your choice. Nothing changes yet.")
        if self._carries(view, warmaster):
            text = say("{who:seat} becomes the Warmaster at once.", who=warmaster)
        return Preview(lines=[Line(text, rule=self.rule)], confirm=say("Confirm"))

    def resolve(self, turn: Turn, warmaster: SeatId) -> None:
        if self._carries(turn, warmaster):
            turn.reveal(self.audience)
            return crown(turn, warmaster)
        turn.drawers[self.audience].votes[turn.actor] = warmaster
        turn.tell("room.backed", self.rule, audience=self.audience, who=turn.actor, other=warmaster)

    def _carries(self, view: View, warmaster: SeatId) -> bool:
        voter = self.actors[0]
        votes = view.drawers[self.audience].votes | {voter: warmaster}
        majority = 2 * list(votes.values()).count(warmaster) > len(active_members(view, view.team_of(voter)))
        return not view.seats[warmaster].leads and (view.seats[voter].leads or majority)


@dataclass(kw_only=True)
class Appoint(Decision):
    rule: ClassVar = "CER-3"

    def title(self, view: View) -> Message:
        return say("Replace a Warmaster")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            Option(
                seat, named(seat), note=say("In place of {who:seat}", who=view.leader(view.team_of(seat))), seat=seat
            )
            for seat, holder in view.seats.items()
            if not (holder.leads or holder.retired)
        ]
        yield Choice("warmaster", say("The new Warmaster"), options)

    def resolve(self, turn: Turn, warmaster: SeatId) -> None:
        crown(turn, warmaster)
