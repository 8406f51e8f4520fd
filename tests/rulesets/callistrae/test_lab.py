from random import Random

import pytest

from fanion.engine import Bout
from fanion.rulesets.callistrae.bots.lab import LAB
from fanion.simulation.runs import Experiment, play


def report_of(table, margin, seed=0):
    return LAB.fought(table.game.view("p1"), table.decision("p1", "report"), Bout(margin), Random(seed))


def choice_of(table, seat, kind, seed=0):
    return LAB.sensible(table.game.view(seat), table.decision(seat, kind), Random(seed))


@pytest.fixture
def battle(campaign):
    table = campaign("C3", "C4")
    table.disable("p2", "Captain")
    table.attack()
    table.prepare()
    return table


def test_the_model_weighs_the_units_that_fight(battle):
    assert LAB.points(battle.game.view(), battle.battle) == (500, 400)


@pytest.mark.parametrize(("margin", "winner"), [(0.9, "p1"), (0.2, "p1"), (-0.2, "p2"), (-0.9, "p2")])
def test_the_hex_goes_to_the_winner_of_the_bout(battle, margin, winner):
    battle.fight(**report_of(battle, margin))
    assert battle.owner("C4") == winner


def test_a_close_bout_is_a_drawn_mission(battle):
    battle.fight(**report_of(battle, 0.05))
    assert battle.told("battle.won_on_kills") or battle.told("battle.won_on_initiative")


def test_a_rout_costs_the_loser_most_of_their_units_and_the_winner_few(battle):
    reports = [report_of(battle, 0.9, seed) for seed in range(50)]
    assert sum(len(report["defender_lost"]) for report in reports) > 0.6 * 2 * 50
    assert sum(len(report["attacker_lost"]) for report in reports) < 0.1 * 3 * 50


def test_the_lab_sees_the_turn_and_the_starts(campaign):
    view = campaign("C3", "F6").game.view()
    assert (LAB.turn(view), LAB.starts(view), LAB.eliminated(view)) == (1, {"p1": "C3", "p2": "F6"}, [])


def test_the_sensible_bot_favours_no_direction(campaign):
    table = campaign("D4", "G7")
    table.begin_moves()
    chosen = {choice_of(table, "p1", "move", seed)["to"] for seed in range(60)}
    assert chosen == {"D3", "E4", "E5", "D5", "C5", "C4"}


@pytest.mark.parametrize(("weakened", "attacks"), [("p2", True), ("p1", False)])
def test_the_sensible_bot_attacks_at_good_odds_only(campaign, weakened, attacks):
    table = campaign("C3", "C4")
    table.disable(weakened, "Rifles", "Scouts")
    table.begin_moves()
    assert (choice_of(table, "p1", "move")["to"] == "C4") is attacks


def test_the_sensible_bot_beats_random_ones_beyond_chance():
    """One of four would win 9 or more of 16 less than once in a hundred."""
    experiment = Experiment(ruleset="callistrae", runs=16, bots="mixed")
    records = [play(experiment, {}, run) for run in range(experiment.runs)]
    assert all(record.finished for record in records)
    assert sum(record.winner == record.sensible for record in records) >= 9
