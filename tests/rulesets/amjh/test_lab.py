from random import Random

import pytest

from fanion.engine import Bout, View
from fanion.engine.basics.seats import SPECTATOR
from fanion.rulesets.amjh import RULESET
from fanion.rulesets.amjh.bots.lab import scores
from fanion.simulation.battle_model import Model
from fanion.simulation.runs import Experiment, play
from fanion.simulation.statistics import Share
from tests.rulesets.amjh.table import bare, group, listed, model

LAB = RULESET.lab


def fight(table, margin):
    rng = Random(0)
    for seat, kind in (("p1", "report"), ("p3", "confirm")):
        table.answer(seat, kind, **LAB.fought(table.game.view(seat), table.decision(seat, kind), Bout(margin), rng))


@pytest.mark.parametrize(("margin", "winners"), [(0.9, ["p1"]), (0.11, ["p1"]), (-0.05, []), (-0.4, ["p3"])])
def test_the_report_names_the_winner_of_the_bout(duel, margin, winners):
    table = duel()
    fight(table, margin)
    assert table.archive[-1].winners == winners


@pytest.mark.parametrize("op", [[1, 1], [1, 4], [4, 1], [3, 2]])
def test_scores_keep_the_order_of_the_bout_within_each_sides_op(op):
    rng = Random(0)
    for bout in (Bout(n / 50) for n in range(-50, 51)):
        first, second = scores(bout, op, rng)
        assert (first > second, first == second) == (bout.attacker_wins and not bout.close, bout.close)
        assert 0 <= first <= op[0]
        assert 0 <= second <= op[1]


@pytest.mark.parametrize("margin", [0.8, -0.8])
def test_the_beaten_army_takes_most_of_the_damage(duel, margin):
    army = [group("Gears", model("Hunter", 25, 20)), group("Scouts", model("Cheetah", 25, 20))]
    table = duel(p1=listed("C2", *army), p3=bare("C2", 1000))
    fight(table, margin)
    winner, loser = (table.tvs(seat)[0] for seat in ("p1", "p3")[:: 1 if margin > 0 else -1])
    assert 500 < loser < 850 < winner


def test_the_points_are_each_sides_tv(duel):
    table = duel(p3=bare("C2", 1250))
    open_view = View(table.game.state.public, table.game.state.drawers, SPECTATOR)
    assert LAB.points(open_view, table.battle) == (500, 1250)


def test_the_sensible_bot_hunts_by_what_its_team_has_seen(campaign):
    """The armies of p3 and p4 look alike, until West pays to learn that one is weak."""
    table = campaign(p1=bare("C2"), p3=bare("B2", 1500), p4=bare("D2", 500))

    def goals():
        view, orders = table.game.view("p1"), table.decision("p1", "orders")
        return {LAB.sensible(view, orders, Random(seed))["army1"] for seed in range(20)} - {"C2"}

    assert goals() == {"B2", "D2"}
    table.reach_logistics(p1=5)
    table.spend("p1", intelligence=["p4-army1"])
    table.end_turn()
    assert goals() == {"D2"}


def test_a_battle_that_a_side_stays_away_from_is_not_played():
    record = play(Experiment(ruleset="amjh", runs=1, model=Model(no_shows=100)), {"turns": 4}, 0)
    assert record.finished
    assert record.battles > 0 == sum(turn.battles for turn in record.turns)


def test_the_sensible_bot_beats_a_random_one():
    experiment = Experiment(ruleset="amjh", runs=50, players=2, bots="mixed", model=Model(skill_edge=50))
    wins = Share()
    for run in range(experiment.runs):
        record = play(experiment, {"turns": 4, "columns": 3, "rows": 2}, run)
        wins.add(record.winner == record.sensible)
    assert wins.beyond(1 / 2) == 1
