"""Dice of the game itself, which players may roll on the battle sheet: CAL-27's seize roll and CAL-32's test."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import Answer, Call, Decision, Field, Line, Message, Number, Preview, Stage, say
from fanion.engine.parts.real_dice import dice_field, die_preview
from fanion.rulesets.callistrae.settings import Role, Settings
from fanion.rulesets.callistrae.state import Encounter, Side, Turn, View

LAST_GAME_TURN = 12


def seize_on(settings: Settings, battle: Encounter, side: Side) -> int:
    return settings.airborne_seize_on if battle.flight and side is battle.attacker else settings.seize_on


def decisions(view: View, battle: Encounter) -> Iterator[Decision]:
    if battle.stage not in (Stage.PLAYING, Stage.OVERDUE) or any(side.withdrew for side in battle.sides):
        return
    for side in battle.sides:
        if not view.viewer.acts_as(battle.side_of(side.seat)):
            continue
        shared: dict[str, Any] = {
            "actors": battle.side_of(side.seat),
            "call": Call.MAY,
            "battle": battle.id,
            "fight": battle,
            "side": side,
        }
        if all(other.seize is None and not other.withdrawal_turn for other in battle.sides):
            yield Seize(id=f"{battle.id}/seize/{side.seat}", **shared)
        if side.withdrawal_turn < LAST_GAME_TURN:
            yield Withdraw(id=f"{battle.id}/withdraw/{side.seat}", **shared)


@dataclass(kw_only=True)
class Seize(Decision):
    rule: ClassVar = "CAL-27"
    fight: Encounter
    side: Side

    def title(self, view: View) -> Message:
        return say("Try to seize the initiative")

    def brief(self, view: View) -> list[Line]:
        needed = seize_on(view.settings, self.fight, self.side)
        return [Line(say("If you play second at the table, you play first on {n}+.", n=needed), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield dice_field(1)

    def check(self, view: View, dice: list[int] | None) -> Preview:
        return die_preview(real=bool(dice))

    def resolve(self, turn: Turn, dice: list[int] | None) -> None:
        needed = seize_on(turn.settings, self.fight, self.side)
        (face,) = turn.roll_many(self.id, 1, real=dice, by=self.side.seat)
        self.side.seize = face
        key = "table.seized" if face >= needed else "table.not_seized"
        turn.tell(key, self.rule, topic=self.battle, who=self.side.seat, needed=needed)


@dataclass(kw_only=True)
class Withdraw(Decision):
    rule: ClassVar = "CAL-32"
    fight: Encounter
    side: Side

    def title(self, view: View) -> Message:
        return say("Attempt a strategic withdrawal")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Declare it at the start of your own turn at the table."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        earliest = self.side.withdrawal_turn + 1
        yield Number("game_turn", say("Game turn"), earliest, LAST_GAME_TURN, initial=earliest)
        whose = say(
            "That of your {hq}, even if it is fleeing. With none, that of your best unbroken unit.",
            hq=view.settings.role(Role.HQ),
        )
        yield Number("leadership", say("Leadership"), 2, 12, initial=9, help=whose)
        yield dice_field(2)

    def check(self, view: View, game_turn: int, leadership: int, dice: list[int] | None) -> Preview:
        lines = [
            Line(say("{n} or less on 2D6: the game ends, and your opponent wins.", n=leadership), rule=self.rule),
            Line(say("More: your turn ends, after compulsory moves. You may try again next turn.")),
        ]
        return Preview(lines=lines, confirm=say("Record this roll") if dice else say("Roll the dice"))

    def resolve(self, turn: Turn, game_turn: int, leadership: int, dice: list[int] | None) -> None:
        self.side.withdrawal_turn = game_turn
        faces = turn.roll_many(f"{self.id}/{game_turn}", 2, real=dice, by=self.side.seat)
        self.side.withdrew = sum(faces) <= leadership
        key = "table.withdrew" if self.side.withdrew else "table.pinned"
        turn.tell(key, self.rule, topic=self.battle, who=self.side.seat, leadership=leadership, n=game_turn)
