import pytest

from fanion.simulation.conformance import CHECKS
from fanion_league import RULESET


@pytest.mark.parametrize("check", CHECKS)
def test_the_league_conforms(check):
    check(RULESET)
