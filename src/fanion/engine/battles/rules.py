"""A battle, and what a ruleset supplies to have it reported."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview, Refusal
from fanion.engine.basics.seats import SeatId
from fanion.engine.core.battle import Battle, Ending, Stage
from fanion.engine.core.state import AnyView
from fanion.engine.display.panels import Panel
from fanion.engine.forms.fields import Answer, Field


@dataclass(frozen=True, slots=True)
class Annex:
    """The part of a report that no opponent reads. Each player has one, which they share with their stand-in."""

    label: Message
    nothing: Message
    """The label of the box that must be ticked to send it with every field left as it was."""
    owed_by: Callable[[Any, Answer], Iterable[SeatId]]
    """Lists the players who owe one, from the battle and a report that may be half filled in."""
    fields: Callable[[Any, Any, SeatId, Answer], Iterable[Field]]
    check: Callable[[Any, Any, SeatId, Answer], list[Line]]
    """Returns its consequences. Like `fields`, it takes a view, the battle, the player and their annex."""


@dataclass(frozen=True, slots=True)
class BattleRules:
    """What a ruleset supplies to have its battles reported. Each function takes a view or a turn, then the battle."""

    fields: Callable[[Any, Any, Answer], Iterable[Field]]
    check: Callable[[Any, Any, Answer], Preview]
    settle: Callable[[Any, Any], None]
    """Applies `battle.report`, which is now final, and its annexes."""
    confirm_hours: Callable[[Any], int] = lambda settings: getattr(settings, "confirm_hours", 48)
    """How long an opponent has to dispute a report: the setting of that name, if there is one. With 0, none."""
    reported: Callable[[Any, Any], None] = lambda turn, battle: None
    """Runs at each report. The game has been played by then, so the table's secrets may come out."""
    annex: Annex | None = None
    stakes: Callable[[Any, Any], list[Line]] = lambda view, battle: []
    """Says what the viewer stands to win and lose."""
    why_not_reporter: Callable[[Any, SeatId | None, Answer], Refusal | None] = lambda battle, seat, report: None
    """Refuses a result that only the other side may report."""
    unplayed_effect: Callable[[Any, Any, Ending], list[Line] | Refusal] | None = None
    """Says what an ending would do to an unplayed battle, or why it is not possible."""
    end_unplayed: Callable[[Any, Any, Ending], None] = lambda turn, battle, ending: None
    """Applies that ending, and sets the battle's stage."""
    overdue_ending: Ending | None = None
    """How a battle ends by itself if nobody reports it in time. By default, it falls to the organiser."""
    carrying: Message | None = None
    """The label for carrying a battle over, if it does not go into the next turn."""
    arranged: bool = False
    """True if the players of a battle must find a date for it."""
    may_stand_in: Callable[[Any, Any, SeatId], Iterable[SeatId]] = lambda view, battle, player: ()
    """Lists who could play in that player's place, if the opponent agrees."""

    def owing(self, battle: Battle, report: Answer) -> list[SeatId]:
        return list(self.annex.owed_by(battle, report)) if self.annex else []

    def sheet(self, view: AnyView, battle: Battle) -> list[Panel]:
        """Returns a plain battle sheet: the report that is waiting, and the stakes."""
        stakes = self.stakes(view, battle)
        return as_reported(view, battle, self.check) + ([Panel(say("At the table"), stakes)] if stakes else [])


def as_reported(view: AnyView, battle: Battle, check: Callable[[Any, Any, Answer], Preview]) -> list[Panel]:
    """Returns the panel that shows a report while it is not yet applied, for a battle's sheet."""
    if battle.stage not in (Stage.REPORTED, Stage.DISPUTED, Stage.CLOSING):
        return []
    reported = check(view, battle, battle.report)
    return [Panel(say("As reported: {result}", result=reported.title), reported.lines)]
