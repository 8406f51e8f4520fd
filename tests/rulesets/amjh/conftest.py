import re

import pytest

from tests.rulesets.amjh.table import Table, bare, listed


@pytest.fixture
def campaign():
    """Opens turn 1. Seats name their armies, and other keywords are settings: p1=bare("C2", 1000), turns=3."""

    def open_campaign(players=4, **options):
        forces = {name: options.pop(name) for name in list(options) if re.fullmatch(r"p\d", name)}
        table = Table(players, **options)
        table.open(forces)
        return table

    return open_campaign


@pytest.fixture
def duel(campaign):
    """The listed army of p1 and the bare one of p3, of 500 TV each, are ready to fight in C2."""

    def open_duel(turn=1, **options):
        table = campaign(**{"p1": listed("C2"), "p3": bare("C2", 500)} | options)
        for _ in range(turn - 1):
            table.end_turn()
        table.engage()
        return table

    return open_duel
