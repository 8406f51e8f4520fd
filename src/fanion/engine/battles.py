"""Every ruleset's battle flow: one side reports, the other confirms or disputes, the organiser settles."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar

from fanion.engine.calendar import HOUR
from fanion.engine.decisions import Call, Decision
from fanion.engine.fields import Answer, Choice, Field, Option, Text
from fanion.engine.messages import Message, say
from fanion.engine.previews import Line, Preview
from fanion.engine.seats import ORGANISER, SeatId
from fanion.engine.state import AnyView
from fanion.engine.turn import AnyTurn


class Stage(StrEnum):
    PREPARING = "preparing"
    """The ruleset's own steps before the game."""
    PLAYING = "playing"
    OVERDUE = "overdue"
    REPORTED = "reported"
    DISPUTED = "disputed"
    SETTLED = "settled"
    CANCELLED = "cancelled"


@dataclass(slots=True, kw_only=True)
class Battle:
    """A ruleset extends it with what its own sheet needs, and keeps it in its world until it is archived."""

    id: str
    place: str
    attackers: list[SeatId]
    defenders: list[SeatId]
    stage: Stage = Stage.PREPARING
    due: int | None = None
    report: Answer = field(default_factory=dict)
    revision: int = 0
    reporter: SeatId | None = None
    objection: str = ""
    winners: list[SeatId] = field(default_factory=list)

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return (*self.attackers, *self.defenders)

    def side_of(self, seat: SeatId | None) -> tuple[SeatId, ...]:
        return tuple(self.attackers if seat in self.attackers else self.defenders)

    def opponents_of(self, seat: SeatId | None) -> tuple[SeatId, ...]:
        return tuple(self.defenders if seat in self.attackers else self.attackers)


@dataclass(frozen=True, slots=True)
class BattleRules:
    """What a ruleset supplies. Each function takes a view or turn, then the battle."""

    fields: Callable[[Any, Any, Answer], Iterable[Field]]
    check: Callable[[Any, Any, Answer], Preview]
    settle: Callable[[Any, Any], None]
    """Applies `battle.report`, which is now final."""
    confirm_hours: Callable[[Any], int]
    reported: Callable[[Any, Any], None] = lambda turn, battle: None
    """Runs at the first report: the game has been played, so the table's secrets may come out."""


def battle_decisions(view: AnyView, battle: Battle, rules: BattleRules) -> Iterator[Decision]:
    """Ids hold the revision, so that nobody confirms or overwrites a report that they have not seen."""
    shared: dict[str, Any] = {"fight": battle, "rules": rules, "battle": battle.id}
    report, settle = f"{battle.id}/report/{battle.revision + 1}", f"{battle.id}/settle/{battle.revision}"
    match battle.stage:
        case Stage.PLAYING:
            yield Report(id=report, actors=battle.seats, due=battle.due, **shared)
        case Stage.REPORTED:
            opponents = battle.opponents_of(battle.reporter)
            yield Confirm(id=f"{battle.id}/confirm/{battle.revision}", actors=opponents, due=battle.due, **shared)
            yield Report(id=report, actors=battle.side_of(battle.reporter), call=Call.MAY, **shared)
        case Stage.OVERDUE | Stage.DISPUTED:
            call = Call.SHOULD if battle.stage is Stage.OVERDUE else Call.MAY
            yield Report(id=report, actors=battle.seats, call=call, **shared)
            yield Settle(id=settle, actors=(ORGANISER,), **shared)
    if battle.stage in (Stage.PLAYING, Stage.REPORTED) and view.public.has_organiser:
        yield Settle(id=settle, actors=(ORGANISER,), call=Call.MAY, **shared)


@dataclass(frozen=True, kw_only=True)
class _BattleDecision(Decision):
    fight: Battle
    rules: BattleRules

    def _tell(self, turn: AnyTurn, key: str, **args: Any) -> None:
        turn.tell(key, topic=self.fight.id, place=self.fight.place, **args)

    def _report_fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        """The ruleset's fields, starting from the report as it stands."""
        for spec in self.rules.fields(view, self.fight, answer):
            earlier = self.fight.report.get(spec.name)
            yield replace(spec, initial=earlier) if earlier is not None and spec.shown else spec

    def _file(self, turn: AnyTurn, report: Answer) -> None:
        self.fight.report = report
        self.fight.revision += 1
        self.fight.reporter = turn.actor
        self.fight.objection = ""
        if self.fight.revision == 1:
            self.rules.reported(turn, self.fight)

    def _settle(self, turn: AnyTurn) -> None:
        self.fight.stage, self.fight.due = Stage.SETTLED, None
        self.rules.settle(turn, self.fight)


@dataclass(frozen=True, kw_only=True)
class Report(_BattleDecision):
    basket: ClassVar[bool] = True

    def title(self, view: AnyView) -> Message:
        if self.fight.revision:
            return say("Change the report of {place}", place=self.fight.place)
        return say("Fight and report the battle of {place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Change the report") if self.fight.revision else say("Report the result")

    def fields(self, view: AnyView, answer: Answer) -> Iterable[Field]:
        return self._report_fields(view, answer)

    def check(self, view: AnyView, **report: Any) -> Preview:
        return replace(self.rules.check(view, self.fight, report), confirm=say("Send the report"))

    def resolve(self, turn: AnyTurn, **report: Any) -> None:
        key = "battle.amended" if self.fight.revision else "battle.reported"
        self._tell(turn, key, who=turn.actor, revision=self.fight.revision + 1)
        self._file(turn, report)
        self.fight.stage = Stage.REPORTED
        self.fight.due = turn.now + self.rules.confirm_hours(turn.settings) * HOUR

    def lapse(self, turn: AnyTurn) -> None:
        self.fight.due = None
        if turn.public.has_organiser:
            self.fight.stage = Stage.OVERDUE
            self._tell(turn, "battle.overdue")


@dataclass(frozen=True, kw_only=True)
class Confirm(_BattleDecision):
    def title(self, view: AnyView) -> Message:
        return say("Check the report of {place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Read the report")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("{who:seat} sent it. If you say nothing, it stands.", who=self.fight.reporter))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        options = [Option("confirm", say("It is right")), Option("dispute", say("I dispute it"))]
        yield Choice("verdict", say("Is this what happened?"), options, initial="confirm")
        yield Text("reason", say("Your objection"), 500, prose=True, shown=answer["verdict"] == "dispute")

    def check(self, view: AnyView, verdict: str, reason: str) -> Preview:
        if verdict == "confirm":
            return replace(self.rules.check(view, self.fight, self.fight.report), confirm=say("Confirm the result"))
        then = say("The organiser settles it, unless a new report is confirmed first.")
        lines = [Line(then)] if view.public.has_organiser else []
        return Preview(say("Dispute the report"), lines, confirm=say("Send the dispute"))

    def resolve(self, turn: AnyTurn, verdict: str, reason: str) -> None:
        if verdict == "confirm":
            self._tell(turn, "battle.confirmed", who=turn.actor)
            return self._settle(turn)
        self._tell(turn, "battle.disputed", who=turn.actor, reason=reason)
        self.fight.stage = Stage.DISPUTED if turn.public.has_organiser else Stage.PLAYING
        self.fight.objection, self.fight.due = reason, None

    def lapse(self, turn: AnyTurn) -> None:
        self._tell(turn, "battle.unopposed")
        self._settle(turn)


@dataclass(frozen=True, kw_only=True)
class Settle(_BattleDecision):
    basket: ClassVar[bool] = True

    def title(self, view: AnyView) -> Message:
        return say("Settle the battle of {place}", place=self.fight.place)

    def verb(self, view: AnyView) -> Message:
        return say("Rule on the result")

    def brief(self, view: AnyView) -> list[Line]:
        if self.fight.stage is Stage.DISPUTED:
            return [Line(say("The report is disputed: “{reason:prose}”", reason=self.fight.objection))]
        return [Line(say("Nobody reported it in time."))] if self.fight.stage is Stage.OVERDUE else []

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield from self._report_fields(view, answer)
        yield Text("reason", say("Your reason, for the journal"), 500, prose=True, optional=True)

    def check(self, view: AnyView, reason: str, **report: Any) -> Preview:
        return replace(self.rules.check(view, self.fight, report), confirm=say("Settle the battle"))

    def resolve(self, turn: AnyTurn, reason: str, **report: Any) -> None:
        self._tell(turn, "battle.ruled_because" if reason else "battle.ruled", reason=reason)
        self._file(turn, report)
        self._settle(turn)
