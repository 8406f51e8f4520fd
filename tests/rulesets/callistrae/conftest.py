import pytest

from tests.rulesets.callistrae.table import Table


@pytest.fixture
def empty_table():
    """Opens a campaign in which nobody has mustered. A test fails if a die that it loaded was never thrown."""
    tables = []

    def open_table(players=2, **options):
        tables.append(Table(players, **options))
        return tables[-1]

    yield open_table
    assert not {part: faces for table in tables for part, faces in table.dice.queued.items() if faces}


@pytest.fixture
def campaign(empty_table):
    """Opens turn 1 with p1, p2… on these hexes, each with a FAC of 500 points. The first on a hex controls it."""

    def open_campaign(*starts, **options):
        table = empty_table(len(starts), **options)
        table.land(starts)
        return table

    return open_campaign
