"""The combat phase: rounds of challenges (CER-15), each of which runs through its stages by itself."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.engine import HOUR, Battle, Call, Decision, Stage, battle_decisions
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.rules import missions
from fanion.rulesets.cerberus.rules.battles import (
    aftermath,
    challenges,
    line_ups,
    preparation,
    results,
    unplayed,
    weather,
)
from fanion.rulesets.cerberus.state import Challenge, Phase, Turn, View, choice_due


def begin(turn: Turn) -> None:
    turn.world.phase, turn.world.round.ends = Phase.COMBAT, turn.now + turn.settings.combat_days * 24 * HOUR
    open_round(turn)


def open_round(turn: Turn) -> None:
    round = turn.world.round
    round.number += 1
    round.issued = 0
    round.queue, round.due = list(round.order), choice_due(turn)
    turn.tell("round.opened", "CER-15", n=round.number, order=list(round.order))


def clear_up(turn: Turn) -> bool:
    """Finishes or archives one battle that is over. It runs in every phase, since a carried battle may end in any."""
    for battle in turn.world.round.challenges.values():
        if battle.aftermath:
            if aftermath.step(turn, battle):
                return True
        elif not battle.pending:
            archive(turn, battle)
            return True
    return False


def archive(turn: Turn, battle: Challenge) -> None:
    battle.missions = missions.in_force(turn, battle)
    turn.archive(turn.world.round.challenges.pop(battle.id))


def step(turn: Turn) -> bool:
    round = turn.world.round
    if round.queue and not challenges.possible(turn, round.queue[0]):
        turn.tell("challenge.impossible", "CER-15", who=challenges.pass_on(turn))
        return True
    in_time = (turn.public.clock.stopped_at or turn.now) < round.ends
    if not round.queue and round.settled and round.issued and in_time:
        open_round(turn)
        return True
    return False


def battles(view: View) -> list[Battle]:
    return list(view.world.round.challenges.values())


def decisions(view: View) -> Iterator[Decision]:
    round = view.world.round
    if view.world.phase is Phase.COMBAT and round.queue:
        camp = round.queue[0]
        yield _issue(view, camp)
        yield challenges.Abstain(id=f"{_about(view, camp)}/abstain", actors=(view.leader(camp),), call=Call.INVITED)
    for battle in round.challenges.values():
        yield from aftermath.decisions(view, battle)
        yield from preparation.decisions(view, battle)
        yield from line_ups.decisions(view, battle)
        yield from unplayed.decisions(view, battle)
        for decision in battle_decisions(view, battle, results.RULES):
            yield replace(decision, call=Call.SHOULD) if battle.deferred and decision.call is Call.MUST else decision
        if battle.stage in (Stage.PLAYING, Stage.OVERDUE):
            yield from weather.decisions(view, battle)


def counsel(view: View, camp: str) -> Iterator[Decision]:
    if view.world.phase is Phase.COMBAT and camp in view.world.round.queue and challenges.possible(view, camp):
        yield _issue(view, camp)
    for battle in view.world.round.challenges.values():
        yield from (d for d in aftermath.decisions(view, battle) if view.team_of(d.actors[0]) == camp)


def _about(view: View, camp: str) -> str:
    return f"t{view.world.turn}/r{view.world.round.number}/{camp}"


def _issue(view: View, camp: str) -> Decision:
    return challenges.IssueChallenge(
        id=f"{_about(view, camp)}/challenge", actors=active_members(view, camp), due=view.world.round.due, camp=camp
    )
