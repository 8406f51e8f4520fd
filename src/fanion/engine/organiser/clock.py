"""The organiser's powers over time: the two paces, pausing, moving a deadline, and forcing play on."""

from collections.abc import Iterator
from dataclasses import dataclass

from fanion.engine.basics.calendar import read_moment, write_moment
from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Missing, Preview
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Choice, Choices, Field, Moment, Option
from fanion.engine.organiser.power import Power
from fanion.engine.ruleset import flow
from fanion.engine.ruleset.interface import AnyRuleset


def pacing_decisions(view: AnyView, ruleset: AnyRuleset) -> Iterator[Decision]:
    """Yields the powers over time that the organiser has now."""
    clock, waiting = view.public.clock, flow.lapsing(ruleset, view)
    if clock.paused:
        yield Resume(id="organiser/resume", call=Call.SHOULD if clock.missed else Call.MAY, ruleset=ruleset)
    elif not clock.live:
        yield Pause(id="organiser/pause", ruleset=ruleset)
    yield SwitchPace(id=f"organiser/pace/{'calendar' if clock.live else 'live'}", ruleset=ruleset)
    if clock.stopped_at is None and (owed := [d for d in waiting if d.due is not None and d.call is Call.MUST]):
        yield MoveDeadline(id="organiser/deadline", ruleset=ruleset, waiting=owed)
    if waiting:
        yield ForceOn(id="organiser/force", ruleset=ruleset, waiting=waiting)


def hold(turn: AnyTurn, due: int) -> None:
    """Pauses the campaign at a deadline that passed while the server was down."""
    clock = turn.public.clock
    clock.paused = clock.missed = True
    clock.stopped_at = due
    turn.tell("clock.missed", due=due)


@dataclass(kw_only=True)
class Pacing(Power):
    def _restart(self, turn: AnyTurn, extra: int = 0) -> None:
        """Starts the clock again. Every deadline gets back the time for which it stood, and `extra` seconds."""
        clock = turn.public.clock
        assert clock.stopped_at is not None
        lost = turn.now - clock.stopped_at + extra
        self.desk.postpone(turn, lost)
        clock.moved = {about: due + lost for about, due in clock.moved.items()}
        clock.live = clock.paused = clock.missed = False
        clock.stopped_at = None


@dataclass(kw_only=True)
class Pause(Pacing):
    def title(self, view: AnyView) -> Message:
        return say("Pause the campaign")

    def check(self, view: AnyView) -> Preview:
        line = Line(say("No deadline runs, though players may still act. Each gets its time back when you resume."))
        return Preview(lines=[line], confirm=say("Pause"))

    def resolve(self, turn: AnyTurn) -> None:
        turn.public.clock.paused, turn.public.clock.stopped_at = True, turn.now
        turn.tell("clock.paused")


@dataclass(kw_only=True)
class Resume(Pacing):
    def title(self, view: AnyView) -> Message:
        return say("Deal with the missed deadline") if view.public.clock.missed else say("Resume the campaign")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        minutes = self.desk.grace // 60
        more = (
            say("Give {n:# hour|# hours} more", n=minutes // 60)
            if minutes >= 60
            else say("Give {n} minutes more", n=minutes)
        )
        options = [Option("grace", more), Option("now", say("Let it fall now"))]
        yield Choice("missed", say("The missed deadline"), options, initial="grace", shown=view.public.clock.missed)

    def check(self, view: AnyView, missed: str) -> Preview:
        line = Line(say("The later deadlines move back by the time that was lost."))
        return Preview(lines=[line], confirm=say("Resume"))

    def resolve(self, turn: AnyTurn, missed: str) -> None:
        self._restart(turn, self.desk.grace if turn.public.clock.missed and missed == "grace" else 0)
        turn.tell("clock.resumed")


@dataclass(kw_only=True)
class SwitchPace(Pacing):
    def title(self, view: AnyView) -> Message:
        return say("Go back to the calendar") if view.live else say("Go live, for a club night")

    def check(self, view: AnyView) -> Preview:
        if view.live:
            return Preview(
                lines=[Line(say("Deadlines run again, and none counts the time spent live."))], confirm=say("Confirm")
            )
        line = Line(say("There are no deadlines, a phase ends once everyone has answered, and dice may be real."))
        return Preview(lines=[line], confirm=say("Go live"))

    def resolve(self, turn: AnyTurn) -> None:
        clock = turn.public.clock
        if clock.live:
            self._restart(turn)
            return turn.tell("clock.calendar")
        clock.live = True
        clock.paused = clock.missed = False
        clock.stopped_at = clock.stopped_at or turn.now
        turn.tell("clock.live")


@dataclass(kw_only=True)
class _OnWaiting(Pacing):
    """A power over some of the decisions that play is waiting for."""

    waiting: list[Decision]

    def _choices(self, view: AnyView, label: Message, initial: list[Decision]) -> Choices:
        options = [
            Option(d.id, say("{who:seat}", who=list(d.actors)), note=d.subject(view), seat=d.actors[0])
            for d in self.waiting
        ]
        return Choices("about", label, options, initial=[decision.id for decision in initial])

    def _chosen(self, about: list[str]) -> list[str]:
        if not about:
            raise Missing(say("Tick at least one."), field="about")
        return list(
            dict.fromkeys(actor for decision in self.waiting if decision.id in about for actor in decision.actors)
        )


@dataclass(kw_only=True)
class MoveDeadline(_OnWaiting):
    def title(self, view: AnyView) -> Message:
        return say("Move a deadline")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        dues = {decision.id: view.public.clock.moved.get(decision.id, decision.due or 0) for decision in self.waiting}
        first, zone = min(dues.values()), view.public.zone
        yield self._choices(view, say("Whose"), [decision for decision in self.waiting if dues[decision.id] == first])
        yield Moment(
            "to",
            say("The new deadline"),
            zone,
            view.now,
            initial=write_moment(max(first, view.now) + self.desk.grace, zone),
        )

    def check(self, view: AnyView, about: list[str], to: str) -> Preview:
        line = Line(
            say("{who:seat}: until {due:when}.", who=self._chosen(about), due=read_moment(to, view.public.zone))
        )
        return Preview(lines=[line], confirm=say("Move it"))

    def resolve(self, turn: AnyTurn, about: list[str], to: str) -> None:
        turn.public.clock.moved |= dict.fromkeys(about, due := read_moment(to, turn.public.zone))
        turn.tell("clock.moved", who=self._chosen(about), due=due)


@dataclass(kw_only=True)
class ForceOn(_OnWaiting):
    def title(self, view: AnyView) -> Message:
        return say("Force play on")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield self._choices(
            view, say("Stop waiting for"), [d for d in self.waiting if d.call is Call.MUST and not d.battle]
        )

    def check(self, view: AnyView, about: list[str]) -> Preview:
        line = Line(say("For {who:seat}, it is as if the deadline had passed.", who=self._chosen(about)), warning=True)
        return Preview(lines=[line], confirm=say("Force play on"))

    def resolve(self, turn: AnyTurn, about: list[str]) -> None:
        turn.tell("organiser.forced", who=self._chosen(about))
        for each in about:
            for decision in (d for d in flow.lapsing(self.ruleset, turn) if d.id == each):
                flow.lapse(turn, decision)
                flow.come_to_rest(self.ruleset, turn)
