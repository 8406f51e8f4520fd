from random import Random

import pytest

from fanion.engine import Bout, Stage
from fanion.rulesets.cerberus.bots.lab import LAB
from fanion.rulesets.cerberus.state import NEUTRAL
from fanion.simulation.battle_model import Model, Tables
from fanion.simulation.bots import Bots
from fanion.simulation.runs import Experiment, play
from tests.rulesets.cerberus.table import IMPERIUM, RUIN, at, sector, spot

ONE_ACT = {"acts": 1, "systems": sector()[:2]}


@pytest.mark.parametrize(
    ("margin", "victor", "major"),
    [(0.95, IMPERIUM, True), (0.11, IMPERIUM, False), (0.05, None, False), (-0.3, RUIN, False), (-0.8, RUIN, True)],
)
def test_a_report_tells_of_the_bout(duel, margin, victor, major):
    table = duel()
    report = LAB.fought(table.game.view("p1"), table.decision("p1", "report"), Bout(margin), Random(0))
    table.fight(
        (report["attackers"], report["defenders"]), **({"wiped_out": report["wiped_out"]} if margin > 0.9 else {})
    )
    (battle,) = table.archive + table.battles
    assert (battle.victor, battle.major) == (victor, major)


@pytest.mark.parametrize("sensible", [(), ("p1", "p2", "p3", "p4", "p5", "p6")])
def test_a_losing_bot_leaves_the_report_to_the_winner(sensible):
    game, tables = Experiment(ruleset="cerberus", runs=1).open(ONE_ACT), Tables(Model(no_shows=40), "1")
    battles = [b for outcome in Bots(Random(1), sensible=sensible, tables=tables).play(game) for b in outcome.battles]
    played = [battle for battle in battles if battle.revision]
    assert 3 < len(played) < len(battles)
    for battle in played:
        bout = tables.bout(game, battle)
        assert battle.stage is Stage.SETTLED
        assert battle.victor == (None if bout.close else battle.camp if bout.attacker_wins else battle.enemy)


def test_the_sensible_bot_favours_no_direction(manoeuvre):
    table = manoeuvre(imperium="beta-B2", ruin="alpha-C3", prophets="gamma-B1")
    view, decision = table.game.view("p1"), table.decision("p1", "expand")
    assert {LAB.sensible(view, decision, Random(seed))["beta"] for seed in range(60)} == at("beta-B1 C2 C3 B3 A3 A2")


def test_the_sensible_bot_takes_an_objective_within_reach(manoeuvre):
    systems = sector(beta={"objectives": [spot("C3", "manufactorum")]})
    table = manoeuvre(imperium="beta-B2", ruin="alpha-C3", prophets="gamma-B1", systems=systems)
    assert LAB.sensible(table.game.view("p1"), table.decision("p1", "expand"), Random(0)) == {"beta": "beta-C3"}


def test_the_sensible_bot_beats_random_ones_beyond_chance():
    """One of three would win 9 or more of 12 less than once in two hundred."""
    experiment = Experiment(ruleset="cerberus", runs=12, bots="mixed")
    records = [play(experiment, {"turns_per_act": 2}, run) for run in range(experiment.runs)]
    assert all(record.finished and len(record.turns) == 6 for record in records)
    assert sum(record.winner == record.sensible for record in records) >= 9


@pytest.mark.parametrize("seed", [None, *range(8)])
def test_ruin_can_take_no_spaceport_and_at_most_two_objectives_without_a_battle(seed):
    settings = {"generated": seed is not None}
    world = Experiment(ruleset="cerberus", runs=1, map_seed=seed or 0).open(settings).view().world
    ports = [place for place, site in world.sites.items() if site.kind == "spaceport"]
    assert len(ports) >= 2
    assert {world.flags.get(place) for place in ports} == {NEUTRAL}
    assert len([place for place in (*world.sites, *world.mysteries) if place not in world.flags]) <= 2
