"""Scouts, the placing of terrain, and the baggage."""

import pytest

from fanion.testing import refused
from tests.rulesets.coe.table import Table, army


def scouted(**zones):
    table = Table().until("scouts")
    table.scout(**zones)
    return table


def leave_empty(table, seat, at):
    table.answer(seat, "piece", piece="_empty", at=at)


@pytest.fixture
def wilderness():
    """Zones 2 to 5 have no scouts, and all six pieces are left."""
    table = scouted(p1=[6] * 5, p2=[1] * 5)
    table.answer("p1", "starter", who="p1")
    leave_empty(table, "p1", [150, 30])
    leave_empty(table, "p2", [150, 30])
    return table


@pytest.mark.rule("COE-6")
def test_scouts_alternate_from_whom_the_holder_names_and_the_higher_sv_places_the_rest():
    table = Table(armies=(army(sv=3), army(sv=0))).until("scouts")
    assert table.waiting_for() == ["p1"]
    table.answer("p1", "starter", who="p2")
    order = []
    while table.world.phase == "scouts":
        order += table.waiting_for()
        table.answer(order[-1], "scout", zone={"p1": "zone4", "p2": "zone1"}[order[-1]])
    assert order == ["p2", "p1", "p2", "p1", "p2", "p1", "p1", "p1", "p1"]
    assert [table.world.zones[zone].scouts for zone in ("zone4", "zone1")] == [{"p1": (3, 3)}, {"p2": (3, 0)}]


@pytest.mark.rule("COE-6")
def test_a_player_with_sv_1_has_no_second_foot_scout():
    table = Table(armies=(army(sv=1), army())).until("scouts")
    table.answer("p1", "starter", who="p1")
    table.answer("p1", "scout", zone="zone1", kind="foot")
    table.go_on()
    assert table.options("p1", "scout", "kind") == {"mounted"}


@pytest.mark.rule("COE-6")
def test_the_table_is_six_zones_of_60_cm_which_the_opponent_sees_the_other_way_up():
    table = Table().until("scouts")
    mine, theirs = ([tract.box for tract in table.plan(seat).tracts] for seat in ("p1", "p2"))
    assert mine == [(x, y, x + 60, y + 60) for y in (60, 0) for x in (0, 60, 120)]
    assert theirs == mine[::-1]


@pytest.mark.rule("COE-7")
@pytest.mark.parametrize(
    ("many", "lone", "left"),
    [([5, 5, 5], [6], {"p2": (0, 1)}), ([1, 4, 1], [3], {"p1": (1, 2)}), ([1, 4, 1], [4], {"p1": (1, 2)})],
)
def test_the_best_single_die_wins_a_patrol_fight(many, lone, left):
    table = scouted(p1=[4, 4, 2, 2, 2], p2=[1, 1, 1, 1, 2])
    table.answer("p1", "patrol/zone2", p1=many, p2=lone)
    assert table.world.zones["zone2"].scouts == left


@pytest.mark.rule("COE-7")
def test_on_equal_dice_one_mounted_scout_beats_two_on_foot():
    table = scouted(p1=[4, 4, 4, 2, 2], p2=[2, 1, 1, 1, 1])
    table.answer("p1", "patrol/zone2", p1=[5, 5], p2=[5])
    assert table.world.zones["zone2"].scouts == {"p2": (1, 0)}


@pytest.mark.rule("COE-7")
def test_equal_dice_and_as_many_mounted_scouts_roll_again_with_a_die_for_each_scout():
    table = scouted(p1=[4, 4, 2, 2, 2], p2=[2, 1, 1, 1, 1])
    with refused(None):
        table.answer("p1", "patrol/zone2", p1=[3], p2=[3])
    table.answer("p1", "patrol/zone2", p1=[3, 2, 1], p2=[3])
    assert len(table.world.zones["zone2"].scouts) == 2
    table.load(1, 2, 3, 4)
    table.answer("p2", "patrol/zone2")
    assert (table.rolled, list(table.world.zones["zone2"].scouts)) == ([[1, 2, 3], [4]], ["p2"])


@pytest.mark.rule("COE-8")
def test_players_take_turns_to_put_each_piece_once_in_their_own_zones_measured_from_their_own_corner():
    table = Table().until("battlefield")
    table.answer("p1", "starter", who="p2")
    with refused("COE-8"):
        table.answer("p2", "piece", piece="hill", at=[20, 70])
    table.answer("p2", "piece", piece="hill", at=[20, 50])
    assert table.world.zones["zone3"].piece == "hill"
    assert (table.features("p2", "hill"), table.features("p1", "hill")) == ([(20, 50)], [(160, 70)])

    assert table.options("p1", "piece", "piece") == {"wood", "field", "marsh", "river", "_empty"}
    leave_empty(table, "p1", [20, 50])
    assert (table.world.zones["zone4"].piece, len(table.world.pieces)) == (None, 5)
    with refused("COE-8"):
        table.answer("p2", "piece", piece="wood", at=[40, 10])


@pytest.mark.rule("COE-9")
@pytest.mark.parametrize(
    ("dice", "picker", "placer", "at"), [((5, 2), "p1", "p2", [170, 100]), ((2, 5), "p2", "p1", [10, 20])]
)
def test_in_a_zone_with_no_scouts_the_higher_die_picks_and_the_lower_places(wilderness, dice, picker, placer, at):
    table = wilderness
    assert (table.waiting_for(), table.options("p1", "wild", "zone")) == (["p1"], {"zone2", "zone3", "zone4", "zone5"})
    table.load(*dice)
    table.answer("p1", "wild", zone="zone4")
    assert table.waiting_for() == [picker]
    table.answer(picker, "pick", piece="marsh")
    assert (table.waiting_for(), table.options(placer, "place", "piece")) == ([placer], {"marsh"})
    table.answer(placer, "place", at=at)
    assert table.features("p1", "marsh") == [(10, 20)]


@pytest.mark.rule("COE-9")
def test_the_lower_die_places_the_piece_in_that_zone_and_no_other(wilderness):
    wilderness.answer("p1", "wild", zone="zone4", p1=[2], p2=[5])
    wilderness.answer("p2", "pick", piece="marsh")
    with refused("COE-9"):
        wilderness.answer("p1", "place", at=[90, 30])


@pytest.mark.rule("COE-9")
def test_a_tie_leaves_a_zone_with_no_scouts_empty_for_good(wilderness):
    wilderness.answer("p1", "wild", zone="zone4", p1=[3], p2=[3])
    assert wilderness.world.zones["zone4"].piece is None
    assert wilderness.options("p1", "wild", "zone") == {"zone2", "zone3", "zone5"}


@pytest.mark.rule("COE-10")
def test_whoever_holds_more_zones_takes_the_initiative_once_the_terrain_is_down():
    table = scouted(p1=[4, 4, 4, 5, 5], p2=[1, 2, 3, 3, 3])
    table.answer("p1", "starter", who="p1")
    while table.asked(seat := table.waiting_for()[0], "piece"):
        table.answer(seat, "piece")
    table.answer("p1", "wild", p1=[1], p2=[1])
    assert table.waiting_for() == ["p2"]
    table.answer("p2", "first", who="p1")
    assert table.waiting_for() == ["p2"]
    assert table.until("play").world.active == "p1"


@pytest.mark.rule("COE-10")
def test_with_three_zones_each_the_initiative_stays_where_it_was():
    table = Table().until("initiative")
    table.answer("p1", "initiative", p1=[1], p2=[6])
    table.go_on()
    table.answer("p2", "terrain", pieces={"wood": 2, "hill": 1})
    table.answer("p1", "terrain", pieces={"field": 1, "marsh": 1, "river": 1})
    assert table.until("play").world.holder == "p2"
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("COE-11", "COE-4")
@pytest.mark.parametrize(
    ("season", "allowed", "barred"),
    [
        ("summer", [[0, 30], [180, 30], [70, 0]], [[0, 31], [70, 1], [70, 30], [70, 120]]),
        ("autumn", [[0, 60], [180, 0]], [[0, 61], [180, 1], [90, 30]]),
        ("winter", [[30, 0], [0, 80], [30, 120]], [[31, 0], [30, 60], [180, 10]]),
        ("spring", [[90, 0], [180, 60]], [[89, 0], [180, 61], [0, 10], [150, 60]]),
    ],
)
def test_baggage_touches_a_table_edge_inside_its_players_zone(season, allowed, barred):
    table = Table(season=season).until("baggage")
    table.answer("p1", "starter", who="p2")
    for seat in ("p2", "p1"):
        assert table.waiting_for() == [seat]
        for at in barred:
            with refused("COE-11"):
                table.answer(seat, "baggage", at=at)
        assert all(table.preview(seat, "baggage", at=at) for at in allowed)
        table.answer(seat, "baggage", at=allowed[0])
    x, y = allowed[0]
    assert table.features("p1", "baggage") == [(x, y), (180 - x, 120 - y)]
    assert table.features("p2", "baggage") == [(180 - x, 120 - y), (x, y)]
