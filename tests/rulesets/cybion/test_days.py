import pytest

from fanion.engine import ORGANISER
from fanion.testing import refused
from tests.rulesets.cybion.table import BLUE, GREEN, RED, SPACE, Table, moment

FIRST_PLANET = ("table1", "table2", "table3", "table4")


@pytest.mark.rule("CYB-25")
@pytest.mark.parametrize("count", [1, 2])
def test_each_captain_gets_new_missions_each_day(event, count):
    table = event(day=2, missions_a_day=count)
    for captain in ("p1", "p3", "p5"):
        missions = table.missions(captain)
        assert [mission.day for mission in missions] == [1] * count + [2] * count
        assert len({str(mission.text) for mission in missions}) == 2 * count
    assert not table.missions("p2")


@pytest.mark.rule("CYB-25")
def test_a_mission_that_the_referees_write_replaces_the_draw_and_waits_for_its_day():
    table = Table()
    table.organise("missions/write", alliance=RED, day="2", text="Hold the bridge")
    table.open()
    assert "Hold the bridge" not in str(table.missions("p1"))
    table.next_day()
    assert ["Hold the bridge" in str(mission.text) for mission in table.missions("p1") if mission.day == 2] == [True]
    assert not table.asked("p1", "missions")


@pytest.mark.rule("CYB-26")
@pytest.mark.parametrize(
    ("places", "settings", "points"),
    [
        (FIRST_PLANET, {}, 120),
        (("table2", "table3", "table4", "table5"), {}, 80),
        (FIRST_PLANET, {"zone_points": 10, "planet_points": 5}, 45),
    ],
)
def test_a_zone_scores_twenty_and_a_whole_planet_forty_more(event, places, settings, points):
    table = event(**settings)
    table.flag(RED, *places)
    table.next_day()
    assert table.world.alliances[RED].zone_points == [points]


@pytest.mark.rule("CYB-26", "CYB-27")
def test_day_ones_score_stays_banked_when_its_zones_are_lost(event):
    table = event()
    table.flag(RED, "table2")
    table.next_day()
    table.play(p3="table2")
    assert table.scores() == {RED: 20, BLUE: 20, GREEN: 0}


@pytest.mark.rule("CYB-27", "CYB-28")
@pytest.mark.parametrize(
    ("day", "settings", "freeze"),
    [
        (1, {}, moment(1, 18, 30)),
        (2, {}, moment(2, 15, 30)),
        (1, {"days": [["08:00", "12:00", "13:00"], ["09:00", "15:30", "17:00"]]}, moment(1, 12)),
    ],
)
def test_each_day_freezes_by_itself_at_its_hour(event, day, settings, freeze):
    table = event(day=day, **settings)
    table.wait_until(freeze - 1)
    assert not table.world.frozen
    table.wait_until(freeze)
    assert table.world.frozen


@pytest.mark.rule("CYB-28")
def test_referees_put_a_freeze_off(event):
    table = event(day=2)
    table.organise("clock", minutes=30)
    table.wait_until(moment(2, 15, 59))
    assert not table.world.frozen
    table.wait(minutes=1)
    assert table.world.frozen


@pytest.mark.rule("CYB-27", "CYB-5", "CYB-14")
def test_the_first_freeze_ends_the_round_and_only_the_losers_of_its_battles_move_raising_no_flag(event):
    table = event()
    table.stock(RED, 100)
    table.stand(p3="table7")
    table.turn_of(RED)
    table.answer("p1", f"move/{RED}", p1="table7", p2="table3")
    table.organise("freeze")
    assert not table.asked("p4", "move") and not table.asked(ORGANISER, f"r{table.world.round.number + 1}/open")
    assert (table.zone("table3").flag, table.pr(RED)) == (RED, 102)
    table.fight((1, 0))
    assert not table.asked("p1", "build")
    table.retreat("p3", "table8")
    table.answer("p1", "build", zone="table7")
    table.organise("close")
    assert (table.zone("table8").flag, table.scores()) == (None, {RED: 40, BLUE: 0, GREEN: 0})


@pytest.mark.rule("CYB-28")
def test_the_second_freeze_lets_the_round_go_on_into_ones_own_zones_alone_and_ends_building(event):
    table = event(day=2)
    table.play(p3="table1")
    table.flag(BLUE, "table2")
    table.stock(BLUE, 100)
    table.turn_of(RED)
    table.move("p1", "table7")
    assert table.asked("p3", "build")
    table.organise("freeze")
    table.turn_of(BLUE)
    with refused("CYB-28"):
        table.move("p3", "table3")
    table.play(p3="table2")
    assert (table.place("p3"), table.zone("table7").flag) == ("table2", RED)
    assert not table.asked("p3", "build")


@pytest.mark.rule("CYB-28", "CYB-5")
def test_after_the_second_freeze_a_loser_retreats_to_its_own_zones_or_space(event):
    table = event(day=2)
    table.flag(BLUE, "table8")
    table.attack("table7")
    table.organise("freeze")
    table.fight((1, 0))
    assert table.options("p3", "retreat", "to") == {"table8", SPACE}


@pytest.mark.rule("CYB-28")
def test_after_the_last_battle_one_round_goes_up_and_one_comes_down_to_ones_own_zones(event):
    table = event(day=2)
    table.flag(RED, "table1", "table6")
    table.attack("table7")
    table.organise("freeze")
    table.play()
    table.fight((1, 0))
    table.turn_of(RED)
    with refused("CYB-28"):
        table.move("p1", "table6")
    assert not table.asked("p2", "move")
    table.play(p1=SPACE)
    table.turn_of(RED)
    with refused("CYB-28"):
        table.move("p1", "table2")
    table.play(p1="table1")
    assert table.place("p1") == "table1"
    assert not table.asked(ORGANISER, f"r{table.world.round.number + 1}/open") and table.asked(ORGANISER, "repaired")


@pytest.mark.rule("CYB-28", "CYB-29")
def test_the_closing_step_allows_repairs_and_then_deposits_in_what_was_repaired(event):
    table = event(day=2)
    table.found(RED, "table1", ps=40)
    table.stock(RED, 10)
    table.give("p1", 1)
    table.organise("freeze")
    table.play()
    table.play(p1="table1")
    table.answer("p1", "repair", ps=10)
    assert not table.asked("p1", "deposit")
    table.organise("repaired")
    table.answer("p1", "deposit", capsules=["1"])
    table.organise("close")
    table.reveal()
    assert table.scores()[RED] == 20 + 50 + 10


@pytest.mark.rule("CYB-25", "CYB-27", "CYB-29")
def test_the_final_score_adds_up_as_missions_and_then_capsules_are_revealed(event):
    table = event()
    table.flag(RED, *FIRST_PLANET)
    table.next_day()
    table.found(RED, "table1", ps=80, holding=[1, 2, 3, 90])
    table.found(RED, "table5", ps=49, holding=[4])
    table.give("p2", 5)
    table.stock(RED, 31)
    table.organise("judge", fulfilled=[f"d1-{RED}-1", f"d2-{RED}-1", f"d2-{BLUE}-1"])
    table.close_the_event()
    public = 120 + 140 + 15 + 80
    assert table.scores() == {RED: public, BLUE: 0, GREEN: 0}
    table.organise("reveal/missions")
    assert table.scores() == {RED: public + 100, BLUE: 50, GREEN: 0}
    table.reveal()
    assert table.scores() == {RED: public + 100 + 30, BLUE: 50, GREEN: 0}
    assert table.ranks() == {RED: 1, BLUE: 2, GREEN: 3}
    assert [decision.id for decision in table.game.decisions(ORGANISER)] == ["organiser/announce"]


@pytest.mark.rule("CYB-29")
def test_a_tie_is_shared(event):
    table = event(day=2)
    table.flag(RED, "table1")
    table.stock(GREEN, 41)
    table.close_the_event()
    table.reveal()
    assert table.ranks() == {RED: 1, GREEN: 1, BLUE: 3}


@pytest.mark.rule("CYB-6", "CYB-25", "CYB-29")
def test_settings_change_what_missions_pr_and_capsules_are_worth(event):
    table = event(day=2, valid_capsules=1, mission_points=7, pr_per_point=5, capsule_points=1000)
    table.found(RED, "table1", holding=[1, 2])
    table.stock(RED, 14)
    table.organise("judge", fulfilled=[f"d2-{RED}-1"])
    table.close_the_event()
    table.reveal()
    assert table.scores()[RED] == 20 + 7 + 2 + 100 + 1000
