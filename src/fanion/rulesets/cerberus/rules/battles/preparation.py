"""Before the game: who plays it (CER-6, CER-12), its size and kind, and who leads each army (CER-23, CER-24)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Choices,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    SeatId,
    Stage,
    say,
)
from fanion.engine.parts.names import named
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.rules import stakes, warlords
from fanion.rulesets.cerberus.rules.battles import warlord_attendance
from fanion.rulesets.cerberus.state import NEUTRAL, Challenge, Command, Format, Turn, View, battle_due
from fanion.rulesets.cerberus.text.terms import COMMANDS, FORMATS, member_options


def decisions(view: View, battle: Challenge) -> Iterator[Decision]:
    shared: dict[str, Any] = {"battle": battle.id, "fight": battle}
    if battle.stage is Stage.PREPARING and battle.enemy == NEUTRAL:
        yield NameNeutrals(id=f"{battle.id}/neutrals", actors=(ORGANISER,), **shared)
    elif battle.stage is Stage.PREPARING:
        call = Call.SHOULD if battle.unanswered else Call.MUST
        yield TakeUp(
            id=f"{battle.id}/take-up", actors=active_members(view, battle.enemy), call=call, due=battle.due, **shared
        )
    seat = view.viewer.seat
    if not battle.unplayed or seat not in view.seats:
        return
    camp = view.team_of(seat)
    if camp in (battle.camp, battle.enemy) and seat in battle.players_of(camp):
        yield ChangeTerms(id=f"{battle.id}/terms/{seat}", actors=(seat,), call=Call.MAY, camp=camp, **shared)
        if len(warlord_attendance.choices(view, battle, seat)) > 1:
            call = Call.MAY if warlord_attendance.command(view, battle, seat) else Call.INVITED
            yield SayWhoLeads(id=f"{battle.id}/lead/{seat}", actors=(seat,), call=call, **shared)


def _to_the_table(turn: Turn, battle: Challenge, defenders: list[SeatId]) -> None:
    battle.defenders, battle.stage, battle.unanswered = defenders, Stage.PLAYING, False
    battle.due = battle_due(turn)


@dataclass(kw_only=True)
class _Arrangement(Decision):
    """The base of the decisions that set a side's players, and the size and kind of the game."""

    rule: ClassVar = "CER-12"
    fight: Challenge

    def _fields(self, view: View, camp: str) -> Iterator[Field]:
        members, playing = active_members(view, camp), self.fight.players_of(camp)
        asker = [view.viewer.seat] if view.viewer.seat in members and view.viewer.seat not in playing else []
        yield Choices(
            "players",
            say("Who plays for your camp"),
            member_options(view, camp),
            initial=playing + asker or [members[0]],
            shown=len(members) > 1,
        )
        agreed = say("As agreed with your opponent. Either side can change it on the sheet.")
        yield Number("points", say("Points a side"), 1, 100_000, initial=self.fight.points, help=agreed, step=250)
        formats = [Option(format.value, label) for format, label in FORMATS.items()]
        yield Choice("format", say("Kind of game"), formats, initial=self.fight.format.value)

    def _preview(self, view: View, players: list[SeatId], points: int, format: str, confirm: Message) -> Preview:
        if not players:
            raise Refusal(say("Someone must play for your camp."), self.rule, field="players")
        agreed = replace(self.fight, points=points, format=Format(format))
        return Preview(lines=[warlord_attendance.line(view, agreed)], confirm=confirm)


@dataclass(kw_only=True)
class TakeUp(_Arrangement):
    def title(self, view: View) -> Message:
        return say("Defend {place:place}", place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Take up the challenge")

    def brief(self, view: View) -> list[Line]:
        attack = Line(say("{who:seat} attacks. Any player of your camp may answer.", who=self.fight.attackers))
        return [attack, *stakes.of_battle(view, self.fight, self.fight.enemy)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        return self._fields(view, self.fight.enemy)

    def check(self, view: View, players: list[SeatId], points: int, format: str) -> Preview:
        return self._preview(view, players, points, format, say("Take up the challenge"))

    def resolve(self, turn: Turn, players: list[SeatId], points: int, format: str) -> None:
        self.fight.points, self.fight.format = points, Format(format)
        _to_the_table(turn, self.fight, players)
        turn.tell(
            "challenge.taken_up", self.rule, topic=self.battle, who=players, place=self.fight.place, points=points
        )

    def lapse(self, turn: Turn) -> None:
        self.fight.unanswered, self.fight.due = True, None
        turn.tell("challenge.unanswered", "CER-17", topic=self.battle, who=self.fight.enemy, place=self.fight.place)


@dataclass(kw_only=True)
class ChangeTerms(_Arrangement):
    camp: str

    def title(self, view: View) -> Message:
        return say("Change the size or the players")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        return self._fields(view, self.camp)

    def check(self, view: View, players: list[SeatId], points: int, format: str) -> Preview:
        if ousted := [seat for seat in self.fight.players_of(self.camp) if seat not in (*players, *self.actors)]:
            text = say("Only {who:seat} or the organiser can give up that place in the battle.", who=ousted)
            raise Refusal(text, self.rule, field="players")
        return self._preview(view, players, points, format, say("Confirm"))

    def resolve(self, turn: Turn, players: list[SeatId], points: int, format: str) -> None:
        self.fight.points, self.fight.format = points, Format(format)
        self.fight.line_up(self.camp, players)
        turn.tell("battle.terms", self.rule, topic=self.battle, who=turn.actor, other=list(players), points=points)


@dataclass(kw_only=True)
class NameNeutrals(Decision):
    rule: ClassVar = "CER-6"
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Who plays the neutrals at {place:place}?", place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Name a player")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        others = [seat for seat in view.playing if view.team_of(seat) != self.fight.camp]
        options = [Option(seat, named(seat), note=named(view.team_of(seat)), seat=seat) for seat in others]
        own = view.viewer.seat in view.members(self.fight.camp)
        name = say("Someone outside the campaign") if own else say("Me, or someone outside the campaign")
        outsider = Option(ORGANISER, name, note=say("You check the report"))
        yield Choice("player", say("The neutrals are played by"), [*options, outsider])

    def check(self, view: View, player: SeatId) -> Preview:
        line = Line(
            say("They win no hex, PC or PVP by it, and it is not their camp’s battle for the turn."), rule=self.rule
        )
        return Preview(lines=[line], confirm=say("Confirm"))

    def resolve(self, turn: Turn, player: SeatId) -> None:
        _to_the_table(turn, self.fight, [player])
        turn.tell("neutrals.named", self.rule, topic=self.battle, who=player, place=self.fight.place)


@dataclass(kw_only=True)
class SayWhoLeads(Decision):
    rule: ClassVar = "CER-24"
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Say who leads your army")

    def brief(self, view: View) -> list[Line]:
        return [warlord_attendance.line(view, self.fight)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        seat = self.actors[0]
        trait = say("Trait: {trait}", trait=warlords.trait(view, seat))
        options = [
            Option(
                command.value, COMMANDS[command], note=say("Roll it as usual") if command is Command.ROLLED else trait
            )
            for command in warlord_attendance.choices(view, self.fight, seat)
        ]
        current = warlord_attendance.command(view, self.fight, seat)
        yield Choice("command", say("Your warlord"), options, initial=current.value if current else None)

    def resolve(self, turn: Turn, command: str) -> None:
        self.fight.commands[turn.actor] = Command(command)
        turn.tell(f"command.{command}", self.rule, topic=self.battle, who=turn.actor)
