import pytest

from tests.rulesets.cerberus.table import Table

FRONTS = {"imperium": "alpha-B2 B3 gamma-B2", "ruin": "alpha-C3 beta-B1", "prophets": "beta-B2 gamma-B1"}
"""The Imperium can attack Alpha C3, Ruin Beta B2 and the Prophets Gamma B2, and none of these locks another."""


@pytest.fixture
def manoeuvre():
    """Opens turn 2. Camps name their hexes, and other keywords are settings: ruin="beta-B1 B2", landing_flags=2."""

    def open_manoeuvre(players=6, turn=2, **options):
        holdings = {camp: options.pop(camp, usual) for camp, usual in FRONTS.items()}
        table = Table(players, **options).muster()
        table.skip_set_up(turn, **holdings)
        return table

    return open_manoeuvre


@pytest.fixture
def combat(manoeuvre):
    """Opens the first round of challenges of turn 1, with the same keywords."""

    def open_combat(players=6, turn=1, **options):
        table = manoeuvre(players, turn, **options)
        table.skip_manoeuvre()
        return table

    return open_combat


@pytest.fixture
def duel(combat):
    """p1 has challenged Alpha C3, and p3 has taken it up."""

    def open_duel(**options):
        table = combat(**options)
        table.challenge()
        return table

    return open_duel
