import pytest

from fanion.testing import refused
from tests.rulesets.callistrae.table import WEDNESDAY


@pytest.mark.rule("CAL-18")
def test_two_players_who_both_agree_share_a_hex_and_pass_each_other(campaign):
    table = campaign("C3", "C4")
    table.answer("p1", "diplomacy", other="p2")
    table.answer("p2", "accord", reply="accept")
    table.attack()
    assert (table.fac("p1").hex, table.fac("p2").hex, table.world.turn) == ("C4", "C4", 2)
    table.attack("C5")
    assert (table.fac("p1").hex, table.told("clash.engaged")) == ("C5", [])


@pytest.mark.rule("CAL-18")
@pytest.mark.parametrize("fate", ["unanswered", "declined", "withdrawn"])
def test_an_offer_alone_is_no_accord(campaign, fate):
    table = campaign("C3", "C4")
    table.answer("p1", "diplomacy", other="p2")
    assert not table.asked("p1", "accord")
    if fate == "declined":
        table.answer("p2", "accord", reply="decline")
    if fate == "withdrawn":
        table.answer("p1", "diplomacy", other="p2")
    table.attack()
    assert table.battle.defenders == ["p2"]
    assert bool(table.asked("p2", "accord")) == (fate == "unanswered")


@pytest.mark.rule("CAL-18")
def test_the_ally_of_an_ally_is_an_enemy(campaign):
    table = campaign("C3", "G7", "C4")
    table.ally("p1", "p2")
    table.ally("p2", "p3")
    table.attack()
    assert table.battle.defenders == ["p3"]


@pytest.mark.rule("CAL-17", "CAL-18")
def test_an_allys_hex_is_not_bought_and_their_outpost_does_not_fight(campaign):
    table = campaign("C3", "G7")
    table.ally("p1", "p2")
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.stock("p1", 9)
    table.attack(buy=True)
    assert (table.owner("C4"), table.pr("p1"), table.world.turn) == ("p2", 10, 2)
    table.begin_moves()
    with refused("CAL-18"):
        table.move("p1", "C4", claim=True)


@pytest.mark.rule("CAL-18")
@pytest.mark.parametrize(("seat", "other"), [("p1", "p2"), ("p2", "p1")])
def test_either_ally_ends_the_accord_during_their_upkeep(campaign, seat, other):
    table = campaign("C3", "C4")
    table.ally("p1", "p2")
    with refused("CAL-18"):
        table.answer(seat, "diplomacy", other=other)
    table.roll(seat)
    table.answer(seat, "diplomacy", other=other)
    table.attack()
    assert table.battle.defenders == ["p2"]


@pytest.mark.rule("CAL-6", "CAL-18")
def test_an_accord_is_not_ended_once_movement_opens_or_on_reconnaissance(campaign):
    table = campaign("A1", "G1", "G7")
    table.ally("p1", "p3")
    table.roll("p1", "p2")
    table.wait_until(WEDNESDAY)
    table.answer("p1", "first")
    table.close_upkeeps()
    for seat, other in [("p1", "p3"), ("p3", "p1")]:
        with refused("CAL-18"):
            table.answer(seat, "diplomacy", other=other)


@pytest.mark.rule("CAL-18")
@pytest.mark.parametrize(("early", "late"), [("p1", "p2"), ("p2", "p1")])
def test_former_allies_still_together_fight_and_the_later_arrival_attacks(campaign, early, late):
    table = campaign("C3", "C5")
    table.ally("p1", "p2")
    table.begin_moves(first=early)
    table.move(early, "C4")
    table.move(late, "C4")
    table.begin_upkeep()
    table.answer("p1", "diplomacy", other="p2")
    table.end_moves()
    assert (table.battle.attackers, table.battle.defenders) == ([late], [early])


@pytest.mark.rule("CAL-18")
def test_former_allies_who_part_do_not_fight(campaign):
    table = campaign("C4", "C4")
    table.ally("p1", "p2")
    table.begin_upkeep()
    table.answer("p1", "diplomacy", other="p2")
    table.close_upkeeps()
    table.hold("p1")
    table.move("p2", "C5")
    assert (table.told("clash.engaged"), table.world.turn) == ([], 2)


@pytest.mark.rule("CAL-17", "CAL-18")
def test_a_former_ally_left_in_an_outpost_faces_its_garrison(campaign):
    table = campaign("C3", "G7")
    table.ally("p1", "p2")
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.attack()
    table.begin_upkeep()
    table.answer("p2", "diplomacy", other="p1")
    table.end_moves()
    assert (table.battle.attackers, [unit.points for unit in table.battle.defender.units]) == (["p1"], [250])


@pytest.mark.rule("CAL-18")
@pytest.mark.parametrize("engaged", [False, True], ids=["intercepted", "engaged"])
def test_no_accord_calls_off_an_attack(campaign, engaged):
    table = campaign("C3", "C4")
    table.answer("p1", "diplomacy", other="p2")
    table.begin_moves()
    table.move("p1", "C4")
    if engaged:
        table.end_moves()
    with refused("CAL-18"):
        table.answer("p2", "accord", reply="accept")


@pytest.mark.rule("CAL-17", "CAL-18")
def test_no_accord_calls_off_an_attack_on_a_garrison_while_its_guest_thinks_of_evading(campaign):
    table = campaign("C3", "G7", "A7")
    table.ally("p2", "p3")
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.stand("p3", "C4")
    table.answer("p1", "diplomacy", other="p2")
    table.begin_moves()
    table.move("p1", "C4")
    with refused("CAL-18"):
        table.answer("p2", "accord", reply="accept")


@pytest.fixture
def two_enemies(campaign):
    """p1 attacks the allies p2 and p3 at C4. p3 rolled better than p2, and each has one hex to fall back on."""
    table = campaign("C3", "C4", "C4")
    table.ally("p2", "p3")
    table.give("p2", "C5")
    table.give("p3", "D4")
    table.dice.load("initiative/p2", 1)
    table.attack()
    return table


@pytest.mark.rule("CAL-18")
def test_several_enemies_are_fought_one_by_one_in_initiative_order(two_enemies):
    table = two_enemies
    assert table.battle.defenders == ["p3"]
    table.fight("attacker", attacker_lost=table.ids("p1", "Rifles"))
    assert table.battle.defenders == ["p2"]
    assert [unit.name for unit in table.battle.attacker.units] == ["Captain", "Scouts"]
    table.fight("attacker")
    assert [table.fac(seat).hex for seat in ("p1", "p2", "p3")] == ["C4", "C5", "D4"]
    assert (table.owner("C4"), table.world.players["p1"].wins) == ("p1", 2)


@pytest.mark.rule("CAL-18")
def test_an_attacker_beaten_by_the_first_enemy_does_not_fight_the_second(two_enemies):
    table = two_enemies
    table.fight("defender")
    assert [table.fac(seat).hex for seat in ("p1", "p2", "p3")] == ["C3", "C4", "C4"]
    assert (len(table.archive), table.world.turn) == (1, 2)


@pytest.mark.rule("CAL-18", "CAL-21", "CAL-28")
def test_an_attacker_spent_on_the_first_enemy_loses_the_hex_to_the_second_without_a_game(two_enemies):
    table = two_enemies
    table.fight("attacker", attacker_lost=table.ids("p1", "Captain", "Rifles", "Scouts"))
    assert [event.args["who"] for event in table.told("battle.walkover")] == ["p1"]
    assert (table.owner("C4"), table.fac("p1").hex, table.world.turn) == ("p2", "C3", 2)


@pytest.mark.rule("CAL-18")
def test_a_friend_of_both_sides_stays_out_of_the_battle_and_may_leave(campaign):
    table = campaign("C3", "C4", "C4")
    table.ally("p1", "p3")
    table.ally("p2", "p3")
    table.begin_moves(p2=0)
    table.move("p1", "C4")
    table.answer("p2", "evade", stance="stand")
    table.move("p3", "C5")
    assert (table.battle.seats, table.fac("p3").hex) == (("p1", "p2"), "C5")


@pytest.mark.rule("CAL-18")
def test_former_allies_who_beat_off_a_third_player_then_fight_each_other(campaign):
    table = campaign("C3", "C4", "C4")
    table.ally("p2", "p3")
    table.roll("p2")
    table.answer("p2", "diplomacy", other="p3")
    table.attack()
    table.fight("defender")
    assert (table.battle.attackers, table.battle.defenders) == (["p3"], ["p2"])


@pytest.mark.rule("CAL-17", "CAL-18")
def test_an_outpost_has_its_garrison_when_the_only_fad_there_is_a_former_allys(campaign):
    """p2 comes to hold p3's outpost by winning the battle for it, and then marches off."""
    table = campaign("C3", "C4", "G7")
    table.ally("p2", "p3")
    table.give("p3", "C4")
    table.build("C4", "outpost")
    table.add_force("p3", "C4", "FAD")
    table.attack()
    table.fight("defender")
    table.begin_upkeep(first="p2")
    table.answer("p3", "diplomacy", other="p2")
    table.close_upkeeps()
    table.move("p2", "C5")
    table.end_moves()
    assert not table.told("battle.walkover")
    assert [unit.points for unit in table.battle.defender.units] == [250]


@pytest.mark.rule("CAL-18")
def test_a_player_in_a_battle_may_still_ally_with_a_bystander(campaign):
    table = campaign("C3", "C4", "G7")
    table.attack()
    table.answer("p3", "diplomacy", other="p1")
    table.answer("p1", "accord", reply="accept")
    assert not table.world.hostile("p1", "p3")


@pytest.mark.rule("CAL-14", "CAL-18")
def test_buying_as_one_goes_does_not_open_a_way_through_an_allys_ground(campaign):
    table = campaign("C1", "G7", buy_as_you_go=True)
    table.ally("p1", "p2")
    table.give("p2", "B1", "C2", "D1")
    table.begin_moves(p1=10)
    with refused("CAL-14"):
        table.move("p1", "C3")


@pytest.mark.rule("CAL-18", "CAL-34")
def test_confirming_ones_basket_does_not_close_the_time_to_end_an_accord(campaign):
    table = campaign("A1", "G7")
    table.ally("p1", "p2")
    table.begin_upkeep()
    table.answer("p1", "upkeep")
    table.answer("p1", "diplomacy", other="p2")
    assert table.world.accords == []
