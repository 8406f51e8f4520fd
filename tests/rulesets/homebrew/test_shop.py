"""Buying, claiming and catching up."""

import pytest

from tests.rulesets.homebrew.table import TEAMS, Table, counters, give, refused, rounds

PAINTED = {"painted": {"name": "A painted unit", "claim": True, "limit": 1, "effects": [give(2)]}}


def with_a_shop(gold=None, **item):
    item = {"name": "Scouts", "price": 40, "counter": "gold", "effects": [give(1)]} | item
    held = counters(gold={"start": 100, **(gold or {})}, spies={"private": True})
    return Table(**rounds(), teams=TEAMS, counters=held, shop={"scouts": item})


@pytest.mark.rule("HOM-18")
def test_a_player_buys_an_item_while_they_can_pay():
    table = with_a_shop()
    table.answer("p1", "shop")
    table.answer("p1", "shop")
    with refused("You can spend 20 gold"):
        table.answer("p1", "shop")
    assert (table.has("p1"), table.ledger("p1", "gold")) == (2, [("Scouts", -40)] * 2)


@pytest.mark.rule("HOM-18")
def test_a_team_pays_from_its_own_purse():
    table = with_a_shop({"holder": "team"})
    table.answer("p1", "shop")
    table.answer("p3", "shop")
    assert (table.has("red", "gold"), table.has("blue", "gold")) == (20, 100)


@pytest.mark.rule("HOM-18")
def test_an_item_has_a_limit_for_each_player_and_round():
    table = with_a_shop(limit=1)
    table.answer("p1", "shop")
    table.answer("p2", "shop")
    with refused("the limit of 1"):
        table.answer("p1", "shop")
    table.end_round()
    table.answer("p1", "shop")
    assert table.all_have() == [2, 1, 0, 0]


@pytest.mark.rule("HOM-18")
def test_an_item_has_conditions():
    table = with_a_shop(conditions=[{"test": "at_most", "n": 0, "counter": "points"}])
    table.answer("p1", "shop")
    with refused("Only if they have at most 0 points."):
        table.answer("p1", "shop")


@pytest.mark.rule("HOM-12", "HOM-18")
def test_a_secret_bought_with_a_private_counter_is_told_to_nobody_else():
    table = with_a_shop({"private": True}, effects=[give(1, "spies")])
    table.answer("p1", "shop")
    assert (table.has("p1", "gold"), table.has("p1", "spies"), table.heard("p3")) == (60, 1, [])


@pytest.mark.rule("HOM-18")
def test_a_claim_gives_nothing_until_it_is_approved_and_a_refused_one_can_be_made_again():
    table = Table(shop=PAINTED)
    table.answer("p1", "shop", note="Ten goblins")
    table.organise("claim", agree="no")
    table.answer("p1", "shop", note="Ten goblins, with their bases")
    assert table.has("p1") == 0
    table.organise("claim", agree="yes")
    assert table.has("p1") == 2


@pytest.mark.rule("HOM-18")
@pytest.mark.parametrize(("ahead", "army"), [(3, 1000), (5, 1100), (9, 1200)])
def test_the_player_who_is_behind_brings_50_points_more_for_each_point_up_to_200(ahead, army):
    table = Table(**rounds(army_size=1000), challenges=True, catch_up={"counter": "points", "points": 50, "most": 200})
    table.set("p1", 3)
    table.set("p2", ahead)
    table.arrange("p1", "p2")
    assert table.battle.armies == {"p1": army, "p2": 1000}
