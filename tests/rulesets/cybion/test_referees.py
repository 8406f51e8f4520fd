"""What the referees prepare and check: mission envelopes, reports and a late start."""

import pytest

from fanion.engine import ORGANISER
from fanion.rulesets.cybion import RULESET
from tests.rulesets.cybion.table import RED, Table, moment, result


def envelopes(table):
    word = table.game.wording()
    leaves = RULESET.play.papers(table.game.view(ORGANISER))["missions"].leaves
    return {word(leaf.panel.title): [word(line.label) for line in leaf.panel.lines] for leaf in leaves}


def read(table, preview):
    word = table.game.wording()
    return {word(line.label): line.figure and word(line.figure) for line in preview.lines}


@pytest.mark.rule("CYB-25")
def test_missions_dealt_ahead_fill_both_days_envelopes_and_reach_the_captains_on_their_day():
    table = Table()
    table.organise("missions/write", alliance=RED, day="1", text="Hold table 3.")
    table.organise("missions/deal")
    printed = envelopes(table)
    assert [len(missions) for missions in printed.values()] == [1] * 6
    assert (table.missions("p1"), table.asked(ORGANISER, "missions/deal")) == ([], [])
    table.open()
    assert [mission.text["en"] for mission in table.missions("p1")] == ["Hold table 3."]
    table.next_day()
    assert envelopes(table) == printed
    assert [mission.day for mission in table.missions("p1")] == [1, 2]


@pytest.mark.rule("CYB-10")
def test_checking_a_report_shows_its_kill_points_and_who_holds_each_objective(event):
    table = event(dice={"objectives": 3})
    table.attack("table13")
    table.answer("p1", "report", **result((8, 5), "ADAC-"))
    shown = read(table, table.preview("p3", "confirm"))
    expected = {
        "Kill points of Player 1": "8",
        "Kill points of Player 3": "5",
        "Objectives held by Player 1": "A and C",
        "Objectives held by Player 3": "B",
        "Contested objectives": "D",
        "Objectives held by nobody": "E",
    }
    assert expected.items() <= shown.items()


@pytest.mark.rule("CYB-27")
@pytest.mark.parametrize(
    ("answer", "freeze"), [({}, moment(2, 18, 30)), ({"freeze": "2026-01-05T21:00"}, moment(1, 21))]
)
def test_a_day_that_starts_after_its_freeze_hour_asks_when_the_freeze_falls(answer, freeze):
    table = Table()
    assert not table.preview(ORGANISER, "start").lines
    table.wait_until(moment(1, 19))
    assert list(read(table, table.preview(ORGANISER, "start"))) == ["The freeze falls on Tuesday 6 January, 18:30."]
    table.organise("start", **answer)
    assert table.world.freeze == freeze
