"""Every ruleset's battle flow: one side reports, the other confirms or disputes, the organiser settles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from fanion.engine.battles import Battle, BattleRules, Ending, Stage
from fanion.engine.calendar import HOUR
from fanion.engine.decisions import Call, Decision
from fanion.engine.fields import Answer, Choice, Field, Fields, Option, Section, Text
from fanion.engine.forms import starting_from
from fanion.engine.meetings import end_unplayed, meeting_decisions
from fanion.engine.messages import Message, say
from fanion.engine.previews import Line, Preview
from fanion.engine.seats import ORGANISER, SeatId, seat_only
from fanion.engine.state import AnyView
from fanion.engine.turn import AnyTurn


def battle_decisions(view: AnyView, battle: Battle, rules: BattleRules) -> Iterator[Decision]:
    """Ids hold the revision, so that nobody confirms or overwrites a report that they have not seen."""
    seat, organiser = view.viewer.seat, view.viewer.organiser
    if seat and not organiser and seat not in battle.seats:
        return
    shared: dict[str, Any] = {"fight": battle, "rules": rules, "battle": battle.id}

    def among(actors: tuple[SeatId, ...]) -> dict[str, Any]:
        """With an annex, what one of them answers is for their own drawer."""
        private = (
            {"player": battle.plays_for(seat), "audience": seat_only(seat)} if rules.annex and seat in actors else {}
        )
        return {"actors": actors, **shared, **private}

    report, settle = f"{battle.id}/report/{battle.revision + 1}", f"{battle.id}/settle/{battle.revision}"
    match battle.stage:
        case Stage.PLAYING:
            yield Report(id=report, due=battle.due, **among(battle.seats))
        case Stage.REPORTED:
            opponents = battle.opponents_of(battle.reporter)
            yield Confirm(id=f"{battle.id}/confirm/{battle.revision}", due=battle.due, **among(opponents))
            if seat or organiser:
                yield Report(id=report, call=Call.MAY, **among(battle.side_of(battle.reporter)))
        case Stage.OVERDUE | Stage.DISPUTED:
            call = Call.SHOULD if battle.stage is Stage.OVERDUE else Call.MAY
            yield Report(id=report, call=call, **among(battle.seats))
            yield Settle(id=settle, actors=(ORGANISER,), **shared)
        case Stage.CLOSING:
            for player in _late(battle, rules):
                actors = tuple(each for each in battle.seats if battle.plays_for(each) == player)
                yield Complete(id=f"{battle.id}/annex/{player}", due=battle.due, **among(actors))
    if battle.stage in (Stage.PLAYING, Stage.REPORTED) and organiser and view.public.has_organiser:
        yield Settle(id=settle, actors=(ORGANISER,), call=Call.MAY, **shared)
    yield from meeting_decisions(view, battle, rules)


def _late(battle: Battle, rules: BattleRules) -> list[SeatId]:
    return [player for player in rules.owing(battle, battle.report) if player not in battle.annexes]


@dataclass(kw_only=True)
class BattleDecision(Decision):
    basket: ClassVar[bool] = True
    fight: Battle
    rules: BattleRules
    player: SeatId | None = None
    """Whose annex goes with the answer, as its field `own`."""

    def _tell(self, turn: AnyTurn, key: str, **args: Any) -> None:
        turn.tell(key, topic=self.fight.id, place=self.fight.place, **args)

    def _report_fields(self, view: AnyView, answer: Answer) -> Iterable[Field]:
        """The ruleset's fields, starting from the report as it stands."""
        return starting_from(partial(self.rules.fields, view, self.fight), self.fight.report)(answer)

    def _annex_field(self, view: AnyView, report: Answer) -> Iterator[Field]:
        if (annex := self.rules.annex) and self.player:
            earlier = view.drawers[self.audience].sealed.get(self.fight.id)
            fields = starting_from(partial(annex.fields, view, self.fight, self.player), earlier)
            shown = self.player in self.rules.owing(self.fight, report)
            yield Section(
                "own", annex.label, fields, help=say("Your opponent does not see what you enter here."), shown=shown
            )

    def _consequences(self, view: AnyView, report: Answer, own: Answer | None, confirm: Message) -> Preview:
        preview = self.rules.check(view, self.fight, report)
        private = (
            self.rules.annex.check(view, self.fight, self.player, own)
            if self.rules.annex and self.player and own
            else []
        )
        return replace(preview, lines=preview.lines + private, confirm=confirm)

    def _keep(self, turn: AnyTurn, own: Answer | None) -> None:
        if self.player and self.player in self.rules.owing(self.fight, self.fight.report):
            turn.drawers[self.audience].sealed[self.fight.id] = own or {}
            self.fight.annexes[self.player] = turn.actor

    def _file(self, turn: AnyTurn, report: Answer) -> None:
        self.fight.earlier, self.fight.report = self.fight.report, report
        self.fight.revision += 1
        self.fight.reporter = turn.actor
        self.fight.objection = ""
        self.rules.reported(turn, self.fight)

    def _wait(self, turn: AnyTurn, stage: Stage) -> None:
        self.fight.stage, self.fight.due = stage, turn.now + self.rules.confirm_hours(turn.settings) * HOUR

    def _settle(self, turn: AnyTurn) -> None:
        if not _late(self.fight, self.rules):
            self.fight.stage, self.fight.due = Stage.SETTLED, None
            self.rules.settle(turn, self.fight)
        elif self.fight.stage is not Stage.CLOSING:
            self._wait(turn, Stage.CLOSING)


@dataclass(kw_only=True)
class Report(BattleDecision):
    amended: bool = False
    """By the organiser, so that it no longer matters which side sent it."""

    def public_fields(self, view: AnyView) -> Fields:
        return partial(self._report_fields, view)

    def as_amended(self) -> Decision:
        return replace(self, amended=True)

    def title(self, view: AnyView) -> Message:
        if self.fight.revision:
            return say("Change the report of {place:place}", place=self.fight.place)
        return say("Fight and report the battle of {place:place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Change the report") if self.fight.revision else say("Report the result")

    def brief(self, view: AnyView) -> list[Line]:
        return self.rules.stakes(view, self.fight)

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield from self._report_fields(view, answer)
        yield from self._annex_field(view, answer)

    def check(self, view: AnyView, own: Answer | None = None, **report: Any) -> Preview:
        refusal = self.rules.why_not_reporter(self.fight, view.viewer.acts_as(self.actors), report)
        if refusal and not self.amended:
            raise refusal
        return self._consequences(view, report, own, say("Send the report"))

    def resolve(self, turn: AnyTurn, own: Answer | None = None, **report: Any) -> None:
        key = "battle.amended" if self.fight.revision else "battle.reported"
        self._tell(turn, key, who=turn.actor, revision=self.fight.revision + 1)
        turn.publish(report)
        self._file(turn, report)
        self._keep(turn, own)
        self._wait(turn, Stage.REPORTED)

    def lapse(self, turn: AnyTurn) -> None:
        self.fight.due = None
        if turn.public.has_organiser:
            self.fight.stage = Stage.OVERDUE
            self._tell(turn, "battle.overdue")


@dataclass(kw_only=True)
class Confirm(BattleDecision):
    def title(self, view: AnyView) -> Message:
        return say("Check the report of {place:place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Read the report")

    def brief(self, view: AnyView) -> list[Line]:
        lines = [Line(say("{who:seat} sent it. If you say nothing, it stands.", who=self.fight.reporter))]
        if self.fight.earlier:
            was, now = (
                self.rules.check(view, self.fight, each).lines for each in (self.fight.earlier, self.fight.report)
            )
            changed = [line for line in was if line not in now]
            lines += [Line(say("The earlier report had"), heading=True), *changed] if changed else []
        return lines

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        options = [Option("confirm", say("It is right")), Option("dispute", say("I dispute it"))]
        yield Choice("verdict", say("Is this what happened?"), options, initial="confirm")
        yield Text("reason", say("Your objection"), 500, prose=True, shown=answer["verdict"] == "dispute")
        yield from self._annex_field(view, self.fight.report)

    def check(self, view: AnyView, verdict: str, reason: str, own: Answer | None = None) -> Preview:
        confirmed = self._consequences(view, self.fight.report, own, say("Confirm the result"))
        if verdict == "confirm":
            return confirmed
        then = say("The organiser settles it, unless a new report is confirmed first.")
        lines = [Line(then)] if view.public.has_organiser else []
        return Preview(say("Dispute the report"), lines, confirm=say("Send the dispute"))

    def resolve(self, turn: AnyTurn, verdict: str, reason: str, own: Answer | None = None) -> None:
        turn.publish(("verdict", "reason"))
        self._keep(turn, own)
        if verdict == "confirm":
            self._tell(turn, "battle.confirmed", who=turn.actor)
            return self._settle(turn)
        self._tell(turn, "battle.disputed", who=turn.actor, reason=reason)
        self.fight.stage = Stage.DISPUTED if turn.public.has_organiser else Stage.PLAYING
        self.fight.objection, self.fight.due = reason, None

    def lapse(self, turn: AnyTurn) -> None:
        self._tell(turn, "battle.unopposed")
        self._settle(turn)


@dataclass(kw_only=True)
class Complete(BattleDecision):
    """The annex of a player who neither sent the report nor answered it."""

    def title(self, view: AnyView) -> Message:
        return say("Complete the report of {place:place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Fill in your part")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("The result is final. Only your own part is missing."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterable[Field]:
        return self._annex_field(view, self.fight.report)

    def check(self, view: AnyView, own: Answer) -> Preview:
        return self._consequences(view, self.fight.report, own, say("Send your part"))

    def resolve(self, turn: AnyTurn, own: Answer) -> None:
        self._keep(turn, own)
        self._tell(turn, "battle.annexed", who=turn.actor)
        self._settle(turn)

    def lapse(self, turn: AnyTurn) -> None:
        turn.tell("deadline.missed", topic=self.battle, who=list(self.actors))
        self.fight.annexes[self.actors[0]] = self.actors[0]
        self._settle(turn)


@dataclass(kw_only=True)
class Settle(BattleDecision):
    @property
    def has_default(self) -> bool:
        """For when play is forced on, or a correction needs it to be."""
        return self.rules.unplayed_effect is not None and self.fight.stage is Stage.OVERDUE

    def public_fields(self, view: AnyView) -> Fields:
        return partial(self._report_fields, view)

    def lapse(self, turn: AnyTurn) -> None:
        end_unplayed(turn, self.fight, self.rules, Ending.UNREPORTED)

    def title(self, view: AnyView) -> Message:
        return say("Settle the battle of {place:place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Rule on the result")

    def brief(self, view: AnyView) -> list[Line]:
        lines = [Line(say("Nobody reported it in time."))] if self.fight.stage is Stage.OVERDUE else []
        if self.fight.stage is Stage.DISPUTED:
            lines.append(Line(say("The report is disputed: “{reason:prose}”", reason=self.fight.objection)))
        if view.viewer.seat in self.fight.seats:
            own = say("This is your own battle, and your ruling is public. A new report from its sheet may settle it.")
            lines.append(Line(own, warning=True))
        return lines

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield from self._report_fields(view, answer)
        yield Text("reason", say("Your reason, for the journal"), 500, prose=True, optional=True)

    def check(self, view: AnyView, reason: str, **report: Any) -> Preview:
        return self._consequences(view, report, None, say("Settle the battle"))

    def resolve(self, turn: AnyTurn, reason: str, **report: Any) -> None:
        self._tell(turn, "battle.ruled_because" if reason else "battle.ruled", reason=reason)
        self._file(turn, report)
        self._settle(turn)
