import pytest

from fanion.engine import ORGANISER
from fanion.testing import refused
from tests.rulesets.cybion.table import BLUE, GREEN, RED, SPACE


@pytest.mark.rule("CYB-14")
def test_day_one_ends_with_a_cos_of_100_ps_for_100_pr_from_whoever_can_afford_one(event):
    table = event()
    table.play(p1="table1", p3="table3")
    table.stock(RED, 130)
    table.stock(BLUE, 99)
    assert not table.asked("p1", "build")
    table.organise("freeze")
    assert not table.asked(ORGANISER, "close") and not table.asked("p3", "build")
    with refused("CYB-14"):
        table.answer("p1", "build", zone="table2")
    table.answer("p1", "build", zone="table1")
    assert (table.cos("table1").owner, table.cos("table1").ps, table.pr(RED)) == (RED, 100, 30)
    assert table.cos("table1").operational and table.asked(ORGANISER, "close")


@pytest.mark.rule("CYB-14")
def test_a_silent_alliance_builds_one_cos_and_one_with_no_site_is_excused(event):
    table = event()
    table.play(p1="table1", p2="table2")
    table.stock(RED, 250)
    table.stock(BLUE, 250)
    table.organise("freeze")
    table.wait(minutes=15)
    table.organise("close")
    assert (len(table.world.depots(RED)), table.pr(RED), table.pr(BLUE)) == (1, 150, 250)


@pytest.mark.rule("CYB-14")
def test_on_day_two_building_waits_for_the_end_of_a_round_or_battle_and_stops_when_an_enemy_comes(event):
    table = event(day=2)
    table.stock(BLUE, 200)
    table.turn_of(BLUE)
    table.move("p3", "table7")
    assert not table.asked("p3", "build")
    table.play()
    assert table.asked("p3", "build")
    table.turn_of(RED)
    table.move("p1", "table7")
    assert not table.asked("p3", "build")
    table.play()
    table.fight((0, 1))
    table.retreat("p1")
    table.answer("p3", "build", zone="table7")
    assert table.cos("table7").owner == BLUE


@pytest.mark.rule("CYB-14")
def test_an_alliance_builds_one_cos_a_zone_and_three_in_all_even_after_losing_one(event):
    table = event(day=2)
    table.stock(RED, 900)
    table.play(p1="table1", p2="table2")
    table.answer("p1", "build", zone="table1")
    with refused("CYB-14"):
        table.answer("p1", "build", zone="table1")
    table.answer("p1", "build", zone="table2")
    table.play(p1="table3", p2="table4", p3="table1")
    table.answer("p1", "build", zone="table3")
    assert not table.cos("table1").operational and not table.asked("p1", "build")


@pytest.mark.rule("CYB-14", "CYB-22", "CYB-23")
def test_nothing_makes_a_fourth_cos_operational(event):
    table = event(9, day=2)
    table.found(RED, "table9", "table10", "table11")
    table.found(RED, "table1", ps=40)
    table.found(BLUE, "table2", ps=40)
    table.stock(RED, 500)
    table.play(p1="table1", p2="table2", p3="table3")
    with refused("CYB-14"):
        table.answer("p1", "repair", ps=10)
    with refused("CYB-14"):
        table.answer("p1", "take-over")
    assert not table.asked("p1", "build")
    table.answer("p1", "repair", ps=9)
    assert table.cos("table1").ps == 49


@pytest.mark.rule("CYB-14")
def test_a_fourth_cos_regained_in_battle_stays_idle_until_there_is_room(event):
    table = event(day=2)
    table.found(RED, "table2")
    table.play(p3="table2")
    table.found(RED, "table9", "table10", "table11")
    table.attack("table2")
    table.fight((1, 0))
    table.retreat("p3")
    assert table.zone("table2").flag == RED and not table.cos("table2").operational
    table.play(p5="table9")
    assert table.cos("table2").operational


@pytest.mark.rule("CYB-15")
def test_a_cos_needs_fifty_ps_its_own_flag_and_no_enemy(event):
    table = event(day=2)
    table.found(BLUE, "table1", ps=49)
    table.found(BLUE, "table2", ps=50)
    assert (table.cos("table1").operational, table.cos("table2").operational) == (False, True)
    table.turn_of(RED)
    table.move("p1", "table2")
    assert table.zone("table2").flag == BLUE and not table.cos("table2").operational
    table.play()
    table.play(p1=SPACE)
    assert not table.cos("table2").operational
    table.play(p3="table2")
    assert table.cos("table2").operational


@pytest.mark.rule("CYB-16")
@pytest.mark.parametrize(
    ("place", "owner", "ps", "allowed"),
    [
        ("table1", BLUE, 100, True),
        ("table2", BLUE, 100, True),
        ("table4", BLUE, 100, False),
        (SPACE, BLUE, 100, False),
        ("table1", BLUE, 49, False),
        ("table2", GREEN, 100, False),
    ],
)
def test_deposits_are_made_in_ones_own_turn_within_a_road_of_ones_operational_cos(event, place, owner, ps, allowed):
    table = event(day=2)
    table.found(owner, "table1", ps=ps)
    table.give("p4", 1)
    table.stand(p4=place)
    table.turn_of(RED)
    assert not table.asked("p4", "deposit")
    table.turn_of(BLUE)
    assert bool(table.asked("p4", "deposit")) is allowed


@pytest.mark.rule("CYB-8", "CYB-16")
def test_an_army_deposits_what_it_likes_after_moving_and_takes_nothing_back(event):
    table = event(day=2)
    table.found(RED, "table1", holding=[9])
    table.give("p2", 1, 2, 80)
    table.turn_of(RED)
    table.answer("p1", f"move/{RED}", p2="table2")
    with refused(None):
        table.answer("p2", "deposit", capsules=["9"])
    table.answer("p2", "deposit", capsules=["1", "80"])
    assert (table.stored("table1"), table.carried("p2"), table.world.round.queue[0]) == ([1, 9, 80], [2], BLUE)


@pytest.mark.rule("CYB-16")
def test_a_silent_army_keeps_its_capsules(event):
    table = event(day=2)
    table.found(RED, "table1")
    table.give("p2", 1)
    table.stand(p2="table1")
    table.turn_of(RED)
    table.wait(minutes=5)
    assert (table.carried("p2"), table.world.round.queue[0]) == ([1], BLUE)


@pytest.mark.rule("CYB-17")
@pytest.mark.parametrize(
    ("owner", "beaten", "reinforced"),
    [(BLUE, [], ["p3"]), (BLUE, ["p1"], ["p1", "p3"]), (RED, ["p3"], ["p1"]), (GREEN, ["p1", "p3"], ["p1"])],
)
def test_the_owner_of_a_cos_always_has_its_contingent_there_and_another_defender_never(
    event, owner, beaten, reinforced
):
    table = event(day=2)
    table.found(owner, "table2")
    table.beaten(*beaten)
    table.attack("table2")
    assert table.battle.reinforced == reinforced


@pytest.mark.rule("CYB-17")
@pytest.mark.parametrize(
    ("ally", "beaten", "allowed"), [("table1", ["p1"], True), ("table3", ["p1"], False), ("table1", [], False)]
)
def test_an_ally_one_road_away_may_lend_a_contingent_against_a_reinforced_attacker(event, ally, beaten, allowed):
    table = event(day=2)
    table.found(BLUE, "table2")
    table.beaten(*beaten)
    table.stand(p4=ally)
    table.attack("table2")
    assert bool(table.asked("p4", "lend")) is allowed


@pytest.mark.rule("CYB-17")
@pytest.mark.parametrize("lent_first", [True, False])
def test_a_contingent_serves_in_one_battle_at_a_time(event, lent_first):
    table = event(day=2)
    table.found(BLUE, "table2")
    table.beaten("p1", "p4")
    table.stand(p4="table1")
    table.attack("table2")
    if lent_first:
        table.answer("p4", "lend")
    table.attack("table1", "p5", "p4")
    assert table.zone("table2").battle.lender == ("p4" if lent_first else None)
    assert table.zone("table1").battle.reinforced == ([] if lent_first else ["p4"])
    assert not table.asked("p4", "lend")


@pytest.mark.rule("CYB-18")
def test_a_cos_overrides_the_sheet_and_its_defender_splits_all_it_holds_into_five_piles_at_most(event):
    table = event(day=2)
    table.found(BLUE, "table7", holding=range(1, 7))
    table.give("p3", 50)
    table.attack("table7")
    assert (table.battle.scenario, table.battle.deployment) == ("capture", "pitched")
    assert not table.asked("p1", "piles") and not table.asked("p1", "report")
    with refused(None):
        table.split(1, 1, 1, 1, 1, 1)
    with refused(None):
        table.answer("p3", "piles", piles={"50": "A"})
    table.split(2, 1, 1, 1, 1)
    table.fight((1, 0), "AAAAA")
    assert (table.carried("p1"), table.carried("p3")) == ([1, 2, 3, 4, 5, 6], [50])


@pytest.mark.rule("CYB-18")
def test_a_pile_is_one_objective_whatever_its_size(siege):
    table = siege(10, 1, 1)
    table.fight((1, 0), "ADD")
    assert table.battle.winners == ["p3"]


@pytest.mark.rule("CYB-18", "CYB-19", "CYB-21")
def test_an_empty_cos_means_annihilation_with_double_kp_and_no_damage(siege):
    table = siege()
    assert (table.battle.scenario, table.battle.deployment) == ("annihilation", "pitched")
    table.fight((8, 5))
    assert (table.pr(RED), table.pr(BLUE), table.cos("table2").ps) == (20, 7, 100)


@pytest.mark.rule("CYB-19", "CYB-20", "CYB-21")
def test_worked_example_of_a_cos_that_holds(siege):
    table = siege(5, 8, 2)
    table.fight((5, 8), "CDD")
    table.answer("p3", "capsules", capsules=["1", "3", "5"])
    assert (table.pr(BLUE), len(table.stored("table2")), table.carried("p3")) == (20, 13, [])
    assert (table.pr(RED), table.carried("p1"), table.cos("table2").ps) == (7, [2, 4], 80)


@pytest.mark.rule("CYB-19", "CYB-20", "CYB-21", "CYB-22")
def test_worked_example_of_a_cos_that_falls(siege):
    table = siege(5, 8, 2)
    table.fight((8, 5), "CAA")
    table.answer("p3", "capsules", capsules=["1", "3", "5"])
    assert (table.pr(RED), len(table.carried("p1")), table.zone("table2").flag) == (20, 12, RED)
    assert (table.pr(BLUE), table.carried("p3"), table.stored("table2")) == (7, [1, 3, 5], [])
    assert table.cos("table2").ps == 100 - 64


@pytest.mark.rule("CYB-20")
def test_contested_piles_are_pooled_before_they_are_halved_and_unclaimed_ones_go_to_the_winner(siege):
    table = siege(3, 3, 2)
    table.fight((2, 1), "CC-")
    with refused("CYB-20"):
        table.answer("p3", "capsules", capsules=["1", "2", "3", "4"])
    table.answer("p3", "capsules", capsules=["4", "5", "6"])
    assert (table.carried("p1"), table.carried("p3")) == ([1, 2, 3, 7, 8], [4, 5, 6])


@pytest.mark.rule("CYB-20")
def test_a_silent_defender_keeps_the_valid_ones(event):
    table = event(day=2, dice={"capsules/valid": range(100, 0, -1)})
    table.found(BLUE, "table2", holding=[1, 2, 98, 99])
    table.attack("table2")
    table.split(4)
    table.fight((0, 1), "C")
    table.wait(minutes=15)
    assert (table.stored("table2"), table.carried("p1")) == ([98, 99], [1, 2])


@pytest.mark.rule("CYB-20", "CYB-21")
def test_an_owner_who_retakes_its_cos_damages_it_too_and_its_share_stays_inside(event):
    table = event(day=2)
    table.found(RED, "table2", holding=[1, 2, 3])
    table.flag(BLUE, "table2")
    table.attack("table2")
    table.split(2, 1)
    table.fight((3, 1), "AD")
    assert (table.stored("table2"), table.carried("p1"), table.carried("p3")) == ([1, 2], [], [3])
    assert table.cos("table2").ps == 76


@pytest.mark.rule("CYB-21", "CYB-23")
def test_ps_stop_at_zero_and_a_winning_defender_rebuilds_the_ruin_at_once_for_a_pr_each(siege):
    table = siege(1, ps=60)
    table.stock(BLUE, 200)
    table.fight((20, 0), "D")
    table.retreat("p1")
    assert table.cos("table2").ps == 0
    with refused(None):
        table.answer("p3", "repair", ps=101)
    table.answer("p3", "repair", ps=50)
    assert (table.pr(BLUE), table.cos("table2").operational) == (154, True)


@pytest.mark.rule("CYB-19", "CYB-21")
def test_settings_change_the_reward_and_the_damage(siege):
    table = siege(1, depot_kp_factor=3, damage_if_won=5)
    table.fight((4, 0), "A")
    assert (table.pr(RED), table.cos("table2").ps) == (16, 80)


@pytest.mark.rule("CYB-22")
@pytest.mark.parametrize(("left", "allowed"), [(50, False), (49, True)])
def test_a_cos_keeps_its_colours_down_to_exactly_fifty_ps(siege, left, allowed):
    table = siege(1, ps=left + 8)
    table.stock(RED, 100)
    table.fight((1, 0), "A")
    table.retreat("p3")
    assert (table.zone("table2").flag, table.cos("table2").owner) == (RED, BLUE)
    assert bool(table.asked("p1", "take-over")) is allowed


@pytest.mark.rule("CYB-22")
def test_a_take_over_pays_the_cos_back_up_to_100_and_brings_its_capsules(event):
    table = event(day=2)
    table.found(BLUE, "table2", ps=36, holding=[1, 80])
    table.play(p1="table2")
    table.stock(RED, 63)
    with refused("CYB-22"):
        table.answer("p1", "take-over")
    table.stock(RED, 64)
    table.answer("p1", "take-over")
    cos = table.cos("table2")
    assert (cos.owner, cos.ps, cos.operational, table.pr(RED)) == (RED, 100, True, 0)
    assert (table.stored("table2"), table.known("p2")) == ([1, 80], {1: True, 80: False})


@pytest.mark.rule("CYB-23")
def test_repairs_take_an_army_on_the_cos_the_end_of_a_round_and_the_pr(event):
    table = event(day=2)
    table.found(RED, "table2", ps=60)
    table.play(p1="table1")
    table.stock(RED, 30)
    table.turn_of(RED)
    table.move("p1", "table2")
    assert not table.asked("p1", "repair")
    table.play()
    with refused("CYB-23"):
        table.answer("p1", "repair", ps=31)
    table.answer("p1", "repair", ps=30)
    assert (table.cos("table2").ps, table.pr(RED)) == (90, 0)


@pytest.mark.rule("CYB-24")
def test_a_raider_takes_up_to_ten_capsules_by_lot_and_fifty_ps_once_a_round(event):
    table = event(day=2, dice={"raid/table2/15": range(15, 0, -1)})
    table.found(BLUE, "table2", holding=range(1, 16))
    table.play(p2="table2")
    for too_much in ({"capsules": 11}, {"damage": 51}):
        with refused(None):
            table.answer("p2", "raid", **too_much)
    table.answer("p2", "raid", capsules=10, damage=50)
    assert (table.carried("p2"), table.cos("table2").ps) == ([*range(6, 16)], 50)
    assert not table.asked("p2", "raid")
    table.play()
    table.answer("p2", "raid", capsules=0, damage=1)
    assert (len(table.stored("table2")), table.cos("table2").ps) == (5, 49)


@pytest.mark.rule("CYB-24")
def test_a_raider_who_is_joined_or_has_just_won_there_must_wait_for_the_end_of_a_round(event):
    table = event(day=2)
    table.found(BLUE, "table2")
    table.play(p1="table2", p3="table2")
    assert not table.asked("p1", "raid")
    table.fight((0, 1))
    table.retreat("p3")
    assert not table.asked("p1", "raid")
    table.play()
    assert table.asked("p1", "raid")


@pytest.mark.rule("CYB-24", "CYB-28")
def test_the_very_last_round_ends_with_a_raid_like_any_other(event):
    table = event(day=2)
    table.found(BLUE, "table2", holding=range(1, 31))
    table.play(p1="table2")
    table.organise("freeze")
    table.play()
    assert table.asked("p1", "raid")
    table.play()
    assert table.asked("p1", "raid")


@pytest.mark.rule("CYB-23", "CYB-24")
def test_settings_change_the_size_of_a_raid_and_the_price_of_repairs(event):
    table = event(day=2, raid_capsules=2, raid_damage=10, pr_per_ps=3)
    table.found(BLUE, "table2", holding=range(1, 6))
    table.play(p1="table2")
    table.answer("p1", "raid")
    table.play(p1=SPACE, p3="table2")
    table.stock(BLUE, 31)
    table.answer("p3", "repair", ps=10)
    assert (len(table.carried("p1")), table.cos("table2").ps, table.pr(BLUE)) == (2, 100, 1)
