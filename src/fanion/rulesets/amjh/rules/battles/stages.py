"""Phase 2: each contested sector runs through its stages, independently of the others."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.engine import Battle, BattleRules, Decision, Stage, battle_decisions
from fanion.engine.battles.scheduling import meeting_decisions
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.rules.battles import absences, combat_ratio, line_ups, preparation, results, unplayed
from fanion.rulesets.amjh.state import Clash, Engagement, Marker, Phase, Turn, View, battle_due, choice_due

RULES = BattleRules(
    results.report_fields,
    results.check,
    results.settle,
    reported=preparation.show_support,
    annex=results.ANNEX,
    unplayed_effect=unplayed.effect,
    end_unplayed=unplayed.end,
    arranged=True,
)
_WHILE_CARRIED = replace(RULES, unplayed_effect=None)


def begin(turn: Turn) -> None:
    """AMJ-8: opens the combat phase, in which enemy armies that share a sector must fight."""
    turn.world.phase = Phase.COMBAT
    occupied = {marker.place for marker in turn.world.markers.values()} | turn.world.carried.keys()
    for place in filter(occupied.__contains__, turn.world.board.terrain):
        if battle := turn.world.carried.pop(place, None):
            battle.due = battle_due(turn)
            turn.world.round.clashes[place] = Clash(choice_due(turn), battle=battle)
            _note_merges(turn, battle)
            turn.tell("battle.resumed", "AMJ-12", topic=battle.id, place=place)
        else:
            contest(turn, place)


def contest(turn: Turn, place: str) -> None:
    """Marks a sector as contested if several teams are in it, and pairs them at once if there are two."""
    if len(teams := line_ups.teams_at(turn, place)) > 1:
        turn.world.round.clashes[place] = Clash(choice_due(turn))
        if len(teams) == 2:
            line_ups.pair(turn, place, teams)


def battles(view: View) -> list[Battle]:
    return list(view.world.battles)


def decisions(view: View) -> Iterator[Decision]:
    for place, clash in view.world.round.clashes.items():
        if battle := clash.battle:
            yield from preparation.decisions(view, battle)
            yield from battle_decisions(view, battle, RULES)
            yield from absences.decisions(view, battle)
        else:
            yield from line_ups.decisions(view, place, clash)
    for battle in view.world.carried.values():
        yield from meeting_decisions(view, battle, _WHILE_CARRIED)


def step(turn: Turn) -> bool:
    round = turn.world.round
    for place, clash in round.clashes.items():
        if clash.battle and clash.battle.stage in (Stage.SETTLED, Stage.CANCELLED):
            round.fought += 1
            close(turn, place)
            return True
        if clash.battle and (absent := unplayed.deserted(turn, clash.battle)):
            results.forfeit(turn, clash.battle, absent)
            return True
        if not clash.battle and (sides := line_ups.agreed(turn, clash)):
            clash.battle = _open_battle(turn, place, *sides)
            return True
    return False


def close(turn: Turn, place: str) -> None:
    if battle := turn.world.round.clashes.pop(place).battle:
        _archive(turn, battle)


def cancel_carried(turn: Turn) -> None:
    """Cancels the carried battles, when the campaign ends before they can be fought."""
    for place in list(turn.world.carried):
        battle = turn.world.carried.pop(place)
        battle.stage, battle.report = Stage.CANCELLED, {}
        turn.tell("battle.never_fought", "AMJ-12", topic=battle.id, place=place)
        _archive(turn, battle)


def _archive(turn: Turn, battle: Engagement) -> None:
    combat_ratio.forget(turn, battle)
    turn.archive(battle)
    for marker in battle.armies:
        if turn.seats[marker.owner].retired:
            armies.disband(turn, marker)
            turn.tell("army.withdrawn", "AMJ-1", who=marker.owner, n=marker.number)


def _note_merges(turn: Turn, battle: Engagement) -> None:
    turn.world.round.merged += [seat for side in battle.sides for seat in side if len(battle.armies_of(seat)) > 1]


def _open_battle(turn: Turn, place: str, first: list[Marker], second: list[Marker]) -> Engagement:
    battle = Engagement(
        id=f"t{turn.world.turn}/battle/{place}",
        place=place,
        attackers=line_ups.owners(first),
        defenders=line_ups.owners(second),
        armies=[replace(marker) for marker in first + second],
        due=choice_due(turn),
    )
    _note_merges(turn, battle)
    turn.tell("battle.opened", "AMJ-8", topic=battle.id, who=battle.attackers, other=battle.defenders, place=place)
    combat_ratio.show(turn, battle)
    return battle
