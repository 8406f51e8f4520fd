"""Counters, their ledgers and their levels."""

import pytest

from fanion import ORGANISER
from fanion.engine import PUBLIC
from fanion.rulesets.homebrew import RULESET
from tests.rulesets.homebrew.table import TEAMS, Table, counters, give, refused, rounds, take, when

RANKS = {"veteran": {"name": "Veteran", "at": 5}, "hero": {"name": "Hero", "at": 12}}


def with_ranks(gain, **more):
    rewards = [
        when("wins", give(gain, "xp")),
        when("loses", take(gain, "xp")),
        when("level", give(1), counter="xp", level="veteran"),
        when("level", give(10), counter="xp", level="hero"),
    ]
    return Table(**rounds(), counters=counters(xp={"levels": RANKS, **more}), rewards=rewards)


@pytest.mark.rule("HOM-12")
def test_a_counter_belongs_to_a_player_a_team_or_the_campaign():
    held = counters(glory={"holder": "team"}, doom={"holder": "campaign", "start": 10})
    table = Table(teams=TEAMS, counters=held, rewards=[when("wins", give(3), give(2, "glory"), take(1, "doom"))])
    table.play("p1", "p2")
    table.play("p3", "p2")
    assert (table.has("p1"), table.has("red", "glory"), table.has("blue", "glory")) == (3, 4, 0)
    assert (table.has("campaign", "doom"), table.has("p1", "glory")) == (8, None)


@pytest.mark.rule("HOM-12")
def test_a_teams_sum_follows_its_players_and_their_moves():
    table = Table(teams=TEAMS, counters=counters(points={"summed": True, "start": 1}))
    table.play("p1", "p2")
    assert (table.has("red"), table.has("blue")) == (5, 2)
    table.organise("ruling/team", seat="p1", team="blue")
    assert (table.has("red"), table.has("blue")) == (1, 6)


@pytest.mark.rule("HOM-12")
def test_a_cut_at_the_least_or_the_most_is_a_term_of_the_ledger():
    rewards = [when("wins", give(7), name="Victory"), when("loses", take(7), name="Defeat")]
    table = Table(counters=counters(points={"start": 5, "least": 0, "most": 10}), rewards=rewards)
    table.play("p1", "p2")
    assert table.all_have()[:2] == [10, 0]
    assert table.ledger("p1") == [("Victory", 7), ("cut at the most", -2)]
    assert table.ledger("p2") == [("Defeat", -7), ("cut at the least", 2)]


@pytest.mark.rule("HOM-12")
def test_a_counter_resets_after_the_rounds_end_has_read_it():
    rewards = [when("wins", give(2, "momentum")), when("round_ends", give(1, each="counter:momentum"))]
    table = Table(**rounds(), counters=counters(momentum={"resets": True, "start": 1}), rewards=rewards)
    table.play("p1", "p2")
    table.end_round()
    assert (table.all_have(), table.all_have("momentum")) == ([3, 1, 1, 1], [1, 1, 1, 1])


@pytest.mark.rule("HOM-12")
@pytest.mark.parametrize(("holder", "readers"), [("player", ["p1"]), ("team", ["p1", "p3"])])
def test_a_private_counter_and_its_dice_show_only_to_its_holder(holder, readers):
    held = counters(spies={"private": True, "holder": holder})
    table = Table(teams=TEAMS, counters=held, rewards=[when("wins", give("D6", "spies"))])
    table.dice.load("game", 5)
    table.play("p1", "p2")
    everyone = [*table.game.seats, ORGANISER]
    assert [who for who in everyone if 5 in RULESET.balances(table.game.view(who)).values()] == readers
    assert [who for who in everyone if any(event.rolls or event.sums for event in table.heard(who))] == readers
    assert "spies" not in str(table.game.save()[PUBLIC]["world"]["stocks"])


@pytest.mark.rule("HOM-12")
@pytest.mark.parametrize(
    "use",
    [
        {"ranking": ["spies"]},
        {"titles": {"spy": {"name": "Spymaster", "figure": "spies"}}},
        {"catch_up": {"counter": "spies"}},
        {"rewards": [when("wins", give(1, each="counter:spies"))]},
        {"rewards": [when("wins", give(1), only_if=[{"test": "at_least", "counter": "spies"}])]},
    ],
)
def test_nothing_public_may_depend_on_a_private_counter(use):
    with refused("“spies” is private, and this would give it away"):
        Table(counters=counters(spies={"private": True}), **use)


@pytest.mark.rule("HOM-12", "HOM-28")
def test_the_organiser_adds_to_a_private_counter_without_the_figure_showing():
    table = Table(counters=counters(spies={"private": True}))
    table.organise("ruling/secret", counter="spies", holder="p2", figure=7)
    assert table.has("p2", "spies") == 7
    assert [event.key for event in table.heard("p1")] == ["counter.ruled"]


@pytest.mark.rule("HOM-13")
def test_a_levels_reward_runs_once_however_often_it_is_crossed():
    table = with_ranks(5)
    for result in ("won", "lost", "won"):
        table.play("p1", "p2", result)
    table.end_round()
    table.play("p1", "p2")
    assert (table.has("p1", "xp"), table.has("p1")) == (10, 1)


@pytest.mark.rule("HOM-13")
def test_one_gain_can_reach_two_levels():
    table = with_ranks(12)
    table.play("p1", "p2")
    assert table.has("p1") == 11
    assert [event.args["level"]["en"] for event in table.told("level.reached")] == ["Veteran", "Hero"]


@pytest.mark.rule("HOM-13")
def test_a_levels_reward_runs_once_a_round_for_a_counter_that_resets():
    table = with_ranks(5, resets=True)
    table.play("p1", "p2")
    table.end_round()
    table.play("p1", "p2")
    assert table.has("p1") == 2


@pytest.mark.rule("HOM-13")
def test_where_allowed_a_player_changes_their_own_counter_with_a_reason():
    assert not with_ranks(5).asked("p1", "own")
    table = with_ranks(5, self_service=True)
    with refused("Your reason"):
        table.answer("p1", "own", way="add", amount=6)
    outcome = table.answer("p1", "own", way="add", amount=6, why="Training")
    assert table.said(outcome)[0] == "Player 1 changes their “xp”: “Training”"
    assert (table.has("p1", "xp"), table.has("p1")) == (6, 1)
