import pytest

from tests.rulesets.coe.table import Table


@pytest.fixture(scope="session")
def usual_battlefield():
    return Table().until("objectives")


@pytest.fixture
def battle(usual_battlefield):
    """Opens a battle at the start of that phase, from the objectives on. Keywords are the table's."""

    def open_battle(phase="play", **options):
        table = Table(**options)
        if options.keys() <= {"objectives", "tokens"}:
            table.start_from(usual_battlefield)
        return table.until(phase)

    return open_battle
