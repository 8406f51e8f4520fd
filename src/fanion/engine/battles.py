"""A battle, and what a ruleset supplies to have it reported."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

from fanion.engine.displays import Panel
from fanion.engine.fields import Answer, Field
from fanion.engine.messages import Message, say
from fanion.engine.previews import Line, Preview, Refusal
from fanion.engine.seats import SeatId, seat_only
from fanion.engine.state import AnyView
from fanion.engine.turn import AnyTurn


class Stage(StrEnum):
    PREPARING = "preparing"
    """The ruleset's own steps before the game."""
    PLAYING = "playing"
    OVERDUE = "overdue"
    REPORTED = "reported"
    DISPUTED = "disputed"
    CLOSING = "closing"
    """The report is final, and someone has yet to give their annex."""
    SETTLED = "settled"
    CANCELLED = "cancelled"


class Ending(StrEnum):
    """How a battle that has no report is disposed of."""

    NOT_SCHEDULED = "not_scheduled"
    ATTACKER_ABSENT = "attacker_absent"
    DEFENDER_ABSENT = "defender_absent"
    UNREPORTED = "unreported"
    CARRIED = "carried"
    """Into the next turn, with its forces and place locked."""


@dataclass(slots=True)
class Meeting:
    by: SeatId
    at: int
    where: str
    """A citation."""
    agreed: bool = False


@dataclass(slots=True, kw_only=True)
class Battle:
    """A ruleset extends it with what its own sheet needs, and keeps it in its world until it is archived."""

    has_attacker: ClassVar[bool] = True
    """False where the two sides simply meet."""

    id: str
    place: str
    attackers: list[SeatId]
    defenders: list[SeatId]
    stage: Stage = Stage.PREPARING
    due: int | None = None
    began: int | None = None
    report: Answer = field(default_factory=dict)
    earlier: Answer = field(default_factory=dict)
    """The report that this one replaced."""
    revision: int = 0
    reporter: SeatId | None = None
    objection: str = ""
    winners: list[SeatId] = field(default_factory=list)
    teams: tuple[str, str] | None = None
    """Where it is fought for two teams, whoever plays: the attacking one first."""
    stand_ins: dict[SeatId, SeatId] = field(default_factory=dict)
    """By the player whom each replaces. Either may report."""
    annexes: dict[SeatId, SeatId] = field(default_factory=dict)
    """For each player whose annex is in, who wrote it."""
    meeting: Meeting | None = None
    new_meeting: Meeting | None = None
    """A date proposed in place of the agreed one, which holds until this is accepted."""
    offered_stand_in: tuple[SeatId, SeatId] | None = None
    """A player and whom they ask for, until an opponent answers."""
    ending: Ending | None = None
    """If it was not played, or has been carried."""

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return self._with_stand_ins([*self.attackers, *self.defenders])

    @property
    def unplayed(self) -> bool:
        """Ready for the table, and not yet reported."""
        return self.stage in (Stage.PLAYING, Stage.OVERDUE) and not self.revision

    @property
    def proposed_meeting(self) -> Meeting | None:
        """The date that is waiting for an opponent's answer."""
        return self.meeting if self.meeting and not self.meeting.agreed else self.new_meeting

    @property
    def parties(self) -> list[list[str]]:
        """Who to name on each side: its players or, until it has any, its team."""
        teams = self.teams or ("", "")
        return [[*side] or [team] for side, team in zip((self.attackers, self.defenders), teams, strict=True)]

    @property
    def versus(self) -> Message:
        attackers, defenders = self.parties
        return say("{attackers:seat} against {defenders:seat}", attackers=attackers, defenders=defenders)

    def plays_for(self, seat: SeatId | None) -> SeatId | None:
        """The player that this seat is here, or stands in for."""
        if seat in self.attackers or seat in self.defenders:
            return seat
        return next((player for player, stand_in in self.stand_ins.items() if stand_in == seat), None)

    def acting_for(self, player: SeatId) -> tuple[SeatId, ...]:
        """That player, and their stand-in if they have one."""
        return self._with_stand_ins([player])

    def side_of(self, seat: SeatId | None) -> tuple[SeatId, ...]:
        return self._with_stand_ins(self.attackers if self.plays_for(seat) in self.attackers else self.defenders)

    def opponents_of(self, seat: SeatId | None) -> tuple[SeatId, ...]:
        return self._with_stand_ins(self.defenders if self.plays_for(seat) in self.attackers else self.attackers)

    def take_annexes(self, turn: AnyTurn) -> dict[SeatId, Answer]:
        """Empties the drawers of them, and returns each by its player."""
        found = {audience: drawer.sealed.pop(self.id, None) for audience, drawer in turn.drawers.items()}
        return {player: annex for player, by in self.annexes.items() if (annex := found[seat_only(by)]) is not None}

    def _with_stand_ins(self, players: list[SeatId]) -> tuple[SeatId, ...]:
        if not self.stand_ins:
            return tuple(players)
        return (*players, *(self.stand_ins[player] for player in players if player in self.stand_ins))


@dataclass(frozen=True, slots=True)
class Annex:
    """The part of a report that no opponent reads. Each player has one, which they share with their stand-in."""

    label: Message
    nothing: Message
    """The label of the box that must be ticked to send it with every field left as it was."""
    owed_by: Callable[[Any, Answer], Iterable[SeatId]]
    """From the battle and a report, which may be half filled in."""
    fields: Callable[[Any, Any, SeatId, Answer], Iterable[Field]]
    check: Callable[[Any, Any, SeatId, Answer], list[Line]]
    """Like `fields`, it takes a view, the battle, the player and their annex."""


@dataclass(frozen=True, slots=True)
class BattleRules:
    """What a ruleset supplies. Each function takes a view or turn, then the battle."""

    fields: Callable[[Any, Any, Answer], Iterable[Field]]
    check: Callable[[Any, Any, Answer], Preview]
    settle: Callable[[Any, Any], None]
    """Applies `battle.report`, which is now final, and its annexes."""
    confirm_hours: Callable[[Any], int] = lambda settings: getattr(settings, "confirm_hours", 48)
    """How long an opponent has to dispute a report: the setting of that name, if there is one."""
    reported: Callable[[Any, Any], None] = lambda turn, battle: None
    """Runs at each report: the game has been played, so the table's secrets may come out."""
    annex: Annex | None = None
    stakes: Callable[[Any, Any], list[Line]] = lambda view, battle: []
    """What the viewer stands to win and lose, for their order slip."""
    why_not_reporter: Callable[[Any, SeatId | None, Answer], Refusal | None] = lambda battle, seat, report: None
    """For a ruleset in which some results may be reported by one side only."""
    unplayed_effect: Callable[[Any, Any, Ending], list[Line] | Refusal] | None = None
    """What that ending would do, or why it cannot be."""
    end_unplayed: Callable[[Any, Any, Ending], None] = lambda turn, battle, ending: None
    """Does it. The battle's stage is the ruleset's to set."""
    carrying: Message | None = None
    """What to call carrying a battle, where it does not go into the next turn."""
    arranged: bool = False
    """Its players must find a date."""
    may_stand_in: Callable[[Any, Any, SeatId], Iterable[SeatId]] = lambda view, battle, player: ()
    """Who could play in that player's place, if the opponent agrees."""

    def owing(self, battle: Battle, report: Answer) -> list[SeatId]:
        return list(self.annex.owed_by(battle, report)) if self.annex else []

    def sheet(self, view: AnyView, battle: Battle) -> list[Panel]:
        """A plain one: the report that is waiting, and the stakes."""
        stakes = self.stakes(view, battle)
        return as_reported(view, battle, self.check) + ([Panel(say("At the table"), stakes)] if stakes else [])


def as_reported(view: AnyView, battle: Battle, check: Callable[[Any, Any, Answer], Preview]) -> list[Panel]:
    """For a battle's sheet, while it has a report that is not yet applied."""
    if battle.stage not in (Stage.REPORTED, Stage.DISPUTED, Stage.CLOSING):
        return []
    reported = check(view, battle, battle.report)
    return [Panel(say("As reported: {result}", result=reported.title), reported.lines)]
