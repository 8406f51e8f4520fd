import pytest

from fanion.engine import ORGANISER
from fanion.engine.new_campaign import new_game
from fanion.rulesets.cybion import RULESET
from fanion.testing import refused
from tests.rulesets.cybion.table import BLUE, RED, SPACE, result


@pytest.mark.rule("CYB-6")
def test_seventy_of_a_hundred_capsules_are_valid_by_a_draw_at_set_up():
    draws = [new_game(RULESET, 4, seed=seed, journal=False).view(ORGANISER).drawers["referees"] for seed in (1, 2)]
    assert [(sorted(draw.valid), sum(draw.valid.values())) for draw in draws] == [([*range(1, 101)], 70)] * 2
    assert draws[0].valid != draws[1].valid


@pytest.mark.rule("CYB-6", "CYB-13")
def test_an_alliance_knows_of_every_capsule_that_it_has_held_and_others_only_the_count(event):
    table = event()
    table.give("p3", 5, 80)
    table.attack("table7")
    table.fight((1, 0))
    table.answer("p3", "capsules", capsules=["80"])
    assert (table.known("p4"), table.known("p2"), table.known("p5")) == ({5: True, 80: False}, {80: False}, {})
    assert table.game.view().world.capsules == {"pool": 98, "army:p1": 1, "army:p3": 1}


@pytest.mark.rule("CYB-7")
@pytest.mark.parametrize(
    ("place", "d3", "settings", "objectives"),
    [
        ("table2", 1, {}, 3),
        ("table2", 3, {}, 5),
        ("table4", 3, {}, 2),
        ("table7", 3, {}, 0),
        ("table2", 1, {"capture_extra": 0}, 1),
        ("table4", 1, {"hold_objectives": 4}, 4),
    ],
)
def test_capture_takes_d3_plus_two_capsules_from_the_pool_and_hold_two(event, place, d3, settings, objectives):
    table = event(dice={"objectives": d3}, **settings)
    table.attack(place)
    assert (table.battle.objectives, table.world.capsules["pool"]) == ([1] * objectives, 100 - objectives)


@pytest.mark.rule("CYB-7", "CYB-18")
def test_the_last_capsules_are_fought_over_and_then_only_a_cos_has_objectives(event):
    table = event(day=2)
    table.found(BLUE, "table13", holding=[1])
    table.give("p6", *range(2, 99))
    table.attack("table2")
    table.attack("table4", "p2", "p5")
    table.attack("table13", "p6", "p4")
    assert [(battle.scenario, battle.objectives) for battle in table.battles] == [
        ("capture", [1, 1]),
        ("annihilation", []),
        ("capture", [1]),
    ]


@pytest.mark.rule("CYB-7", "CYB-12")
def test_capsules_lying_on_the_zone_are_used_first_and_the_winner_takes_the_rest(event):
    table = event()
    table.organise("zones/capsules", zone="table4", count=3)
    table.attack("table4")
    assert table.world.capsules["pool"] == 97
    table.fight((1, 0), "AD")
    assert (len(table.carried("p1")), len(table.carried("p3"))) == (2, 1)


@pytest.mark.rule("CYB-8")
def test_an_army_carries_its_capsules_everywhere_and_cannot_pass_them_to_an_ally(event):
    table = event()
    table.give("p2", 1, 2)
    table.play(p2="table1")
    table.play(p2=SPACE)
    table.next_day()
    table.turn_of(RED)
    assert table.carried("p2") == [1, 2]
    assert [decision.id for decision in table.game.decisions("p2")] == ["d2/r1/move/p2", "list/p2"]


@pytest.mark.rule("CYB-9", "CYB-5")
@pytest.mark.parametrize(("place", "pr"), [("table3", 2), ("table1", 1), ("table8", 2)])
def test_an_army_left_alone_takes_the_capsules_and_half_the_right_figure_rounded_down(event, place, pr):
    table = event()
    table.flag(BLUE, place)
    table.organise("zones/capsules", zone=place, count=2)
    table.play(p1=place)
    assert (table.pr(RED), table.carried("p1"), table.zone(place).flag) == (pr, [1, 2], RED)


@pytest.mark.rule("CYB-9")
def test_an_army_that_an_enemy_joins_finds_nothing(event):
    table = event()
    table.organise("zones/capsules", zone="table7", count=2)
    table.play(p1="table7", p3="table7")
    assert (table.pr(RED), table.pr(BLUE), table.carried("p1"), table.zone("table7").flag) == (0, 0, [], None)


@pytest.mark.rule("CYB-9")
def test_staying_finds_nothing_and_coming_back_earns_no_pr(event):
    table = event()
    table.play(p1="table3")
    table.organise("zones/capsules", zone="table3", count=1)
    table.play(p1="table3")
    assert table.carried("p1") == []
    table.play(p1=SPACE)
    table.play(p1="table3")
    assert (table.pr(RED), table.carried("p1")) == (2, [1])


@pytest.mark.rule("CYB-10", "CYB-11", "CYB-12")
def test_worked_example_of_a_capture_game(event):
    table = event(dice={"objectives": 3})
    table.attack("table13")
    table.fight((8, 5), "AAADC")
    assert (table.pr(RED), table.carried("p1")) == (16, [1, 2, 3, 5])
    assert (table.pr(BLUE), table.carried("p3")) == (9, [4])


@pytest.mark.rule("CYB-10", "CYB-11", "CYB-13")
def test_worked_example_of_annihilation(event):
    table = event()
    table.give("p3", 1, 2, 3)
    table.attack("table7")
    table.fight((8, 5))
    table.answer("p3", "capsules", capsules=["2"])
    assert (table.pr(RED), table.carried("p1")) == (16, [2])
    assert (table.pr(BLUE), table.carried("p3")) == (9, [1, 3])


@pytest.mark.rule("CYB-10")
@pytest.mark.parametrize(
    ("kp", "held", "wiped_out", "winner"),
    [
        ((0, 9), "A-", "nobody", "p1"),
        ((3, 2), "AD", "nobody", "p1"),
        ((2, 2), "AD", "nobody", "p3"),
        ((2, 2), "", "nobody", "p3"),
        ((9, 2), "", "attacker", "p3"),
        ((1, 9), "--", "defender", "p1"),
    ],
)
def test_objectives_win_then_kp_then_the_defender_and_a_wiped_out_army_loses(event, kp, held, wiped_out, winner):
    table = event()
    table.attack("table4" if held else "table7")
    table.fight(kp, held, wiped_out=wiped_out)
    assert table.battle.winners == [winner]


@pytest.mark.rule("CYB-10")
def test_a_report_counts_for_nothing_until_it_has_stood_for_an_hour(event):
    table = event()
    table.attack("table7")
    table.answer("p1", "report", **result((8, 5)))
    table.wait(minutes=59)
    assert table.pr(RED) == 0 and not table.asked("p1", "confirm") and not table.asked("p2", "confirm")
    table.wait(minutes=1)
    assert table.pr(RED) == 16


@pytest.mark.rule("CYB-10")
def test_a_referee_settles_a_disputed_report(event):
    table = event()
    table.attack("table7")
    table.answer("p1", "report", **result((8, 5)))
    table.answer("p3", "confirm", verdict="dispute", reason="The other way round")
    table.organise("settle", **result((5, 8)))
    assert (table.pr(RED), table.pr(BLUE)) == (9, 16)


@pytest.mark.rule("CYB-10")
def test_a_battle_that_nobody_reports_in_three_hours_falls_to_the_referees(event):
    table = event()
    table.attack("table7")
    table.wait(minutes=180)
    assert [decision.actors for decision in table.game.waiting() if decision.battle] == [(ORGANISER,)]


@pytest.mark.rule("CYB-11")
@pytest.mark.parametrize("fate", [{"wiped_out": "defender"}, {"routed": True}])
def test_a_broken_loser_gains_nothing_and_allies_pool_their_pr(event, fate):
    table = event()
    table.play(p2="table3")
    table.attack("table7")
    table.fight((8, 5), **fate)
    assert (table.pr(RED), table.pr(BLUE)) == (2 + 16, 0)


@pytest.mark.rule("CYB-12")
@pytest.mark.parametrize(
    ("kp", "held", "shares"),
    [
        ((1, 4), "AADCC", (2, 3)),
        ((4, 4), "A-CCC", (4, 1)),
        ((4, 4), "D-CCC", (1, 4)),
        ((4, 4), "ACCCC", (3, 2)),
        ((9, 0), "D----", (0, 5)),
    ],
)
def test_contested_capsules_go_to_the_higher_kp_or_are_shared_and_unclaimed_ones_to_the_winner(event, kp, held, shares):
    table = event(dice={"objectives": 3})
    table.attack("table13")
    table.fight(kp, held)
    assert (len(table.carried("p1")), len(table.carried("p3"))) == shares


@pytest.mark.rule("CYB-13")
@pytest.mark.parametrize(
    ("kp", "carried", "settings", "handed"),
    [
        ((5, 0), [1, 2, 80, 90], {}, [80]),
        ((6, 0), [1, 2, 80, 90], {}, [80, 90]),
        ((6, 0), [1], {}, [1]),
        ((6, 0), [], {}, []),
        ((3, 0), [1, 80, 90], {"rout_from": 3}, [80, 90]),
    ],
)
def test_a_silent_loser_hands_over_one_capsule_or_two_from_six_kp_wrecked_ones_first(
    event, kp, carried, settings, handed
):
    table = event(**settings)
    table.give("p3", *carried)
    table.attack("table7")
    table.fight(kp)
    table.wait(minutes=15)
    assert table.carried("p1") == handed


@pytest.mark.rule("CYB-13")
def test_the_loser_alone_picks_exactly_what_it_owes_from_what_it_carries(event):
    table = event()
    table.give("p1", 1, 2, 3)
    table.give("p2", 4)
    table.attack("table7")
    table.fight((0, 6))
    assert not table.asked("p3", "capsules") and not table.asked("p1", "retreat")
    with refused("CYB-13"):
        table.answer("p1", "capsules", capsules=["1"])
    with refused(None):
        table.answer("p1", "capsules", capsules=["1", "4"])


@pytest.mark.rule("CYB-9")
def test_a_club_may_pay_the_whole_right_figure_even_under_ones_own_flag(event):
    table = event(arrival_percent=100, own_zones_pay=True)
    table.flag(RED, "table3")
    table.play(p1="table3")
    assert table.pr(RED) == 4


@pytest.mark.rule("CYB-10")
@pytest.mark.parametrize(("to_attacker", "holder"), [(False, BLUE), (True, RED)])
def test_who_wins_a_full_tie_is_a_setting(event, to_attacker, holder):
    table = event(ties_to_attacker=to_attacker)
    table.attack("table7")
    table.fight((3, 3))
    assert table.zone("table7").flag == holder
