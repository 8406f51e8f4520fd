"""Rounds, their briefings, and the games that count in them."""

import json

import pytest

from fanion import ORGANISER
from fanion.engine import PUBLIC, Viewer
from fanion.rulesets.homebrew import RULESET
from tests.rulesets.homebrew.table import (
    PLAYING_ORGANISER,
    Table,
    counters,
    give,
    listed,
    refused,
    rounds,
    row,
    when,
)

EXAMPLE_1 = [when("wins", give(3)), when("draws", give(1)), when("plays", give(1))]
PICTURE, OTHER_PICTURE = "a" * 24, "b" * 24


def a_round_of_five_games(table):
    """Returns the player's points after each game."""
    points = []
    for result in ("lost", "draw", "lost", "won", "won"):
        table.play("p1", "p2", result)
        points.append(table.has("p1"))
    return points


def all_that_a_player_can_read(table):
    audiences = (PUBLIC, *table.game.view(PLAYING_ORGANISER).drawers)
    entries = [entry.for_reader(audiences).parts for entry in table.game.journal.entries]
    return json.dumps(
        [entries, table.game.save()[PUBLIC], RULESET.builder.editable(table.game.view(PLAYING_ORGANISER))]
    )


def with_a_sealed_second_round():
    return Table(**listed({"briefing": "Muster"}, {"briefing": "Ambush", "picture": PICTURE}), journal=True)


@pytest.mark.rule("HOM-4")
def test_a_regular_round_ends_at_midnight_after_its_last_day():
    table = Table(**rounds(days=7))
    table.wait(days=6, hours=11, minutes=59)
    assert table.world.round.number == 1
    table.wait(minutes=1)
    assert table.world.round.number == 2


@pytest.mark.rule("HOM-4")
def test_listed_rounds_end_on_their_date_or_by_hand():
    table = Table(**listed({"name": "Landing", "ends": "2026-01-10"}, {"name": "Siege"}, {}))
    table.wait(days=5, hours=12)
    table.wait(days=300)
    assert table.words(RULESET.play.front_page(table.game.view()).heading) == "Siege"
    table.end_round()
    assert table.world.round.number == 3


@pytest.mark.rule("HOM-4")
def test_a_round_gives_its_games_their_army_size_and_scenario():
    scenarios = {"name": "Missions", "rows": [row(1, 3, "Raid"), row(4, 6, "Convoy")]}
    first, second = {"army_size": 500, "scenario": "Patrol"}, {"army_size": 750, "scenario_table": "missions"}
    table = Table(**listed(first, second), tables={"missions": scenarios}, challenges=True)
    table.arrange("p1", "p2")
    assert (table.battle.armies, table.battle.scenario["en"]) == ({"p1": 500, "p2": 500}, "Patrol")
    table.end_round()
    table.dice.load("scenario", 4)
    table.arrange("p1", "p2")
    assert (table.battle.armies, table.battle.scenario["en"]) == ({"p1": 750, "p2": 750}, "Convoy")


@pytest.mark.rule("HOM-4")
def test_a_briefing_is_secret_until_its_round_opens():
    table = with_a_sealed_second_round()
    readable = all_that_a_player_can_read(table)
    assert "Muster" in readable
    assert "Ambush" not in readable
    assert PICTURE not in readable
    table.end_round()
    page = RULESET.play.front_page(table.game.view())
    assert (table.words(page.briefing), page.picture) == ("Ambush", PICTURE)


@pytest.mark.rule("HOM-4")
@pytest.mark.parametrize("by", [Viewer.of(ORGANISER), PLAYING_ORGANISER], ids=["referee", "playing"])
def test_the_journal_says_only_that_a_sealed_briefing_changed(by):
    table = with_a_sealed_second_round()
    changes = {"rounds.r2.briefing": {"en": "Betrayal"}, "rounds.r3": {"briefing": {"en": "Last stand"}}}
    outcome = table.change_rules(changes, by)
    assert "The briefing of round 2 has changed. It stays sealed until that round opens." in table.said(outcome)
    readable = all_that_a_player_can_read(table)
    assert not [secret for secret in ("Ambush", "Betrayal", "Last stand", PICTURE) if secret in readable]
    table.end_round()
    assert (table.settings.rounds["r2"].briefing, table.settings.rounds["r2"].picture) == ({"en": "Betrayal"}, PICTURE)


@pytest.mark.rule("HOM-4")
@pytest.mark.parametrize("by", [Viewer.of(ORGANISER), PLAYING_ORGANISER], ids=["referee", "playing"])
@pytest.mark.parametrize("changes", [{"rounds.r2.army_size": 900}, {"rounds.r2.picture": OTHER_PICTURE}])
def test_another_change_to_a_round_neither_shows_nor_loses_its_sealed_text(by, changes):
    table = with_a_sealed_second_round()
    table.change_rules(changes, by)
    assert "Ambush" not in all_that_a_player_can_read(table)
    table.end_round()
    assert table.settings.rounds["r2"].briefing["en"] == "Ambush"


@pytest.mark.rule("HOM-4")
def test_a_secret_briefing_is_refused_among_the_changes_that_are_published():
    table = with_a_sealed_second_round()
    with refused("has yet to open"):
        table.organise("organiser/rules", changes=listed({}, {"briefing": "Betrayal"}))


@pytest.mark.rule("HOM-5")
def test_worked_example_1_the_best_three_games_make_10():
    table = Table(**rounds(cap=3), best_of="points", rewards=EXAMPLE_1)
    assert a_round_of_five_games(table) == [1, 3, 4, 7, 10]


@pytest.mark.rule("HOM-5")
def test_worked_example_1_the_first_three_games_make_4():
    table = Table(**rounds(cap=3), rewards=EXAMPLE_1)
    assert a_round_of_five_games(table) == [1, 3, 4, 4, 4]
    assert len(table.archive) == 5


@pytest.mark.rule("HOM-5")
def test_where_the_best_games_count_the_other_counters_count_every_game():
    rewards = [*EXAMPLE_1, when("plays", give(10, "gold"))]
    table = Table(**rounds(cap=3), best_of="points", counters=counters(gold={}), rewards=rewards)
    a_round_of_five_games(table)
    assert table.has("p1", "gold") == 50


@pytest.mark.rule("HOM-5")
def test_the_cap_is_each_players_own_and_starts_again_with_the_round():
    table = Table(**rounds(cap=1), rewards=EXAMPLE_1)
    table.play("p1", "p2")
    table.play("p1", "p3", scores=(30, 10))
    assert table.all_have() == [4, 1, 1, 0]
    assert (table.world.players["p1"].wins, table.world.players["p1"].difference) == (1, 0)
    table.end_round()
    table.play("p1", "p2")
    assert table.has("p1") == 8


@pytest.mark.rule("HOM-5")
def test_a_game_that_is_logged_late_belongs_to_the_round_of_its_day():
    table = Table(**rounds(days=7, cap=1, army_size=500), army_growth=250)
    table.play("p1", "p2")
    table.wait(days=8)
    table.play("p1", "p3", day="2026-01-11")
    assert (table.archive[-1].round, table.archive[-1].armies["p1"], table.has("p1")) == (1, 500, 3)
    table.play("p1", "p3", day="2026-01-12")
    assert (table.archive[-1].round, table.archive[-1].armies["p1"], table.has("p1")) == (2, 750, 6)


@pytest.mark.rule("HOM-5")
def test_a_game_confirmed_late_runs_no_round_end_again_and_gives_nothing_to_a_counter_that_has_reset():
    rewards = [when("wins", give(3), give(1, "momentum")), when("round_ends", give(10))]
    table = Table(**rounds(), counters=counters(momentum={"resets": True}), rewards=rewards)
    table.log("p1", "p2")
    table.end_round()
    table.confirm("p2")
    assert table.archive[-1].round == 1
    assert (table.all_have(), table.has("p1", "momentum")) == ([13, 10, 10, 10], 0)
