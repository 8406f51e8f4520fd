import pytest

from tests.rulesets.cybion.table import BLUE, Table


@pytest.fixture
def event():
    """Opens a day on an empty map, before its first round. Other keywords are settings."""

    def open_event(players=6, day=1, **options):
        table = Table(players, **options)
        table.open()
        if day == 2:
            table.next_day()
        return table

    return open_event


@pytest.fixture
def siege(event):
    """On day 2, p1 attacks p3 on Blue's COS on table2 (4 / 2). It holds capsules 1 and up, in these piles."""

    def open_siege(*piles, ps=100, **options):
        table = event(day=2, **options)
        table.found(BLUE, "table2", ps=ps, holding=range(1, sum(piles) + 1))
        table.attack("table2")
        if sum(piles) > 1:
            table.split(*piles)
        return table

    return open_siege
