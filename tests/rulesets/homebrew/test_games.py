"""Logging a game, and what becomes of its report."""

import pytest

from fanion import ORGANISER, Refusal
from tests.rulesets.homebrew.table import TEAMS, Table, give, refused, when


@pytest.mark.rule("HOM-6", "HOM-11")
def test_a_logged_game_counts_once_the_opponent_confirms_it():
    table = Table()
    table.log("p1", "p2")
    assert table.has("p1") == 0
    assert not table.asked("p1", "confirm")
    assert not table.asked("p3", "confirm")
    table.confirm("p2")
    assert table.all_have() == [3, 0, 0, 0]


@pytest.mark.rule("HOM-6")
def test_the_organiser_logs_any_game_even_where_players_cannot():
    table = Table(logging=False)
    assert not table.asked("p1", "log")
    table.organise("log", player="p3", opponent="p4", result="lost")
    assert table.all_have() == [0, 0, 0, 3]


@pytest.mark.rule("HOM-7")
@pytest.mark.parametrize(("who", "offered"), [("anyone", {"p2", "p3", "p4"}), ("other_teams", {"p2", "p4"})])
def test_who_may_meet(who, offered):
    table = Table(teams=TEAMS, opponents=who, challenges=True)
    assert table.options("p1", "log", "opponent") == offered
    assert table.options("p1", "challenge", "opponent") == offered


@pytest.mark.rule("HOM-7")
def test_team_mates_cannot_meet_in_a_free_for_all_either():
    table = Table(
        6, teams=TEAMS | {"green": {"name": "Green", "colour": 3}}, opponents="other_teams", free_for_all=True
    )
    assert table.options("p1", "log", "rivals", opponent="p2", format="free") == {"p3", "p6"}
    with refused("are in the same team"):
        table.log("p1", "p2", "p1", format="free", rivals=["p3", "p6"])


@pytest.mark.rule("HOM-10")
@pytest.mark.parametrize("others", [{"allies": ["p3"]}, {"rivals": ["p3"]}, {"format": "sides", "allies": ["p3"]}])
def test_a_side_has_one_player_unless_the_rules_allow_more(others):
    with pytest.raises(Refusal):
        Table().log("p1", "p2", **others)


@pytest.mark.rule("HOM-7")
def test_a_guest_may_be_allowed_and_gains_nothing():
    assert "guest" not in Table().options("p1", "log", "opponent")
    table = Table(guests=True, rewards=[when("wins", give(3)), when("plays", give(1), give(5, to="opponent"))])
    table.log("p1", "guest", "lost")
    assert (table.all_have(), table.has("guest")) == ([1, 0, 0, 0], None)


@pytest.mark.rule("HOM-10", "HOM-16")
def test_each_player_of_a_side_gets_its_rewards():
    table = Table(doubles=True)
    table.log("p1", "p2", scores=(30, 20), format="sides", allies=["p3"], rivals=["p4"])
    assert not table.asked("p3", "confirm")
    table.confirm("p4")
    assert table.all_have() == [3, 0, 3, 0]
    assert [player.difference for player in table.world.players.values()] == [10, -10, 10, -10]


@pytest.mark.rule("HOM-10")
def test_a_free_for_all_has_one_winner():
    table = Table(free_for_all=True, rewards=[when("wins", give(3)), when("loses", give(1))])
    table.play("p1", "p2", "p3", scores=(10, 20, 35), format="free", rivals=["p3"])
    assert table.all_have() == [1, 1, 3, 0]
    assert table.words(table.archive[-1].headline) == "Player 3 beats Player 1 and Player 2 35–10–20"


@pytest.mark.rule("HOM-10")
@pytest.mark.parametrize(
    ("settings", "report"),
    [
        ({"scores": "required"}, {}),
        ({"scores": "optional"}, {"score1": 10}),
        ({"asks_size": True}, {}),
        ({}, {"day": "2026-01-06"}),
    ],
    ids=["no scores", "one score", "no size", "tomorrow"],
)
def test_a_report_that_lacks_something_or_is_from_the_future_is_refused(settings, report):
    with pytest.raises(Refusal):
        Table(**settings).log("p1", "p2", **report)


@pytest.mark.rule("HOM-10", "HOM-14")
def test_the_organisers_questions_are_asked_of_each_player():
    questions = {"painted": {"name": "Painted"}, "kills": {"name": "Kills", "kind": "number"}}
    painted = when("answers", give(10), question="painted")
    kills = when("answers", give(1, each="question:kills"), question="kills")
    table = Table(questions=questions, rewards=[painted, kills])
    table.play("p1", "p2", **{"painted-p2": True, "kills-p1": 4, "kills-p2": 1})
    assert table.all_have() == [4, 11, 0, 0]


@pytest.mark.rule("HOM-11")
def test_silence_confirms_a_report():
    table = Table(confirm_hours=48)
    table.log("p1", "p2")
    table.wait(hours=47)
    assert table.has("p1") == 0
    table.wait(hours=1)
    assert table.has("p1") == 3


@pytest.mark.rule("HOM-11")
def test_reports_may_stand_at_once():
    table = Table(confirm_hours=0, challenges=True)
    table.log("p1", "p2", "draw")
    table.arrange("p3", "p4")
    table.answer("p4", "report", result="lost")
    assert table.all_have() == [1, 1, 0, 3]


@pytest.mark.rule("HOM-11")
def test_a_disputed_report_waits_for_the_organiser():
    table = Table()
    table.log("p1", "p2")
    table.answer("p2", "confirm", verdict="dispute", reason="It was a draw.")
    table.wait(days=30)
    assert table.waiting_for() == [ORGANISER]
    table.organise("settle", result="draw")
    assert table.all_have() == [1, 1, 0, 0]


@pytest.mark.rule("HOM-11")
@pytest.mark.parametrize("hours", [48, 0], ids=["waiting", "already standing"])
def test_a_player_who_logs_a_game_that_their_opponent_has_logged_is_shown_that_one(hours):
    table = Table(confirm_hours=hours)
    table.log("p1", "p2")
    (logged,) = [*table.battles, *table.archive]
    log, view = table.decision("p2", "log"), table.game.view("p2")
    assert log.already_logged(view, {"opponent": "p1", "day": None}) == logged.id
    assert log.already_logged(view, {"opponent": "p3", "day": None}) is None
    with refused("Is it this one?"):
        table.answer("p2", "log", opponent="p1", result="lost")
