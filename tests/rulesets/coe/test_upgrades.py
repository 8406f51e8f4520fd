"""Battles and armies that version 1 stored."""

from fanion.engine.ruleset.upgrades import upgrade_answer
from tests.rulesets.coe.table import Table, army
from tests.rulesets.first_version import upgraded


def test_a_stored_battle_has_no_losses_waiting_to_be_confirmed(battle):
    game = battle().game
    assert upgraded(game, lambda public, drawers: public["world"].pop("confirmer")).save() == game.save()


def test_an_army_that_was_recorded_without_its_characters_points_is_still_accepted():
    table, recorded = Table(), army() | {"general": {"name": "General"}, "commanders": [{"name": "Commander"}]}
    table.game.submit("p1", *upgrade_answer(table.game.ruleset.upgrades, "army/p1", recorded))
    assert [table.troop("p1", name).points for name in ("General", "Commander")] == [0, 0]
