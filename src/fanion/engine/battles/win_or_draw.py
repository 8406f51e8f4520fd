"""Battle rules for a ruleset that only needs to know who won."""

from collections.abc import Callable, Iterator
from typing import Any

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview, Refusal
from fanion.engine.basics.seats import SeatId
from fanion.engine.battles.rules import BattleRules
from fanion.engine.core.battle import Battle, Ending, Stage
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Choice, Field, Option, seat_options

_DRAW = "draw"


def win_or_draw(
    *,
    stakes: Callable[[Any, Any], list[Line]],
    prize: Callable[[Any, Any, SeatId], list[Line]],
    conclude: Callable[[Any, Any, SeatId | None], None],
) -> BattleRules:
    """Returns battle rules for one player against another, whose report only says who won.

    Whoever does not come loses, and any other unplayed battle has no winner. Each function takes a view or a turn, then
    the battle. `prize` says what that winner would get. `conclude` gives it, and drops the battle from the world.
    """

    def effect(view: AnyView, battle: Battle, winner: SeatId | None) -> list[Line]:
        return prize(view, battle, winner) if winner else [Line(say("Nobody wins, and nothing changes hands."))]

    def check(view: AnyView, battle: Battle, report: Answer) -> Preview:
        winner = _reported_winner(report)
        return Preview(_result(winner), effect(view, battle, winner))

    def unplayed_effect(view: AnyView, battle: Battle, ending: Ending) -> list[Line] | Refusal:
        if ending is Ending.CARRIED:
            return Refusal(say("These rules carry no battle over. Move its deadline instead."))
        return effect(view, battle, _winner_by_forfeit(battle, ending))

    def close(turn: AnyTurn, battle: Battle, winner: SeatId | None) -> None:
        battle.stage = Stage.CANCELLED if battle.ending and not winner else Stage.SETTLED
        battle.winners, battle.due = [winner] if winner else [], None
        conclude(turn, battle, winner)
        turn.archive(battle)

    return BattleRules(
        _fields,
        check,
        lambda turn, battle: close(turn, battle, _reported_winner(battle.report)),
        stakes=stakes,
        unplayed_effect=unplayed_effect,
        end_unplayed=lambda turn, battle, ending: close(turn, battle, _winner_by_forfeit(battle, ending)),
        arranged=True,
    )


def _fields(view: AnyView, battle: Battle, answer: Answer) -> Iterator[Field]:
    players = seat_options(battle.attackers + battle.defenders)
    yield Choice("winner", say("Who won?"), [*players, Option(_DRAW, _result(None))])


def _result(winner: SeatId | None) -> Message:
    return say("Won by {who:seat}", who=winner) if winner else say("A draw")


def _reported_winner(report: Answer) -> SeatId | None:
    return None if report["winner"] == _DRAW else SeatId(report["winner"])


def _winner_by_forfeit(battle: Battle, ending: Ending) -> SeatId | None:
    return {Ending.ATTACKER_ABSENT: battle.defenders[0], Ending.DEFENDER_ABSENT: battle.attackers[0]}.get(ending)
