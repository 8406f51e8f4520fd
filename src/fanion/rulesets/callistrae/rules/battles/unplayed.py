"""CAL-35: a battle that ends with no game, or is carried into the next turn."""

from fanion.boards.hexes import Hex, walking_distances
from fanion.engine import HOUR, Ending, Line, Refusal, Stage, hand_over, say, seat_only
from fanion.engine.parts.forfeits import absent_side
from fanion.rulesets.callistrae.rules import territory
from fanion.rulesets.callistrae.rules.battles import results, retreats
from fanion.rulesets.callistrae.state import (
    Encounter,
    Force,
    Kind,
    Phase,
    Side,
    Turn,
    View,
    World,
    battle_due,
    is_last_turn,
)


def effect(view: View, battle: Encounter, ending: Ending) -> list[Line] | Refusal:
    if ending is Ending.CARRIED:
        return _carrying(view, battle)
    if ending is Ending.UNREPORTED and battle.revision:
        return Refusal(say("It has been reported: rule on the result instead."), "CAL-35")
    if absent := absent_side(ending, battle.sides):
        winner = battle.against(absent)
        text = say("{who:seat} wins without a game, and controls {hex}.", who=winner.seat, hex=battle.place)
        lines = [Line(text, rule="CAL-35"), *retreats.outlook(view, battle, winner, absent, fought=False)]
    else:
        lines = [Line(say("The attack is called off, and nobody wins."), rule="CAL-35")]
        for force in retreats.forces_of_side(view.world, battle, _giving_way(view.world, battle)):
            if place := _way_back(view.world, battle, force):
                text = say("{who:seat} pulls {force} back to {hex}.", who=force.owner, force=force.name, hex=place)
            else:
                text = say("{who:seat} loses {force} for good.", who=force.owner, force=force.name)
            lines.append(Line(text))
    return lines if view.world.phase is Phase.ENCOUNTERS else [*lines, results.AFTER_THE_MOVES]


def end(turn: Turn, battle: Encounter, ending: Ending) -> None:
    if ending is Ending.CARRIED:
        return _carry(turn, battle)
    battle.report, battle.due = {}, None
    _discard_stratagems(turn, battle)
    conclude(turn, battle)


def conclude(turn: Turn, battle: Encounter) -> None:
    """Applies a battle's final outcome, played or not. That of a carried battle waits until everyone has moved."""
    if turn.world.phase is Phase.ENCOUNTERS:
        return take_effect(turn, battle)
    battle.stage = Stage.CLOSING
    turn.tell("battle.deferred", "CAL-35", topic=battle.id, hex=battle.place)


def take_effect(turn: Turn, battle: Encounter) -> None:
    battle.stage = Stage.SETTLED
    if battle.report:
        results.settle(turn, battle)
    elif absent := absent_side(battle.ending, battle.sides):
        results.forfeit(turn, battle, absent)
    else:
        _call_off(turn, battle)


def cancel(turn: Turn, battle: Encounter) -> None:
    """Drops a battle, and leaves its forces where they stand."""
    battle.stage, battle.due = Stage.CANCELLED, None
    _discard_stratagems(turn, battle)
    turn.tell("battle.cancelled", topic=battle.id, hex=battle.place)
    turn.archive(battle)


def _discard_stratagems(turn: Turn, battle: Encounter) -> None:
    for side in battle.sides:
        turn.drawers[seat_only(side.seat)].stratagems.pop(battle.id, None)


def _carrying(view: View, battle: Encounter) -> list[Line] | Refusal:
    if is_last_turn(view):
        return Refusal(say("This is the chapter’s last turn."), "CAL-35")
    if view.world.phase is not Phase.ENCOUNTERS or view.world.round.clashes[battle.hex].carried:
        return Refusal(say("It is already carried. It can be again once everyone has next moved."), "CAL-35")
    text = say(
        "The turn can end without it. Until it is settled, nobody enters {hex} and its forces do not move.",
        hex=battle.place,
    )
    return [Line(text, rule="CAL-35")]


def _carry(turn: Turn, battle: Encounter) -> None:
    turn.world.round.clashes[battle.hex].carried = True
    battle.favoured = results.better_initiative(turn.world, battle).seat
    if battle.unplayed:
        # It holds until the next turn opens, and sets its own.
        battle.stage, battle.due = Stage.PLAYING, battle_due(turn) + turn.settings.turn_days * 24 * HOUR


def _has_fad(world: World, battle: Encounter, side: Side) -> bool:
    return any(force.kind is Kind.FAD for force in retreats.forces_of_side(world, battle, side))


def _giving_way(world: World, battle: Encounter) -> Side:
    """Returns the side that leaves a battle that is called off.

    That is the attacker, unless the outpost is theirs. A FAD never moves.
    """
    attacker, defender = battle.sides
    holds_the_hex = world.control.get(battle.hex) == attacker.seat
    at_home = holds_the_hex and territory.enemy_outpost(world, defender.seat, battle.hex)
    stays = _has_fad(world, battle, attacker) or (at_home and not _has_fad(world, battle, defender))
    return defender if stays else attacker


def _way_back(world: World, battle: Encounter, force: Force) -> Hex | None:
    """Returns the hex that a force came from, or else the nearest free one, its owner's if there is a choice."""
    steps = walking_distances(world.board.terrain, [battle.hex])
    free = [place for place in steps if territory.is_free(world, force.owner, place)]
    if force.came_from in free:
        return force.came_from
    return min(free, key=lambda place: (steps[place], world.control.get(place) != force.owner), default=None)


def _call_off(turn: Turn, battle: Encounter) -> None:
    world, leaving = turn.world, _giving_way(turn.world, battle)
    staying = battle.against(leaving)
    battle.stage = Stage.CANCELLED
    # An attacker who beat an earlier defender has taken the hex. A FAD that is still there gets its outpost back.
    sums = hand_over(world.control, battle.hex, staying.seat) if _has_fad(world, battle, staying) else []
    turn.tell("battle.cancelled", "CAL-35", topic=battle.id, sums=sums, hex=battle.place)
    for force in retreats.forces_of_side(world, battle, leaving):
        if place := _way_back(world, battle, force):
            retreats.pull_back(turn, battle, force, place, "CAL-35")
        else:
            retreats.destroy(turn, battle, force, "CAL-35")
