"""Phase 2: each contested sector runs through its stages, independently of the others."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.engine import Battle, Decision, Stage, battle_decisions
from fanion.rulesets.amjh import absences, line_ups, odds, preparation, results
from fanion.rulesets.amjh.state import Clash, Engagement, Marker, Phase, Turn, View, choice_due


def begin(turn: Turn) -> None:
    """AMJ-8: enemy armies in one sector must fight."""
    turn.world.phase = Phase.COMBAT
    for place in turn.world.board.terrain:
        if len(teams := line_ups.teams_at(turn, place)) > 1:
            turn.world.round.clashes[place] = Clash(choice_due(turn))
            if len(teams) == 2:
                line_ups.pair(turn, place, teams)


def battles(view: View) -> list[Battle]:
    return [clash.battle for clash in view.world.round.clashes.values() if clash.battle]


def decisions(view: View) -> Iterator[Decision]:
    for place, clash in view.world.round.clashes.items():
        if battle := clash.battle:
            yield from preparation.decisions(view, battle)
            yield from battle_decisions(view, battle, results.RULES)
            yield from absences.decisions(view, battle)
        else:
            yield from line_ups.decisions(view, place, clash)


def step(turn: Turn) -> bool:
    round = turn.world.round
    for place, clash in round.clashes.items():
        if clash.battle and clash.battle.stage is Stage.SETTLED:
            round.fought += 1
            close(turn, place)
            return True
        if not clash.battle and (sides := line_ups.agreed(turn, clash)):
            clash.battle = _open_battle(turn, place, *sides)
            return True
    return False


def close(turn: Turn, place: str) -> None:
    if battle := turn.world.round.clashes.pop(place).battle:
        odds.forget(turn, battle)
        turn.archive(battle)


def _open_battle(turn: Turn, place: str, first: list[Marker], second: list[Marker]) -> Engagement:
    battle = Engagement(
        id=f"t{turn.world.turn}/battle/{place}",
        place=place,
        attackers=line_ups.owners(first),
        defenders=line_ups.owners(second),
        armies=[replace(marker) for marker in first + second],
        due=choice_due(turn),
    )
    turn.world.round.merged += [side[0].owner for side in (first, second) if len(side) > len(line_ups.owners(side))]
    turn.tell("battle.opened", "AMJ-8", topic=battle.id, who=battle.attackers, other=battle.defenders, place=place)
    odds.show(turn, battle)
    return battle
