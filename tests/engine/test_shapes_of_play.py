"""The engine carries sealed simultaneous orders, teams with a leader, twenty battles at once and a two-player game."""

import pytest

from fanion.engine import HOUR, ORGANISER, REFEREES, Refusal, Stage, Viewer, new_game
from tests.engine.duels import DUELS


def at_the_tables(players, **options):
    game = new_game(DUELS, players, seed=1, **options)
    game.pass_time(game.now + HOUR)
    return game


def test_sealed_orders_can_change_until_the_last_is_in_and_then_show_together():
    game = new_game(DUELS, 2, seed=1)
    game.submit("p1", "r1/seat:p1", {"order": 3})
    game.submit("p1", "r1/seat:p1", {"order": 2})
    game.submit("p1", "r1/team:red")
    game.submit("p2", "r1/team:blue")
    assert "seat:p1" not in game.view("p2").drawers
    assert game.view("p2").world.bids == {}
    game.submit("p2", "r1/seat:p2", {"order": 3})
    assert game.view("p2").world.bids == {"seat:p1": 2, "seat:p2": 3, "team:red": 1, "team:blue": 1}


def test_only_the_leader_decides_for_a_team_and_all_of_it_reads_the_answer():
    game = new_game(DUELS, 4, seed=1)
    with pytest.raises(Refusal):
        game.submit("p3", "r1/team:red", {"order": 3})
    game.submit("p1", "r1/team:red", {"order": 3})
    assert game.view("p3").drawers["team:red"].order == 3
    assert list(game.view("p2").drawers) == ["seat:p2", "team:blue"]


def test_an_organiser_who_plays_loses_the_referees_drawer():
    game = new_game(DUELS, 2, seed=1)
    assert list(game.view(ORGANISER).drawers) == [REFEREES]
    assert list(game.view(Viewer("p1", organiser=True)).drawers) == ["seat:p1", "team:red"]


def test_twenty_reports_begun_at_once_all_go_through():
    game = at_the_tables(40)
    begun = [
        (d.actors[0], d.id, game.preview(d.actors[0], d.id, {"winner": d.actors[0]}).quote) for d in game.waiting()
    ]
    assert len(begun) == 20
    for seat, about, quote in begun:
        game.submit(seat, about, {"winner": seat}, quote=quote)
    assert [each.stage for each in game.view().world.battles] == [Stage.REPORTED] * 20


def test_a_report_is_confirmed_by_the_other_side_only_and_in_its_exact_revision():
    game = at_the_tables(2)
    game.submit("p1", "r1/battle/p1/report/1", {"winner": "p2"})
    with pytest.raises(Refusal):
        game.submit("p1", "r1/battle/p1/confirm/1")
    with pytest.raises(Refusal):
        game.submit("p2", "r1/battle/p1/report/1", {"winner": "p2"})
    game.submit("p1", "r1/battle/p1/report/2", {"winner": "p1"})
    with pytest.raises(Refusal):
        game.submit("p2", "r1/battle/p1/confirm/1")
    assert game.submit("p2", "r1/battle/p1/confirm/2").battles[0].winners == ["p1"]


def test_a_dispute_needs_a_reason_and_waits_for_the_organiser():
    game = at_the_tables(2)
    game.submit("p1", "r1/battle/p1/report/1", {"winner": "p1"})
    with pytest.raises(Refusal, match="Your objection"):
        game.submit("p2", "r1/battle/p1/confirm/1", {"verdict": "dispute"})
    game.submit("p2", "r1/battle/p1/confirm/1", {"verdict": "dispute", "reason": "I won"})
    assert [(decision.actors, decision.due) for decision in game.waiting()] == [((ORGANISER,), None)]
    assert game.submit(ORGANISER, "r1/battle/p1/settle/1", {"winner": "p2"}).battles[0].winners == ["p2"]


def test_with_no_organiser_a_dispute_goes_back_to_the_two_players():
    game = at_the_tables(2, has_organiser=False)
    game.submit("p1", "r1/battle/p1/report/1", {"winner": "p1"})
    game.submit("p2", "r1/battle/p1/confirm/1", {"verdict": "dispute", "reason": "I won"})
    assert game.decisions(ORGANISER) == []
    assert [decision.actors for decision in game.waiting()] == [("p1", "p2")]


def test_an_unreported_battle_falls_to_the_organiser_and_an_unopposed_report_stands():
    game = at_the_tables(2)
    game.pass_time(game.now + HOUR)
    assert [decision.actors for decision in game.waiting()] == [(ORGANISER,)]
    game.submit("p2", "r1/battle/p1/report/1", {"winner": "p2"})
    assert game.pass_time(game.now + HOUR)[0].battles[0].winners == ["p2"]
