"""the cost of a command as the map grows, from listing the decisions to coming to rest"""

import math
import time
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from statistics import mean
from typing import Any

from bench.figures import Figure, at_most
from bench.samples import Samples
from fanion.boards.hexes import hex_at
from fanion.boards.islands import generate_island
from fanion.boards.squares import generate_sectors
from fanion.engine import Decision, new_game
from fanion.engine.ruleset.serialising import dump
from fanion.rulesets.amjh.rules.orders import SealedMoves
from fanion.rulesets.callistrae.rules.movement.move_order import Move
from fanion.simulation.bots import Bots

_ROUNDS = 7
_SCALES = (1, 10, 100)


def measure() -> Iterator[Figure]:
    yield from _figures("callistrae", Move, _hexes)
    yield from _figures("amjh", SealedMoves, _sectors)


def _figures(ruleset: str, move: type[Decision], draw: Callable[[int], Any]) -> Iterator[Figure]:
    boards = {scale: draw(scale) for scale in _SCALES}
    rounds = [{scale: _costs(ruleset, board, seed) for scale, board in boards.items()} for seed in range(_ROUNDS)]
    moves, commands = (
        Samples([{n: mean(s for d, s in costs if isinstance(d, kind)) for n, costs in each.items()} for each in rounds])
        for kind in (move, object)
    )
    for what, samples, scale, to, target in (
        ("a move, 10x the places", moves, 10, 1, 2),
        ("a move, from 10x to 100x", moves, 100, 10, 10),
        ("any command, from 10x to 100x", commands, 100, 10, 10),
    ):
        detail = " against ".join(
            f"{samples.median(n) * 1e6:,.0f} µs on {len(boards[n]['terrain']):,}" for n in (scale, to)
        )
        yield at_most(f"{ruleset}: {what}", samples.ratio(scale, to), target, detail)


def _costs(ruleset: str, board: Any, seed: int) -> list[tuple[Decision | None, float]]:
    """Each command of a campaign, with its seconds."""
    game, bots = new_game(ruleset, seed=seed, settings={"map": board}, journal=False), Bots(Random(seed), curiosity=0)
    costs = []
    while not game.over:
        started = time.perf_counter()
        act = bots.next_act(game)
        bots.advance(game, act)
        costs.append((act.decision if act else None, time.perf_counter() - started))
    return costs


def _hexes(scale: int) -> Any:
    """The usual island and its starts, with the sea filled in outwards."""
    board = dump(generate_island(4, 0))
    wanted, terrain = scale * len(board["terrain"]), board["terrain"]
    outwards = (hex_at(*place) for ring in count() for n in range(ring + 1) for place in ((ring, n), (n, ring)))
    while len(terrain) < wanted:
        terrain.setdefault(next(outwards), "plain")
    return board


def _sectors(scale: int) -> Any:
    return dump(generate_sectors(round(5 * math.sqrt(scale)), round(4 * math.sqrt(scale)), 0))
