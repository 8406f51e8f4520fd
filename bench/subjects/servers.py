"""two servers on PostgreSQL writing to different campaigns, against one"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile
from pathlib import Path

from bench.figures import Figure, at_least
from bench.samples import interleaved
from bench.web.installations import Installation
from fanion.simulation.experiments import all_cores

_CAMPAIGNS = 4
_SECONDS = 3


def measure() -> Iterator[Figure]:
    if not shutil.which("pg_virtualenv"):
        print("  It needs pg_virtualenv, from Debian's postgresql, for a throw-away server.")
        return
    told = subprocess.check_output(["pg_virtualenv", "-t", sys.executable, "-m", __name__], text=True)
    ratio, one, two = map(float, next(line for line in told.splitlines() if line.startswith("rates")).split()[1:])
    detail = f"{two:.0f} writes a second against {one:.0f}; the database and the clients share the {all_cores()} cores"
    yield at_least("Two servers against one", ratio, 1.6, detail)


def _rate(writers: list[Iterator[float]]) -> float:
    end = time.perf_counter() + _SECONDS

    def count(writes: Iterator[float]) -> int:
        return sum(1 for _ in takewhile(lambda _: time.perf_counter() < end, writes))

    with ThreadPoolExecutor(len(writers)) as pool:
        return sum(pool.map(count, writers)) / _SECONDS


def _compare() -> None:
    """Runs under pg_virtualenv, whose variables lead to its server."""
    assert "PGPORT" in os.environ
    with tempfile.TemporaryDirectory(prefix="fanion-bench-") as folder:
        installation = Installation(Path(folder), {"DATABASE_URL": "postgres:///postgres"})
        with installation.serving() as first, installation.serving() as second:
            host = installation.host(first)
            campaigns = [host.new_campaign() for _ in range(_CAMPAIGNS)]
            one, two = (
                [host.at(address).announcements(each) for each, address in zip(campaigns, cycle(addresses))]
                for addresses in ([first], [first, second])
            )
            samples = interleaved({1: lambda: _rate(one), 2: lambda: _rate(two)}, 5)
    print("rates", samples.ratio(2, 1), samples.median(1), samples.median(2))


if __name__ == "__main__":
    _compare()
