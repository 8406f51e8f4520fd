"""CYB-34: what becomes of a battle that is not played."""

from fanion.engine import REFEREES, Battle, Ending, Line, Refusal, Stage, say
from fanion.engine.parts.forfeits import winner_by_forfeit
from fanion.rulesets.cybion.rules import ledger
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import TableBattle, Turn, View, armies_of, choice_due
from fanion.rulesets.cybion.text.terms import in_capsules, in_pr

_RULE = "CYB-34"
_SIDES = (0, 1)


def put_off(view: View, battle: Battle) -> bool:
    """Tells whether a battle is put off until day 2, so that day 1 can close without it."""
    return view.world.day == 1 and battle.ending is Ending.CARRIED and battle.unplayed


def effect(view: View, battle: TableBattle, ending: Ending) -> list[Line] | Refusal:
    return _carrying(view, battle) if ending is Ending.CARRIED else outcome(battle, ending)


def outcome(battle: TableBattle, ending: Ending) -> list[Line]:
    """Says what any ending but carrying does. It reads the battle alone, so that its sheet can say the same later."""
    winner = winner_by_forfeit(ending, _SIDES)
    if winner is None:
        first = Line(say("The battle is void: nobody gains PR, and the flag stays as it is."), rule=_RULE)
    else:
        text = say("{who:seat} wins the zone by forfeit", who=battle.fighters[winner])
        first = Line(text, in_pr(battle.figures[0]), _RULE)
    leaver = battle.fighters[_retreating_side(winner)]
    lines = [first, Line(say("{who:seat} retreats, and earns no contingent.", who=leaver))]
    if battle.depot:
        lines.append(Line(say("The COS takes no damage, and keeps its capsules.")))
    elif battle.objectives:
        lines.append(Line(say("The objectives go back where they came from"), in_capsules(len(battle.objectives))))
    return lines


def end(turn: Turn, battle: TableBattle, ending: Ending) -> None:
    if ending is Ending.CARRIED:
        battle.stage, battle.due = Stage.PLAYING, None
        return
    winner = winner_by_forfeit(ending, _SIDES)
    battle.stage = Stage.CANCELLED if winner is None else Stage.SETTLED
    battle.report, battle.objection, battle.due = {}, "", choice_due(turn)
    battle.retreating = armies_of(turn, battle.sides[_retreating_side(winner)], battle.place)
    if winner is not None:
        battle.winners, turn.world.zones[battle.place].flag = [battle.fighters[winner]], battle.sides[winner]
        sums = ledger.gain(turn, battle.sides[winner], [("term.table", battle.figures[0])])
        turn.tell("battle.forfeited", _RULE, topic=battle.id, sums=sums, who=battle.winners, place=battle.place)
    if not battle.depot:
        _put_back(turn, battle)


def _retreating_side(winner: int | None) -> int:
    """Returns the index of the side that leaves the zone: the loser, or the attacker if nobody wins."""
    return 1 if winner == 0 else 0


def _put_back(turn: Turn, battle: TableBattle) -> None:
    numbers = [number for (number,) in turn.drawers[REFEREES].objectives[battle.id]]
    source, lying = holders.at_stake(battle.place), battle.from_the_ground
    for some, target, key in (
        (numbers[:lying], holders.ground(battle.place), "capsules.dropped"),
        (numbers[lying:], holders.POOL, "capsules.returned"),
    ):
        if some:
            holders.move(turn, some, source, target)
            turn.tell(key, _RULE, topic=battle.id, place=battle.place, n=len(some))


def _carrying(view: View, battle: TableBattle) -> list[Line] | Refusal:
    if view.world.day == 2:
        return Refusal(say("This is the last day."), _RULE)
    if battle.revision:
        return Refusal(say("Its game has been reported. Settle it instead."), _RULE)
    if battle.ending is Ending.CARRIED:
        return Refusal(say("It is already put off until day 2."), _RULE)
    return [
        Line(say("Day 1 can close without it. The zone then scores for the flag that it flies."), rule=_RULE),
        Line(say("Its table and armies stay locked until it is reported. Its clock starts again with day 2.")),
    ]
