"""The organiser's power to give everyone more time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from fanion.engine.basics.calendar import HOUR
from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview
from fanion.engine.basics.seats import ORGANISER, SeatId
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Field, Number
from fanion.engine.ruleset.desk import postpone_dues


@dataclass(kw_only=True)
class ExtendDeadlines(Decision):
    """The organiser moves every deadline of the turn back by some hours."""

    id: str = "organiser/extend"
    actors: tuple[SeatId, ...] = (ORGANISER,)
    call: Call = Call.MAY
    postpone: Callable[[Any, int], None] = postpone_dues
    """Takes a turn, and moves the ruleset's deadlines back by so many seconds."""
    cites: str | None = None
    """The number of the rule that allows it."""

    def title(self, view: AnyView) -> Message:
        return say("Extend the deadlines")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield Number("hours", say("Hours to add"), 1, 24 * 60, initial=24)

    def check(self, view: AnyView, hours: int) -> Preview:
        text = say("Every deadline still to come in this turn moves back by {n:# hour|# hours}.", n=hours)
        return Preview(lines=[Line(text, rule=self.cites)], confirm=say("Extend the deadlines"))

    def resolve(self, turn: AnyTurn, hours: int) -> None:
        self.postpone(turn, hours * HOUR)
        turn.tell("organiser.extended", self.cites, n=hours)
