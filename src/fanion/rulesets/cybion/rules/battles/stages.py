"""Each table's battle runs through its stages, independently of the others and of the rounds."""

from collections.abc import Iterator

from fanion.engine import Battle, Decision, Stage, battle_decisions
from fanion.rulesets.cybion.rules.battles import aftermath, preparation, results, unplayed
from fanion.rulesets.cybion.state import TableBattle, Turn, View, alliances_at, armies_of, choice_due, concerns


def begin(turn: Turn, place: str) -> None:
    """CYB-4: opens the battle on a zone. The alliance that came last attacks."""
    world, zone = turn.world, turn.world.zones[place]
    attacker, defender = sorted(alliances_at(turn, place), key=lambda alliance: alliance != zone.intruder)
    armies = {alliance: armies_of(turn, alliance, place) for alliance in (attacker, defender)}
    zone.battle = TableBattle(
        id=f"d{world.day}/r{world.round.number}/{place}",
        place=place,
        attackers=armies[attacker][:1],
        defenders=armies[defender][:1],
        teams=(attacker, defender),
        due=choice_due(turn),
        began=turn.now,
        figures=(zone.left, zone.right),
        depot=zone.depot.owner if zone.depot else None,
        waiting={alliance: seats for alliance, seats in armies.items() if len(seats) > 1},
    )


def battles(view: View) -> list[Battle]:
    return list(_under_way(view))


def awaited(view: View) -> list[Battle]:
    """Lists the battles that must end before the day can."""
    return [battle for battle in _under_way(view) if not unplayed.put_off(view, battle)]


def decisions(view: View) -> Iterator[Decision]:
    for battle in _under_way(view):
        if not concerns(view, *battle.sides):
            continue
        yield from aftermath.decisions(view, battle)
        yield from preparation.decisions(view, battle)
        yield from battle_decisions(view, battle, results.RULES)


def step(turn: Turn) -> bool:
    return any(_step(turn, battle) for battle in _under_way(turn))


def _step(turn: Turn, battle: TableBattle) -> bool:
    if battle.stage is Stage.PREPARING:
        return preparation.step(turn, battle)
    return battle.decided and aftermath.step(turn, battle)


def _under_way(view: View) -> list[TableBattle]:
    return [zone.battle for zone in view.world.zones.values() if zone.battle]
