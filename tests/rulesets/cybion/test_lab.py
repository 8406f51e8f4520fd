from random import Random

import pytest

from fanion.engine import Bout
from fanion.rulesets.cybion.bots.lab import LAB
from fanion.rulesets.cybion.rules.battles.spoils import reckon
from fanion.simulation.battle_model import Model
from fanion.simulation.runs import Experiment, play
from tests.rulesets.cybion.table import BLUE, GREEN, RED


@pytest.mark.parametrize("place", ["table2", "table4", "table7"])
@pytest.mark.parametrize("margin", [0.95, 0.4, 0.01, -0.01, -0.4, -0.95])
def test_a_report_gives_the_battle_to_the_winner_of_the_bout(event, place, margin):
    table = event()
    table.attack(place)
    view, decision = table.game.view("p1"), table.decision("p1", "report")
    for seed in range(20):
        report = decision.accept(view, LAB.fought(view, decision, Bout(margin), Random(seed)))[0].answer
        assert reckon(view.settings, table.battle, report).winner == (margin < 0)
        assert (abs(report["kp"]["attacker"] - report["kp"]["defender"]) >= 6) == (abs(margin) > 0.9)


def test_a_contingent_weighs_in_the_model(siege):
    table = siege(1)
    assert LAB.points(table.game.view(), table.battle) == (1500, 1800)


def test_turns_are_numbered_on_through_both_days(event):
    table = event()
    table.play()
    table.play()
    table.next_day()
    assert LAB.turn(table.game.view()) == 2
    table.turn_of(RED)
    assert LAB.turn(table.game.view()) == 3


def test_a_start_is_the_planet_of_the_landing_zone(event):
    table = event()
    table.world.alliances[GREEN].landing = "table5"
    names = {name: table.game.wording().place_name(start) for name, start in LAB.starts(table.game.view()).items()}
    assert names == {RED: "Nyxaune", BLUE: "Nyxaune", GREEN: "Ocrane"}


def test_the_sensible_bot_lands_anywhere():
    game = Experiment(ruleset="cybion", runs=1, players=4).open({})
    game.submit("organiser", "d1/start")
    (land,) = game.waiting()
    assert len({LAB.sensible(game.view(land.actors[0]), land, Random(seed))["zone"] for seed in range(150)}) == 20


def test_tables_in_use_are_the_battles_of_each_round():
    """Ten hours hold 4 games and six and a half 3, and then come the two last rounds."""
    turns = play(Experiment(ruleset="cybion", runs=1, players=16, model=Model(no_shows=0)), {}, 0).turns
    assert [turn.battles > 0 for turn in turns] == [True] * 7 + [False] * 2
    assert all(turn.tables <= 16 // 2 for turn in turns)
    twice = sum(turn.tables - turn.battles for turn in turns)
    assert 0 <= twice <= 2, "Only a straggler holds a table for a second round."


def test_the_sensible_bot_beats_random_ones_beyond_chance():
    """One of two would win 15 or more of 20 less than once in forty."""
    experiment = Experiment(ruleset="cybion", runs=20, players=10, bots="mixed")
    records = [play(experiment, {"alliances": 2}, run) for run in range(experiment.runs)]
    assert all(record.finished for record in records)
    assert sum(record.winner == record.sensible for record in records) >= 15
