import pytest

from fanion.engine import ORGANISER
from fanion.testing import refused
from tests.rulesets.cybion.table import BLUE, GREEN, RED, SPACE


@pytest.mark.rule("CYB-3")
def test_an_army_takes_a_road_goes_up_comes_down_anywhere_or_stays(event):
    table = event()
    table.stand(p1="table1")
    table.turn_of(RED)
    assert table.options("p1", "move/p1", "to") == {"table1", "table2", "table3", SPACE}
    assert table.options("p2", "move/p2", "to") == {SPACE, *(f"table{n}" for n in range(2, 21))}
    with refused("CYB-3"):
        table.move("p1", "table4")


@pytest.mark.rule("CYB-3")
def test_alliances_move_in_initiative_order_each_army_once_in_a_round_that_a_referee_opens(event):
    table = event()
    assert not table.asked("p1", "move") and not table.asked("p1", "open")
    table.organise("open")
    table.move("p2", "table1")
    assert not table.asked("p2", "move") and not table.asked("p3", "move")
    table.move("p1", SPACE)
    assert table.asked("p3", "move") and not table.asked("p5", "move")


@pytest.mark.rule("CYB-3")
def test_the_captain_or_a_referee_moves_any_army_and_a_player_only_their_own(event):
    table = event()
    table.turn_of(RED)
    assert [decision.id for decision in table.asked("p2", "move")] == ["d1/r1/move/p2"]
    table.answer("p1", f"move/{RED}", p1="table1", p2="table2")
    table.organise("move/p4", to="table3")
    assert [table.place(seat) for seat in ("p1", "p2", "p4")] == ["table1", "table2", "table3"]


@pytest.mark.rule("CYB-3", "CYB-4")
@pytest.mark.parametrize(("leader", "follower"), [("p1", "p2"), ("p2", "p1")])
def test_the_captain_moves_an_army_into_the_zone_that_an_ally_leaves(event, leader, follower):
    table = event()
    table.stand(**{leader: "table2", follower: "table1"})
    table.turn_of(RED)
    table.answer("p1", f"move/{RED}", **{leader: "table4", follower: "table2"})
    assert (table.place(leader), table.place(follower)) == ("table4", "table2")


@pytest.mark.rule("CYB-3")
def test_armies_stay_when_the_clock_runs_out_and_a_pause_stops_it(event):
    table = event()
    table.turn_of(RED)
    table.wait(minutes=4)
    table.organise("pause")
    table.wait(minutes=60)
    assert not table.asked("p1", "move")
    table.organise("resume")
    assert table.asked("p1", "move")
    table.wait(minutes=5)
    assert (table.world.round.queue, table.place("p1")) == ([BLUE, GREEN], SPACE)


@pytest.mark.rule("CYB-3")
def test_with_no_clock_an_alliance_moves_until_a_referee_hurries_it(event):
    table = event(move_minutes=0)
    table.turn_of(RED)
    table.wait(minutes=120)
    assert table.asked("p1", "move")
    table.organise("hurry")
    assert table.world.round.queue == [BLUE, GREEN]


@pytest.mark.rule("CYB-3", "CYB-4")
def test_rounds_go_on_around_a_battle_that_nobody_enters_or_leaves(event):
    table = event()
    table.attack("table7")
    table.turn_of(RED)
    assert not table.asked("p1", "move/p1")
    table.turn_of(GREEN)
    with refused("CYB-4"):
        table.move("p5", "table7")
    table.play(p5="table6")
    assert (table.zone("table6").flag, table.battle.fighters) == (GREEN, ("p1", "p3"))


@pytest.mark.rule("CYB-4")
def test_the_last_to_come_attacks_at_the_end_of_the_round_and_no_third_alliance_joins(event):
    table = event()
    table.turn_of(RED)
    table.move("p1", "table7")
    table.turn_of(BLUE)
    table.move("p3", "table7")
    with refused("CYB-4"):
        table.move("p4", "table7")
    table.turn_of(GREEN)
    with refused("CYB-4"):
        table.move("p5", "table7")
    assert not table.battles
    table.play()
    assert table.battle.fighters == ("p3", "p1")


@pytest.mark.rule("CYB-4")
def test_an_army_that_an_enemy_has_joined_is_pinned(event):
    table = event()
    table.stand(p3="table7")
    table.turn_of(RED)
    table.move("p1", "table7")
    table.turn_of(BLUE)
    assert not table.asked("p3", "move/p3")
    with refused(None):
        table.answer("p3", f"move/{BLUE}", p3=SPACE)


@pytest.mark.rule("CYB-4")
def test_allies_stack_on_their_own_cos_alone(event):
    table = event(day=2)
    table.found(RED, "table1")
    table.found(BLUE, "table2")
    table.turn_of(RED)
    for place in ("table2", "table3"):
        with refused("CYB-4"):
            table.answer("p1", f"move/{RED}", p1=place, p2=place)
    table.play(p1="table1", p2="table1")
    assert table.world.at("table1") == ["p1", "p2"]


@pytest.mark.rule("CYB-4", "CYB-5")
def test_the_captain_picks_the_defender_of_a_stack_and_the_others_leave_with_it(event):
    table = event(day=2)
    table.found(BLUE, "table2")
    table.stand(p4="table2")
    table.attack("table2")
    assert not table.asked("p4", "fighter")
    table.answer("p3", "fighter", army="p4")
    assert table.battle.defenders == ["p4"]
    table.fight((3, 0))
    table.retreat("p4", "table1")
    with refused("CYB-4"):
        table.retreat("p3", "table1")
    table.retreat("p3", "table4")
    assert table.world.at("table2") == ["p1"]
    assert [seat for seat, army in table.world.armies.items() if army.beaten] == ["p4"]


@pytest.mark.rule("CYB-4", "CYB-18")
def test_a_silent_defence_still_gets_a_defender_and_piles(event):
    table = event(day=2)
    table.found(BLUE, "table2", holding=range(1, 8))
    table.stand(p4="table2")
    table.attack("table2")
    table.wait(minutes=15)
    table.wait(minutes=15)
    assert sum(table.battle.objectives) == 7 and len(table.battle.objectives) <= 5
    assert table.asked("p1", "report")


@pytest.mark.rule("CYB-5")
def test_the_loser_leaves_by_a_road_free_of_enemies_and_the_winners_flag_goes_up(event):
    table = event()
    table.stand(p5="table6")
    table.attack("table7")
    table.fight((2, 1))
    assert table.options("p3", "retreat", "to") == {"table8", SPACE}
    for place in ("table6", "table7", "table1"):
        with refused("CYB-5"):
            table.retreat("p3", place)
    table.retreat("p3", "table8")
    assert (table.zone("table7").flag, table.place("p3"), table.battles) == (RED, "table8", [])


@pytest.mark.rule("CYB-5")
def test_a_cornered_loser_goes_up_to_space_unasked(event):
    table = event()
    table.stand(p5="table6", p4="table8")
    table.attack("table7")
    table.fight((2, 1))
    assert (table.place("p3"), table.battles) == (SPACE, [])


@pytest.mark.rule("CYB-5")
def test_a_silent_loser_goes_up_to_space_after_fifteen_minutes(event):
    table = event()
    table.attack("table7")
    table.fight((1, 2))
    table.wait(minutes=14)
    assert table.place("p1") == "table7" and table.asked(ORGANISER, "retreat")
    table.wait(minutes=1)
    assert table.place("p1") == SPACE


@pytest.mark.rule("CYB-5")
def test_only_an_army_that_lost_its_last_battle_has_its_contingent(event):
    table = event()
    reinforced = []
    for kp, loser in (((2, 1), "p3"), ((1, 2), "p1"), ((1, 2), "p1")):
        table.attack("table7")
        reinforced.append(table.battle.reinforced)
        table.fight(kp)
        table.retreat(loser)
    assert reinforced == [[], ["p3"], ["p1"]]


@pytest.mark.rule("CYB-5", "CYB-9")
def test_a_retreat_raises_a_flag_when_a_round_ends_but_finds_nothing(event):
    table = event()
    table.organise("zones/capsules", zone="table8", count=2)
    table.attack("table7")
    table.fight((2, 1))
    table.retreat("p3", "table8")
    assert table.zone("table8").flag is None
    table.play()
    assert (table.zone("table8").flag, table.pr(BLUE), table.carried("p3")) == (BLUE, 5, [])
