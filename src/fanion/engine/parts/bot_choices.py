"""Parts for a ruleset's bots."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


def best_of(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """Returns the option that is worth the most. A tie is drawn by lot, so that their order favours none."""
    return max(options, key=lambda option: (worth(option), rng.random()))
