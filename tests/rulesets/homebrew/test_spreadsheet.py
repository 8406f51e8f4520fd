"""Taking a campaign over from a spreadsheet."""

import pytest

from fanion import ORGANISER
from tests.rulesets.homebrew.table import TEAMS, Table, refused, rounds


def game(first, second, result="won", **more):
    return {"first": first.split(), "second": second.split(), "result": result, **more}


SEASON = {
    "players": [{"faction": "Orcs"}, {}, {}],
    "games": [
        game("p1", "p2", day="2025-11-03", scores=[40, 25]),
        game("p2", "p3", "draw", day="2025-11-10"),
        game("p1", "p3", "lost", scores=[10, 15]),
        game("p2", ""),
    ],
}


@pytest.mark.rule("HOM-30")
def test_players_and_games_are_taken_over_and_earn_their_rewards():
    table = Table(0)
    table.organise("organiser/sheet", sheet=SEASON)
    assert table.all_have() == [3, 4, 4]
    assert table.ranks() == {"p3": 1, "p2": 2, "p1": 3}
    assert [match.day for match in table.archive] == ["2025-11-03", "2025-11-10", "2026-01-05", "2026-01-05"]
    assert table.world.players["p1"].faction == "Orcs"


@pytest.mark.rule("HOM-30")
def test_the_standings_can_be_seen_on_a_copy_before_anything_is_written():
    table = Table(0)
    before = table.game.save()
    assert table.lines(table.preview(ORGANISER, "organiser/sheet", sheet=SEASON)) == [("3 new players and 4 games.",)]
    copy = table.game.at(table.game.save())
    copy.submit(ORGANISER, "organiser/sheet", {"sheet": SEASON})
    assert [row.seat for row in copy.standings()] == ["p3", "p2", "p1"]
    assert table.game.save() == before


@pytest.mark.rule("HOM-5", "HOM-30")
def test_a_sheet_adds_to_a_campaign_under_way_and_its_games_fall_in_their_rounds():
    table = Table(2, **rounds(days=7, cap=1), teams=TEAMS)
    table.wait(days=7)
    games = [game("p3", "p1", day=day) for day in ("2026-01-06", "2026-01-07", "2026-01-12")]
    table.organise("organiser/sheet", sheet={"players": [{"team": "blue"}], "games": games})
    assert (table.team_of("p3"), table.has("p3")) == ("blue", 6)


@pytest.mark.rule("HOM-30")
@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"games": [game("p1", "p2"), game("p1", "p9")]}, "Game 2: Its players are not known."),
        ({"games": [game("p1", "p1")]}, "A player is in it twice."),
        ({"games": [game("p1", "p2", scores=[3])]}, "Give every side’s score, or none."),
        ({"games": [game("p1", "p2", day="2026-01-06")]}, "Its day is in the future."),
        ({"games": [game("p1", "p2", "walkover")]}, "This is not a list of players and games."),
        ({"players": [{"team": "green"}]}, "“green” is not one of the campaign’s teams."),
        ({"players": [{}] * 197}, "at most 200 players"),
    ],
)
def test_a_sheet_with_a_fault_is_refused_whole(sheet, words):
    table = Table()
    with refused(words):
        table.organise("organiser/sheet", sheet=sheet)
    assert table.all_have() == [0, 0, 0, 0]
