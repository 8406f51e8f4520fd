"""Challenges and their stakes. Everyone starts with 10 gold, and may stake up to 8."""

import pytest

from fanion import Refusal
from tests.rulesets.homebrew.table import Table, counters, give, refused, rounds, when

SHOP = {"scouts": {"name": "Scouts", "price": 5, "counter": "gold", "effects": [give(1)]}}


def duelling(**settings):
    usual = rounds(stake=8) | {"counters": counters(gold={"start": 10}), "shop": SHOP}
    return Table(**usual | {"challenges": True, "stake_counter": "gold"} | settings)


def challenge(table, by="p1", to="p2", stake=6):
    table.answer(by, f"challenge/{by}", opponent=to, stake=stake)


@pytest.mark.rule("HOM-6", "HOM-8")
@pytest.mark.parametrize(("result", "gold"), [("won", [16, 4]), ("lost", [4, 16]), ("draw", [10, 10])])
def test_the_winner_takes_the_stake_and_a_draw_leaves_it(result, gold):
    table = duelling()
    table.arrange("p1", "p2", stake=6)
    table.answer("p1", "report", result=result)
    table.confirm("p2")
    assert table.all_have("gold")[:2] == gold


@pytest.mark.rule("HOM-4", "HOM-8")
def test_a_stake_is_no_more_than_the_round_allows():
    with pytest.raises(Refusal):
        challenge(duelling(), stake=9)


@pytest.mark.rule("HOM-8")
def test_a_stake_is_locked_from_the_challenge_until_the_game_is_settled():
    table = duelling()
    challenge(table)
    with refused("Player 2 can stake 4 gold at most"):
        challenge(table, "p3", "p2", 5)
    table.answer("p2", "answer", agree="yes")
    table.answer("p1", "report", result="draw")
    with refused("You can spend 4 gold"):
        table.answer("p1", "shop")
    table.confirm("p2")
    table.answer("p1", "shop")
    assert table.has("p1", "gold") == 5


@pytest.mark.rule("HOM-8")
def test_withdrawing_frees_the_stake():
    table = duelling(declining_yields=True)
    challenge(table)
    table.answer("p1", "withdraw")
    table.answer("p1", "shop")
    assert not table.asked("p2", "answer")
    assert table.all_have("gold")[:2] == [5, 10]


@pytest.mark.rule("HOM-8")
@pytest.mark.parametrize("silent", [False, True])
@pytest.mark.parametrize(("yields", "gold"), [(False, [10, 10]), (True, [16, 4])])
def test_declining_or_silence_costs_nothing_or_yields_the_stake(silent, yields, gold):
    table = duelling(declining_yields=yields, answer_days=3)
    challenge(table)
    if silent:
        table.wait(days=3)
    else:
        table.answer("p2", "answer", agree="no")
    assert (table.all_have("gold")[:2], table.world.challenges, table.battles) == (gold, {}, [])


@pytest.mark.rule("HOM-8")
def test_a_game_still_unplayed_when_its_round_ends_is_void_and_frees_its_stake():
    table = duelling()
    table.arrange("p1", "p2", stake=8)
    table.end_round()
    assert not table.battles
    challenge(table, stake=8)
    assert table.all_have("gold") == [10] * 4


@pytest.mark.rule("HOM-8")
def test_with_no_rounds_an_unplayed_game_is_void_after_so_many_days():
    table = duelling(rounds_are="none", play_days=10)
    table.arrange("p1", "p2")
    table.wait(days=9)
    assert table.battles
    table.wait(days=1)
    assert not table.battles


@pytest.mark.rule("HOM-8")
def test_a_game_that_is_carried_over_is_played_in_the_next_round_at_its_size():
    table = duelling(**rounds(days=7, stake=8, army_size=500), army_growth=250)
    table.arrange("p1", "p2", stake=6)
    table.organise("unplayed", ending="carried")
    table.wait(days=7)
    assert (table.battle.round, table.battle.armies) == (2, {"p1": 750, "p2": 750})
    table.report("p2", "p1")
    assert table.all_have("gold")[:2] == [4, 16]


@pytest.mark.rule("HOM-8")
def test_a_forfeit_is_a_win_with_the_stake_and_the_absent_player_gets_nothing():
    table = duelling(rewards=[when("wins", give(3)), when("plays", give(1))])
    table.arrange("p1", "p2", stake=6)
    table.organise("unplayed", ending="attacker_absent")
    assert (table.all_have()[:2], table.all_have("gold")[:2]) == ([0, 4], [4, 16])


@pytest.mark.rule("HOM-8", "HOM-14")
def test_a_reward_can_take_the_stake_on_a_draw():
    underdog = when("draws", {"do": "take_stake"}, only_if=[{"test": "behind", "counter": "points"}])
    table = duelling(rewards=[underdog])
    table.set("p1", 5)
    table.arrange("p1", "p2", stake=6)
    table.answer("p1", "report", result="draw")
    table.confirm("p2")
    assert table.all_have("gold")[:2] == [4, 16]
