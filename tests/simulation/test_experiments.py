from dataclasses import replace

import pytest

from fanion.engine import Battle, Ending
from fanion.formats import archives
from fanion.simulation.battle_model import Model, Tables
from fanion.simulation.experiments import run_experiment
from fanion.simulation.json_report import as_data
from fanion.simulation.reports import Report
from fanion.simulation.runs import Experiment, Record, TurnRecord
from fanion.simulation.tallies import Result, Tally, measures
from fanion.web.build.lab_reports import standalone

SHORT = Experiment(ruleset="callistrae", runs=6, players=2, settings={"chapter_turns": 4})


def record(winner, *, leader="p1", battles=(1, 1), **more):
    turns = [TurnRecord(2, n, 2 * n, leader=leader) for n in battles]
    return Record(True, turns=turns, starts={"p1": "p1", "p2": "p2"}, firsts=[winner], winner=winner, **more)


def report_on(*runs, language="en"):
    result = Result([Tally() for _ in runs[0]])
    for records in runs:
        result.add(list(records))
    return Report(replace(SHORT, runs=len(runs)), result, language)


def flags(report):
    return [report.word(flag) for flag in report.flags]


def test_a_seed_gives_the_same_result_on_one_process_or_two():
    one, two, other = run_experiment(SHORT, 1), run_experiment(SHORT, 2), run_experiment(replace(SHORT, seed=1), 1)
    assert one.tallies == two.tallies != other.tallies
    assert one.tallies[0].finished == 6


def test_stopping_keeps_the_runs_that_are_done():
    result = run_experiment(SHORT, going_on=lambda done: done < 2)
    assert result.tallies == run_experiment(replace(SHORT, runs=2)).tallies
    assert "It was stopped after 2 of 6 runs." in Report(SHORT, result, "en").as_text()


def test_rules_that_differ_in_nothing_that_counts_play_the_same_campaigns():
    same = run_experiment(replace(SHORT, runs=2, against=SHORT.settings | {"confirm_hours": 99}))
    assert {each["mean"] for each in as_data(same)["differences"].values()} == {0}


def test_a_saved_run_is_an_archive_that_verifies(tmp_path):
    result = run_experiment(replace(SHORT, runs=1), save=tmp_path)
    with (tmp_path / "callistrae-1.zip").open("rb") as file:
        assert archives.read(file).manifest.entries == 1 + result.tallies[0].decisions + 1, "opening, play, export"


def test_battles_are_drawn_as_often_as_the_model_says():
    game, tables = SHORT.open({}), Tables(Model(skill_edge=50, no_shows=20), "seed")
    game.ruleset = replace(game.ruleset, lab=replace(game.ruleset.lab, points=lambda view, battle: (1000, 500)))
    battles = [Battle(id=str(n), place="A1", attackers=["p1"], defenders=["p2"]) for n in range(2000)]
    assert sum(tables.bout(game, battle).attacker_wins for battle in battles) / 2000 == pytest.approx(0.85, abs=0.03)
    absences = [tables.no_show(battle) for battle in battles]
    assert absences.count(Ending.DEFENDER_ABSENT) / 2000 == pytest.approx(0.1, abs=0.03)


def test_a_small_lead_is_not_flagged_and_a_large_one_is():
    assert flags(report_on(*[[record("p1")]] * 58, *[[record("p2")]] * 42)) == []
    assert flags(report_on(*[[record("p1")]] * 90, *[[record("p2")]] * 10)) == [
        "Player 1 is favoured: 90% of wins, for a fair share of 50%.",
        "Player 2 is at a loss: 10% of wins, for a fair share of 50%.",
        "The halfway leader is rarely caught, and wins 90%.",
    ]


def test_a_comparison_flags_only_the_measures_that_differ():
    runs = [[record(winner), record(winner, battles=(0, 1))] for winner in ("p1", "p2") * 20]
    assert flags(report_on(*runs)) == [
        "Battles a player, a turn: 1.00 here, and 0.50 under the other rules.",
        "Turns with no battle: 0% here, and 50% under the other rules.",
    ]


def test_a_lead_that_is_nearly_always_shared_gives_no_rate():
    def run(*leaders):
        return replace(record("p1"), turns=[TurnRecord(2, 1, leader=leader) for leader in leaders])

    report = report_on(*[[run(None, None, "p1", "p1")]] * 49, [run(None, "p2", "p1", "p1")])
    leader = next(topic for topic in report.topics if topic.name == "leader")
    assert list(map(report.word, leader.sentences)) == ["At halfway, nobody leads alone in 98% of campaigns."]
    assert [bar.shown for bar in leader.bars] == ["–", "–", "100%"]


def test_a_campaign_with_no_dull_turn_is_told_so():
    assert "Every turn had a battle." in report_on([record("p1")]).as_text()
    assert "50% of turns have no battle at all." in report_on([record("p1", battles=(0, 1))]).as_text()


def test_a_stuck_campaign_is_flagged_and_counts_for_no_rate():
    report = report_on([record("p1", eliminated={"p2": 2})], [Record()])
    assert flags(report) == ["1 campaign got stuck, and could not be finished."]
    assert "Someone is eliminated in 100% (21–100) of campaigns" in report.as_text()


def test_the_file_stands_alone_in_french_and_keeps_veiled_planets_veiled():
    result = Result([Tally()])
    result.add([record("p1", places={"verdane-C3": 1, "trivia-D4": 3})])
    page = standalone(Report(Experiment(ruleset="cerberus", runs=1), result, "fr"))
    assert "Verdane C3" in page and "75\u00a0% ont lieu sur des cases voilées" in page
    assert "trivia" not in page.lower() and "/static/" not in page and "url(../" not in page


def test_a_single_battles_report_counts_its_draws_and_speaks_of_no_campaign():
    result = Result([Tally()])
    for firsts in (["p1"], ["p2"], ["p1"], ["p1", "p2"]):
        result.add([replace(record(firsts[0], leader=None), firsts=firsts)])
    text = Report(Experiment(ruleset="coe", runs=4), result, "en").as_text()
    assert "25% (5–70) of battles are drawn." in text
    assert not any(word in text for word in ("campaign", "stays away", "eliminate"))


def test_a_comparison_counts_every_seat_of_a_shared_start():
    teams = {"p1": "west", "p2": "west", "p3": "east", "p4": "east"}
    found = measures(replace(record("p1"), starts=teams))
    assert (found["start/west"], found["start/east"]) == (1 / 2, 0)


def test_halfway_leaders_are_compared_though_no_run_has_one_under_both_rules():
    def run(leader):
        turns = [TurnRecord(2, leader=leader), TurnRecord(2)]
        return Record(True, turns=turns, starts={"p1": "C2", "p2": "C6"}, firsts=["p1"], winner="p1")

    result = Result([Tally(), Tally()])
    for _ in range(10):
        result.add([run("p1"), run(None)])
        result.add([run(None), run("p2")])
    assert as_data(result)["differences"]["halfway_leader_wins"] == {"mean": 1, "beyond_chance": True}
    text = Report(replace(SHORT, against={}), result, "en").as_text()
    assert "The halfway leader wins: 100% (72–100) here, and 0% (0–28) under the other rules." in text
