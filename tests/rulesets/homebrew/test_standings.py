"""Ranks, titles and the end of the campaign."""

import pytest

from fanion import ORGANISER
from fanion.rulesets.homebrew import RULESET
from tests.rulesets.homebrew.table import TEAMS, Table, counters, give, rounds, when


@pytest.mark.rule("HOM-26")
def test_each_figure_parts_those_who_are_level_on_the_one_before_and_the_rest_share_a_rank():
    table = Table(6, ranking=["points", "difference"])
    table.play("p1", "p2", scores=(30, 20))
    table.play("p3", "p4", scores=(40, 10))
    table.play("p5", "p6", scores=(15, 5))
    assert table.ranks() == {"p3": 1, "p1": 2, "p5": 2, "p2": 4, "p6": 4, "p4": 6}


@pytest.mark.rule("HOM-26")
def test_teams_are_ranked_and_so_are_their_players():
    table = Table(teams=TEAMS, ranking=["wins", "games"])
    table.play("p2", "p1")
    table.play("p4", "p1")
    table.play("p3", "p2")
    assert table.ranks() == {"blue": 1, "red": 2}
    assert {row.seat: row.rank for row in RULESET.ladder(table.game.view())} == {"p2": 1, "p3": 2, "p4": 2, "p1": 4}


@pytest.mark.rule("HOM-26")
def test_a_title_goes_to_the_leader_in_its_figure_and_to_nobody_if_it_never_moved():
    titles = {"keen": {"name": "Keenest", "figure": "games"}, "rich": {"name": "Richest", "figure": "gold"}}
    table = Table(counters=counters(gold={"start": 10}), titles=titles)
    table.play("p2", "p1")
    table.play("p3", "p1")
    table.organise("organiser/end")
    assert [(event.args["name"]["en"], event.args["who"]) for event in table.told("title.won")] == [("Keenest", ["p1"])]


@pytest.mark.rule("HOM-27")
def test_the_campaign_ends_after_its_last_round_whose_end_runs_once():
    table = Table(**rounds(2), rewards=[when("round_ends", give(1))])
    table.end_round()
    assert not table.game.over
    table.end_round()
    assert (table.game.over, table.has("p1")) == (True, 2)
    assert not table.asked("p1", "log")


@pytest.mark.rule("HOM-27")
def test_the_campaign_ends_when_its_last_day_is_over():
    table = Table(ends="2026-01-10")
    table.wait(days=5, hours=11)
    assert not table.game.over
    table.wait(hours=1)
    assert table.game.over


@pytest.mark.rule("HOM-27")
@pytest.mark.parametrize(("figure", "target"), [("points", 6), ("wins", 2), ("doom", 4)])
def test_the_campaign_ends_when_a_figure_reaches_its_target(figure, target):
    rewards = [when("wins", give(3)), when("plays", give(1, "doom"))]
    table = Table(counters=counters(doom={"holder": "campaign"}), rewards=rewards, target_figure=figure, target=target)
    table.play("p1", "p2")
    assert not table.game.over
    table.play("p1", "p3")
    assert table.game.over


@pytest.mark.rule("HOM-27")
def test_reports_that_are_waiting_are_settled_before_the_end():
    table = Table()
    table.log("p1", "p2")
    table.log("p3", "p4")
    table.answer("p4", "confirm", verdict="dispute", reason="I won.")
    table.organise("organiser/end")
    assert (table.game.over, table.waiting_for()) == (False, [ORGANISER])
    assert not table.asked("p1", "log")
    table.organise("settle", result="lost")
    assert (table.game.over, table.all_have()) == (True, [3, 0, 0, 3])


@pytest.mark.rule("HOM-3", "HOM-27")
def test_a_choice_that_is_still_open_at_the_end_takes_its_default():
    table = Table(rewards=[when("wins", {"do": "offer", "options": [give(2), give(5)]})])
    table.log("p1", "p2")
    table.organise("organiser/end")
    assert (table.game.over, table.has("p1")) == (True, 2)
