"""The lab's own check: it finds no bias on a symmetric map, and finds one that was planted."""

from fanion.boards.hexes import disc
from fanion.simulation.experiments import run_experiment
from fanion.simulation.reports import Report
from fanion.simulation.runs import Experiment

# A hexagon of 19 hexes round C3. Half a turn takes each start to the other.
NORTH, SOUTH = "C1", "C5"
RUNS = 40


def who_wins(yields):
    board = {"terrain": dict.fromkeys(disc(2), "plain"), "starts": [NORTH, SOUTH], "yields": yields}
    experiment = Experiment(ruleset="callistrae", runs=RUNS, players=2, settings={"map": board, "chapter_turns": 4})
    report = Report(experiment, run_experiment(experiment), "en")
    assert {start: share.tries for start, share in report.tally.starts.items()} == {NORTH: RUNS, SOUTH: RUNS}
    return [report.word(flag) for topic in report.topics if topic.name == "starts" for flag in topic.flags]


def test_a_symmetric_map_shows_no_bias():
    assert who_wins({"B1": 20, "D4": 20}) == []


def test_a_rich_hex_beside_one_start_is_flagged_for_that_start():
    favoured, at_a_loss = who_wins({"D4": 20})
    assert f"{SOUTH} is favoured" in favoured
    assert f"{NORTH} is at a loss" in at_a_loss
