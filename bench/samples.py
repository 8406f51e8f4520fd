"""Samples taken in turn, so that a machine's changes of pace fall alike on all that is compared."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from statistics import median
from typing import Generic, TypeVar

K = TypeVar("K")


@dataclass(frozen=True, slots=True)
class Samples(Generic[K]):
    rounds: list[dict[K, float]]

    def median(self, key: K) -> float:
        return median(each[key] for each in self.rounds)

    def ratio(self, key: K, to: K) -> float:
        """The median of the rounds' own ratios."""
        return median(each[key] / each[to] for each in self.rounds)


def interleaved(takers: Mapping[K, Callable[[], float]], rounds: int) -> Samples[K]:
    """Every other round goes backwards."""
    order = list(takers)
    return Samples([{key: takers[key]() for key in order[:: -1 if n % 2 else 1]} for n in range(rounds)])


def rate(work: Iterator[int], seconds: float) -> float:
    """Units done per second of CPU time. Each step of `work` is finished, and says how many it did."""
    started, done = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        done += next(work)
    return done / spent
