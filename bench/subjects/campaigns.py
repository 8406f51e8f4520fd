"""the wait for 1,000 default Callistrae campaigns on all cores, worked out from 3 times 50"""

from collections.abc import Iterator
from functools import partial
from itertools import count

from bench.figures import Figure, at_most
from bench.samples import interleaved
from fanion.simulation.experiments import all_cores, run_experiment
from fanion.simulation.runs import BotKind, Experiment

_ROUNDS = 3
_RUNS = 50
_PATIENCE = 2
"""The minutes that an organiser will sit through."""


def measure() -> Iterator[Figure]:
    kinds: list[BotKind] = ["random", "sensible"]
    samples = interleaved({bots: partial(_per_minute, bots, count()) for bots in kinds}, _ROUNDS)
    for bots in kinds:
        pace = samples.median(bots)
        yield at_most(f"{bots} bots", 1000 / pace, _PATIENCE, f"{pace:,.0f} campaigns a minute", " min")


def _per_minute(bots: BotKind, seeds: Iterator[int]) -> float:
    experiment = Experiment(ruleset="callistrae", runs=_RUNS, bots=bots, seed=next(seeds))
    return 60 * _RUNS / run_experiment(experiment, all_cores()).seconds
