"""The decision with which a player logs a game that nothing had arranged."""

from dataclasses import dataclass
from typing import ClassVar

from fanion.engine.basics.messages import Message, say
from fanion.engine.core.decisions import Call, Decision, Shelf
from fanion.engine.core.state import AnyView
from fanion.engine.forms.fields import Answer


@dataclass(kw_only=True)
class LogBattle(Decision):
    """A game is logged after it was played. Its page leads with the fields named `opponent` and `result`."""

    shelf: ClassVar[Shelf] = "front"
    call: Call = Call.MAY

    def title(self, view: AnyView) -> Message:
        return say("Log a game")

    def already_logged(self, view: AnyView, answer: Answer) -> str | None:
        """Returns the id of a battle that this half-filled answer seems to be about."""
        return None
