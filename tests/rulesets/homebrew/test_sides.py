"""Teams, joining and leaving."""

import pytest

from fanion import ORGANISER
from fanion.rulesets.homebrew import RULESET
from tests.rulesets.homebrew.table import TEAMS, Table, counters, give, refused, rounds, when


@pytest.mark.rule("HOM-1")
def test_a_campaign_takes_200_players_and_no_more():
    table = Table(199)
    table.organise("admit")
    with refused("at most 200 players"):
        table.organise("admit")


@pytest.mark.rule("HOM-1")
@pytest.mark.parametrize(("teams", "words"), [(1, "Add a second team"), (9, "at most 8")])
def test_there_are_two_to_eight_teams(teams, words):
    with refused(words):
        Table(teams={f"t{n}": {"name": f"Team {n}", "colour": n % 8 + 1} for n in range(teams)})


@pytest.mark.rule("HOM-1")
def test_a_newcomer_picks_a_team_however_large_it_is():
    table = Table(3, teams=TEAMS)
    table.organise("admit", team="red", faction="Orcs")
    assert (table.team_of("p4"), table.world.players["p4"].faction) == ("red", "Orcs")


@pytest.mark.rule("HOM-1")
def test_a_newcomer_is_put_in_the_smallest_team():
    table = Table(3, teams=TEAMS, team_choice="smallest")
    assert [field.name for field in RULESET.desk.joining.fields(table.game.view(), {})] == ["faction"]
    table.organise("admit")
    assert table.team_of("p4") == "blue"


@pytest.mark.rule("HOM-1")
def test_a_newcomer_can_play_before_the_organiser_has_placed_them():
    table = Table(2, teams=TEAMS, team_choice="placed", counters=counters(points={"summed": True}))
    table.organise("admit")
    table.play("p3", "p1")
    assert (table.team_of("p3"), table.has("blue")) == (None, 0)
    table.organise("team/p3", team="blue")
    assert table.has("blue") == 3


@pytest.mark.rule("HOM-2")
def test_a_newcomer_gets_the_starting_counters_and_the_reward_for_joining():
    table = Table(counters=counters(gold={"start": 100}), rewards=[when("joins", give(5, "gold"))])
    table.organise("admit")
    assert table.all_have("gold") == [105] * 5


@pytest.mark.rule("HOM-2")
def test_only_a_newcomer_in_the_first_round_gets_its_opening_rewards():
    table = Table(2, **rounds(), rewards=[when("round_starts", give(1))])
    table.organise("admit")
    table.end_round()
    table.organise("admit")
    assert table.all_have() == [2, 2, 2, 0]


@pytest.mark.rule("HOM-2")
@pytest.mark.parametrize(
    ("approval", "secret", "needed"),
    [("always", False, True), ("never", True, False), ("if_secrets", False, False), ("if_secrets", True, True)],
)
def test_joining_needs_approval_if_so_set(approval, secret, needed):
    table = Table(teams=TEAMS, approval=approval, counters=counters(plans={"holder": "team", "private": secret}))
    assert RULESET.desk.joining.needs_approval(table.game.view()) is needed


@pytest.mark.rule("HOM-2")
def test_a_leavers_games_stay_and_their_unplayed_game_is_void():
    table = Table(challenges=True)
    table.play("p1", "p2")
    table.play("p3", "p1")
    table.arrange("p1", "p4")
    table.answer("p1", "leave")
    assert table.all_have() == [3, 0, 3, 0]
    assert not table.battles
    assert table.options("p2", "log", "opponent") == {"p3", "p4"}
    assert table.ranks()["p1"] == 4


@pytest.mark.rule("HOM-2")
def test_a_player_who_is_brought_back_finds_their_points():
    table = Table()
    table.play("p1", "p2")
    table.answer("p1", "leave")
    table.organise("ruling/return", seat="p1")
    table.play("p1", "p3")
    assert table.has("p1") == 6


@pytest.mark.rule("HOM-3")
def test_play_opens_with_the_campaign_before_anyone_has_joined():
    table = Table(0)
    assert not table.asked(ORGANISER, "log")
    table.organise("admit")
    table.organise("admit")
    table.play("p1", "p2")
    assert table.all_have() == [3, 0]


@pytest.mark.rule("HOM-3")
def test_a_choice_holds_up_nobody_and_lapses_to_its_first_option():
    offer = {"do": "offer", "options": [give(2), give(50, "gold")]}
    table = Table(**rounds(), counters=counters(gold={}), rewards=[when("wins", offer)], answer_days=7)
    table.play("p1", "p2")
    table.play("p3", "p4")
    table.end_round()
    table.answer("p3", "choice", option="2")
    table.wait(days=6)
    assert table.all_have() == [0, 0, 0, 0]
    table.wait(days=1)
    assert (table.all_have(), table.all_have("gold")) == ([2, 0, 0, 0], [0, 0, 50, 0])
