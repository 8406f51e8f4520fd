"""AMJ-12: a player who cannot play names a stand-in, or forfeits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from fanion.engine import (
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    SeatId,
    Text,
    say,
)
from fanion.engine.parts.names import named
from fanion.rulesets.amjh.rules.battles import combat_ratio, results
from fanion.rulesets.amjh.state import Engagement, Turn, View

_MYSELF, _GUEST, _FORFEIT = "myself", "guest", "forfeit"


def decisions(view: View, battle: Engagement) -> Iterator[Decision]:
    if (seat := view.viewer.seat) and seat in (*battle.attackers, *battle.defenders) and battle.unplayed:
        yield Absence(id=f"{battle.id}/absence/{seat}", actors=(seat,), call=Call.MAY, battle=battle.id, fight=battle)


def dismiss_stand_in(turn: Turn, battle: Engagement, player: SeatId) -> None:
    if former := battle.stand_ins.pop(player, None):
        combat_ratio.take_back(turn, battle, former)
        for meeting in (battle.meeting, battle.new_meeting):
            if meeting and meeting.by == former:
                meeting.by = player


@dataclass(kw_only=True)
class Absence(Decision):
    rule: ClassVar = "AMJ-12"
    fight: Engagement

    @property
    def seat(self) -> SeatId:
        return self.actors[0]

    @property
    def replaced(self) -> bool:
        return self.seat in self.fight.stand_ins or self.seat in self.fight.guests

    def title(self, view: View) -> Message:
        return say("Change your stand-in") if self.replaced else say("I cannot play this battle")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("A stand-in’s result counts for you."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        free = [seat for seat in view.playing if self.fight.plays_for(seat) in (None, self.seat) and seat != self.seat]
        shared = Refusal(say("Your ally is in this battle, and can play both armies."), self.rule)
        options = [
            *([Option(_MYSELF, say("I play it after all"))] if self.replaced else []),
            *(Option(seat, named(seat), note=named(view.team_of(seat)), seat=seat) for seat in free),
            Option(_GUEST, say("Someone outside the campaign")),
            Option(
                _FORFEIT,
                say("Nobody: I forfeit"),
                barred=shared if len(set(self._side) & set(view.playing)) > 1 else None,
            ),
        ]
        yield Choice("player", say("Who plays in your place"), options)
        yield Text("name", say("Their name"), 40, prose=True, shown=answer["player"] == _GUEST)

    def check(self, view: View, player: str, name: str) -> Preview:
        if player == _FORFEIT:
            preview = results.check(view, self.fight, results.forfeit_report(view, self.fight, [self._side]))
            final = Line(say("This settles the battle at once."), rule=self.rule, warning=True)
            return replace(preview, lines=[*preview.lines, final], confirm=say("Forfeit the battle"))
        lines = []
        if player == _GUEST:
            lines.append(Line(say("You or your opponent enter the report for them."), rule=self.rule))
        elif player != _MYSELF:
            lines.append(Line(say("{who:seat} can report the battle and your damage.", who=player), rule=self.rule))
            if not view.allied(self.seat, SeatId(player)):
                lines.append(Line(say("This enemy will see the list that they play."), rule="AMJ-4", warning=True))
        return Preview(lines=lines, confirm=say("Confirm"))

    def resolve(self, turn: Turn, player: str, name: str) -> None:
        battle = self.fight
        battle.guests.pop(self.seat, None)
        dismiss_stand_in(turn, battle, self.seat)
        key = f"absence.{player}" if player in (_MYSELF, _GUEST, _FORFEIT) else "absence.stand_in"
        turn.tell(key, self.rule, topic=battle.id, who=self.seat, other=player, name=name, place=battle.place)
        if player == _FORFEIT:
            results.forfeit(turn, battle, [self._side])
        elif player == _GUEST:
            battle.guests[self.seat] = name
        elif player != _MYSELF:
            battle.stand_ins[self.seat] = SeatId(player)
            combat_ratio.lend(turn, battle, self.seat, SeatId(player))

    @property
    def _side(self) -> list[SeatId]:
        return self.fight.sides[self.seat in self.fight.defenders]
