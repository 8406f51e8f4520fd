"""The campaigns that are timed: the lab's own, with default settings."""

from collections.abc import Iterator
from itertools import count

from fanion.simulation.runs import Experiment, play


def decisions(ruleset: str, players: int | None = None) -> Iterator[int]:
    """Random bots play one whole campaign at each step, on a new seed. The map is generated beforehand."""
    experiment = Experiment(ruleset=ruleset, runs=1, players=players, bots="random")
    experiment.open({})
    return (play(experiment, {}, run).decisions for run in count())
