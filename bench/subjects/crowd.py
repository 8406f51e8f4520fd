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
_PERIODS = {40: 1.5, 200: 2.5}


def measure() -> Iterator[Figure]:
    workshop.clear()
    halls = [(clients, *crowds.full_hall()) for _ in range(_ROUNDS) for clients in _PERIODS]
    rushes = defaultdict(list)
    with workshop.serving() as port:
        for clients, club, reports in halls:
            rushes[clients].append(crowds.rush(club, reports, port, clients))
        peak = float(Client(port).get("/bench/peak").text)
    for clients, taken in rushes.items():
        errors, lost = sum(rush.errors for rush in taken), sum(abs(crowds.TABLES - rush.recorded) for rush in taken)
        yield Figure(f"{clients} clients: errors, lost reports", f"{errors}, {lost}", "none", not (errors or lost))
        periods = median(rush.caught_up for rush in taken) / crowds.PERIOD
        replied, cpu = median(rush.acknowledged for rush in taken), median(rush.cpu for rush in taken)
        detail = f"after {replied:.1f} s for the reports; the last pages took {cpu:.1f} s of CPU"
        yield at_most(f"{clients} clients: polling periods to catch up", periods, _PERIODS[clients], detail, unit="")
    yield at_most("The server's peak memory", peak, 200, unit=" MB")
