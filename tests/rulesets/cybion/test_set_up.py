import pytest

from fanion.engine import ORGANISER, Refusal
from fanion.engine.new_campaign import new_game
from fanion.rulesets.cybion import RULESET
from fanion.simulation.conformance.screens import worded
from fanion.testing import refused
from tests.rulesets.cybion.table import BLUE, GREEN, RED, SPACE, Table


def captains(table):
    return [table.game.view().leader(alliance) for alliance in table.game.view().teams]


@pytest.mark.rule("CYB-1", "CYB-2")
def test_the_usual_event_has_five_planets_of_four_zones_and_four_alliances_with_a_captain_each():
    view = new_game(RULESET, 40, seed=1, journal=False).view()
    zones = view.world.zones
    assert sorted(zone.planet for zone in zones.values()) == sorted([*range(5)] * 4)
    assert all(place in zones[other].roads for place, zone in zones.items() for other in zone.roads)
    assert [len(view.members(alliance)) for alliance in view.teams] == [10] * 4
    assert sorted(seat.team for seat in view.seats.values() if seat.leads) == list(view.teams)


@pytest.mark.rule("CYB-2")
@pytest.mark.parametrize(("players", "alliances"), [(41, 4), (12, 1), (12, 7)])
def test_an_event_has_two_to_six_alliances_and_forty_players_at_most(players, alliances):
    with pytest.raises((Refusal, ValueError)):
        Table(players, alliances=alliances)


@pytest.mark.rule("CYB-1")
def test_referees_lower_a_zones_figures_but_a_battle_keeps_those_it_began_with(event):
    table = event()
    table.attack("table7")
    table.organise("figures", zone="table7", left=3, right=2)
    table.fight((1, 0))
    assert (table.zone("table7").left, table.zone("table7").right) == (5, 2)
    assert (table.pr(RED), table.pr(BLUE)) == (9, 4)
    assert not table.asked("p1", "figures")
    with refused(None):
        table.organise("figures", zone="table7", left=-1, right=0)


@pytest.mark.rule("CYB-1")
@pytest.mark.parametrize(
    ("place", "face", "played"),
    [
        ("table3", 1, ("capture", "pitched")),
        ("table3", 2, ("hold", "spearhead")),
        ("table3", 3, ("annihilation", "dawn")),
        ("table13", 3, ("capture", "pitched")),
    ],
)
def test_the_dice_give_what_the_table_sheet_does_not_fix(event, place, face, played):
    table = event(dice={"scenario": face, "deployment": face})
    table.attack(place)
    assert (table.battle.scenario, table.battle.deployment) == played


@pytest.mark.rule("CYB-1")
def test_a_tables_special_mission_is_on_the_battles_sheet(event):
    table = event()
    table.attack("table11")
    sheet = worded(RULESET.sheet(table.game.view("p1"), table.battle), table.game.wording())
    assert "Night raid" in str(sheet)


@pytest.mark.rule("CYB-2")
def test_initiative_is_rolled_each_day_ties_roll_again_and_positions_carry_overnight(event):
    second_day = {"d2/initiative/5/alliance3": 2, "d2/initiative/5/alliance2": 1}
    table = event(dice=second_day)
    assert table.world.initiative == [RED, BLUE, GREEN]
    table.play(p2="table3")
    table.dice.always |= {"initiative/alliance1$": 2, "initiative/alliance3$": 5}
    table.next_day()
    assert table.world.initiative == [GREEN, BLUE, RED]
    assert table.place("p2") == "table3"
    assert not table.asked("p5", "land")


@pytest.mark.rule("CYB-2")
def test_captains_pick_landing_zones_in_initiative_order_for_one_army_each():
    table = Table()
    table.organise("start")
    assert not table.asked("p3", "land") and not table.asked("p2", "land")
    table.answer("p1", "land", zone="table3", army="p2")
    with refused("CYB-2"):
        table.answer("p3", "land", zone="table3")
    assert (table.place("p1"), table.place("p2"), table.zone("table3").flag) == (SPACE, "table3", RED)


@pytest.mark.rule("CYB-2")
def test_silent_captains_land_on_free_zones():
    table = Table()
    table.organise("start")
    for _ in range(3):
        table.wait(minutes=15)
    assert [table.zone(table.place(seat)).flag for seat in ("p1", "p3", "p5")] == [RED, BLUE, GREEN]
    assert table.asked(ORGANISER, "open")


@pytest.mark.rule("CYB-2")
def test_a_setting_sends_each_armys_first_descent_through_the_landing_zone(event):
    table = event(through_landing_zone=True)
    table.turn_of(RED)
    with refused("CYB-2"):
        table.move("p2", "table1")
    table.play(p1="table3", p2="table20")
    table.play(p2=SPACE)
    table.play(p2="table1")
    assert table.place("p2") == "table1"


@pytest.mark.rule("CYB-1", "CYB-2")
def test_check_in_replaces_absent_and_swapped_captains_and_leaves_absentees_out_of_the_rounds():
    table = Table()
    table.organise("check-in", players={"p1": "absent", "p3": GREEN})
    assert captains(table) == ["p2", "p4", "p5"]
    assert table.game.view().members(GREEN) == ("p3", "p5", "p6")
    table.open()
    table.turn_of(RED)
    assert not table.asked("p1", "move") and not table.missions("p1") and not table.missions("p3")
    table.move("p2", "table1")
    assert table.world.round.queue == [BLUE, GREEN]


@pytest.mark.rule("CYB-2")
def test_no_alliance_is_left_without_a_player(event):
    with refused("CYB-2"):
        Table().organise("check-in", players={"p1": "absent", "p2": BLUE})
    with refused("CYB-2"):
        event().organise("attendance", absent=["p1", "p2"])


@pytest.mark.rule("CYB-2", "CYB-8", "CYB-25")
def test_a_captain_who_leaves_in_mid_round_takes_their_capsules_to_space_and_hands_on_the_missions(event):
    table = event()
    table.give("p1", 7)
    table.play(p1="table1")
    missions = table.missions("p1")
    table.turn_of(RED)
    table.move("p2", "table3")
    table.organise("attendance", absent=["p1"])
    assert (table.place("p1"), table.carried("p1"), table.zone("table1").flag) == (SPACE, [7], RED)
    assert (captains(table)[0], table.missions("p2"), table.missions("p1")) == ("p2", missions, [])
    assert table.world.round.queue == [BLUE, GREEN]


@pytest.mark.rule("CYB-2")
def test_a_latecomer_comes_down_from_space():
    table = Table()
    table.organise("check-in", players={"p4": "absent"})
    table.open()
    table.turn_of(RED)
    table.organise("attendance", absent=[])
    table.play(p4="table3")
    assert table.zone("table3").flag == BLUE


@pytest.mark.rule("CYB-2", "CYB-4")
def test_nobody_leaves_the_event_in_the_middle_of_a_battle(event):
    table = event()
    table.attack("table7")
    with refused("CYB-4"):
        table.organise("attendance", absent=["p3"])
