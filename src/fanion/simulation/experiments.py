"""Runs an experiment on several cores. Runs are tallied in order, so the result is the same on any number."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.synchronize import Barrier
from pathlib import Path

from fanion.simulation.runs import Experiment, Record, play
from fanion.simulation.tallies import Result, Tally

_PATIENCE = 0.5
"""The most seconds between two calls of `going_on`."""
_START_UP = 120
NICENESS = 10
"""How much a process in the background lowers its priority."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_experiment(
    experiment: Experiment,
    jobs: int = 1,
    *,
    save: Path | None = None,
    going_on: Callable[[int], bool] = lambda done: True,
    background: bool = False,
) -> Result:
    """Plays an experiment's runs, and returns their result.

    `going_on` is told how many runs are done. If it says no, or on Ctrl+C, those make the result. In the `background`,
    even one job has a process of its own, which gives way to all others.
    """
    for settings in experiment.variants:
        experiment.open(settings)
    result, jobs = Result([Tally() for _ in experiment.variants]), min(jobs, experiment.runs)
    task, started = partial(_play_each, experiment, save), time.perf_counter()
    with suppress(KeyboardInterrupt), _working(experiment, task, jobs, background) as runs:
        started = time.perf_counter()
        for records in runs:
            if records:
                result.add(records)
            result.seconds = round(time.perf_counter() - started, 3)
            if not going_on(result.tallies[0].runs):
                break
    return result


def _play_each(experiment: Experiment, save: Path | None, run: int) -> list[Record]:
    names = [f"{experiment.ruleset}-{run + 1}{suffix}.zip" for suffix in ("", "-against")]
    return [
        play(experiment, each, run, save and save / name)
        for each, name in zip(experiment.variants, names, strict=False)
    ]


@contextmanager
def _working(
    experiment: Experiment, task: Callable[[int], list[Record]], jobs: int, background: bool
) -> Iterator[Iterator[list[Record]]]:
    """Gives each run's records once every process is ready, and an empty list while it waits for one."""
    if jobs == 1 and not background:
        yield map(task, range(experiment.runs))
        return
    # A server has threads, which makes forking unsafe.
    context = multiprocessing.get_context("spawn")
    ready = context.Barrier(jobs + 1)
    with context.Pool(jobs, _prepare, (experiment, ready, NICENESS * background)) as pool:
        ready.wait(_START_UP)
        coming = pool.imap(task, range(experiment.runs))

        def patiently() -> list[Record]:
            try:
                return coming.next(_PATIENCE)
            except multiprocessing.TimeoutError:
                return []

        yield iter(patiently, None)


def _prepare(experiment: Experiment, ready: Barrier, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    for settings in experiment.variants:
        experiment.open(settings)
    ready.wait(_START_UP)
