from fractions import Fraction
from math import floor

import pytest

from fanion.engine import ORGANISER, Stage
from fanion.rulesets.amjh.rules.battles.combat_ratio import combat_ratio
from fanion.rulesets.amjh.state import Phase
from fanion.testing import refused
from tests.rulesets.amjh.table import DEAD, GEARS, HEAVY, LIGHT, bare, listed

GEARS_LOST = {"Hunter 1": DEAD, "Hunter 2": DEAD, "Scout": DEAD}


def dispute(table, seat):
    table.answer(seat, "confirm", verdict="dispute", own_nothing=True, reason="Not so.")


@pytest.mark.rule("AMJ-12")
@pytest.mark.parametrize("stand_in", ["p2", "p4"], ids=["ally", "enemy"])
def test_a_stand_ins_result_and_damage_count_for_the_player_replaced(duel, stand_in):
    table = duel()
    table.answer("p1", "absence", player=stand_in)
    table.report(stand_in, (3, 1), losses={"Scout": HEAVY}, player="p1")
    assert not table.asked("p1", "confirm")
    table.answer("p3", "confirm", own_nothing=True)
    assert (table.score("p1"), table.pr("p1"), table.damage("p1")) == ((3, 2), 14, {"Scout": HEAVY})
    assert (table.score(stand_in), table.pr(stand_in)) == ((0, 0), 5)


@pytest.mark.rule("AMJ-12")
def test_nobody_plays_both_sides(duel):
    table = duel()
    table.answer("p1", "absence", player="p2")
    assert table.options("p3", "absence", "player") == {"p4", "guest", "forfeit"}


@pytest.mark.rule("AMJ-12")
def test_a_player_reports_for_a_guest_who_takes_over_from_their_stand_in(duel):
    table = duel()
    table.answer("p1", "absence", player="p2")
    table.answer("p1", "absence", player="guest", name="Camille")
    assert (table.battle.guests, table.waiting_for()) == ({"p1": "Camille"}, ["p1", "p3"])
    table.fight((1, 0))
    assert table.score("p1") == (1, 2)


@pytest.mark.rule("AMJ-12", "AMJ-16")
def test_a_forfeit_gives_1_vp_for_1_op_whatever_the_ratio_and_costs_the_usual_op(duel):
    table = duel(p3=bare("C2", 1500, pl=3))
    table.answer("p3", "absence", player="forfeit")
    assert (table.score("p1"), table.score("p3"), table.pr("p1"), table.pr("p3")) == ((1, 1), (0, 3), 8, 5)


@pytest.mark.rule("AMJ-12")
def test_a_reported_no_show_stands_unless_disputed_and_its_figures_are_settings(duel):
    table = duel(forfeit_vp=2, forfeit_op=3, usual_op=[2, 5, 6, 8])
    table.answer("p1", "report", outcome="second_absent")
    table.wait(hours=72)
    assert (table.score("p1"), table.score("p3")) == ((2, 3), (0, 5))


@pytest.mark.rule("AMJ-12")
def test_when_both_stay_away_both_record_their_usual_op(duel):
    table = duel(p3=bare("C2", pl=4))
    table.organise("settle", outcome="both_absent")
    assert (table.score("p1"), table.score("p3"), table.archive[0].winners) == ((0, 2), (0, 4), [])


@pytest.mark.rule("AMJ-12", "AMJ-9")
def test_one_merged_ally_cannot_forfeit_for_both(campaign):
    table = campaign(p1=bare("C2"), p2=bare("C2"), p3=bare("C2"))
    table.merge("p1-army1", "p2-army1")
    with refused("AMJ-12"):
        table.answer("p1", "absence", player="forfeit")


@pytest.mark.rule("AMJ-12", "AMJ-13")
@pytest.mark.parametrize("kind", ["absence", "support"])
def test_a_disputed_claim_of_forfeit_leaves_the_game_to_be_prepared(duel, kind):
    table = duel(turn=2)
    table.answer("p1", "report", outcome="second_absent")
    dispute(table, "p3")
    assert table.asked("p3", kind)


@pytest.mark.rule("AMJ-13")
def test_no_support_is_sold_on_turn_1(duel):
    table = duel()
    table.stock("p1", 5)
    assert not table.asked("p1", "support")


@pytest.mark.rule("AMJ-13")
@pytest.mark.parametrize(("settings", "most", "left"), [({}, 2, 3), ({"most_support": [1, 4, 6, 8]}, 4, 1)])
def test_support_costs_1_pr_a_point_up_to_the_cap_of_the_pl(duel, settings, most, left):
    table = duel(turn=2, **settings)
    table.answer("p1", "support", points=1)
    with refused(None):
        table.answer("p1", "support", points=most)
    table.answer("p1", "support", points=most - 1)
    assert (table.pr("p1"), table.asked("p1", "support")) == (left, [])


@pytest.mark.rule("AMJ-13")
def test_support_is_paid_from_the_stock_by_those_who_fight_and_before_the_game(duel):
    table = duel(turn=2, support_price=3)
    with refused("AMJ-13"):
        table.answer("p1", "support", points=2)
    assert not table.asked("p2", "support")
    table.report("p3")
    assert not table.asked("p1", "support")


@pytest.mark.rule("AMJ-13", "AMJ-9")
def test_merged_allies_share_the_cap_of_the_higher_pl(campaign):
    table = campaign(p1=bare("C2", pl=1), p2=bare("C2", pl=3))
    table.end_turn()
    table.stand("p3", "C2")
    table.merge("p1-army1", "p2-army1")
    table.answer("p1", "support", points=2)
    with refused(None):
        table.answer("p2", "support", points=2)
    table.answer("p2", "support", points=1)
    assert (table.pr("p1"), table.pr("p2")) == (3, 4)


@pytest.mark.rule("AMJ-13")
def test_support_is_used_up_by_a_game_and_refunded_after_a_forfeit(duel):
    played, forfeited = duel(turn=2), duel(turn=2)
    for table in (played, forfeited):
        table.answer("p3", "support", points=2)
    played.fight()
    forfeited.answer("p3", "absence", player="forfeit")
    assert (played.pr("p3"), forfeited.pr("p3")) == (5 - 2 + 5, 5 + 5)


@pytest.mark.rule("AMJ-13")
@pytest.mark.parametrize("mistaken", [False, True], ids=["at_once", "after_a_mistaken_forfeit"])
def test_the_enemy_learns_the_support_once_the_game_is_reported(duel, mistaken):
    table = duel(turn=2)
    table.answer("p1", "support", points=2)
    if mistaken:
        table.answer("p1", "report", outcome="second_absent")
    assert not table.told("support.shown")
    table.answer("p1", "report", outcome="played", own_nothing=True)
    assert [event.args["n"] for event in table.told("support.shown", to="p3")] == [2]


@pytest.mark.rule("AMJ-14")
@pytest.mark.parametrize(
    ("west", "east", "vp"),
    [
        (1500, 1000, (2, 4)),
        (500, 1250, (6, 2)),
        (1000, 750, (2, 2)),
        (750, 1500, (4, 2)),
        (1499, 1000, (2, 2)),
        (1500, 10, (2, 12)),
        (240, 10, (2, 2)),
    ],
)
def test_the_lower_tv_multiplies_its_vp_by_the_ratio_and_counts_for_at_least_250(duel, west, east, vp):
    table = duel(p1=bare("C2", west), p3=bare("C2", east))
    table.fight((2, 2))
    assert (table.score("p1"), table.score("p3")) == ((vp[0], 2), (vp[1], 2))


@pytest.mark.rule("AMJ-14")
def test_the_ratio_is_the_exact_quotient_rounded_halves_up():
    for low in range(250, 1501, 50):
        for high in range(low, 3001, 25):
            assert combat_ratio(low, high) == combat_ratio(high, low) == floor(Fraction(high, low) + Fraction(1, 2))


@pytest.mark.rule("AMJ-14")
def test_the_least_tv_is_a_setting(duel):
    table = duel(p3=bare("C2", 10), least_ratio_tv=100)
    table.fight((0, 1))
    assert table.score("p3") == (5, 2)


@pytest.mark.rule("AMJ-14", "AMJ-15")
def test_armies_still_together_fight_again_with_the_tv_of_their_living_models(duel):
    table = duel()
    table.fight((1, 0), p1={"Hunter 1": DEAD, "Hunter 2": DEAD, "Grizzly": 4})
    assert (table.score("p1"), table.tvs("p1")) == ((1, 2), [300])
    assert table.places("p1") == table.places("p3") == ["C2"]
    table.end_turn()
    table.fight((1, 0))
    assert table.score("p1") == (1 + 2, 4)


@pytest.mark.rule("AMJ-14")
def test_an_army_with_no_living_model_leaves_and_comes_back_on_its_edge_once_one_is_replaced(duel):
    table = duel(p1=listed("C2", GEARS))
    table.fight(p1=GEARS_LOST)
    table.end_turn()
    assert (table.places("p1"), table.waiting_for()) == ([None], ["p2", "p3", "p4"])
    table.reach_logistics()
    basket = {"repairs": "some", "damage": {table.models("p1")["Scout"].id: "0"}}
    with refused("AMJ-1"):
        table.spend("p1", **basket, returns={"army1": "C2"})
    table.spend("p1", **basket, returns={"army1": "A3"})
    table.end_turn()
    assert (table.places("p1"), table.tvs("p1")) == (["A3"], [25])
    assert "p1" in table.waiting_for()


@pytest.mark.rule("AMJ-14", "AMJ-11")
@pytest.mark.parametrize("after", ["usual", "variant"])
def test_play_goes_on_with_no_army_left_on_the_map(campaign, after):
    table = campaign(2, p1=bare("C2"), p2=bare("C2"))
    table.fight(p1={1: 1500}, p2={1: 1500})
    table.end_turn()
    table.organise("variant", next=after)
    table.reach_logistics()
    table.spend("p2", unlisted={"army1": 10})
    assert (table.places("p1"), table.places("p2")[0][0]) == ([None], "E")


@pytest.mark.rule("AMJ-15")
def test_nothing_counts_until_the_other_side_confirms(duel):
    table = duel()
    table.report("p3", (1, 3), losses={1: 120})
    assert (table.score("p3"), table.tvs("p3"), table.waiting_for()) == ((0, 0), [500], ["p1"])
    table.answer("p1", "confirm", own=table.annex("p1", {"Scout": LIGHT}))
    assert (table.score("p1"), table.score("p3")) == ((1, 2), (3, 2))
    assert (table.damage("p1"), table.tvs("p3")) == ({"Scout": LIGHT}, [380])


@pytest.mark.rule("AMJ-15")
@pytest.mark.parametrize(
    ("settings", "side", "op"),
    [({}, {}, 2), ({}, {"pl": "4"}, 4), ({}, {"op": 7}, 7), ({"usual_op": [3, 5, 7, 9]}, {}, 5)],
)
def test_op_are_prefilled_from_the_pl_and_can_be_changed(duel, settings, side, op):
    table = duel(**settings)
    table.answer("p1", "report", first=side, own_nothing=True)
    table.answer("p3", "confirm", own_nothing=True)
    assert table.score("p1") == (0, op)


@pytest.mark.rule("AMJ-15")
def test_a_player_records_no_more_than_their_own_army_can_lose(duel):
    table = duel()
    for own in ({"p3-army1": 501}, {"p3-army1": -1}, table.annex("p1", {"Scout": DEAD})):
        with refused(None):
            table.answer("p3", "report", own=own)


@pytest.mark.rule("AMJ-15")
def test_an_unanswered_report_stands_and_the_silent_side_may_still_record_its_damage(duel):
    table = duel(confirm_hours=10)
    table.report("p1", (2, 0))
    table.wait(hours=10)
    assert (table.battle.stage, table.asked("p3", "confirm")) == (Stage.CLOSING, [])
    table.answer("p3", "annex", own={"p3-army1": 100})
    assert (table.score("p1"), table.tvs("p3")) == ((2, 2), [400])


@pytest.mark.rule("AMJ-15")
def test_a_side_that_never_answers_does_not_hold_up_the_turn(duel):
    table = duel()
    table.report("p1", (2, 0), losses={"Scout": DEAD})
    table.wait(hours=72)
    table.wait(hours=72)
    assert (table.score("p1"), table.tvs("p1"), table.world.phase) == ((2, 2), [475], Phase.LOGISTICS)


@pytest.mark.rule("AMJ-15")
def test_the_organiser_settles_a_dispute_and_the_damage_is_taken_once(duel):
    table = duel()
    table.report("p3", (0, 4), losses={1: 100})
    table.answer("p3", "report", second={"vp": 3})
    dispute(table, "p1")
    assert table.waiting_for() == [ORGANISER]
    table.organise("settle", first={"vp": 1})
    assert (table.score("p1"), table.score("p3"), table.tvs("p3")) == ((1, 2), (3, 2), [400])


@pytest.mark.rule("AMJ-13")
def test_a_club_may_sell_support_from_turn_1(duel):
    table = duel(support_from_turn=1)
    table.stock("p1", 5)
    assert table.asked("p1", "support")
