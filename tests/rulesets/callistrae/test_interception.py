import pytest

from fanion.engine import HOUR, seat_only
from fanion.testing import refused
from tests.rulesets.callistrae.table import AROUND_C4, FRIDAY


def intercept(table, **order):
    """p1 attacks C4 before anyone else has moved. Both sides have 5 Pr."""
    table.begin_moves(p1=5, p2=5)
    table.move("p1", "C4", **order)
    return table


def evade(table, face, to="C5", buy=False, seat="p2", **answer):
    table.dice.load("evade", face)
    table.answer(seat, "evade", stance="evade", to=to, buy=buy, **answer)


@pytest.mark.rule("CAL-20")
@pytest.mark.parametrize("face", [4, 5, 6])
@pytest.mark.parametrize("by_air", [False, True])
def test_on_four_or_more_the_fac_slips_away_at_once_and_that_is_its_move(campaign, face, by_air):
    table = intercept(campaign("C3", "C4", "G7"), by_air=by_air)
    evade(table, face)
    assert (table.fac("p1").hex, table.fac("p2").hex, table.world.round.clashes) == ("C4", "C5", {})
    assert table.told("evasion.made")[0].rule == "CAL-20"
    assert not table.asked("p2", "move")
    assert not table.asked("p2", "file")


@pytest.mark.rule("CAL-20")
@pytest.mark.parametrize(("settings", "face"), [({}, 3), ({}, 1), ({"evade_on": 5}, 4)])
def test_on_less_it_is_engaged_pays_nothing_and_cannot_move(campaign, settings, face):
    table = intercept(campaign("C3", "C4", **settings))
    evade(table, face, buy=True)
    assert (table.fac("p2").hex, table.pr("p2"), table.owner("C5")) == ("C4", 5, None)
    assert not table.asked("p2", "move")
    table.end_moves()
    assert table.battle.defenders == ["p2"]


@pytest.mark.rule("CAL-16", "CAL-20")
def test_after_an_evasion_both_sides_buy_at_the_normal_prices(campaign):
    table = intercept(campaign("C3", "C4"), buy=True)
    evade(table, 4, buy=True)
    assert (table.owner("C5"), table.pr("p2")) == ("p2", 4)
    assert (table.owner("C4"), table.pr("p1")) == ("p1", 3)


@pytest.mark.rule("CAL-16", "CAL-20")
@pytest.mark.parametrize(("buy", "pr"), [(False, 5), (True, 1)], ids=["unwilling", "too poor"])
def test_the_hex_left_by_an_evader_is_not_won_for_free(campaign, buy, pr):
    table = intercept(campaign("C3", "C4"), buy=buy)
    table.stock("p1", pr)
    evade(table, 4)
    assert (table.owner("C4"), table.pr("p1")) == ("p2", pr)


@pytest.mark.rule("CAL-16", "CAL-20")
def test_an_evader_cannot_buy_what_they_cannot_afford(campaign):
    table = intercept(campaign("C3", "C4"))
    table.stock("p2", 1)
    with refused("CAL-16"):
        table.answer("p2", "evade", to="C3", buy=True)
    assert not table.dice.sides("evade")


@pytest.mark.rule("CAL-20")
def test_an_evasion_goes_one_hex_to_where_no_enemy_is(campaign):
    table = campaign("C3", "C4", "D4")
    table.give("p2", "C5", "C6")
    table.give("p3", "B4", "B3")
    table.build("B4", "outpost")
    intercept(table)
    assert table.options("p2", "evade", "to") == {"C3", "D3", "C5", "B3"}
    for place in ("C4", "C6", "D4", "B4"):
        with refused("CAL-20"):
            table.answer("p2", "evade", to=place)


@pytest.mark.rule("CAL-20")
def test_with_the_setting_an_evasion_is_a_full_move(campaign):
    table = campaign("C3", "C4", evade_full_move=True)
    table.give("p2", "C5", "C6", "C7")
    intercept(table)
    with refused("CAL-14"):
        table.answer("p2", "evade", to="E4")
    evade(table, 4, "C7")
    assert table.fac("p2").hex == "C7"


@pytest.mark.rule("CAL-14", "CAL-20")
def test_with_both_settings_an_evader_pays_for_each_hex_crossed(campaign):
    table = intercept(campaign("C3", "C4", evade_full_move=True, buy_as_you_go=True))
    evade(table, 4, "C7", buy=True)
    assert (table.world.hexes_of("p2"), table.pr("p2")) == (["C4", "C5", "C6", "C7"], 2)


@pytest.mark.rule("CAL-20")
def test_with_no_free_adjacent_hex_there_is_no_attempt(campaign):
    table = campaign("A1", "C4")
    for place in AROUND_C4:
        table.add_force("p1", place, "FAD")
    intercept(table, by_air=True)
    assert not table.asked("p2", "evade")
    assert list(table.world.round.clashes) == ["C4"]


@pytest.mark.rule("CAL-20")
def test_a_fad_never_evades(campaign):
    table = campaign("C3", "G7")
    table.add_force("p2", "C4", "FAD")
    intercept(table)
    assert not table.asked("p2", "evade")
    assert list(table.world.round.clashes) == ["C4"]


@pytest.mark.rule("CAL-20")
def test_a_fac_whose_place_has_passed_cannot_evade_even_if_it_held(campaign):
    table = campaign("C3", "C4")
    table.begin_moves(first="p2")
    table.hold("p2")
    table.move("p1", "C4")
    assert not table.asked("p2", "evade")
    assert table.battle.defenders == ["p2"]


@pytest.mark.rule("CAL-20")
@pytest.mark.parametrize("face", [3, 4])
def test_a_player_has_one_attempt_a_turn_whatever_came_of_it(campaign, face):
    table = campaign("C3", "C4")
    table.add_force("p1", "F1")
    table.add_force("p2", "F2")
    evade(intercept(table), face)
    table.move("p1", "F2")
    assert not table.asked("p2", "evade")
    assert "F2" in table.world.round.clashes


@pytest.mark.rule("CAL-20")
def test_standing_does_not_use_up_the_attempt(campaign):
    table = campaign("C3", "C4")
    table.add_force("p1", "F1")
    second = table.add_force("p2", "F2")
    intercept(table).answer("p2", "evade", stance="stand")
    table.move("p1", "F2")
    evade(table, 4, "F3")
    assert (table.world.forces[second].hex, list(table.world.round.clashes)) == ("F3", ["C4"])


@pytest.mark.rule("CAL-20")
def test_the_attempt_is_back_next_turn(campaign):
    table = campaign("C3", "C4")
    evade(intercept(table), 4)
    table.end_moves()
    table.begin_moves()
    table.move("p1", "C5")
    assert table.must("p2", "evade")


@pytest.mark.rule("CAL-20")
def test_one_success_moves_one_fac_and_the_other_fights(campaign):
    table = campaign("C3", "C4")
    second = table.add_force("p2", "C4")
    evade(intercept(table, buy=True), 6, force=second)
    table.end_moves()
    assert table.world.forces[second].hex == "C5"
    assert [unit.name for unit in table.battle.defender.units] == ["Captain", "Rifles", "Scouts"]
    assert table.pr("p1") == 5


@pytest.mark.rule("CAL-17", "CAL-20")
def test_the_garrison_stays_when_a_fac_slips_out_of_its_outpost(campaign):
    table = campaign("C3", "C4")
    table.build("C4", "outpost")
    evade(intercept(table, buy=True), 4)
    table.end_moves()
    assert ([unit.points for unit in table.battle.defender.units], table.owner("C4")) == ([250], "p2")


@pytest.mark.rule("CAL-18", "CAL-20")
def test_each_of_several_enemies_on_the_hex_has_their_own_attempt(campaign):
    table = campaign("C3", "C4", "C4")
    table.ally("p2", "p3")
    evade(intercept(table), 4)
    evade(table, 3, seat="p3")
    table.end_moves()
    assert (table.fac("p2").hex, table.battle.defenders) == ("C5", ["p3"])


@pytest.mark.rule("CAL-15", "CAL-20")
@pytest.mark.parametrize(("face", "place"), [(4, "C5"), (3, "C4")])
def test_an_intercepted_facs_filed_move_is_dropped_and_not_kept_for_next_turn(campaign, face, place):
    table = campaign("C3", "C4")
    table.begin_moves()
    table.answer("p2", "file", to="D4", buy=False)
    table.move("p1", "C4")
    evade(table, face)
    table.end_moves()
    assert table.fac("p2").hex == place
    assert table.game.view("p2").drawers[seat_only("p2")].filed == {}


@pytest.mark.rule("CAL-20", "CAL-34")
def test_a_silent_player_stands_after_24_hours(campaign):
    table = intercept(campaign("C3", "C4"))
    table.wait(hours=24, seconds=-1)
    assert table.must("p2", "evade")
    table.wait(seconds=1)
    assert (list(table.world.round.clashes), table.dice.sides("evade")) == (["C4"], [])


@pytest.mark.rule("CAL-20", "CAL-34")
def test_a_silent_player_follows_a_standing_order_to_evade_and_spends_nothing(campaign):
    table = campaign("C3", "C4")
    assert table.answer("p2", "orders", evade_if_silent=True).audience == seat_only("p2")
    intercept(table).dice.load("evade", 4)
    table.wait(hours=24)
    assert table.fac("p2").hex in AROUND_C4
    assert table.pr("p2") == 5


@pytest.mark.rule("CAL-34")
def test_the_movers_clock_stops_while_the_intercepted_player_chooses(campaign):
    table = campaign("C3", "C4")
    table.add_force("p1", "A1")
    table.begin_moves()
    table.wait_until(FRIDAY - 2 * HOUR)
    table.move("p1", "C4")
    table.wait(hours=20)
    assert table.waiting_for() == ["p2"]
    table.answer("p2", "evade", stance="stand")
    assert table.decision("p1", "move").due == table.game.now + 2 * HOUR


@pytest.mark.rule("CAL-18", "CAL-20")
def test_an_allys_hex_is_not_bought_when_the_enemy_on_it_slips_away(campaign):
    table = campaign("C3", "C4", "G7")
    table.ally("p1", "p3")
    table.give("p3", "C4")
    evade(intercept(table, buy=True), 4)
    assert (table.owner("C4"), table.pr("p1")) == ("p3", 5)


@pytest.mark.rule("CAL-15", "CAL-20")
def test_during_an_interception_the_mover_files_their_next_move_but_not_into_that_hex(campaign):
    table = campaign("C3", "C4")
    second = table.add_force("p1", "D4")
    intercept(table)
    assert not table.asked("p1", "move")
    with refused("CAL-18"):
        table.answer("p1", "file", to="C4")
    table.answer("p1", "file", to="D5")
    table.answer("p2", "evade", stance="stand")
    assert table.world.forces[second].hex == "D5"
