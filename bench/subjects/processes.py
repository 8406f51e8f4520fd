"""two processes against one, on the same Callistrae campaigns, without start-up"""

from collections.abc import Iterator
from functools import partial

from bench.figures import Figure, at_least
from bench.samples import interleaved
from fanion.simulation.experiments import run_experiment
from fanion.simulation.runs import Experiment

_ROUNDS = 3
_EXPERIMENT = Experiment(ruleset="callistrae", runs=400, bots="random")
"""Enough runs that a new process's empty caches, and the wait for the last run, weigh little."""


def measure() -> Iterator[Figure]:
    samples = interleaved({jobs: partial(_seconds, jobs) for jobs in (1, 2)}, _ROUNDS)
    detail = f"{samples.median(2):.1f} s against {samples.median(1):.1f} s for {_EXPERIMENT.runs} campaigns"
    yield at_least("speed-up", samples.ratio(1, 2), 1.7, detail)


def _seconds(jobs: int) -> float:
    return run_experiment(_EXPERIMENT, jobs).seconds
