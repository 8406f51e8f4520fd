"""twenty reports at once in a hall of forty players, while phones poll"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from bench.web import workshop

# isort: split
from bench.figures import Figure, at_most
from bench.web import crowds
from bench.web.clients import Client

_ROUNDS = 3
_CROWDS = {"40 seats": (40, 1, 1.5), "200 phones, 40 seats": (200, 1, 2.5), "200 seats": (200, 5, 2.5)}
"""The phones, the halls of forty that they sit in, and the polling periods in which they must catch up."""


def measure() -> Iterator[Figure]:
    workshop.clear()
    rounds = [(name, [crowds.full_hall() for _ in range(_CROWDS[name][1])]) for name in [*_CROWDS] * _ROUNDS]
    rushes = defaultdict(list)
    with workshop.serving() as port:
        for name, halls in rounds:
            rushes[name].append(crowds.rush(halls, port, _CROWDS[name][0]))
        peak = float(Client(port).get("/bench/peak").text)
    for name, taken in rushes.items():
        errors, lost = sum(rush.errors for rush in taken), sum(abs(crowds.TABLES - rush.recorded) for rush in taken)
        yield Figure(f"{name}: errors, lost reports", f"{errors}, {lost}", "none", not (errors or lost))
        periods = median(rush.caught_up for rush in taken) / crowds.PERIOD
        replied, cpu = median(rush.acknowledged for rush in taken), median(rush.cpu for rush in taken)
        detail = f"after {replied:.1f} s for the reports; the last pages took {cpu:.1f} s of CPU"
        yield at_most(f"{name}: polling periods to catch up", periods, _CROWDS[name][2], detail, unit="")
    yield at_most("The server's peak memory", peak, 200, unit=" MB")
