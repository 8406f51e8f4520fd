"""What an organiser is warned of, and what becomes of a game when something unusual happens to it."""

import pytest

from fanion import ORGANISER
from fanion.engine.display.sentences import Operation
from tests.rulesets.homebrew.table import TEAMS, Table, counters, listed, refused, rounds


def review(table, changes):
    return str(table.lines(table.game.preview(ORGANISER, "organiser/rules", table.draft(changes))))


@pytest.mark.rule("HOM-27", "HOM-28")
@pytest.mark.parametrize(("second", "ends"), [("2025-02-28", True), ("2026-02-28", False)])
def test_dates_that_leave_no_round_to_play_warn_that_the_campaign_ends(second, ends):
    table = Table(**listed({"ends": "2026-01-31"}, {"ends": "2026-02-28"}))
    said = review(table, {"rounds.r1.ends": "2025-01-31", "rounds.r2.ends": second})
    assert ("the campaign ends now" in said, "31 January 2025" in said) == (ends, True)


@pytest.mark.rule("HOM-28")
def test_removing_a_team_warns_that_its_counters_go():
    teams = TEAMS | {"green": {"name": "Green", "colour": 3}}
    table = Table(teams=teams, counters=counters(gold={"holder": "team"}))
    assert "The team Red is gone, and so are its gold." in review(table, {"teams.red": Operation.REMOVE})


@pytest.mark.rule("HOM-12")
def test_two_counters_cannot_share_a_name():
    with refused("Another counter has this name."):
        Table(counters=counters(gold={"name": "Points"}))


@pytest.mark.rule("HOM-2", "HOM-9")
def test_a_player_who_leaves_forfeits_their_paired_game():
    table = Table(**rounds(), pairing="hand")
    table.organise("pair", order=["p1", "p2", "p3", "p4"])
    table.answer("p4", "leave")
    assert table.all_have() == [0, 0, 3, 0]


@pytest.mark.rule("HOM-9")
def test_a_game_on_top_of_a_bye_is_pointed_out():
    table = Table(3, **rounds(), pairing="hand")
    table.organise("pair", order=["p1", "p2", "p3"])
    preview = table.preview("p3", "log", opponent="p1", result="won")
    assert "already scored this round’s bye" in str(table.lines(preview))


@pytest.mark.rule("HOM-5", "HOM-8")
def test_the_winner_takes_the_stake_even_past_the_cap():
    table = Table(**rounds(cap=1, stake=5), challenges=True, stake_counter="gold", counters=counters(gold={"start": 9}))
    table.play("p1", "p3")
    table.arrange("p1", "p2", stake=5)
    table.report("p1", "p2")
    assert (table.has("p1"), table.all_have("gold")[:2]) == (3, [14, 4])
