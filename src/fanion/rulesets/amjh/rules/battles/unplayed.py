"""AMJ-12: what becomes of a battle that is not played."""

from fanion.engine import Ending, Line, Refusal, SeatId, Stage, say
from fanion.engine.parts.forfeits import absent_side
from fanion.engine.parts.names import named
from fanion.rulesets.amjh.rules.battles import combat_ratio, preparation, results
from fanion.rulesets.amjh.state import Engagement, Turn, View

_RULE = "AMJ-12"


def effect(view: View, battle: Engagement, ending: Ending) -> list[Line] | Refusal:
    if ending is Ending.CARRIED:
        return _carrying(view, battle)
    refund = Line(say("Nobody takes damage, and support points are refunded."), rule="AMJ-13")
    if absent := absent_side(ending, battle.sides):
        return [*(_forfeit_line(view, battle, side, side == absent) for side in battle.sides), refund]
    return [Line(say("The battle is void: nobody records VP or OP."), rule=_RULE), refund]


def end(turn: Turn, battle: Engagement, ending: Ending) -> None:
    battle.due, battle.objection = None, ""
    if ending is Ending.CARRIED:
        battle.stage = Stage.PLAYING
        turn.world.carried[battle.place] = battle
        del turn.world.round.clashes[battle.place]
    elif absent := absent_side(ending, battle.sides):
        results.forfeit(turn, battle, [absent])
    else:
        battle.stage, battle.report = Stage.CANCELLED, {}
        preparation.refund_support(turn, battle)


def awaits_game(battle: Engagement) -> bool:
    return battle.stage is Stage.PREPARING or battle.unplayed


def deserted(view: View, battle: Engagement) -> list[list[SeatId]]:
    """Lists the sides that forfeit because all their players have left the campaign."""
    return [side for side in battle.sides if all(view.seats[seat].retired for seat in side) and awaits_game(battle)]


def _forfeit_line(view: View, battle: Engagement, side: list[SeatId], absent: bool) -> Line:
    settings, known = view.settings, combat_ratio.seen(view, battle)
    if not absent:
        figure = say("{vp} VP for {op} OP", vp=settings.forfeit_vp, op=settings.forfeit_op)
    elif known:
        figure = say("{vp} VP for {op} OP", vp=0, op=settings.usual_op[known.pl[battle.sides.index(side)] - 1])
    else:
        figure = say("0 VP for the usual OP of their PL")
    return Line(named(side), figure, _RULE)


def _carrying(view: View, battle: Engagement) -> list[Line] | Refusal:
    if view.world.turn >= view.settings.turns:
        return Refusal(say("This is the last turn."), "AMJ-1")
    if battle.played:
        return Refusal(say("Its game has been reported. Settle it instead."), "AMJ-15")
    return [
        Line(say("The turn goes on without it. It is fought after the next moves, and counts for that turn.")),
        Line(say("Until then its armies cannot move or change, and no army may move into its sector."), rule=_RULE),
    ]
