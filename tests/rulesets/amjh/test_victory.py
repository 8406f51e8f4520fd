import pytest

from fanion.engine import ORGANISER
from fanion.engine.basics.seats import SPECTATOR
from fanion.rulesets.amjh.state import Phase
from fanion.simulation.conformance.screens import everything_shown
from tests.rulesets.amjh.table import bare


def shown(table):
    return {row.seat: table.words(row.score.shown) for row in table.game.standings()}


def winners(table):
    (ended,) = table.told("campaign.ended")
    return ended.args["who"]


@pytest.mark.rule("AMJ-24")
def test_vp_and_op_add_up_and_their_quotient_is_the_success_level(duel):
    table = duel(p1=bare("C2", 500, pl=3))
    table.fight((3, 1))
    table.end_turn()
    table.fight((1, 4))
    assert (table.score("p1"), table.score("p3")) == ((4, 6), (5, 4))
    assert shown(table) == {"p3": "125.0", "p1": "66.7", "p2": "–", "p4": "–"}


@pytest.mark.rule("AMJ-24")
def test_levels_that_look_alike_are_compared_exactly(campaign):
    table = campaign()
    table.record(p1=(333, 1000), p2=(1, 3), p3=(2, 6), p4=(1, 16))
    assert shown(table) == {"p1": "33.3", "p2": "33.3", "p3": "33.3", "p4": "6.3"}
    assert table.ranks() == {"p2": 1, "p3": 1, "p1": 3, "p4": 4}


@pytest.mark.rule("AMJ-24")
def test_with_no_op_a_player_ranks_as_0_whatever_their_vp(campaign):
    table = campaign()
    table.record(p1=(5, 0), p2=(0, 4), p3=(1, 9))
    assert (table.ranks(), shown(table)["p1"]) == ({"p3": 1, "p1": 2, "p2": 2, "p4": 2}, "–")


@pytest.mark.rule("AMJ-25")
@pytest.mark.parametrize(
    ("fulfilled", "first"), [([], ["p1", "p3"]), (["p3"], ["p3"]), (["p2"], ["p1", "p3"]), (["p1", "p3"], ["p1"])]
)
def test_the_highest_level_wins_and_objectives_only_break_ties(campaign, fulfilled, first):
    table = campaign(turns=1, dice={"objective/p1": 2})
    assert table.objective("p1").vp > table.objective("p3").vp
    table.record(p1=(1, 1), p2=(19, 20), p3=(4, 4))
    table.end_turn()
    table.organise("verdict", fulfilled=fulfilled)
    assert (winners(table), table.game.over) == (first, True)


@pytest.mark.rule("AMJ-25", "AMJ-3")
def test_an_objective_brings_no_score_and_no_pr_and_stands_if_the_organiser_is_silent_at_the_end(campaign):
    table = campaign(turns=1)
    table.answer("p2", "objective", claim=True)
    table.organise("judge", fulfilled=["p2"])
    table.end_turn()
    assert (table.score("p2"), table.pr("p2")) == ((0, 0), 5)
    assert all(player.objective for player in table.world.players.values())
    table.wait(hours=48)
    assert winners(table) == ["p2"]


@pytest.mark.rule("AMJ-25", "AMJ-3")
def test_with_no_objectives_the_campaign_ends_with_its_last_turn(duel):
    table = duel(turns=1, objectives=[])
    table.fight((1, 2))
    table.end_turn()
    assert winners(table) == ["p3"]


def every_moment(table):
    """A quiet turn, then open orders and a battle that p3 wins by 1 VP to 0."""
    table.order("p1", "B2")
    yield "orders"
    table.hold()
    yield "lull"
    table.organise("variant", next="variant")
    table.order("p1", "C2")
    yield "open_orders"
    table.hold()
    yield "line_up"
    table.pick("p3", "p3-army1")
    yield "scenario"
    table.organise("scenario")
    table.answer("p1", "absence", player="p4")
    yield "playing"
    table.report("p4", (0, 1), player="p1")
    yield "reported"
    table.answer("p3", "confirm", own_nothing=True)
    yield "logistics"
    table.spend("p1")
    yield "reorganisation"


@pytest.mark.rule("AMJ-1", "AMJ-25")
@pytest.mark.parametrize(
    ("moment", "first"),
    [
        *((moment, "p2") for moment in ("orders", "lull", "open_orders", "line_up", "scenario", "playing", "reported")),
        *((moment, "p3") for moment in ("logistics", "reorganisation")),
    ],
)
def test_the_organiser_ends_the_campaign_at_any_moment_of_a_turn(campaign, moment, first):
    table = campaign(p1=bare("A2", 750), p3=[bare("C2", 750), bare("C2", 750)])
    table.record(p2=(1, 10))
    assert moment in every_moment(table)  # The search plays the story up to there.
    assert not table.asked("p1", "end")
    table.organise("end")
    assert (table.world.phase, table.waiting_for(), table.battles) == (Phase.VERDICT, [ORGANISER], [])
    table.organise("verdict")
    assert winners(table) == [first]
    for viewer in ("p1", "p4", ORGANISER, SPECTATOR):
        assert {decision.id for decision in table.game.decisions(viewer)} <= {"organiser/announce"}
    assert everything_shown(table.game, "p4")["rosters"][0] == everything_shown(table.game, "p3")["rosters"][0]


@pytest.mark.rule("AMJ-1", "AMJ-24")
def test_a_final_result_counts_if_the_campaign_ends_while_only_damage_is_awaited(duel):
    table = duel()
    table.organise("settle", first={"vp": 3}, second={"vp": 1})
    table.organise("end")
    assert (table.score("p1"), table.score("p3")) == ((3, 2), (1, 2))
