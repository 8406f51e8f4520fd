"""CER-12: a team-mate joins a battle only with the consent of its player, or by the organiser's ruling."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Choices,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    SeatId,
    say,
)
from fanion.engine.parts.names import named
from fanion.engine.parts.rulings import ruling_preview
from fanion.rulesets.cerberus.state import CAMPS, Challenge, Turn, View
from fanion.rulesets.cerberus.text.terms import member_options

_BESIDE = "beside"


def decisions(view: View, battle: Challenge) -> Iterator[Decision]:
    if not battle.unplayed:
        return
    shared: dict[str, Any] = {"battle": battle.id, "fight": battle}
    for applicant, holder in battle.applicants.items():
        asked = (holder,) if holder else tuple(battle.players_of(view.team_of(applicant)))
        about = f"{battle.id}/applicant/{applicant}/{holder or _BESIDE}"
        yield AnswerApplicant(id=about, actors=asked, call=Call.SHOULD, applicant=applicant, **shared)
    seat = view.viewer.seat
    may_ask = seat in view.seats and seat not in (*battle.attackers, *battle.defenders, *battle.applicants)
    if seat and may_ask and view.team_of(seat) in _camps(battle):
        yield AskToPlay(id=f"{battle.id}/terms/{seat}", actors=(seat,), call=Call.MAY, **shared)
    if view.viewer.organiser:
        yield SetPlayers(id=f"{battle.id}/players", actors=(ORGANISER,), call=Call.MAY, **shared)


def _camps(battle: Challenge) -> list[str]:
    """Lists the camps in a battle. The neutrals are not one, since the organiser names their player (CER-6)."""
    return [camp for camp in (battle.camp, battle.enemy) if camp in CAMPS]


@dataclass(kw_only=True)
class AskToPlay(Decision):
    rule: ClassVar = "CER-12"
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Ask to play this battle")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        players = self._players(view)
        options = [Option(_BESIDE, say("Beside {who:seat}", who=players))]
        options += [Option(seat, say("In place of {who:seat}", who=seat), seat=seat) for seat in players]
        yield Choice("place", say("You would play"), options, initial=_BESIDE)

    def check(self, view: View, place: str) -> Preview:
        asked = self._players(view) if place == _BESIDE else [place]
        line = Line(say("It needs the agreement of {who:seat}.", who=asked), rule=self.rule)
        return Preview(lines=[line], confirm=say("Send the request"))

    def resolve(self, turn: Turn, place: str) -> None:
        holder = None if place == _BESIDE else SeatId(place)
        self.fight.applicants[turn.actor] = holder
        key = "applicant.replaces" if holder else "applicant.joins"
        turn.tell(key, self.rule, topic=self.battle, who=turn.actor, other=holder, place=self.fight.place)

    def _players(self, view: View) -> list[SeatId]:
        return list(self.fight.players_of(view.team_of(self.actors[0])))


@dataclass(kw_only=True)
class AnswerApplicant(Decision):
    rule: ClassVar = "CER-12"
    fight: Challenge
    applicant: SeatId

    def title(self, view: View) -> Message:
        if self.fight.applicants[self.applicant]:
            return say("Let {who:seat} play {place:place} in your place?", who=self.applicant, place=self.fight.place)
        return say("Let {who:seat} play {place:place} beside you?", who=self.applicant, place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Answer")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("agree", say("Your answer"), [Option("yes", say("I accept")), Option("no", say("I do not"))])

    def check(self, view: View, agree: str) -> Preview:
        players = self._with_applicant(view) if agree == "yes" else self.fight.players_of(self._camp(view))
        line = Line(say("Playing for your camp: {who:seat}.", who=list(players)), rule=self.rule)
        return Preview(lines=[line], confirm=say("Confirm"))

    def resolve(self, turn: Turn, agree: str) -> None:
        if agree == "yes":
            self.fight.line_up(self._camp(turn), self._with_applicant(turn))
        else:
            del self.fight.applicants[self.applicant]
        key = "applicant.accepted" if agree == "yes" else "applicant.refused"
        turn.tell(key, self.rule, topic=self.battle, who=turn.actor, other=self.applicant, place=self.fight.place)

    def _camp(self, view: View) -> str:
        return view.team_of(self.applicant)

    def _with_applicant(self, view: View) -> list[SeatId]:
        replaced = self.fight.applicants[self.applicant]
        return [*(seat for seat in self.fight.players_of(self._camp(view)) if seat != replaced), self.applicant]


@dataclass(kw_only=True)
class SetPlayers(Decision):
    rule: ClassVar = "CER-12"
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Rule on who plays at {place:place}", place=self.fight.place)

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        for camp in _camps(self.fight):
            yield Choices(camp, named(camp), member_options(view, camp), initial=list(self.fight.players_of(camp)))

    def check(self, view: View, **players: list[SeatId]) -> Preview:
        if empty := next((camp for camp, seats in players.items() if not seats), None):
            raise Refusal(say("Each camp needs at least one player."), self.rule, field=empty)
        lines = [Line(named(camp), named(seats)) for camp, seats in players.items()]
        return ruling_preview(lines)

    def resolve(self, turn: Turn, **players: list[SeatId]) -> None:
        for camp, seats in players.items():
            self.fight.line_up(camp, seats)
            turn.tell("ruling.players", self.rule, topic=self.battle, who=seats, other=camp, place=self.fight.place)
