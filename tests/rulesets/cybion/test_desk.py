"""The organiser's desk. The map, the cast and the dice are those of `table`."""

import pytest

from fanion.engine import ORGANISER, PUBLIC, REFEREES, Refusal, Viewer
from fanion.engine.basics.previews import Missing
from fanion.engine.organiser.from_paper import PUBLISH
from fanion.rulesets.cybion import RULESET
from fanion.testing import refused
from tests.rulesets.cybion.table import BLUE, GREEN, RED, SPACE, Table, moment, result
from tests.rulesets.cybion.test_whole_events import check_the_capsules


def sums(table):
    return [(s.holder, s.account, s.change, s.balance) for event in table.events for s in event.sums]


def pool(table):
    return table.referees.capsules["pool"]


def lying(table, place):
    return table.referees.capsules.get(f"ground:{place}", [])


def billboard(table):
    return RULESET.play.billboard(table.game.view())


# By hand


@pytest.mark.rule("CYB-30")
def test_a_stock_that_is_set_goes_into_the_ledger_as_its_difference(event):
    table = event()
    table.organise("ruling/stock", alliance=RED, pr=120)
    table.organise("ruling/stock", alliance=RED, pr=95, built=2)
    assert sums(table) == [(RED, "pr", 120, 120), (RED, "pr", -25, 95)]
    assert (table.pr(RED), table.world.alliances[RED].built) == (95, 2)
    with pytest.raises(Missing):
        table.organise("ruling/stock", alliance=RED, pr=95)


@pytest.mark.rule("CYB-30", "CYB-26", "CYB-29")
def test_banked_points_awards_and_penalties_count_and_each_has_its_sum(event):
    table = event()
    table.flag(RED, "table1")
    table.next_day()
    table.organise("ruling/banked", alliance=RED, day1=60)
    table.organise("ruling/award", alliance=RED, points=30)
    table.organise("ruling/award", alliance=BLUE, points=-10)
    assert table.scores() == {RED: 60 + 20 + 30, BLUE: -10, GREEN: 0}
    assert sums(table) == [
        (RED, "banked", 20, 20),
        (RED, "banked", 40, 60),
        (RED, "awards", 30, 30),
        (BLUE, "awards", -10, -10),
    ]


@pytest.mark.rule("CYB-30", "CYB-14")
def test_a_captain_who_can_suddenly_afford_the_compulsory_cos_has_the_usual_time(event):
    table = event()
    table.play(p1="table1")
    table.organise("freeze")
    table.wait(minutes=40)
    table.organise("ruling/stock", alliance=RED, pr=100)
    assert table.decision("p1", "build").due == table.game.now + 15 * 60


@pytest.mark.rule("CYB-30", "CYB-26", "CYB-15")
def test_flags_by_hand_score_and_switch_a_cos_off(event):
    table = event()
    table.found(BLUE, "table2")
    table.organise("ruling/flags", flag=RED, **{f"zone{n}": f"table{n}" for n in range(1, 5)})
    assert (table.scores()[RED], table.cos("table2").operational) == (120, False)
    table.organise("ruling/flags", flag="none", zone1="table4")
    assert table.scores()[RED] == 60


@pytest.mark.rule("CYB-30", "CYB-31")
def test_no_ruling_touches_a_table_where_a_battle_is_under_way(event):
    table = event()
    table.give("p1", 50)
    table.attack("table4")
    for kind, answer in (
        ("flags", {"flag": GREEN, "zone1": "table4"}),
        ("depot", {"zone": "table4", "owner": GREEN}),
        ("armies", {"alliance": GREEN, "p5": "table4"}),
        ("capsules", {"numbers": "1", "kind": "pool"}),
        ("capsules", {"numbers": "50", "kind": "pool"}),
        ("capsules", {"numbers": "60", "kind": "ground", "zone": "table4"}),
    ):
        with refused("CYB-30"):
            table.organise(f"ruling/{kind}", **answer)


@pytest.mark.rule("CYB-30", "CYB-6")
def test_a_cos_is_set_given_away_with_its_capsules_and_removed(event):
    table = event(day=2)
    table.flag(RED, "table1")
    table.organise("ruling/depot", zone="table1", owner=RED, ps=70)
    assert (table.scores()[RED], table.pr(RED), table.world.alliances[RED].built) == (20 + 70, 0, 1)
    table.organise("ruling/capsules", numbers="70-71", kind="depot", zone="table1")
    table.organise("ruling/depot", zone="table1", owner=BLUE)
    assert (table.known("p3"), table.known("p5")) == ({70: True, 71: False}, {})
    assert (table.cos("table1").ps, table.cos("table1").operational) == (70, False)
    check_the_capsules(table.game)
    table.organise("ruling/depot", zone="table1", owner="none")
    assert (table.cos("table1"), lying(table, "table1")) == (None, [70, 71])
    check_the_capsules(table.game)


@pytest.mark.rule("CYB-30", "CYB-14")
def test_a_fourth_cos_by_hand_stays_idle(event):
    table = event(day=2)
    table.found(RED, "table1", "table2", "table3")
    table.found(BLUE, "table4")
    table.flag(RED, "table4")
    table.organise("ruling/depot", zone="table4", owner=RED)
    assert [cos.operational for cos in table.world.depots(RED).values()] == [True, True, True, False]


@pytest.mark.rule("CYB-30", "CYB-23", "CYB-24")
def test_a_placed_army_may_repair_at_once_and_raids_only_if_the_referees_say_so(event):
    table = event(day=2)
    table.found(RED, "table1", "table2", ps=60)
    table.stock(RED, 10)
    table.organise("ruling/armies", alliance=RED, p1="table1")
    table.organise("ruling/armies", alliance=BLUE, p3="table2")
    assert table.asked("p1", "repair")
    assert not table.asked("p3", "raid")
    table.organise("ruling/depot", zone="table2", raid=True)
    table.answer("p3", "raid")
    assert table.cos("table2").ps == 10


@pytest.mark.rule("CYB-30", "CYB-9")
def test_a_placed_army_keeps_its_move_and_finds_nothing(event):
    table = event()
    table.turn_of(RED)
    table.move("p2", "table1")
    table.organise("ruling/armies", alliance=RED, p1="table3", p2="table8")
    assert table.asked("p1", "move/p1")
    table.play()
    assert (table.pr(RED), table.zone("table3").flag, table.zone("table1").flag) == (0, RED, None)


@pytest.mark.rule("CYB-30", "CYB-4")
def test_a_placed_army_needs_room_and_attacks_an_enemy_only_during_a_round(event):
    table = event()
    table.stand(p1="table1", p2="table2", p3="table7")
    with refused("CYB-4"):
        table.organise("ruling/armies", alliance=RED, p1="table2")
    with refused("CYB-30"):
        table.organise("ruling/armies", alliance=RED, p1="table7")
    table.organise("ruling/armies", alliance=RED, p1="table2", p2="table1")
    table.turn_of(RED)
    table.organise("ruling/armies", alliance=BLUE, p3="table1", p4="table2")
    table.organise("ruling/armies", alliance=RED, p1=SPACE)
    table.organise("ruling/contingents", beaten=["p2"])
    table.play()
    assert (table.battle.fighters, table.battle.reinforced) == (("p3", "p2"), ["p2"])


@pytest.mark.rule("CYB-30")
def test_the_map_is_final_once_capsules_are_revealed_and_awards_are_not(event):
    table = event(day=2)
    table.close_the_event()
    table.organise("reveal/missions")
    assert table.asked(ORGANISER, "ruling/depot")
    table.organise("reveal/capsules")
    assert [d.id for d in table.asked(ORGANISER, "ruling")] == ["ruling/stock", "ruling/banked", "ruling/award"]


@pytest.mark.rule("CYB-31", "CYB-6")
def test_moved_capsules_are_counted_in_public_and_named_only_to_their_new_alliance(event):
    table = event()
    table.give("p5", 3)
    table.events.clear()
    table.organise("ruling/capsules", numbers="3; 69 - 71,71", kind="army", army="p1")
    assert (table.carried("p1"), table.carried("p5")) == ([3, 69, 70, 71], [])
    assert (table.known("p2"), table.known("p3")) == ({3: True, 69: True, 70: True, 71: False}, {})
    public = [event for event in table.events if event.audience == PUBLIC]
    assert [(event.key, event.args["n"]) for event in public] == [
        ("ruled.from_army", 1),
        ("ruled.to_army", 1),
        ("ruled.to_army", 3),
    ]
    assert table.heard("p3") == table.heard("p5") == public
    assert table.decision(ORGANISER, "ruling/capsules").audience == REFEREES
    check_the_capsules(table.game)


@pytest.mark.rule("CYB-31")
@pytest.mark.parametrize("numbers", ["0", "101", "9-3", "three", "1-2-3", "99-101"])
def test_a_number_that_is_no_capsule_is_refused(event, numbers):
    with refused("CYB-6"):
        event().organise("ruling/capsules", numbers=numbers, kind="army", army="p1")


@pytest.mark.rule("CYB-31")
def test_a_referee_who_plays_cannot_move_capsules(event):
    offered = [decision.id for decision in event().asked(Viewer("p1", organiser=True), "ruling")]
    assert "ruling/stock" in offered
    assert "ruling/capsules" not in offered


# Clocks and house rules


@pytest.mark.rule("CYB-32")
def test_a_pause_gives_moves_and_battles_their_time_back_and_the_freeze_keeps_its_hour(event):
    table = event()
    table.attack("table7")
    table.turn_of(RED)
    table.organise("organiser/pause")
    assert (billboard(table).due, billboard(table).clock) == (None, None)
    table.wait(minutes=60)
    table.organise("organiser/resume")
    assert table.decision("p2", "move/p2").due == moment(1, 9, 35)
    assert table.decision("p1", "report").due == moment(1, 12, 30)
    assert table.decision(ORGANISER, "freeze").due == moment(1, 18, 30)


@pytest.mark.rule("CYB-32")
def test_a_freeze_that_passed_in_a_pause_falls_when_the_clocks_start_again(event):
    table = event()
    table.organise("organiser/pause")
    table.wait_until(moment(1, 19))
    assert not table.world.frozen
    table.organise("organiser/resume")
    assert table.game.next_deadline() == moment(1, 19)


@pytest.mark.rule("CYB-32")
def test_the_projector_counts_down_to_a_deadline_that_was_moved(event):
    table = event()
    table.turn_of(RED)
    table.organise("organiser/deadline", about=["d1/r1/move/p2"], to="2026-01-05T08:50")
    assert billboard(table).due == moment(1, 8, 50)


@pytest.mark.rule("CYB-32", "CYB-26")
def test_a_changed_setting_leaves_banked_points_as_they_are(event):
    table = event()
    table.flag(RED, "table1")
    table.next_day()
    table.organise("organiser/settings", zone_points=30, move_minutes=2)
    table.turn_of(RED)
    assert (table.scores()[RED], table.world.round.due) == (20 + 30, moment(2, 9, 2))


@pytest.mark.rule("CYB-32", "CYB-3")
def test_one_silent_army_can_be_forced_on_in_a_round_with_no_clock(event):
    table = event(move_minutes=0)
    table.turn_of(RED)
    table.organise("organiser/force", about=["d1/r1/move/p1"])
    assert [decision.id for decision in table.game.waiting()] == ["d1/r1/move/p2"]


# Leaving and joining


@pytest.mark.rule("CYB-33")
def test_a_captain_who_leaves_drops_their_capsules_and_hands_on_the_missions(event):
    table = event()
    table.stand(p1="table1")
    table.give("p1", 4, 5)
    table.give("p4", 6)
    missions = table.missions("p1")
    table.organise("organiser/retire", seat="p1")
    table.organise("organiser/retire", seat="p4")
    assert (lying(table, "table1"), 6 in pool(table), table.world.at("table1")) == ([4, 5], True, [])
    assert (table.game.view().leader(RED), table.missions("p2"), table.missions("p1")) == ("p2", missions, [])
    check_the_capsules(table.game)
    table.organise("attendance", absent=[])
    table.turn_of(RED)
    assert [decision.actors for decision in table.game.waiting()] == [("p2",)]
    assert not table.world.armies["p1"].present


@pytest.mark.rule("CYB-33")
def test_nobody_leaves_during_a_battle_or_as_the_last_of_an_alliance(event):
    table = event()
    table.attack("table7")
    table.organise("organiser/retire", seat="p5")
    for seat in ("p1", "p6"):
        with refused("CYB-33"):
            table.organise("organiser/retire", seat=seat)


@pytest.mark.rule("CYB-33")
def test_a_late_player_starts_in_space_and_moves_with_their_alliance(event):
    table = event()
    table.give("p3", 80)
    table.turn_of(RED)
    table.organise("organiser/seat", alliance=BLUE)
    assert (table.place("p7"), table.known("p7")) == (SPACE, {80: False})
    table.play(p7="table3")
    assert (table.zone("table3").flag, table.pr(BLUE)) == (BLUE, 2)


@pytest.mark.rule("CYB-33")
def test_a_full_hall_admits_someone_only_once_another_has_left():
    table = Table(40)
    assert not table.asked(ORGANISER, "organiser/seat")
    table.organise("organiser/retire", seat="p2")
    table.organise("organiser/seat", alliance=RED)
    table.organise("check-in")
    assert len(table.world.at(SPACE)) == 40


# Battles that are not played


@pytest.mark.rule("CYB-34")
@pytest.mark.parametrize(
    ("ending", "leaves", "flag", "pr"),
    [
        ("defender_absent", "p3", RED, (6, 0)),
        ("attacker_absent", "p1", BLUE, (0, 6)),
        ("not_scheduled", "p1", GREEN, (0, 0)),
        ("unreported", "p1", GREEN, (0, 0)),
    ],
)
def test_an_unplayed_battle_gives_a_forfeit_or_nothing_and_its_objectives_go_back(event, ending, leaves, flag, pr):
    table = event()
    table.flag(GREEN, "table4")
    table.organise("zones/capsules", zone="table4", count=1)
    table.attack("table4")
    table.organise("unplayed", ending=ending)
    table.retreat(leaves)
    assert (table.zone("table4").flag, (table.pr(RED), table.pr(BLUE)), table.battles) == (flag, pr, [])
    assert (lying(table, "table4"), len(pool(table)), table.known("p1"), table.known("p3")) == ([1], 99, {}, {})
    assert not any(army.beaten for army in table.world.armies.values())
    check_the_capsules(table.game)


@pytest.mark.rule("CYB-34")
def test_a_cos_lost_by_forfeit_keeps_its_structure_and_capsules(siege):
    table = siege(5, 8, 2)
    table.organise("unplayed", ending="defender_absent")
    table.retreat("p3")
    assert (table.pr(RED), table.zone("table2").flag) == (4, RED)
    assert (table.cos("table2").ps, len(table.stored("table2"))) == (100, 15)


@pytest.mark.rule("CYB-34")
def test_an_overdue_battle_that_is_forced_on_is_void(event):
    table = event()
    table.attack("table7")
    table.wait(minutes=180)
    table.organise("organiser/force", about=[table.decision(ORGANISER, "settle").id])
    table.wait(minutes=15)
    assert (table.place("p1"), table.place("p3"), table.battles, sums(table)) == (SPACE, "table7", [], [])


@pytest.mark.rule("CYB-34", "CYB-27")
def test_day_one_closes_without_a_carried_battle_which_is_fought_on_day_two(event):
    table = event()
    table.flag(BLUE, "table7")
    table.stock(BLUE, 100)
    table.attack("table7")
    table.organise("unplayed", ending="carried")
    table.next_day()
    assert table.world.alliances[BLUE].zone_points == [20]
    assert table.decision("p1", "report").due == moment(2, 12)
    with refused("CYB-34"):
        table.organise("unplayed", ending="carried")
    table.fight((8, 5))
    assert (table.pr(RED), table.pr(BLUE), table.zone("table7").flag) == (16, 109, RED)


@pytest.mark.rule("CYB-34")
def test_a_disputed_battle_can_be_voided_and_not_carried(event):
    table = event()
    table.attack("table7")
    table.answer("p1", "report", **result((8, 5)))
    table.answer("p3", "confirm", verdict="dispute", reason="We never finished.")
    with refused("CYB-34"):
        table.organise("unplayed", ending="carried")
    table.organise("unplayed", ending="not_scheduled")
    assert (table.battle.report, table.battle.retreating, table.pr(RED)) == ({}, ["p1"], 0)


@pytest.mark.rule("CYB-10")
def test_a_report_names_no_winner_until_the_kill_points_are_in(event):
    table = event()
    table.attack("table7")
    with pytest.raises(Missing):
        table.preview("p1", "report", kp={"attacker": 0})


# From paper


def step(kind, /, **answer):
    return {"decision": f"ruling/{kind}", "answer": answer}


RED_PLANET = step("flags", flag=RED, **{f"zone{n}": f"table{n}" for n in range(1, 5)})


@pytest.mark.rule("CYB-35", "CYB-29")
def test_an_event_is_taken_over_in_day_two_with_the_standings_of_its_draft():
    table = Table(journal=True, through_landing_zone=True)
    table.wait_until(moment(2, 11))
    table.organise("organiser/paper", day="2", rounds=3, place1=GREEN, place2=RED)
    draft = [
        RED_PLANET,
        step("depot", zone="table1", owner=RED, ps=80),
        step("armies", alliance=RED, p1="table1"),
        step("stock", alliance=RED, pr=31),
        step("banked", alliance=RED, day1=60),
        step("award", alliance=BLUE, points=50),
        step("figures", zone="table3", left=2, right=1),
        step("capsules", numbers="1-3 99", kind="army", army="p3"),
        step("capsules", numbers="1-3", kind="depot", zone="table1"),
        step("wrecked", numbers="2-31"),
    ]
    on_paper = {RED: 60 + 120 + 15 + 80, BLUE: 50, GREEN: 0}
    assert {row.seat: row.score.size for row in table.game.drafted(draft).standings()} == on_paper
    table.organise(PUBLISH, rulings=draft)
    assert table.scores() == on_paper
    assert (table.known("p1"), table.known("p3"), table.known("p5")) == ({1: True, 2: False, 3: False}, {99: True}, {})
    assert [(event.key, event.args["numbers"]) for event in table.heard("p3") if event.audience != PUBLIC] == [
        ("capsules.valid", [99])
    ]
    assert (table.world.freeze, table.missions(ORGANISER)) == (moment(2, 15, 30), [])
    check_the_capsules(table.game)
    table.organise("d2/r4/open")
    assert table.world.round.queue == [GREEN, RED, BLUE]
    table.play(p5="table3")
    assert table.pr(GREEN) == (4 - 1) // 2
    table.close_the_event()
    table.reveal()
    assert table.scores()[RED] == 60 + 3 * 20 + 15 + 80 + 10


@pytest.mark.rule("CYB-35", "CYB-4")
def test_enemies_on_one_zone_of_the_draft_fight_at_once():
    table = Table()
    table.organise("organiser/paper", day="1", rounds=2, frozen=True)
    armies = [step("armies", alliance=RED, p1="table7"), step("armies", alliance=BLUE, p3="table7")]
    table.organise(PUBLISH, rulings=[RED_PLANET, *armies])
    assert table.battle.fighters == ("p3", "p1")
    table.fight((8, 5))
    table.retreat("p1")
    assert table.asked(ORGANISER, "d1/close")


@pytest.mark.rule("CYB-35", "CYB-25")
def test_an_event_taken_over_at_night_starts_day_two_as_usual():
    table = Table()
    table.organise("organiser/paper", day="night")
    with refused("CYB-35"):
        table.organise(PUBLISH, rulings=[])
    table.organise(PUBLISH, rulings=[RED_PLANET, step("banked", alliance=RED, day1=120)])
    table.organise("d2/start")
    assert (table.scores()[RED], [mission.day for mission in table.missions("p1")]) == (240, [2])
    assert not table.asked(ORGANISER, "organiser/paper")
    assert not table.asked(ORGANISER, "ruling/wrecked")


@pytest.mark.rule("CYB-35")
def test_an_alliance_has_one_place_in_the_initiative():
    with pytest.raises(Refusal, match="already has its place"):
        Table().organise("organiser/paper", day="1", place1=BLUE, place2=BLUE)
