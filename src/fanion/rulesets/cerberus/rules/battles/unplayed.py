"""A challenge that is not fought is awarded or cancelled (CER-17), or carried into the next turn (CER-29)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Decision,
    Ending,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    Stage,
    Text,
    say,
    seat_options,
)
from fanion.engine.parts.forfeits import winner_by_forfeit
from fanion.engine.parts.names import named
from fanion.rulesets.cerberus.rules import stakes
from fanion.rulesets.cerberus.rules.battles import aftermath
from fanion.rulesets.cerberus.state import Challenge, Phase, Turn, View, battle_due

_NOBODY = "nobody"


def effect(view: View, battle: Challenge, ending: Ending) -> list[Line] | Refusal:
    if ending is Ending.CARRIED:
        return _carrying(battle)
    if winner := _forfeit_winner(battle, ending):
        text = say("An ordinary victory, with no PVP: {who:seat}.", who=winner)
        return [Line(text, rule="CER-29"), stakes.on_the_map(view, battle, winner)]
    lines = [Line(say("The challenge is cancelled, and no hex changes hands."), rule="CER-29")]
    if battle.orbital:
        spent = ending is Ending.UNREPORTED
        text = say("The orbital assault is spent.") if spent else say("The orbital assault may be launched again.")
        lines.append(Line(text, rule="CER-16"))
    return lines


def end(turn: Turn, battle: Challenge, ending: Ending) -> None:
    if ending is Ending.CARRIED:
        battle.stage, battle.due, battle.deferred = Stage.PLAYING, None, True
    elif winner := _forfeit_winner(battle, ending):
        _award(turn, battle, winner)
    else:
        cancel(turn, battle)
        if ending is Ending.NOT_SCHEDULED:
            _give_back_the_assault(turn, battle)


def bring_forward(turn: Turn, carried: dict[str, Challenge]) -> None:
    """Moves the carried battles into the turn that has just opened. Their spaceports are used for that turn too."""
    round = turn.world.round
    for battle in carried.values():
        round.challenges[battle.id] = battle
        round.used += [battle.spaceport] if battle.spaceport else []
        battle.deferred, battle.due = False, battle_due(turn)


def cancel(turn: Turn, battle: Challenge) -> None:
    _close(turn, battle, Stage.CANCELLED)
    turn.tell("challenge.cancelled", "CER-17", topic=battle.id, place=battle.place)


def _carrying(battle: Challenge) -> list[Line] | Refusal:
    if battle.deferred:
        return Refusal(say("It has already been carried."), "CER-29")
    if battle.stage is Stage.DISPUTED:
        return Refusal(say("It has been played: settle the dispute."), "CER-29")
    lines = [
        say("The turn can end without it. Its time to be played starts again with the next turn."),
        say("Until then its hex and those around it stay locked, and no landing takes a flag from them."),
        *([say("Its spaceport serves for nothing else next turn.")] if battle.spaceport else []),
    ]
    return [Line(text, rule=None if n else "CER-29") for n, text in enumerate(lines)]


def _forfeit_winner(battle: Challenge, ending: Ending) -> str | None:
    return winner_by_forfeit(ending, (battle.camp, battle.enemy))


def _close(turn: Turn, battle: Challenge, stage: Stage) -> None:
    battle.take_annexes(turn)
    battle.stage, battle.due, battle.report = stage, None, {}
    battle.unanswered = battle.deferred = False


def _award(turn: Turn, battle: Challenge, winner: str) -> None:
    _close(turn, battle, Stage.SETTLED)
    turn.tell("challenge.awarded", "CER-17", topic=battle.id, who=winner, place=battle.place)
    aftermath.apply(turn, battle, winner)


def _give_back_the_assault(turn: Turn, battle: Challenge) -> None:
    world, round = turn.world, turn.world.round
    if battle.spaceport:
        round.used.remove(battle.spaceport)
    elif battle.orbital and world.phase is Phase.COMBAT and battle.camp not in round.free_assaults:
        round.free_assaults.append(battle.camp)


def decisions(view: View, battle: Challenge) -> Iterator[Decision]:
    """Lets the organiser award a challenge that nobody has taken up. After that, the engine offers its endings."""
    if battle.stage is Stage.PREPARING:
        call = Call.MUST if battle.unanswered else Call.MAY
        yield Award(id=f"{battle.id}/award", actors=(ORGANISER,), call=call, battle=battle.id, fight=battle)


@dataclass(kw_only=True)
class Award(Decision):
    rule: ClassVar = "CER-17"
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Award or cancel the challenge on {place:place}", place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Decide")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("For a game that was not played. An award is an ordinary victory, and earns no PVP."),
                rule=self.rule,
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [*seat_options([self.fight.camp, self.fight.enemy]), Option(_NOBODY, say("Nobody: cancel it"))]
        yield Choice("winner", say("The victory goes to"), options)
        yield Text("reason", say("Your reason, for the journal"), 500, prose=True, optional=True)

    def check(self, view: View, winner: str, reason: str) -> Preview:
        if winner == _NOBODY:
            return Preview(
                lines=[Line(say("No hex changes hands."), rule=self.rule)], confirm=say("Cancel the challenge")
            )
        return Preview(named(winner), [stakes.on_the_map(view, self.fight, winner)], confirm=say("Award the victory"))

    def resolve(self, turn: Turn, winner: str, reason: str) -> None:
        if reason:
            turn.tell("organiser.reason", self.rule, topic=self.battle, reason=reason)
        if winner != _NOBODY:
            return _award(turn, self.fight, winner)
        cancel(turn, self.fight)
        _give_back_the_assault(turn, self.fight)
