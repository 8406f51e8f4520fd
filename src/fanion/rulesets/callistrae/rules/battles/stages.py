"""Phase 4: each pending battle runs through its stages, independently of the others."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.boards.hexes import Hex
from fanion.engine import Battle, BattleRules, Decision, SeatId, Stage, battle_decisions
from fanion.rulesets.callistrae.rules import chapters, territory
from fanion.rulesets.callistrae.rules.battles import preparation, results, retreats, table_dice, unplayed
from fanion.rulesets.callistrae.rules.movement import evasion
from fanion.rulesets.callistrae.settings import Role
from fanion.rulesets.callistrae.state import (
    Clash,
    Encounter,
    Phase,
    Presence,
    Side,
    Turn,
    Unit,
    View,
    choice_due,
    is_last_turn,
)

RULES = BattleRules(
    results.report_fields,
    results.check,
    unplayed.conclude,
    reported=results.reveal_stratagems,
    unplayed_effect=unplayed.effect,
    end_unplayed=unplayed.end,
    arranged=True,
    may_stand_in=lambda view, battle, player: view.seats,
)


def begin(turn: Turn) -> None:
    turn.world.phase = Phase.ENCOUNTERS
    for place in dict.fromkeys(force.hex for force in turn.world.forces.values()):
        if place not in turn.world.round.clashes:
            _engage_former_allies(turn, place)


def step(turn: Turn) -> bool:
    clashes = turn.world.round.clashes
    if any(_step_clash(turn, place, clash) for place, clash in list(clashes.items())):
        return True
    if any(_holds_up_the_turn(turn, clash) for clash in clashes.values()):
        return False
    chapters.close_turn(turn)
    return True


def battles(view: View) -> list[Battle]:
    return list(_encounters(view))


def decisions(view: View) -> Iterator[Decision]:
    for battle in _encounters(view):
        yield from preparation.decisions(view, battle)
        yield from battle_decisions(view, battle, RULES)
        yield from table_dice.decisions(view, battle)
        yield from retreats.decisions(view, battle)


def _encounters(view: View) -> list[Encounter]:
    return [clash.battle for clash in view.world.round.clashes.values() if clash.battle]


def _holds_up_the_turn(view: View, clash: Clash) -> bool:
    return not clash.carried or is_last_turn(view) or bool(clash.battle and clash.battle.retreats)


def _engage_former_allies(turn: Turn, place: Hex) -> None:
    """CAL-18: starts a battle between enemies who share a hex. The later arrival attacks."""
    for force in sorted(turn.world.forces_at(place), key=lambda force: -force.arrival):
        if territory.defenders(turn.world, force.owner, place):
            return evasion.engage(turn, force.owner, place)


def _step_clash(turn: Turn, place: Hex, clash: Clash) -> bool:
    battle = clash.battle
    if battle is None:
        if clash.defenders:
            _open(turn, place, clash)
        else:
            del turn.world.round.clashes[place]
            _engage_former_allies(turn, place)
        return True
    if battle.stage is Stage.CLOSING:
        unplayed.take_effect(turn, battle)
    if battle.stage in (Stage.SETTLED, Stage.CANCELLED):
        if battle.retreats:
            return retreats.step(turn, battle)
        turn.archive(battle)
    elif turn.world.players[battle.defender.seat].presence is Presence.OUT and not battle.report:
        # A garrison goes with its owner, unless it has already fought.
        unplayed.cancel(turn, battle)
    else:
        return battle.stage is Stage.PREPARING and preparation.step(turn, battle)
    clash.battle, clash.carried = None, False
    clash.defenders = clash.defenders[1:] if retreats.forces_of_side(turn.world, battle, battle.attacker) else []
    return True


def _open(turn: Turn, place: Hex, clash: Clash) -> None:
    attacker, defender = clash.attacker, clash.defenders[0]
    sides = [_side(turn, seat, place) for seat in (attacker, defender)]
    if clash.garrison == defender:
        sides[1].units.append(Unit(results.GARRISON, "", Role.TROOPS, turn.settings.garrison_points))
    clash.battle = Encounter(
        id=f"t{turn.world.turn}/battle/{place}-{attacker}-{defender}",
        place=place,
        attackers=[attacker],
        defenders=[defender],
        due=choice_due(turn),
        sides=sides,
        flight=clash.flight,
    )
    turn.tell("battle.opened", "CAL-18", topic=clash.battle.id, who=attacker, other=defender, hex=place)


def _side(turn: Turn, seat: SeatId, place: Hex) -> Side:
    """CAL-18: returns a player's side in a battle, in which all their forces on the hex fight together."""
    turn.world.players[seat].stand_in = False
    forces = [force for force in turn.world.forces_at(place) if force.owner == seat]
    return Side(seat, [replace(unit, upgrades=list(unit.upgrades)) for force in forces for unit in force.fit_units])
