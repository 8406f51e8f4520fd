"""Rates and means over many runs, and tests of whether they are beyond chance."""

import math
from dataclasses import dataclass
from statistics import NormalDist

DOUBT = 0.05
"""The chance of any false alarm within one family of tests, which share it equally."""
FEWEST = 30
"""The fewest runs for which a normal curve says enough."""


@dataclass(slots=True)
class Share:
    hits: int = 0
    tries: int = 0

    def add(self, hit: bool) -> None:
        self.hits += hit
        self.tries += 1

    @property
    def rate(self) -> float:
        return self.hits / self.tries if self.tries else 0.0

    def interval(self) -> tuple[float, float]:
        """Returns Wilson's 95% interval for the rate."""
        if not self.tries:
            return 0.0, 1.0
        z, n, rate = _z(1), self.tries, self.rate
        middle, reach = rate + z * z / (2 * n), z * math.sqrt(rate * (1 - rate) / n + z * z / (4 * n * n))
        return max(0.0, (middle - reach) / (1 + z * z / n)), min(1.0, (middle + reach) / (1 + z * z / n))

    def beyond(self, expected: float, tests: int = 1) -> int:
        """Returns 1 if the rate is above `expected` beyond chance, -1 if below, and otherwise 0, by a binomial test."""
        if not 0 < expected < 1:
            return 0
        above = self.rate > expected
        tail = range(self.hits, self.tries + 1) if above else range(self.hits + 1)
        odds = sum(_binomial(self.tries, hits, expected) for hits in tail)
        return (1 if above else -1) if odds < DOUBT / tests / 2 else 0

    def differs(self, other: "Share", tests: int = 1) -> bool:
        """Tells whether two rates differ by more than chance, by Fisher's exact test."""
        high, low = sorted((self, other), key=lambda share: -share.rate)
        hits = self.hits + other.hits
        ways = sum(math.comb(high.tries, n) * math.comb(low.tries, hits - n) for n in range(high.hits, hits + 1))
        return ways / math.comb(self.tries + other.tries, hits) < DOUBT / tests / 2


@dataclass(slots=True)
class Mean:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0.0

    def margin(self, tests: int = 1) -> float:
        """Returns half the width of the mean's confidence interval."""
        if self.count < FEWEST:
            return math.inf
        variance = max(0.0, self.squares - self.total * self.value) / (self.count - 1)
        return _z(tests) * math.sqrt(variance / self.count)

    def beyond_zero(self, tests: int = 1) -> bool:
        return abs(self.value) > self.margin(tests) + 1e-9


def _z(tests: int) -> float:
    return NormalDist().inv_cdf(1 - DOUBT / tests / 2)


def _binomial(tries: int, hits: int, chance: float) -> float:
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    return math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
