"""Whom the bots ask, and when."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from fanion.engine import Call, Decision, Lab, new_game
from fanion.engine.basics.previews import Closed
from fanion.engine.core.decisions import accept
from fanion.simulation.bots import Bots
from fanion.simulation.statistics import Share
from tests.engine.duels import DUELS

SEATS = ("p1", "p2", "p3", "p4")
ROUNDS = 20


@dataclass
class Race:
    """Each round everyone must pass. From the first pass to the last, anyone may grab, and again."""

    round: int = 0
    passed: list[str] = field(default_factory=list)
    firsts: list[str] = field(default_factory=list)
    grabs: list[tuple[int, str]] = field(default_factory=list)


class Pass(Decision):
    def resolve(self, turn):
        world = turn.world
        world.passed.append(turn.actor)
        if len(world.passed) == len(SEATS):
            world.firsts.append(world.passed[0])
            world.round, world.passed = world.round + 1, []
        if world.round == ROUNDS:
            turn.finish()


class Grab(Decision):
    def resolve(self, turn):
        turn.world.grabs.append((turn.world.round, turn.actor))


def decisions(view):
    world = view.world
    for seat in () if view.public.over else SEATS:
        if seat not in world.passed:
            yield Pass(id=f"{world.round}/pass/{seat}", actors=(seat,))
        if world.passed:
            yield Grab(id=f"{world.round}/grab/{seat}", actors=(seat,), call=Call.MAY)


RACE = replace(
    DUELS,
    world=Race,
    begin=lambda settings, seats, map_seed: Race(),
    step=lambda turn: False,
    decisions=decisions,
    lab=Lab(eagerness=lambda view, decision: 1.0),
)


def raced(seed, sensible):
    game = new_game(RACE, len(SEATS), seed=seed, journal=False)
    for _ in Bots(Random(seed), sensible=sensible, curiosity=0.25).play(game):
        pass
    return game.view().world


@pytest.mark.parametrize("sensible", [SEATS, ("p3",)])
def test_a_sensible_bot_takes_each_chance_before_play_moves_on(sensible):
    assert set(raced(0, sensible).grabs) >= {(n, seat) for n in range(ROUNDS) for seat in sensible}


@pytest.mark.parametrize("sensible", [(), ("p3",), SEATS])
def test_no_seat_is_asked_first_more_than_its_share(sensible):
    firsts = Counter(seat for seed in range(20) for seat in raced(seed, sensible).firsts)
    assert [Share(firsts[seat], firsts.total()).beyond(1 / 4, tests=12) for seat in SEATS] == [0] * 4


def test_an_accepted_answer_is_refused_once_play_has_moved_on_or_in_another_game():
    game, other = (new_game(RACE, len(SEATS), seed=0) for _ in range(2))
    accepted = accept(game.view("p1"), game.decisions("p1")[0], {})
    with pytest.raises(Closed):
        other.commit(accepted)
    game.commit(accepted)
    with pytest.raises(Closed):
        game.commit(accepted)
    assert (game.view().world.passed, other.view().world.passed) == (["p1"], [])
