from random import Random

import pytest

from fanion.engine import Bout
from fanion.engine.new_campaign import new_game
from fanion.rulesets.coe import RULESET
from fanion.simulation.battle_model import Model, Tables
from fanion.simulation.bots import Bots
from fanion.simulation.statistics import Share
from tests.rulesets.coe.table import ambush, army, march, reserve


class Rigged(Tables):
    def __init__(self, margin, seed, *, succeeds):
        super().__init__(Model(), str(seed))
        self.margin, self.succeeds = margin, succeeds

    def bout(self, game, battle):
        return Bout(self.margin)

    def chance(self, about):
        """The first number says whether an objective is met."""
        streams = (f"{about}/{n}" for n in range(10_000))
        chance = super().chance
        return chance(next(each for each in streams if abs(chance(each).random() - (not self.succeeds)) < 0.05))


def fight(table, margin, seed=0, *, succeeds=False):
    list(Bots(Random(seed), sensible={"p1", "p2"}, tables=Rigged(margin, seed, succeeds=succeeds)).play(table.game))
    return table


def points(table):
    return RULESET.lab.points(table.game.view(), None)


@pytest.mark.parametrize(
    ("margin", "verdict"), [(0.9, "p1"), (0.11, "p1"), (0.09, "draw"), (-0.09, "draw"), (-0.11, "p2"), (-0.5, "p2")]
)
def test_with_no_objective_met_the_losses_give_the_bouts_verdict(battle, margin, verdict):
    assert [fight(battle(), margin, seed).verdict for seed in range(3)] == [verdict] * 3


def test_a_rout_is_quicker_and_cheaper_than_a_narrow_win(battle):
    rout, narrow = fight(battle(), 0.9), fight(battle(), 0.15)
    assert rout.world.turn < narrow.world.turn == 6
    assert rout.vp[1] < narrow.vp[1]


@pytest.mark.parametrize("objective", [2, 3, 4, 6, 7])
def test_an_objective_that_is_met_decides_a_close_battle(battle, objective):
    table = battle(objectives=(objective, 8))
    table.world.armies["p2"].achieved = True  # It has nothing left to claim, and scored nothing for it.
    fight(table, 0, succeeds=True)
    assert (table.verdict, table.world.armies["p1"].achieved) == ("p1", True)


def test_troops_count_for_the_time_that_they_are_on_the_table(battle):
    whole, same = points(battle())
    assert whole == same
    table = battle(tokens=(reserve("Hoplites"), {}))
    without = points(table)[0]
    table.skip_to(4)
    table.answer("p1", "call", who="Hoplites")
    assert points(table)[0] == pytest.approx((without + whole) / 2, abs=1)


def test_a_prompt_flank_march_or_a_sprung_ambush_is_worth_more_than_deploying(battle):
    table = battle(tokens=(march("left", "Lancers"), ambush("Peltasts")))
    whole = points(battle())[0]
    assert max(points(table)) < whole
    table.skip_to(2)
    table.answer("p1", "call", who="flank")
    table.answer("p1", "ambush/p2", dice=[6])
    table.answer("p2", "spring", act="charge")
    table.skip_to(3)
    assert min(points(table)) > whole


def test_the_sensible_bot_beats_a_random_one_with_the_same_army():
    wins = Share()
    for run in range(40):
        game, seat = new_game(RULESET, seed=run, journal=False), f"p{1 + run % 2}"
        for each in game.seats:
            game.submit(each, f"army/{each}", army())
        list(Bots(Random(run), sensible={seat}, tables=Tables(Model(99, 50), str(run))).play(game))
        if winner := game.view().world.winner:
            wins.add(winner == seat)
    assert wins.beyond(1 / 2) == 1
