"""Campaigns that version 1 stored in mid-turn play on under today's rules."""

from fanion.rulesets.callistrae.state import Phase
from tests.rulesets.first_version import upgraded


def as_version_1(table, *, upkept=(), marched=(), garrison=None):
    def edit(public, drawers):
        del public["settings"]["early_notice_days"]
        for drawer in drawers:
            del drawer["maintain_if_silent"]
        round = public["world"]["round"]
        round["upkept"], round["marched"] = list(upkept), list(marched)
        for clash in round["clashes"].values():
            clash["garrison"] = garrison

    table.game = upgraded(table.game, edit)


def test_a_campaign_with_every_upkeep_closed_gains_the_new_defaults_and_nothing_else(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    before = table.game.save()
    as_version_1(table, upkept=["p1", "p2"])
    assert table.game.save() == before


def test_the_moves_that_are_left_wait_for_an_upkeep_that_was_still_open(campaign):
    table = campaign("A1", "G1", "G7")
    table.begin_moves()
    table.move("p1", "A2")
    as_version_1(table, upkept=["p2"], marched=["p1"])
    assert (table.world.phase, table.waiting_for()) == (Phase.UPKEEP, ["p3"])
    table.answer("p3", "upkeep")
    assert (table.fac("p1").hex, table.waiting_for()) == ("A2", ["p2"])
    table.end_moves()
    assert table.world.turn == 2


def test_a_player_who_was_attacked_with_their_upkeep_open_keeps_their_pr_and_does_not_shop(campaign):
    table = campaign("C3", "C4", "G7")
    table.begin_moves(p2=20)
    table.move("p1", "C4")
    as_version_1(table, marched=["p1"])
    assert not table.asked("p2", "upkeep")
    table.answer("p2", "evade", stance="stand")
    table.answer("p3", "upkeep")
    table.end_moves()
    assert ([sum(unit.points for unit in side.units) for side in table.battle.sides], table.pr("p2")) == (
        [500, 500],
        20,
    )


def test_a_garrison_that_was_to_fight_beside_its_owners_fac_does_not(campaign):
    table = campaign("C3", "C4", "G7")
    table.build("C4", "outpost")
    table.begin_moves()
    table.move("p1", "C4")
    table.answer("p2", "evade", stance="stand")
    as_version_1(table, upkept=table.game.seats, garrison="p2")
    table.end_moves()
    assert sum(unit.points for unit in table.battle.defender.units) == 500
