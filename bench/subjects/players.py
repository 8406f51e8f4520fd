"""the cost of a command with four times the players"""

from collections.abc import Iterator
from functools import partial

from bench import playing
from bench.figures import Figure, at_most
from bench.samples import interleaved, rate

_ROUNDS = 3
_SECONDS = 0.3
_FEW = {"callistrae": 3, "cerberus": 4, "amjh": 2, "cybion": 10}


def measure() -> Iterator[Figure]:
    for ruleset, few in _FEW.items():
        counts = (4 * few, few)
        samples = interleaved({n: partial(rate, playing.decisions(ruleset, n), _SECONDS) for n in counts}, _ROUNDS)
        detail = " against ".join(f"{1e6 / samples.median(n):,.0f} µs with {n}" for n in counts)
        yield at_most(ruleset, samples.ratio(few, 4 * few), 4, detail)
