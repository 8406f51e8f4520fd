"""The five waves, and troops that are held back."""

import pytest

from fanion.rulesets.coe import RULESET
from fanion.testing import refused
from tests.rulesets.coe.table import UNITS, ambush, army, march, reserve, totalling, unit

HORDE = army(unit("Horse archers", 900, "light_cavalry", "skirmish"))


def deploy(table, seat, **answer):
    assert table.waiting_for() == [seat]
    table.answer(seat, "wave", **answer)
    return table.last_events[0].args["troops"]


def try_the_flank(table, seat, total, at=(0, 10)):
    about = "flank" if table.asked(seat, "flank") else "call"
    table.answer(seat, about, who="flank", at=list(at), dice=totalling(total))


@pytest.mark.rule("COE-13")
def test_both_deploy_each_of_the_five_waves_in_the_order_that_the_holder_chooses(battle):
    table = battle("deployment")
    assert table.waiting_for() == ["p1"]
    table.answer("p1", "starter", who="p2")
    for wave in (
        ["Slingers", "Cannon", "Organ"],
        ["Hoplites", "Guards", "Cataphracts"],
        ["Chariots", "Peltasts"],
        ["Lancers", "Outriders", "Cars"],
        ["General", "Commander"],
    ):
        assert [deploy(table, "p2"), deploy(table, "p1")] == [wave, wave]
    assert (table.world.phase, table.waiting_for()) == ("play", ["p1"])


@pytest.mark.rule("COE-14")
def test_facing_only_light_cavalry_each_unit_but_the_artillery_gets_one_free_move(battle):
    table = battle("deployment", armies=(army(), HORDE))
    table.answer("p1", "starter", who="p1")
    assert table.options("p1", "wave", "moved") == {"Slingers"}
    deploy(table, "p1", moved=["Slingers"])
    assert "free move of 10 cm: Slingers" in table.said
    assert table.options("p1", "wave", "moved") == {"Hoplites", "Guards", "Cataphracts"}
    deploy(table, "p1", moved=["Hoplites", "Guards"])
    assert table.options("p1", "wave", "moved") == {"Cataphracts", "Chariots", "Peltasts"}
    deploy(table, "p1")
    assert table.options("p1", "wave", "moved") == set()


@pytest.mark.rule("COE-13", "COE-14", "COE-15")
def test_held_back_troops_are_in_no_wave_and_leave_the_opponent_a_free_move(battle):
    table = battle("deployment", tokens=(reserve("Slingers", "Cannon", "Organ", "Guards"), {}))
    table.answer("p1", "starter", who="p1")
    assert table.options("p2", "wave", "moved") == {"Slingers"}
    deploy(table, "p2")
    assert deploy(table, "p1") == ["Hoplites", "Cataphracts"]


@pytest.mark.rule("COE-15")
def test_the_opponent_sees_which_troops_are_held_back_and_only_their_player_the_tokens(battle):
    table = battle("deployment", tokens=(march("right", "Lancers", reserve=["Guards"]), {}))
    own, theirs = (table.panel("Held back", "p1", who, RULESET.play.secrets) for who in ("p1", "p2"))
    assert own == {"Commander": "Right flank", "Guards": "Reserve", "Lancers": "Right flank"}
    assert theirs == dict.fromkeys(own, "Face down")


@pytest.mark.rule("COE-16")
@pytest.mark.parametrize(("units", "least"), [(8, 2), (9, 3), (1, 1)])
def test_a_quarter_of_the_units_deploy_and_characters_do_not_count(battle, units, least):
    table = battle("tokens", armies=(army(*UNITS[:units]), army()))
    names = [row["name"] for row in UNITS[:units]]
    with refused("COE-16"):
        table.answer("p1", "tokens", held=names[least - 1 :])
    table.answer("p1", "tokens", held=[*names[least:], "General", "Commander"])
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("COE-16")
def test_a_reserve_tests_once_in_each_of_its_own_turns_and_enters_on_its_dl_or_less(battle):
    table = battle(tokens=({}, reserve("Hoplites", "Lancers")))
    assert not table.asked("p2", "call")
    table.end_turn()
    table.answer("p2", "call", who="Hoplites", dice=[4, 5])
    assert not table.troop("p2", "Hoplites").on_table
    with refused("COE-16"):
        table.answer("p2", "call", who="Hoplites", dice=[1, 1])
    table.skip_to(2, "p2")
    table.load(4, 4)
    table.answer("p2", "call", who="Hoplites")
    assert table.said == "Hoplites: [4][4] against DL 8. It arrives from reserve."
    assert (table.troop("p2", "Hoplites").on_table, table.troop("p2", "Lancers").on_table) == (True, False)


@pytest.mark.rule("COE-16", "COE-19")
@pytest.mark.parametrize(("flee", "vp"), [(False, (0, 0)), (True, (30, 28 + 10 + 32))])
def test_troops_that_never_arrive_are_lost_only_by_the_setting_and_an_ambush_never_is(battle, flee, vp):
    tokens = march("left", "Lancers", reserve=["Hoplites"]), ambush("Peltasts", "Guards")
    assert battle("verdict", tokens=tokens, latecomers_flee=flee, turns=1).vp == vp


@pytest.mark.rule("COE-17")
@pytest.mark.parametrize(
    ("tokens", "rule"),
    [
        (march("left", "Hoplites", "Lancers", "Cars"), "COE-17"),
        (march("left", reserve=["Lancers"]), "COE-17"),
        (march("left", "Lancers", "Chariots"), None),
        (march("left", "Lancers", "Cannon"), None),
        (march("left", "Lancers", leader="Guards"), None),
        (march("left", "Lancers") | {"held": ["Lancers"]}, None),
    ],
)
def test_a_flank_march_is_one_or_two_units_of_infantry_cavalry_or_light_chariots_with_a_character(battle, tokens, rule):
    with refused(rule):
        battle("tokens").answer("p1", "tokens", **tokens)


@pytest.mark.rule("COE-17", "COE-18")
@pytest.mark.parametrize(
    ("units", "leader", "needed"),
    [
        (["Cataphracts", "Outriders"], "Commander", 6 + 1),
        (["Cars"], "General", 7 + 2),
        (["Hoplites", "Lancers"], "Commander", 7 + 1 - 1),
        (["Guards"], "Commander", 9 + 1),
        (["Peltasts"], "Commander", 7 + 1),
    ],
)
def test_a_flank_march_tests_on_its_lowest_dl_and_its_leaders_bonus_less_1_if_slow(battle, units, leader, needed):
    for total in (needed, needed + 1):
        table = battle(tokens=(march("left", *units, leader=leader), {}))
        table.skip_to(2)
        assert table.preview("p1", "call", who="flank")["To pass, on 2D6"] == f"{needed} or less"
        try_the_flank(table, "p1", total)
        assert table.world.armies["p1"].flank.passed == (total == needed)


@pytest.mark.rule("COE-18")
def test_a_flank_march_may_wait_but_once_it_has_failed_must_test_every_turn_at_1_less_each_time(battle):
    table = battle(tokens=(march("left", "Lancers"), {}))
    with refused("COE-18"):
        try_the_flank(table, "p1", 2)
    table.skip_to(3)
    try_the_flank(table, "p1", 9)
    assert not table.asked("p1", "call") + table.asked("p1", "flank")
    table.skip_to(4)
    assert not table.asked("p1", "end")
    try_the_flank(table, "p1", 8)
    assert "against 7: it is late" in table.said
    table.skip_to(5)
    table.load(3, 3)
    table.answer("p1", "flank")
    assert "[3][3] against 6: it arrives" in table.said


@pytest.mark.rule("COE-18")
def test_a_flank_march_that_passes_arrives_at_the_start_of_its_players_next_turn(battle):
    table = battle(tokens=({}, march("left", "Lancers", reserve=["Guards"])))
    table.skip_to(2, "p2")
    try_the_flank(table, "p2", 8, at=(0, 50))
    assert (table.features("p2", "entry"), table.features("p1", "entry")) == ([(0, 50)], [(180, 70)])
    table.end_turn()
    assert not table.troop("p2", "Lancers").on_table
    table.end_turn()
    assert [table.troop("p2", name).on_table for name in ("Lancers", "Commander", "Guards")] == [True, True, False]
    assert "within 10 cm of the edge and of its first unit. It may charge, measuring from the marker" in table.said


@pytest.mark.rule("COE-18")
@pytest.mark.parametrize(
    ("season", "flank", "limits"),
    [
        ("summer", "left", [60, 90, 120, 120]),
        ("autumn", "left", [90, 120]),
        ("autumn", "right", [30, 60]),
        ("winter", "left", [120]),
        ("winter", "right", [30, 60]),
        ("spring", "left", [30, 60]),
        ("spring", "right", [90, 120]),
    ],
)
def test_the_entry_point_reaches_30_cm_further_beyond_the_zone_each_turn(battle, season, flank, limits):
    table = battle(season=season, tokens=[march(flank, "Lancers")] * 2)
    x = 0 if flank == "left" else 180
    for turn, limit in enumerate(limits, 2):
        for seat in ("p1", "p2"):
            table.skip_to(turn, seat)
            for at in ((x, limit + 1), (180 - x, 10), (abs(x - 1), 10)):
                with refused("COE-18"):
                    try_the_flank(table, seat, 12, at)
            try_the_flank(table, seat, 12, (x, limit))
            assert (x, limit) in table.features(seat, "entry")


@pytest.mark.rule("COE-19")
@pytest.mark.parametrize(
    ("season", "markers"),
    [("summer", [["zone4"], ["zone1", "zone4"]]), ("autumn", [["zone1", "zone4"], ["zone1"]])],
)
def test_a_marker_goes_in_each_piece_that_allows_an_ambush_outside_the_enemys_zone(battle, season, markers):
    table = battle(season=season, tokens=(ambush("Peltasts"), ambush("Slingers")))
    assert [army.markers for army in table.world.armies.values()] == markers


@pytest.mark.rule("COE-19")
@pytest.mark.parametrize(
    "tokens",
    [
        ambush("Hoplites", "Peltasts"),
        ambush("Outriders", "Peltasts"),
        march("left", "Lancers", reserve=["Peltasts"]) | {"ambush": True, "hidden": "Peltasts"},
    ],
)
def test_only_open_or_skirmishing_infantry_hides_and_not_beside_a_flank_march(battle, tokens):
    with refused(None):
        battle("tokens").answer("p1", "tokens", **tokens)


@pytest.mark.rule("COE-19")
def test_there_is_no_ambush_without_a_piece_to_hide_in(battle):
    table = battle("tokens")
    table.world.zones["zone4"].piece = "hill"
    with refused("COE-19"):
        table.answer("p1", "tokens", held=["Peltasts"], ambush=True)


@pytest.mark.rule("COE-19")
@pytest.mark.parametrize(
    ("act", "told"), [("shoot", "Peltasts: the unit deploys, and may shoot"), ("charge", "Peltasts: the unit charges")]
)
def test_a_marker_goes_whatever_its_die_and_the_ambush_springs_on_4(battle, act, told):
    table = battle(tokens=({}, ambush("Peltasts", "Slingers")))
    table.answer("p1", "ambush/p2/zone1", dice=[3])
    assert (table.world.armies["p2"].markers, table.waiting_for()) == (["zone4"], ["p1"])
    table.load(4)
    table.answer("p1", "ambush/p2/zone4")
    assert (table.world.armies["p2"].markers, table.waiting_for()) == ([], ["p2"])
    table.answer("p2", "spring", act=act)
    assert told in table.said
    assert (table.troop("p2", "Peltasts").on_table, table.troop("p2", "Slingers").on_table) == (True, False)


@pytest.mark.rule("COE-19")
def test_an_ambush_may_let_the_enemy_pass_and_cannot_come_on_as_a_reserve(battle):
    table = battle(tokens=({}, ambush("Peltasts", "Slingers")))
    table.answer("p1", "ambush/p2/zone4", dice=[6])
    table.answer("p2", "spring", act="wait")
    assert (table.world.armies["p2"].markers, table.troop("p2", "Peltasts").on_table) == (["zone1"], False)
    table.end_turn()
    assert table.options("p2", "call", "who") == {"Slingers"}
