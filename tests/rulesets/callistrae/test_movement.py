import pytest

from fanion.engine import HOUR, Stage, seat_only
from fanion.engine.game import Closed
from fanion.testing import refused
from tests.rulesets.callistrae.table import AROUND_C4, FRIDAY


@pytest.mark.rule("CAL-13")
def test_nobody_moves_before_their_place_comes(campaign):
    table = campaign("C3", "G7")
    table.begin_moves()
    with pytest.raises(Closed):
        table.game.submit("p2", "t1/move/p2-c1", {"to": "G6"})
    table.hold("p1")
    table.move("p2", "G6")
    assert (table.fac("p1").hex, table.fac("p2").hex) == ("C3", "G6")


@pytest.mark.rule("CAL-13")
def test_each_fac_moves_once(campaign):
    table = campaign("C3", "G7")
    second = table.add_force("p1", "A1")
    table.begin_moves()
    table.move("p1", "A2", on=second)
    assert [decision.place for decision in table.asked("p1", "move")] == ["C3"]
    table.move("p1", "C4")
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("CAL-13", "CAL-14")
def test_among_neutral_hexes_a_fac_holds_or_takes_one_step(campaign):
    table = campaign("C4", "G7")
    table.begin_moves(p1=10)
    assert table.options("p1", "move", "to") == {"C4", *AROUND_C4}
    with refused("CAL-14"):
        table.move("p1", "C6", buy=True)


@pytest.mark.rule("CAL-13")
@pytest.mark.parametrize("place", ["A0", "H7", "nowhere"])
def test_nobody_leaves_the_map(campaign, place):
    table = campaign("G7", "A1")
    table.begin_moves()
    with refused(None):
        table.move("p1", place)


@pytest.mark.rule("CAL-13", "CAL-14")
@pytest.mark.parametrize("place", ["C2", "C3", "C4"])
def test_a_fac_goes_up_to_three_hexes_through_its_own_ground_for_free(campaign, place):
    table = campaign("C1", "G7")
    table.give("p1", "C2", "C3", "C4", "C5")
    table.begin_moves(p1=5)
    with refused("CAL-14"):
        table.move("p1", "C5")
    table.move("p1", place)
    assert (table.fac("p1").hex, table.pr("p1")) == (place, 5)


@pytest.mark.rule("CAL-14")
def test_two_own_hexes_and_then_an_attack(campaign):
    table = campaign("C1", "C4")
    table.give("p1", "C2", "C3")
    table.attack("C4")
    assert (table.battle.place, table.battle.attackers) == ("C4", ["p1"])


@pytest.mark.rule("CAL-14")
def test_never_three_own_hexes_and_then_an_attack(campaign):
    table = campaign("C1", "C5")
    table.give("p1", "C2", "C3", "C4")
    table.begin_moves()
    with refused("CAL-14"):
        table.move("p1", "C5")


@pytest.mark.rule("CAL-14")
@pytest.mark.parametrize("ground", ["neutral", "enemy", "allied"])
def test_the_first_step_off_ones_own_ground_ends_the_move(campaign, ground):
    table = campaign("C1", "G7")
    table.give("p1", "C3")
    if ground != "neutral":
        table.give("p2", "C2")
    if ground == "allied":
        table.ally("p1", "p2")
    table.begin_moves(p1=10)
    with refused("CAL-14"):
        table.move("p1", "C3")
    table.move("p1", "C2")
    assert table.fac("p1").hex == "C2"


@pytest.mark.rule("CAL-14", "CAL-18")
def test_an_enemy_on_ones_own_ground_is_not_passed(campaign):
    table = campaign("C1", "G7")
    table.give("p1", "C2", "C3")
    table.stand("p2", "C2")
    table.begin_moves()
    with refused("CAL-14"):
        table.move("p1", "C3")


@pytest.mark.rule("CAL-14", "CAL-16")
def test_with_the_setting_a_move_goes_on_through_the_hexes_it_buys(campaign):
    table = campaign("C1", "G7", buy_as_you_go=True)
    table.give("p2", "C3")
    table.begin_moves(p1=10)
    with refused("CAL-14"):
        table.move("p1", "C5", buy=True)
    table.move("p1", "C4", buy=True)
    assert (table.world.hexes_of("p1"), table.pr("p1")) == (["C1", "C2", "C3", "C4"], 10 - 1 - 2 - 1)


@pytest.mark.rule("CAL-14")
def test_with_the_setting_a_move_stops_where_the_pr_run_out(campaign):
    table = campaign("C1", "G7", buy_as_you_go=True)
    table.begin_moves(p1=1)
    with refused("CAL-14"):
        table.move("p1", "C4")
    with refused("CAL-16"):
        table.move("p1", "C3", buy=True)
    table.move("p1", "C3")
    assert (table.world.hexes_of("p1"), table.pr("p1")) == (["C1", "C2"], 0)


@pytest.mark.rule("CAL-14")
@pytest.mark.parametrize("way", ["D3", "D4"])
def test_with_the_setting_the_player_picks_which_hexes_to_cross(campaign, way):
    table = campaign("C4", "G7", buy_as_you_go=True)
    table.begin_moves(p1=1)
    table.move("p1", "E4", via=way)
    assert table.world.hexes_of("p1") == ["C4", way]


@pytest.mark.rule("CAL-15")
def test_at_friday_midnight_the_player_awaited_stays_put_and_each_one_behind_gets_24_hours(campaign):
    table = campaign("A1", "G1", "G7")
    table.begin_moves()
    table.wait_until(FRIDAY - 1)
    assert table.waiting_for() == ["p1"]
    table.wait_until(FRIDAY)
    assert [(event.args["who"], event.rule) for event in table.told("deadline.missed")] == [("p1", "CAL-15")]
    assert table.fac("p1").hex == "A1"
    assert (table.waiting_for(), table.game.next_deadline()) == (["p2"], FRIDAY + 24 * HOUR)
    table.wait(hours=10)
    table.move("p2", "G2")
    assert (table.waiting_for(), table.game.next_deadline()) == (["p3"], FRIDAY + 34 * HOUR)


@pytest.mark.rule("CAL-15")
def test_all_the_facs_of_a_silent_player_stay_put_together(campaign):
    table = campaign("A1", "G7")
    table.add_force("p1", "C4")
    table.begin_moves()
    table.wait_until(FRIDAY)
    assert [event.args["hex"] for event in table.told("move.held")] == ["A1", "C4"]
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("CAL-15")
def test_the_organiser_extends_the_deadline_for_everyone_still_to_move(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    table.organise("extend", hours=48)
    table.wait_until(FRIDAY + HOUR)
    table.move("p1", "A2")
    assert (table.waiting_for(), table.game.next_deadline()) == (["p2"], FRIDAY + 48 * HOUR)


@pytest.mark.rule("CAL-15")
def test_a_filed_move_is_private_and_played_when_its_place_comes(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    before = table.game.save()["public"]
    filing = table.answer("p2", "file", to="G6", buy=True)
    assert {filing.audience, *(event.audience for event in filing.events)} == {seat_only("p2")}
    assert table.game.save()["public"]["world"] == before["world"]
    arrows = {who: len(table.rules.scene(table.game.view(who)).arrows) for who in ("p1", "p2", "organiser")}
    assert arrows == {"p1": 0, "p2": 1, "organiser": 0}
    table.hold("p1")
    assert (table.fac("p2").hex, table.owner("G6"), table.pr("p2")) == ("G6", "p2", 0)


@pytest.mark.rule("CAL-15")
def test_a_move_may_be_filed_straight_after_the_roll_and_changed(campaign):
    table = campaign("A1", "G7")
    table.roll("p1")
    table.answer("p1", "file", to="A2")
    table.answer("p1", "file", to="B1")
    table.roll("p2")
    table.answer("p1", "first")
    table.close_upkeeps()
    assert (table.fac("p1").hex, table.waiting_for()) == ("B1", ["p2"])


@pytest.mark.rule("CAL-15")
def test_a_filed_move_may_be_withdrawn(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    table.answer("p2", "file", to="G6")
    table.answer("p2", "unfile")
    table.hold("p1")
    assert (table.fac("p2").hex, table.waiting_for()) == ("G7", ["p2"])


def assert_asked_again(table, seat, place):
    assert [event.audience for event in table.told("move.misfiled")] == [seat_only(seat)]
    assert table.fac(seat).hex == place
    assert table.must(seat, "move")


@pytest.mark.rule("CAL-15", "CAL-18")
def test_a_filed_move_into_what_became_a_battle_is_asked_again(campaign):
    table = campaign("C3", "C5", "G7")
    table.add_force("p3", "C4")
    table.begin_moves()
    table.answer("p2", "file", to="C4", buy=False)
    table.move("p1", "C4")
    table.answer("p3", "evade", stance="stand")
    assert_asked_again(table, "p2", "C5")


@pytest.mark.rule("CAL-15")
def test_a_filed_march_never_turns_into_an_attack(campaign):
    table = campaign("C3", "C5")
    table.begin_moves()
    table.answer("p2", "file", to="C4", buy=False)
    table.move("p1", "C4")
    assert_asked_again(table, "p2", "C5")


@pytest.mark.rule("CAL-15")
def test_a_filed_attack_on_one_player_never_turns_on_another(campaign):
    table = campaign("C4", "C3", "C5")
    table.begin_moves()
    table.answer("p3", "file", to="C4", buy=False)
    table.move("p1", "D3")
    table.move("p2", "C4")
    assert_asked_again(table, "p3", "C5")


@pytest.mark.rule("CAL-15")
def test_a_filed_attack_goes_in_if_its_target_is_still_there(campaign):
    table = campaign("C4", "C5")
    table.begin_moves()
    table.answer("p2", "file", to="C4", buy=False)
    table.hold("p1")
    assert (table.battle.attackers, table.battle.defenders) == (["p2"], ["p1"])


@pytest.mark.rule("CAL-15", "CAL-16")
def test_a_filed_purchase_that_became_dearer_is_asked_again(campaign):
    table = campaign("C4", "C5")
    table.give("p1", "D4")
    table.begin_upkeep(p2=10)
    table.answer("p2", "file", to="D4", buy=True)
    table.answer("p1", "upkeep", works=[{"kind": "minefield", "hex": "D4"}])
    table.close_upkeeps()
    table.hold("p1")
    assert_asked_again(table, "p2", "C5")
    assert table.pr("p2") == 10


@pytest.mark.rule("CAL-15", "CAL-16")
def test_a_filed_purchase_whose_pr_went_on_upkeep_is_asked_again(campaign):
    table = campaign("A1", "G7")
    table.begin_upkeep()
    table.answer("p2", "file", to="G6", buy=True)
    table.answer("p2", "upkeep", works=[{"kind": "minefield", "hex": "G7"}])
    table.close_upkeeps()
    table.hold("p1")
    assert_asked_again(table, "p2", "G7")


@pytest.mark.rule("CAL-16")
@pytest.mark.parametrize(
    ("owner", "works", "price"),
    [
        (None, [], 1),
        (None, ["tank_traps", "minefield", "outpost"], 1),
        ("p2", [], 2),
        ("p2", ["tank_traps"], 3),
        ("p2", ["minefield"], 3),
        ("p2", ["tank_traps", "minefield"], 4),
    ],
)
def test_control_is_paid_on_arrival(campaign, owner, works, price):
    table = campaign("C3", "G7")
    if owner:
        table.give(owner, "C4")
    table.build("C4", *works)
    table.begin_moves(p1=price - 1)
    with refused("CAL-16"):
        table.move("p1", "C4", buy=True)
    table.stock("p1", price)
    assert table.preview("p1", "move", to="C4", buy=True).total.price == price
    table.move("p1", "C4", buy=True)
    assert (table.owner("C4"), table.pr("p1"), table.pr("p2")) == ("p1", 0, 1 + bool(owner))


@pytest.mark.rule("CAL-16")
@pytest.mark.parametrize("then", ["C4", "C5"], ids=["holds", "moves on"])
def test_a_hex_entered_without_paying_may_be_bought_in_a_later_turn(campaign, then):
    table = campaign("C3", "G7")
    table.give("p2", "C4")
    table.begin_moves(p1=5)
    table.move("p1", "C4")
    assert (table.owner("C4"), table.pr("p1")) == ("p2", 5)
    table.end_moves()
    table.begin_moves(p1=5)
    table.move("p1", then, claim=True)
    assert (table.owner("C4"), table.pr("p1"), table.fac("p1").hex) == ("p1", 3, then)


@pytest.mark.rule("CAL-16")
def test_the_hex_left_and_the_hex_entered_are_paid_from_one_stock(campaign):
    table = campaign("C3", "G7")
    table.stand("p1", "C4")
    table.begin_moves(p1=1)
    with refused("CAL-16"):
        table.move("p1", "C5", claim=True, buy=True)
    table.stock("p1", 2)
    table.move("p1", "C5", claim=True, buy=True)
    assert (table.world.hexes_of("p1"), table.pr("p1")) == (["C3", "C4", "C5"], 0)


@pytest.mark.rule("CAL-17")
def test_a_hex_where_an_enemy_stands_is_fought_for_and_not_bought(campaign):
    table = campaign("C3", "G7")
    table.stand("p2", "C4")
    table.attack(buy=True)
    assert (table.owner("C4"), table.pr("p1"), table.battle.place) == (None, 1, "C4")


@pytest.mark.rule("CAL-17")
def test_a_hex_where_an_ally_stands_is_not_bought_on_arrival_or_later(campaign):
    table = campaign("C3", "G7")
    table.ally("p1", "p2")
    table.stand("p2", "C4")
    table.attack(buy=True)
    assert (table.owner("C4"), table.pr("p1")) == (None, 1)
    table.begin_moves()
    with refused("CAL-17"):
        table.move("p1", "C4", claim=True)


@pytest.mark.rule("CAL-17")
@pytest.mark.parametrize(("settings", "points"), [({}, 250), ({"garrison_points": 400}, 400)])
def test_an_empty_enemy_outpost_is_not_bought_but_held_by_a_garrison(campaign, settings, points):
    table = campaign("C3", "G7", **settings)
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.stock("p1", 9)
    table.attack(buy=True)
    assert (table.owner("C4"), table.pr("p1")) == ("p2", 10)
    assert (table.battle.defenders, [unit.points for unit in table.battle.defender.units]) == (["p2"], [points])


@pytest.mark.rule("CAL-12", "CAL-17", "CAL-28")
@pytest.mark.parametrize(("result", "owner", "place"), [("attacker", "p1", "C4"), ("defender", "p2", "C3")])
def test_a_garrison_wins_or_loses_its_outpost_and_leaves_no_force_behind(campaign, result, owner, place):
    table = campaign("C3", "G7")
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.attack()
    table.fight(result, defender_lost=[table.battle.defender.units[0].id])
    assert (table.owner("C4"), table.fac("p1").hex, table.world.works["C4"]) == (owner, place, ["outpost"])
    assert (len(table.world.forces), table.world.turn) == (2, 2)


@pytest.mark.rule("CAL-17")
def test_an_outpost_with_a_fad_has_no_garrison(campaign):
    table = campaign("C3", "G7")
    table.give("p2", "C4")
    table.build("C4", "outpost")
    table.add_force("p2", "C4", "FAD")
    table.attack()
    assert [unit.name for unit in table.battle.defender.units] == ["FAD C4"]


@pytest.mark.rule("CAL-17")
def test_an_outpost_has_no_garrison_where_its_owners_fac_stands(campaign):
    table = campaign("C3", "C4")
    table.build("C4", "outpost")
    table.attack()
    assert sum(unit.points for unit in table.battle.defender.units) == 500


@pytest.mark.rule("CAL-17", "CAL-20")
def test_the_garrison_appears_once_its_owners_fac_has_slipped_away(campaign):
    table = campaign("C3", "C4")
    table.build("C4", "outpost")
    table.begin_moves()
    table.move("p1", "C4")
    table.dice.load("evade", 4)
    table.answer("p2", "evade", to="C5", buy=False)
    table.end_moves()
    assert [unit.points for unit in table.battle.defender.units] == [250]


@pytest.mark.rule("CAL-18")
def test_engaged_forces_stop_and_their_battle_waits_until_everyone_has_moved(campaign):
    table = campaign("C3", "C4", "G7")
    table.begin_moves(p2=0)
    table.move("p1", "C4")
    table.answer("p2", "evade", stance="stand")
    assert table.waiting_for() == ["p3"]
    assert table.rules.battles(table.game.view()) == []
    table.hold("p3")
    assert (table.battle.attackers, table.battle.defenders, table.battle.stage) == (["p1"], ["p2"], Stage.PLAYING)


@pytest.mark.rule("CAL-18")
@pytest.mark.parametrize("by_air", [False, True])
def test_nobody_enters_a_hex_where_a_battle_is_pending(campaign, by_air):
    table = campaign("C4", "C3", "C5")
    second = table.add_force("p2", "D4")
    table.begin_moves()
    table.hold("p1")
    table.move("p2", "C4", on="p2-c1")
    with refused("CAL-18"):
        table.move("p2", "C4", on=second, by_air=by_air)
    table.hold("p2")
    with refused("CAL-18"):
        table.move("p3", "C4", by_air=by_air)


@pytest.mark.rule("CAL-18")
def test_all_of_a_players_forces_on_a_hex_fight_together(campaign):
    table = campaign("C3", "C4")
    table.add_force("p2", "C4")
    table.add_force("p2", "C4", "FAD")
    table.add_force("p2", "C5")
    table.attack()
    assert [unit.name for unit in table.battle.defender.units] == ["Captain", "Rifles", "Scouts", "FAC C4", "FAD C4"]


@pytest.mark.rule("CAL-18")
def test_a_fac_with_no_fit_unit_moves_but_attacks_neither_force_nor_outpost(campaign):
    table = campaign("C4", "C5")
    table.give("p2", "D4")
    table.build("D4", "outpost")
    table.disable("p1")
    table.begin_moves()
    for order in ({"to": "C5"}, {"to": "C5", "by_air": True}, {"to": "D4"}):
        with refused("CAL-18"):
            table.answer("p1", "move", **order)
    table.move("p1", "C3", buy=True)
    assert table.owner("C3") == "p1"


@pytest.mark.rule("CAL-19")
@pytest.mark.parametrize(("place", "price"), [("F5", 1), ("G1", 0)], ids=["neutral", "own"])
def test_an_airborne_assault_replaces_the_move_and_lands_at_any_distance(campaign, place, price):
    table = campaign("A1", "G7")
    table.give("p1", "G1")
    table.begin_moves(p1=5)
    table.move("p1", place, by_air=True, buy=True)
    assert (table.fac("p1").hex, table.owner(place), table.pr("p1")) == (place, "p1", 5 - price)
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("CAL-19")
@pytest.mark.parametrize("kind", ["FAC", "FAD"])
def test_an_airborne_assault_lands_on_an_enemy_force(campaign, kind):
    table = campaign("A7", "G7")
    table.give("p2", "C4")
    table.add_force("p2", "C4", kind)
    table.attack(by_air=True)
    assert (table.battle.place, table.battle.flight.origin) == ("C4", "A7")


@pytest.mark.rule("CAL-19")
@pytest.mark.parametrize("ground", ["enemy", "enemy outpost", "allied"])
def test_another_players_empty_hex_is_no_target(campaign, ground):
    table = campaign("A1", "G7")
    table.give("p2", "C4")
    if ground == "enemy outpost":
        table.build("C4", "outpost")
    if ground == "allied":
        table.ally("p1", "p2")
    table.begin_moves()
    with refused("CAL-19"):
        table.move("p1", "C4", by_air=True)


@pytest.mark.rule("CAL-19")
def test_each_fac_flies_once_a_chapter_unless_the_organiser_grants_more(campaign):
    table = campaign("A1", "G7")
    second = table.add_force("p1", "A7")
    table.begin_moves()
    table.move("p1", "D1", on="p1-c1", by_air=True)
    table.move("p1", "D7", on=second, by_air=True)
    table.end_moves()
    table.begin_moves()
    with refused("CAL-19"):
        table.move("p1", "G1", on="p1-c1", by_air=True)
    table.organise("airborne", force="p1-c1")
    table.move("p1", "G1", on="p1-c1", by_air=True)
    assert table.fac("p1").hex == "G1"
    with refused("CAL-19"):
        table.move("p1", "A7", on=second, by_air=True)


@pytest.mark.rule("CAL-19")
@pytest.mark.parametrize(("shared", "left"), [(False, [0, 1]), (True, [0, 0])])
def test_a_club_may_give_the_airborne_assault_to_the_player_and_not_the_fac(campaign, shared, left):
    table = campaign("C3", "G7", airborne_shared=shared)
    second = table.add_force("p1", "A1")
    table.begin_moves()
    table.move("p1", "E5", on=second, by_air=True)
    assert sorted(force.airborne for force in table.world.forces_of("p1")) == left
