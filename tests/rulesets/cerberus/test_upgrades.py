"""Battles and reports that version 1 stored."""

from fanion.engine.core.turn import Command
from fanion.engine.ruleset.serialising import dump
from fanion.engine.ruleset.upgrades import upgrade_answer, upgrade_battle
from tests.rulesets.first_version import upgraded


def test_a_stored_battle_has_no_applicant_whether_it_is_under_way_or_finished(duel):
    def edit(public, drawers):
        for battle in public["world"]["round"]["challenges"].values():
            del battle["applicants"]

    table = duel()
    assert upgraded(table.game, edit).save() == table.game.save()
    table.fight((5, 3))
    stored = {name: value for name, value in dump(table.archive[0]).items() if name != "applicants"}
    assert upgrade_battle(table.game.ruleset.upgrades, stored) == dump(table.archive[0])


def test_a_victory_that_was_recorded_with_no_pvp_is_still_accepted(duel):
    table, recorded = duel(), {"attackers": 5, "defenders": 3, "wiped_out": "nobody", "own": {"pvp": 0}}
    about, answer = upgrade_answer(table.game.ruleset.upgrades, table.decision("p1", "report").id, recorded)
    table.game.replay(Command("answer", table.game.now, "p1", about, answer))
    assert table.battle.annexes == {"p1": "p1"}
