"""the peak of what an experiment allocates, as its short Callistrae campaigns grow in number"""

import gc
import tracemalloc
from collections.abc import Iterator

from bench.figures import Figure, at_most
from fanion.simulation.experiments import run_experiment
from fanion.simulation.runs import Experiment

_RUNS = 8
_WARM_UP = 60
"""Runs on other seeds, to fill the caches, which are bounded."""


def measure() -> Iterator[Figure]:
    _conduct(_WARM_UP, seed=1)
    few, many = _peak(_RUNS), _peak(10 * _RUNS)
    detail = f"{many / 1024:,.0f} KiB for {10 * _RUNS} against {few / 1024:,.0f} KiB for {_RUNS}"
    yield at_most("10x the runs", many / few, 1.5, detail)


def _conduct(runs: int, seed: int = 0) -> None:
    run_experiment(
        Experiment(ruleset="callistrae", runs=runs, seed=seed, players=2, settings={"chapter_turns": 2}, bots="random")
    )


def _peak(runs: int) -> int:
    """The process's own size would hide a leak behind its imports."""
    gc.collect()
    tracemalloc.start()
    try:
        _conduct(runs)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
