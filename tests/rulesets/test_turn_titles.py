"""The store begins a new turn, with its bulletin, whenever the status changes its title."""

from random import Random

import pytest

from fanion.engine import ORGANISER, Number, new_game
from fanion.simulation.bots import Bots
from tests.club import few_players


@pytest.mark.parametrize("name", ["callistrae", "amjh", "cerberus", "cybion"])
def test_no_figure_that_the_desk_changes_in_mid_turn_begins_a_new_turn(name):
    game, bots = new_game(name, few_players(name), seed=1, journal=False), Bots(Random(1))
    while game.ruleset.lab.turn(game.view()) < 2:
        bots.advance(game, bots.next_act(game))
    title, form = game.ruleset.status(game.view()).title, game.decision(ORGANISER, "organiser/settings").form
    figures = [filled.field for filled in form(game.view(ORGANISER), {}).fields if isinstance(filled.field, Number)]
    assert figures
    for figure in figures:
        other = figure.initial + (1 if figure.initial < figure.high else -1)
        game.submit(ORGANISER, "organiser/settings", {figure.name: other})
        assert game.ruleset.status(game.view()).title == title, figure.name
