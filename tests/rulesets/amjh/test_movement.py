import pytest

from fanion.engine import ORGANISER, Viewer
from fanion.rulesets.amjh.state import Phase
from fanion.testing import refused
from tests.rulesets.amjh.table import bare


def open_order(table):
    order = []
    while table.world.phase is Phase.OPEN_ORDERS:
        order += table.waiting_for()
        table.order(order[-1])
    return order


@pytest.mark.rule("AMJ-5")
def test_an_army_goes_two_sectors_and_a_diagonal_takes_both_points(campaign):
    table = campaign(p1=bare("A1"))
    assert table.options("p1", "orders", "army1") == {"A1", "B1", "C1", "A2", "A3", "B2"}
    for place in ("D1", "C2"):
        with refused("AMJ-5"):
            table.order("p1", place)
    table.order("p1", "C1")
    table.hold()
    assert table.places("p1") == ["C1"]


@pytest.mark.rule("AMJ-5")
def test_two_armies_share_the_two_points(campaign):
    table = campaign(p1=[bare("A1", 750), bare("A3", 750)])
    for places in (("C1", "B3"), ("B1", "C3"), ("B1", "B4")):
        with refused("AMJ-5"):
            table.order("p1", *places)
    table.order("p1", "B1", "B3")
    table.hold()
    assert table.places("p1") == ["B1", "B3"]


@pytest.mark.rule("AMJ-5")
def test_the_number_of_points_is_a_setting_and_they_are_not_saved_up(campaign):
    table = campaign(p1=bare("A1"), movement_points=1)
    table.end_turn()
    assert table.options("p1", "orders", "army1") == {"A1", "B1", "A2"}


@pytest.mark.rule("AMJ-6")
def test_orders_can_change_until_the_last_are_in_and_then_all_move_together(campaign):
    table = campaign()
    table.order("p1", "B2")
    table.order("p3", "D2")
    table.order("p2")
    table.order("p1", "A1")
    assert (table.places("p1"), table.places("p3"), table.waiting_for()) == (["A2"], ["E2"], ["p4"])
    table.order("p4")
    assert (table.places("p1"), table.places("p3")) == (["A1"], ["D2"])
    assert not table.asked("p1", "orders")


@pytest.mark.rule("AMJ-6")
def test_at_the_deadline_sealed_orders_are_carried_out_and_the_others_hold(campaign):
    table = campaign(orders_hours=10)
    table.order("p1", "B2")
    table.wait(hours=10, seconds=-1)
    assert table.places("p1") == ["A2"]
    table.wait(seconds=1)
    assert [table.places(seat) for seat in table.game.seats] == [["B2"], ["A4"], ["E2"], ["E4"]]


@pytest.mark.rule("AMJ-6")
def test_the_organiser_can_give_more_time(campaign):
    table = campaign()
    assert table.preview("organiser", "extend", hours=24).lines[-1].label.args["new"] == table.game.now + 120 * 3600
    table.organise("extend", hours=24)
    table.wait(hours=119)
    assert table.world.phase is Phase.ORDERS
    table.wait(hours=1)
    assert table.world.phase is Phase.LULL


@pytest.mark.rule("AMJ-6")
@pytest.mark.parametrize(("west", "east"), [("C2", "B2"), ("D2", "C2")], ids=["swap", "pass"])
def test_enemies_who_swap_or_pass_do_not_fight(campaign, west, east):
    table = campaign(p1=bare("B2"), p3=bare("C2"))
    table.order("p1", west)
    table.order("p3", east)
    table.hold()
    assert (table.places("p1"), table.places("p3"), table.world.phase) == ([west], [east], Phase.LULL)


@pytest.mark.rule("AMJ-7")
def test_by_default_everyone_gives_their_own_orders_even_the_organiser(campaign):
    table = campaign()
    playing = Viewer("p3", organiser=True)
    assert not table.asked(playing, "commander")
    assert [decision.seat for decision in table.asked(playing, "orders")] == ["p3"]


@pytest.mark.rule("AMJ-7")
def test_with_the_setting_a_named_ally_gives_a_players_orders_until_they_take_them_back(campaign):
    table = campaign(ally_orders=True)
    with refused(None):
        table.answer("p1", "commander", commander="p3")
    table.answer("p1", "commander", commander="p2")
    assert not table.asked("p1", "orders")
    table.answer("p2", "orders", "p1", army1="B2")
    assert not table.told("order.move", to="p1")
    table.end_turn()
    assert (table.places("p1"), table.waiting_for()) == (["B2"], ["p2", "p3", "p4"])
    table.answer("p1", "commander", commander="p1")
    assert table.waiting_for() == ["p1", "p2", "p3", "p4"]


@pytest.mark.rule("AMJ-7")
def test_orders_already_sealed_stand_when_they_are_entrusted(campaign):
    table = campaign(ally_orders=True)
    table.order("p1", "B2")
    table.answer("p1", "commander", commander="p2")
    table.hold()
    assert table.places("p1") == ["B2"]


@pytest.mark.rule("AMJ-11")
def test_without_the_variant_a_quiet_turn_has_its_logistics_and_reorganisation(campaign):
    table = campaign()
    table.hold()
    table.wait(hours=48)
    table.spend("p1")
    assert table.pr("p1") == 5
    assert table.asked("p1", "reorganise")
    table.end_turn()
    assert table.when == (2, Phase.ORDERS)


@pytest.mark.rule("AMJ-11")
@pytest.mark.parametrize("options", [{"offer_variant": False}, {"turns": 1}])
def test_the_variant_is_not_offered_when_it_is_off_or_no_turn_follows(campaign, options):
    table = campaign(**options)
    table.hold()
    assert table.world.phase is Phase.LOGISTICS


@pytest.mark.rule("AMJ-11")
def test_the_variant_is_not_offered_after_a_battle(duel):
    table = duel()
    table.fight()
    assert table.world.phase is Phase.LOGISTICS


@pytest.mark.rule("AMJ-11")
def test_the_variant_cancels_logistics_and_opens_the_moves_of_one_turn(campaign):
    table = campaign()
    table.hold()
    table.organise("variant", next="variant")
    assert (table.when, table.pr("p1")) == ((2, Phase.OPEN_ORDERS), 0)
    assert not table.asked("p3", "orders")
    with refused("AMJ-5"):
        table.order("p1", "D2")
    table.order("p1", "C2")
    assert table.places("p1") == ["C2"]
    assert not table.asked("p1", "orders")
    table.order("p2")
    table.order("p3", "C2")
    assert not table.battles
    table.order("p4")
    assert table.battle.place == "C2"
    table.end_turn()
    assert table.when == (3, Phase.ORDERS)


@pytest.mark.rule("AMJ-11")
@pytest.mark.parametrize(("ascending", "order"), [(False, ["p3", "p2", "p4", "p1"]), (True, ["p3", "p1", "p4", "p2"])])
def test_the_lowest_success_level_moves_first_and_the_others_follow_in_order(campaign, ascending, order):
    table = campaign(ascending=ascending)
    table.record(p1=(5, 10), p2=(2, 1), p3=(3, 12), p4=(4, 4))
    table.hold()
    table.organise("variant", next="variant")
    assert open_order(table) == order


@pytest.mark.rule("AMJ-11", "AMJ-24")
def test_the_organiser_breaks_ties_and_only_ties(campaign):
    table = campaign()
    table.record(p1=(1, 2), p2=(2, 4), p3=(0, 2))
    table.hold()
    assert table.options(ORGANISER, "variant", "place1", next="variant") == {"p3", "p4"}
    with refused(None):
        table.organise("variant", next="variant", place1="p1")
    table.organise("variant", next="variant", place1="p4", place2="p2")
    assert open_order(table) == ["p4", "p2", "p1", "p3"]


@pytest.mark.rule("AMJ-11")
def test_a_silent_player_holds_and_the_next_has_their_full_time(campaign):
    table = campaign()
    table.hold()
    table.organise("variant", next="variant")
    table.wait(hours=48)
    table.wait(hours=47)
    assert (table.places("p1"), table.waiting_for()) == (["A2"], ["p2"])
