"""The organiser's power to give everyone more time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from fanion.engine.basics.calendar import hours_later
from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview
from fanion.engine.basics.seats import ORGANISER, SeatId
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Field, Number
from fanion.engine.ruleset.desk import move_dues


@dataclass(kw_only=True)
class ExtendDeadlines(Decision):
    """The organiser moves every deadline of the turn back by some hours."""

    id: str = "organiser/extend"
    actors: tuple[SeatId, ...] = (ORGANISER,)
    call: Call = Call.MAY
    move: Callable[[Any, Callable[[int], int]], None] = move_dues
    """Takes a turn and a function from a deadline to its new moment, and moves the ruleset's deadlines."""
    awaited: list[int]
    """The deadlines that players are now working to. The preview says when the first still to come will fall."""
    cites: str | None = None
    """The number of the rule that allows it."""

    def title(self, view: AnyView) -> Message:
        return say("Extend the deadlines")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield Number("hours", say("Hours to add"), 1, 24 * 60, initial=24)

    def check(self, view: AnyView, hours: int) -> Preview:
        text = say("Every deadline still to come in this turn moves back by {n:# hour|# hours}.", n=hours)
        lines = [Line(text, rule=self.cites)]
        if due := min((due for due in self.awaited if due > view.now), default=None):
            new = hours_later(due, hours, view.public.zone)
            lines.append(Line(say("The deadline of {old:when} moves to {new:when}.", old=due, new=new)))
        return Preview(lines=lines, confirm=say("Extend the deadlines"))

    def resolve(self, turn: AnyTurn, hours: int) -> None:
        self.move(turn, lambda due: hours_later(due, hours, turn.public.zone))
        turn.tell("organiser.extended", self.cites, n=hours)
