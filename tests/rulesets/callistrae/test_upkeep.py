import pytest

from fanion.rulesets.callistrae.state import Kind
from fanion.testing import refused
from tests.rulesets.callistrae.table import WEDNESDAY, unit

NEW_FAC = [unit("Major", "hq", 51), unit("First", "troops", 45), unit("Second", "troops", 44)]
GUARDS = [unit("Guards", "troops", 50)]


@pytest.fixture
def shop(campaign):
    """p1 stands on C3, also controls C2, and has 100 Pr to spend."""

    def open_shop(**settings):
        table = campaign("C3", "G7", **settings)
        table.give("p1", "C2")
        table.begin_upkeep(p1=100)
        return table

    return open_shop


@pytest.mark.rule("CAL-7")
def test_each_hex_yields_one_pr_and_a_special_hex_what_the_map_gives(campaign):
    table = campaign("C3", "G7")
    table.give("p1", "C1", "C2", "E4")
    table.world.board.yields.update({"E4": 3, "F4": 5})
    table.roll()
    assert (table.pr("p1"), table.pr("p2")) == (6, 1)
    assert table.told("harvest")[0].rule == "CAL-7"


@pytest.mark.rule("CAL-7")
def test_pr_carries_over(campaign):
    table = campaign("C3", "G7")
    table.give("p1", "C2")
    table.quiet_turn()
    table.roll("p1")
    assert table.pr("p1") == 4


@pytest.mark.rule("CAL-7")
@pytest.mark.parametrize(("settings", "harvest"), [({}, 1), ({"least_harvest": 0}, 0)])
def test_a_player_with_no_hex_harvests_the_minimum(campaign, settings, harvest):
    table = campaign("C3", "G7", **settings)
    del table.world.control["C3"]
    table.roll("p1")
    assert table.pr("p1") == harvest


@pytest.mark.rule("CAL-7")
def test_awards_are_collected_once_at_the_next_harvest(campaign):
    table = campaign("C3", "G7")
    table.organise("award", seat="p1", pr=3, why="Best painted unit")
    table.organise("award", seat="p1", pr=2, why="Battle report")
    assert table.pr("p1") == 0
    table.quiet_turn()
    assert table.pr("p1") == 6
    table.roll("p1")
    assert table.pr("p1") == 7


@pytest.mark.rule("CAL-6", "CAL-7")
def test_an_award_waits_for_a_player_on_reconnaissance(campaign):
    table = campaign("C3", "G7")
    table.organise("award", seat="p1", pr=3, why="Best painted unit")
    table.wait_until(WEDNESDAY)
    assert table.pr("p1") == 0
    table.roll("p1")
    assert table.pr("p1") == 4


@pytest.mark.rule("CAL-8")
@pytest.mark.parametrize(("points", "price"), [(1, 1), (10, 1), (11, 2), (30, 3), (35, 4), (40, 4)])
def test_every_ten_points_begun_cost_one_pr(shop, points, price):
    table, basket = shop(), {"recruits": [unit("Carrier", "transport", points)]}
    assert table.preview("p1", "upkeep", **basket).total.price == price
    table.answer("p1", "upkeep", **basket)
    assert table.pr("p1") == 100 - price
    assert table.fac("p1").units[-1].points == points


@pytest.mark.rule("CAL-8")
def test_a_unit_is_bought_whole_or_not_at_all(shop):
    table = shop()
    table.stock("p1", 3)
    with refused("CAL-8"):
        table.answer("p1", "upkeep", recruits=[unit("Carrier", "transport", 35)])
    assert (table.pr("p1"), len(table.fac("p1").units)) == (3, 3)
    table.answer("p1", "upkeep", recruits=[unit("Buggy", "fast_attack", 30)])
    assert (table.pr("p1"), len(table.fac("p1").units)) == (0, 4)


@pytest.mark.rule("CAL-8")
def test_a_new_unit_joins_the_buyers_force_of_their_choice(shop):
    table = shop()
    second = table.add_force("p1", "C2")
    with refused(None):
        table.answer("p1", "upkeep", recruits=[GUARDS[0] | {"force": "p2-c1"}])
    table.answer("p1", "upkeep", recruits=[GUARDS[0] | {"force": second}])
    assert table.world.forces[second].units[-1].name == "Guards"
    assert len(table.fac("p1").units) == 3


@pytest.mark.rule("CAL-8", "CAL-11")
def test_units_bought_or_maintained_fight_this_turn_and_the_unmaintained_do_not(campaign):
    table = campaign("C3", "C4")
    table.disable("p1", "Rifles", "Scouts")
    table.begin_upkeep(p1=6)
    table.answer("p1", "upkeep", repairs=table.ids("p1", "Rifles"), recruits=GUARDS)
    table.close_upkeeps()
    table.move("p1", "C4")
    table.end_moves()
    assert [unit.name for unit in table.battle.attacker.units] == ["Captain", "Rifles", "Guards"]


@pytest.mark.rule("CAL-8")
def test_a_starting_list_cannot_be_rewritten_once_play_has_begun(empty_table):
    table = empty_table()
    table.muster("p1")
    assert table.asked("p1", "muster")
    table.land(["A1", "G7"])
    assert not table.asked("p1", "muster")


@pytest.mark.rule("CAL-9")
@pytest.mark.parametrize(("points", "price"), [(0, 1), (5, 1), (10, 1), (15, 2)])
def test_an_upgrade_is_paid_like_a_unit_and_never_free(shop, points, price):
    table = shop()
    table.answer("p1", "upkeep", upgrades=[{"unit": table.unit("p1", "Rifles").id, "what": "Flamer", "points": points}])
    assert table.pr("p1") == 100 - price
    assert (table.unit("p1", "Rifles").points, table.unit("p1", "Rifles").upgrades) == (200 + points, ["Flamer"])


@pytest.mark.rule("CAL-9")
def test_swapping_for_cheaper_equipment_refunds_nothing(shop):
    table = shop()
    with refused(None):
        table.answer("p1", "upkeep", upgrades=[{"unit": table.unit("p1", "Rifles").id, "what": "Clubs", "points": -10}])


@pytest.mark.rule("CAL-9")
@pytest.mark.parametrize(
    ("role", "room"), [("hq", 1), ("troops", 4), ("elites", 3), ("fast_attack", 3), ("heavy_support", 3)]
)
def test_a_force_fills_the_chart_and_no_more(shop, role, room):
    table = shop()
    with refused("CAL-9"):
        table.answer("p1", "upkeep", recruits=[unit("Squad", role, 10)] * (room + 1))
    table.answer("p1", "upkeep", recruits=[unit("Squad", role, 10)] * room)
    assert len(table.fac("p1").units) == 3 + room


@pytest.mark.rule("CAL-9")
def test_a_unit_out_of_action_keeps_its_slot(shop):
    table = shop()
    table.disable("p1", "Captain")
    with refused("CAL-9"):
        table.answer("p1", "upkeep", recruits=[unit("Major", "hq", 10)] * 2)


@pytest.mark.rule("CAL-9")
def test_dedicated_transports_take_no_slot(shop):
    table = shop()
    table.answer("p1", "upkeep", recruits=[unit("Carrier", "transport", 35)] * 10)
    assert len(table.fac("p1").units) == 13


@pytest.mark.rule("CAL-9")
def test_the_chart_is_a_setting(shop):
    table = shop(chart={"hq": (1, 1), "troops": (2, 6), "elites": (0, 4)})
    with refused("CAL-9"):
        table.answer("p1", "upkeep", recruits=[unit("Major", "hq", 10)])
    table.answer("p1", "upkeep", recruits=[unit("Veterans", "elites", 10)] * 4)
    assert len(table.fac("p1").units) == 7


@pytest.mark.rule("CAL-10", "CAL-19")
def test_a_new_fac_pays_for_each_unit_rounded_by_itself(shop):
    table = shop()
    table.answer("p1", "upkeep", forces=[{"kind": "FAC", "hex": "C2", "units": NEW_FAC}])
    (force,) = table.world.forces_at("C2")
    assert table.pr("p1") == 100 - (6 + 5 + 5)
    assert (force.owner, force.kind, len(force.units), force.airborne) == ("p1", Kind.FAC, 3, 1)


@pytest.mark.rule("CAL-10")
@pytest.mark.parametrize("units", [NEW_FAC[:2], NEW_FAC[1:]], ids=["one Troops", "no HQ"])
def test_a_new_fac_needs_one_hq_and_two_troops_at_once(shop, units):
    with refused("CAL-10"):
        shop().answer("p1", "upkeep", forces=[{"kind": "FAC", "hex": "C2", "units": units}])


@pytest.mark.rule("CAL-10")
@pytest.mark.parametrize(
    "places", [["C3"], ["C4"], ["G7"], ["C2", "C2"]], ids=["occupied", "neutral", "enemy", "twice"]
)
def test_a_new_fac_appears_only_on_an_empty_hex_of_its_owners(shop, places):
    with refused("CAL-10"):
        shop().answer("p1", "upkeep", forces=[{"kind": "FAC", "hex": place, "units": NEW_FAC} for place in places])


@pytest.mark.rule("CAL-10")
def test_an_allys_force_also_keeps_a_new_fac_from_appearing(shop):
    table = shop()
    table.ally("p1", "p2")
    table.stand("p2", "C2")
    with refused("CAL-10"):
        table.answer("p1", "upkeep", forces=[{"kind": "FAC", "hex": "C2", "units": NEW_FAC}])


@pytest.mark.rule("CAL-11")
def test_one_pr_returns_one_unit(shop):
    table = shop()
    table.disable("p1")
    table.stock("p1", 2)
    with refused("CAL-8"):
        table.answer("p1", "upkeep", repairs=table.ids("p1", "Captain", "Rifles", "Scouts"))
    table.answer("p1", "upkeep", repairs=table.ids("p1", "Captain", "Scouts"))
    assert (table.pr("p1"), table.out_of_action("p1")) == (0, ["Rifles"])


@pytest.mark.rule("CAL-11")
def test_only_ones_own_units_out_of_action_are_maintained_and_none_heals_by_itself(shop):
    table = shop()
    table.disable("p1", "Rifles")
    table.disable("p2", "Rifles")
    assert table.options("p1", "upkeep", "repairs") == set(table.ids("p1", "Rifles"))
    table.end_moves()
    table.quiet_turn()
    assert table.out_of_action("p1") == ["Rifles"]


@pytest.mark.rule("CAL-12")
@pytest.mark.parametrize(("work", "price"), [("tank_traps", 1), ("minefield", 1), ("outpost", 3)])
def test_works_are_built_at_their_price(shop, work, price):
    table = shop()
    table.answer("p1", "upkeep", works=[{"kind": work, "hex": "C2"}])
    assert (table.pr("p1"), table.world.works) == (100 - price, {"C2": [work]})


@pytest.mark.rule("CAL-12")
@pytest.mark.parametrize("places", [["C4"], ["G7"], ["C3"], ["C2", "C2"]], ids=["neutral", "enemy", "built", "twice"])
def test_a_work_goes_once_on_a_hex_of_ones_own(shop, places):
    table = shop()
    table.build("C3", "minefield")
    with refused("CAL-12"):
        table.answer("p1", "upkeep", works=[{"kind": "minefield", "hex": place} for place in places])


@pytest.mark.rule("CAL-12")
def test_a_fad_is_raised_in_an_outpost_built_in_the_same_upkeep_and_never_moves(shop):
    table = shop()
    outpost, fad = {"kind": "outpost", "hex": "C2"}, {"kind": "FAD", "hex": "C2", "units": GUARDS}
    table.answer("p1", "upkeep", works=[outpost], forces=[fad])
    assert table.pr("p1") == 100 - 3 - 5
    assert [force.kind for force in table.world.forces_at("C2")] == [Kind.FAD]
    table.close_upkeeps()
    assert [decision.place for decision in table.asked("p1", "move")] == ["C3"]


@pytest.mark.rule("CAL-12")
def test_a_fad_needs_an_outpost_and_a_troops_unit(shop):
    table = shop()
    with refused("CAL-12"):
        table.answer("p1", "upkeep", forces=[{"kind": "FAD", "hex": "C2", "units": GUARDS}])
    table.build("C2", "outpost")
    with refused("CAL-12"):
        table.answer("p1", "upkeep", forces=[{"kind": "FAD", "hex": "C2", "units": [unit("Major", "hq", 50)]}])


@pytest.mark.rule("CAL-12")
def test_a_fad_is_raised_beside_its_owners_fac(shop):
    table = shop()
    table.build("C3", "outpost")
    table.answer("p1", "upkeep", forces=[{"kind": "FAD", "hex": "C3", "units": GUARDS}])
    assert [force.kind for force in table.world.forces_at("C3")] == [Kind.FAC, Kind.FAD]


@pytest.mark.rule("CAL-12")
def test_nothing_is_built_or_raised_where_an_enemy_stands(campaign):
    table = campaign("C3", "G7")
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.stand("p1", "C4")
    table.begin_upkeep(p2=100)
    with refused("CAL-12"):
        table.answer("p2", "upkeep", works=[{"kind": "minefield", "hex": "C4"}])
    with refused("CAL-12"):
        table.answer("p2", "upkeep", forces=[{"kind": "FAD", "hex": "C4", "units": GUARDS}])


@pytest.mark.rule("CAL-12")
def test_works_stay_with_a_hex_that_changes_hands(shop):
    table = shop()
    table.give("p2", "C4")
    table.build("C4", "minefield", "tank_traps")
    table.close_upkeeps()
    table.move("p1", "C4", buy=True)
    assert (table.owner("C4"), table.world.works["C4"]) == ("p1", ["minefield", "tank_traps"])


@pytest.mark.rule("CAL-10", "CAL-12")
@pytest.mark.parametrize(("kind", "rule"), [("FAC", "CAL-10"), ("FAD", "CAL-12")])
def test_a_force_with_nowhere_to_appear_says_which_rule_is_in_the_way(campaign, kind, rule):
    table = campaign("C3", "G7")
    table.roll("p1")
    with refused(rule):
        table.preview("p1", "upkeep", forces=[{"kind": kind}])


def force_points(table, seat):
    return sum(unit.points for unit in table.fac(seat).units)


@pytest.mark.rule("CAL-9")
def test_a_15_point_weapon_in_place_of_a_25_point_one_costs_2_pr_and_leaves_490_points(shop):
    table = shop()
    swap = {"unit": table.unit("p1", "Rifles").id, "what": "Flamer", "points": 15, "removed": 25}
    table.answer("p1", "upkeep", upgrades=[swap])
    assert (force_points(table, "p1"), table.pr("p1")) == (490, 100 - 2)


@pytest.mark.rule("CAL-9")
def test_a_unit_cannot_swap_out_all_its_points_even_over_two_rows(shop):
    table = shop()
    half = {"unit": table.unit("p1", "Captain").id, "what": "Knife", "points": 0, "removed": 50}
    with refused("CAL-9"):
        table.answer("p1", "upkeep", upgrades=[half, half])


@pytest.mark.rule("CAL-13", "CAL-34")
def test_nobody_moves_until_every_upkeep_is_closed_so_nobody_shops_after_an_attack(campaign):
    table = campaign("C3", "C4")
    assert not table.asked("p1", "upkeep")
    table.begin_upkeep(p2=20)
    table.answer("p1", "upkeep")
    assert (table.asked("p1", "move"), table.waiting_for()) == ([], ["p2"])
    table.answer("p2", "upkeep")
    table.move("p1", "C4")
    assert not table.asked("p2", "upkeep")
    table.end_moves()
    assert [sum(unit.points for unit in side.units) for side in table.battle.sides] == [500, 500]


@pytest.mark.rule("CAL-34")
def test_filing_a_move_closes_nothing(campaign):
    table = campaign("C3", "G7")
    table.roll("p1")
    table.answer("p1", "file", to="C4", buy=False)
    table.begin_upkeep(p1=5)
    table.answer("p2", "upkeep")
    assert (table.fac("p1").hex, table.waiting_for()) == ("C3", ["p1"])
    table.answer("p1", "upkeep", recruits=GUARDS)
    assert (table.fac("p1").hex, force_points(table, "p1")) == ("C4", 550)


@pytest.mark.rule("CAL-34")
def test_an_upkeep_closes_24_hours_after_the_last_roll(campaign):
    table = campaign("C3", "G7")
    table.roll("p1")
    table.wait(hours=30)
    table.roll("p2")
    table.wait(hours=5)
    table.answer("p1", "first")
    table.wait(hours=19, seconds=-1)
    assert table.asked("p1", "upkeep") and table.asked("p2", "upkeep")
    table.wait(seconds=1)
    assert (table.asked("p2", "upkeep"), table.must("p1", "move")) == ([], True)


@pytest.mark.rule("CAL-34", "CAL-11")
@pytest.mark.parametrize(
    ("orders", "still_out", "left"),
    [({}, ["Captain"], 0), ({"maintain_if_silent": False}, ["Captain", "Rifles", "Scouts"], 2)],
)
def test_a_silent_player_maintains_what_they_can_afford_unless_they_said_not_to(campaign, orders, still_out, left):
    table = campaign("C3", "G7")
    table.disable("p1")
    table.answer("p1", "orders", **orders)
    table.begin_upkeep(p1=2)
    table.wait(hours=24)
    assert (table.out_of_action("p1"), table.pr("p1")) == (still_out, left)


@pytest.mark.rule("CAL-34")
def test_nobody_with_nothing_to_spend_is_waited_for(campaign):
    table = campaign("C3", "G7")
    table.begin_upkeep(p2=0)
    table.answer("p1", "upkeep")
    assert table.must("p1", "move")
