"""Armies and reports that version 1 stored."""

import pytest

from fanion.engine.core.turn import Command
from fanion.engine.ruleset.upgrades import upgrade_answer
from tests.rulesets.amjh.table import group, listed, model
from tests.rulesets.first_version import upgraded

SHORT_BY_5 = listed("C2", group("Gears", model("Hunter", 465, 3), model("Scout", 100)))


def as_version_1(table):
    def edit(public, drawers):
        for army in (army for drawer in drawers for army in drawer["armies"].values()):
            del army["unspent"]

    table.game = upgraded(table.game, edit)


def test_a_stored_list_counts_for_the_next_multiple_of_250_and_so_does_a_stand_ins_copy(duel):
    table = duel(p1=SHORT_BY_5)
    table.answer("p1", "absence", player="p4")
    as_version_1(table)
    assert (table.tvs("p1"), table.tvs("p2"), table.tvs("p3")) == ([1500], [1500], [500])
    assert table.game.state.drawers["seat:p4"].armies["p1-army1"].tv == 1500


@pytest.mark.parametrize(("change", "tv"), [("equipped", 1505), ("eliminated", 1030)])
def test_a_list_whose_first_total_is_lost_is_given_nothing(campaign, change, tv):
    table = campaign(p1=SHORT_BY_5)
    models = table.groups("p1")["Gears"].models
    if change == "equipped":
        models[0].tv, models[0].equipment = 475, ["Bazooka"]
    else:
        del models[1]
    as_version_1(table)
    assert table.tvs("p1") == [tv]


def test_a_report_that_was_recorded_with_no_damage_is_still_accepted(duel):
    table = duel()
    about, answer = upgrade_answer(table.game.ruleset.upgrades, table.decision("p1", "report").id, {"own": {}})
    table.game.replay(Command("answer", table.game.now, "p1", about, answer))
    assert table.battle.annexes == {"p1": "p1"}
