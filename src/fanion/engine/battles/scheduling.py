"""Getting a battle played: a date and place, a stand-in and, failing those, the organiser's ending."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fanion.engine.basics.calendar import read_moment
from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview
from fanion.engine.basics.seats import ORGANISER, SeatId
from fanion.engine.battles.rules import BattleRules
from fanion.engine.battles.unplayed import EndUnplayed
from fanion.engine.core.battle import Battle, Meeting, Stage
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Choice, Field, Moment, Option, Text


def meeting_decisions(view: AnyView, battle: Battle, rules: BattleRules) -> Iterator[Decision]:
    """Yields what is open about arranging a battle, or about ending one that was not played."""
    seat, organiser = view.viewer.seat, view.viewer.organiser
    if battle.stage not in (Stage.PLAYING, Stage.OVERDUE, Stage.DISPUTED):
        return
    shared: dict[str, Any] = {"fight": battle, "rules": rules, "battle": battle.id}
    if rules.unplayed_effect and organiser and view.public.has_organiser:
        yield EndUnplayed(id=f"{battle.id}/unplayed", actors=(ORGANISER,), call=Call.MAY, **shared)
    if not (battle.unplayed and battle.attackers and battle.defenders):
        return
    if meeting := battle.proposed_meeting:
        opponents = battle.opponents_of(meeting.by)
        yield AnswerMeeting(id=f"{battle.id}/meeting/{meeting.at}", actors=opponents, call=Call.INVITED, **shared)
    if rules.arranged and seat:
        yield ProposeMeeting(id=f"{battle.id}/meeting", actors=battle.seats, call=Call.MAY, **shared)
    if offer := battle.offered_stand_in:
        about = f"{battle.id}/substitute/{offer[0]}/{offer[1]}"
        yield AnswerStandIn(id=about, actors=battle.opponents_of(offer[0]), call=Call.INVITED, offer=offer, **shared)
    for player in () if offer else (*battle.attackers, *battle.defenders):
        if player == seat and player not in battle.stand_ins and _candidates(view, battle, rules, player):
            yield OfferStandIn(id=f"{battle.id}/substitute/{player}", actors=(player,), call=Call.MAY, **shared)


def _candidates(view: AnyView, battle: Battle, rules: BattleRules, player: SeatId) -> list[SeatId]:
    others = rules.may_stand_in(view, battle, player)
    return [seat for seat in others if seat not in battle.seats and not view.seats[seat].retired]


def _standing_date(battle: Battle) -> list[Line]:
    if not (battle.meeting and battle.meeting.agreed):
        return []
    return [Line(say("The agreed date holds unless the new one is accepted: {at:when}.", at=battle.meeting.at))]


def _yes_or_no(yes: Message, no: Message) -> Choice:
    return Choice("agree", say("Your answer"), [Option("yes", yes), Option("no", no)], initial="yes")


@dataclass(kw_only=True)
class _Arrangement(Decision):
    fight: Battle
    rules: BattleRules


@dataclass(kw_only=True)
class ProposeMeeting(_Arrangement):
    def title(self, view: AnyView) -> Message:
        return say("Propose another date") if self.fight.meeting else say("Propose a date")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield Moment("at", say("When"), view.public.zone, view.now)
        yield Text("where", say("Where"), 120, prose=True)

    def check(self, view: AnyView, at: str, where: str) -> Preview:
        moment = read_moment(at, view.public.zone)
        late = Line(say("That is after the battle’s deadline. The organiser can move it."), warning=True)
        is_late = self.fight.due and moment > self.fight.due and not view.public.clock.stopped_at
        lines = [late] if is_late else []
        return Preview(say("{at:when}", at=moment), lines + _standing_date(self.fight), confirm=say("Propose it"))

    def resolve(self, turn: AnyTurn, at: str, where: str) -> None:
        meeting = Meeting(turn.actor, read_moment(at, turn.public.zone), where)
        if self.fight.meeting and self.fight.meeting.agreed:
            self.fight.new_meeting = meeting
        else:
            self.fight.meeting, self.fight.new_meeting = meeting, None
        turn.tell("meeting.proposed", topic=self.battle, who=turn.actor, at=meeting.at, where=where)


@dataclass(kw_only=True)
class AnswerMeeting(_Arrangement):
    def title(self, view: AnyView) -> Message:
        return say("Answer the proposed date")

    def brief(self, view: AnyView) -> list[Line]:
        meeting = self.fight.proposed_meeting
        assert meeting
        text = say(
            "{who:seat} proposes to play {at:when}: {where:prose}.", who=meeting.by, at=meeting.at, where=meeting.where
        )
        return [Line(text), *_standing_date(self.fight)]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield _yes_or_no(say("I will be there"), say("I cannot"))

    def resolve(self, turn: AnyTurn, agree: str) -> None:
        meeting = self.fight.proposed_meeting
        assert meeting
        if agree == "yes":
            meeting.agreed, self.fight.meeting = True, meeting
        elif meeting is self.fight.meeting:
            self.fight.meeting = None
        self.fight.new_meeting = None
        key = "meeting.agreed" if agree == "yes" else "meeting.declined"
        turn.tell(key, topic=self.battle, who=turn.actor, at=meeting.at, where=meeting.where)


@dataclass(kw_only=True)
class OfferStandIn(_Arrangement):
    def title(self, view: AnyView) -> Message:
        return say("Propose a stand-in")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("If your opponent accepts, they play your army and may report. The result is yours."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        seats = _candidates(view, self.fight, self.rules, self.actors[0])
        yield Choice(
            "who", say("Who plays in your place"), [Option(s, say("{who:seat}", who=s), seat=s) for s in seats]
        )

    def resolve(self, turn: AnyTurn, who: SeatId) -> None:
        self.fight.offered_stand_in = (turn.actor, who)
        turn.tell("stand_in.offered", topic=self.battle, who=turn.actor, other=who)


@dataclass(kw_only=True)
class AnswerStandIn(_Arrangement):
    offer: tuple[SeatId, SeatId]

    def title(self, view: AnyView) -> Message:
        return say("Answer the request for a stand-in")

    def brief(self, view: AnyView) -> list[Line]:
        return [
            Line(say("{who:seat} asks that {other:seat} play in their place.", who=self.offer[0], other=self.offer[1]))
        ]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield _yes_or_no(say("I accept"), say("I do not"))

    def resolve(self, turn: AnyTurn, agree: str) -> None:
        (player, stand_in), self.fight.offered_stand_in = self.offer, None
        if agree == "no":
            return turn.tell("stand_in.refused", topic=self.battle, who=turn.actor, other=stand_in)
        self.fight.stand_ins[player] = stand_in
        turn.tell("stand_in.agreed", topic=self.battle, who=player, other=stand_in)
