"""Striking, amending and taking back, which replay the journal under the rules of each moment."""

from fanion import ORGANISER
from tests.rulesets.homebrew.table import Table, counters, give, refused, rounds, when


def test_striking_a_logged_game_takes_its_confirmation_with_it_and_leaves_later_games():
    table = Table(journal=True)
    logged = table.entry + 1
    table.play("p1", "p2")
    table.play("p3", "p1")
    table.correct(f"strike/{logged}")
    assert (table.all_have(), table.world.games, table.battles) == ([0, 0, 3, 0], 1, [])


def test_amending_a_result_moves_its_rewards_and_keeps_its_confirmation():
    table = Table(journal=True)
    logged = table.entry + 1
    table.play("p1", "p2", scores=(30, 20))
    table.correct(f"amend/{logged}", result="lost", score1=20, score2=30)
    assert (table.all_have(), table.ranks()["p2"], table.battles) == ([0, 3, 0, 0], 1, [])


def test_the_preview_of_a_correction_names_the_game_and_shows_what_moves():
    table = Table(journal=True)
    logged = table.entry + 1
    table.play("p1", "p2")
    lines = table.lines(table.game.preview(ORGANISER, f"amend/{logged}", {"result": "lost"}))
    assert ("Player 2: points", "0 → 3") in lines
    assert ("Player 1: Form: a win → a loss",) in lines
    assert ("Player 1 against Player 2: Won by Player 1 → Won by Player 2",) in lines


def test_an_amended_game_is_rewarded_under_the_rules_of_its_day():
    table = Table(journal=True)
    logged = table.entry + 1
    table.play("p1", "p2")
    table.change_rules({"rewards.win.effects.0.amount": "10"})
    table.play("p3", "p4")
    table.correct(f"amend/{logged}", result="lost")
    assert table.all_have() == [0, 3, 10, 0]


def test_striking_a_game_lets_the_next_one_in_under_the_cap():
    table = Table(**rounds(cap=1), journal=True)
    logged = table.entry + 1
    table.play("p1", "p2", "draw")
    table.play("p1", "p3")
    table.correct(f"strike/{logged}")
    assert table.all_have() == [3, 0, 0, 0]


def test_later_dice_keep_their_faces_and_later_challenges_their_games():
    table = Table(journal=True, challenges=True, rewards=[when("wins", give("D6"))])
    logged = table.entry + 1
    table.play("p1", "p2")
    table.dice.always = {f"^game/{table.entry + 1}/": 5}
    table.arrange("p3", "p4")
    table.report("p3", "p4")
    table.correct(f"strike/{logged}")
    assert table.all_have() == [0, 0, 5, 0]


def test_striking_a_change_of_rules_replays_later_games_under_the_old_ones():
    table = Table(journal=True)
    table.change_rules({"rewards.win.effects.0.amount": "30"})
    changed = table.entry
    table.play("p1", "p2")
    table.correct(f"strike/{changed}")
    assert table.has("p1") == 3


def test_striking_a_game_undoes_the_purchase_that_it_paid_for():
    shop = {"scouts": {"name": "Scouts", "price": 5, "counter": "gold", "effects": [give(1)]}}
    table = Table(journal=True, counters=counters(gold={}), rewards=[when("wins", give(5, "gold"))], shop=shop)
    logged = table.entry + 1
    table.play("p1", "p2")
    table.answer("p1", "shop")
    table.correct(f"strike/{logged}")
    assert (table.has("p1"), table.has("p1", "gold")) == (0, 0)


def test_striking_the_game_that_reached_the_target_opens_the_campaign_again():
    table = Table(journal=True, target_figure="points", target=3, confirm_hours=0)
    table.log("p1", "p2")
    table.correct(f"strike/{table.entry}")
    assert not table.game.over
    assert table.asked("p1", "log")


def test_a_player_takes_back_a_game_until_the_opponent_has_confirmed_it():
    table = Table(journal=True)
    table.log("p1", "p3")
    table.answer("p1", "take-back")
    assert not table.battles
    table.play("p1", "p2")
    with refused("Play has gone on from it"):
        table.answer("p1", "take-back")


def test_a_game_that_rolled_dice_cannot_be_taken_back():
    table = Table(journal=True, confirm_hours=0, rewards=[when("wins", give("D6"))])
    table.log("p1", "p2")
    with refused("It rolled dice"):
        table.answer("p1", "take-back")
