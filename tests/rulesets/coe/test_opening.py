"""Armies, the initiative, the season and the choice of terrain."""

import pytest

from fanion.rulesets.coe import RULESET
from fanion.testing import refused
from tests.rulesets.coe.table import Table, army, unit


def mustered(*armies):
    return Table(armies=armies).until("initiative")


@pytest.mark.rule("COE-1")
def test_an_army_reaches_the_opponent_as_it_was_entered():
    table = Table()
    entered = army(unit("Guards", 300, "cavalry", "open", models=8, dl=9, drilled=True), sv=3)
    entered["general"]["traits"] = "Rash"
    table.answer("p2", "army", **entered)
    (panel,) = RULESET.roster(table.game.view("p1"), "p2")
    assert [tuple(map(table.words, (row.name, row.role, row.note))) for row in panel.units] == [
        ("General", "General", "DL +2 · Rash"),
        ("Commander", "Commander", "DL +1"),
        ("Guards", "Other cavalry", "Open order · 8 models · DL 9 · Drilled"),
    ]
    assert table.read(panel.lines)["Strategy value (SV)"] == "3"
    assert table.read(panel.lines)["Points"] == "300"
    assert table.waiting_for() == ["p1"]


@pytest.mark.rule("COE-1")
@pytest.mark.parametrize(
    "fault", [{"units": []}, {"general": {}}, {"units": [unit("Ghosts", 0)]}, {"units": [unit("Chief", 50, "general")]}]
)
def test_an_army_needs_a_general_and_proper_units(fault):
    with refused(None):
        Table().answer("p1", "army", **army() | fault)


@pytest.mark.rule("COE-2")
@pytest.mark.parametrize(
    ("points", "kind", "order", "bonus"),
    [
        (249, "light_cavalry", "open", 0),
        (250, "light_cavalry", "open", 1),
        (499, "infantry", "skirmish", 1),
        (500, "infantry", "skirmish", 2),
        (900, "light_cavalry", "open", 2),
        (250, "light_cavalry", "skirmish", 1),
        (600, "shock_cavalry", "skirmish", 0),
        (600, "cavalry", "open", 0),
    ],
)
def test_light_troops_add_to_the_initiative_by_their_share_of_1000_points(points, kind, order, bonus):
    table = mustered(army(unit("Wing", points, kind, order), unit("Line", 1000 - points), sv=1), army(sv=2))
    table.answer("p1", "initiative", p1=[4], p2=[1])
    assert table.said == f"[4] + {1 + bonus} against [1] + 2: Player 1 has the initiative."


@pytest.mark.rule("COE-2")
def test_equal_totals_are_rolled_again_and_sv_outweighs_the_better_die():
    table = mustered(army(sv=1), army(sv=3))
    table.answer("p1", "initiative", p1=[5], p2=[3])
    assert table.world.holder is None
    table.load(5, 4)
    table.answer("p2", "initiative")
    assert (table.world.holder, table.waiting_for()) == ("p2", ["p2"])


@pytest.mark.rule("COE-2")
def test_one_player_may_throw_a_real_die_while_the_product_rolls_the_other():
    table = mustered(army(), army())
    table.load(2)
    table.answer("p1", "initiative", p2=[3])
    assert (table.rolled, table.world.holder) == ([[2], [3]], "p2")


@pytest.mark.rule("COE-3")
@pytest.mark.parametrize(("face", "season"), [(1, "summer"), (2, "autumn"), (3, "winter"), (4, "spring")])
def test_the_holders_die_gives_the_season(face, season):
    table = Table().until("season")
    assert table.waiting_for() == ["p1"]
    table.load(face)
    table.answer("p1", "season")
    assert table.world.season == season


@pytest.mark.rule("COE-3")
@pytest.mark.parametrize(("face", "svs", "chooser"), [(5, (3, 1), "p1"), (6, (3, 1), "p2"), (6, (1, 3), "p1")])
def test_the_holder_chooses_the_season_on_5_and_the_lower_sv_on_6(face, svs, chooser):
    table = Table(armies=[army(sv=sv) for sv in svs]).until("season")
    table.answer("p1", "season", dice=[face])
    assert table.waiting_for() == [chooser]
    table.answer(chooser, "season/pick", season="spring")
    assert (table.world.season, table.waiting_for()) == ("spring", ["p1"])


@pytest.mark.rule("COE-3")
def test_equal_svs_roll_off_for_the_choice_of_season_until_one_is_higher():
    table = Table().until("season")
    table.answer("p1", "season", dice=[6])
    table.answer("p1", "season/tie", p1=[4], p2=[4])
    table.answer("p1", "season/tie", p1=[2], p2=[3])
    assert table.waiting_for() == ["p2"]
    table.answer("p2", "season/pick", season="winter")
    assert table.world.season == "winter"


@pytest.mark.rule("COE-4")
@pytest.mark.parametrize(
    ("options", "corners"),
    [
        ({"season": "summer"}, [(0, 0), (180, 0), (180, 30), (0, 30)]),
        ({"season": "autumn"}, [(0, 0), (180, 0), (0, 60)]),
        ({"season": "winter"}, [(0, 0), (30, 0), (30, 120), (0, 120)]),
        ({"season": "winter", "winter_along_long_edge": True}, [(0, 0), (120, 0), (120, 30), (0, 30)]),
        ({"season": "spring"}, [(90, 0), (180, 0), (180, 60), (120, 60), (90, 30)]),
    ],
)
def test_each_player_sees_the_seasons_zone_from_their_own_corner_and_the_enemys_turned_round(options, corners):
    table = Table(**options).until("terrain")
    turned = [(180 - x, 120 - y) for x, y in corners]
    assert table.plan("p1").areas == {"p1": corners, "p2": turned}
    assert table.plan("p2").areas == {"p2": corners, "p1": turned}


@pytest.mark.rule("COE-5")
@pytest.mark.parametrize(
    "pieces", [{"wood": 0}, {"wood": 0, "hill": 2}, {"wood": 2, "hill": 3}, {"wood": 1, "river": 1, "road": 1}]
)
def test_the_holder_picks_1_to_4_pieces_with_the_compulsory_one_and_one_river_or_road(pieces):
    table = Table().until("terrain")
    with refused("COE-5"):
        table.answer("p1", "terrain", climate="temperate", pieces=pieces)


@pytest.mark.rule("COE-5")
def test_the_opponent_brings_the_pieces_to_six_in_the_same_climate_with_no_second_river_or_road():
    table = Table().until("terrain")
    table.answer("p1", "terrain", climate="mediterranean", pieces={"hill": 1, "vines": 2, "river": 1})
    for pieces in ({"field": 1}, {"field": 3}, {"field": 1, "road": 1}, {"field": 1, "river": 1}):
        with refused("COE-5"):
            table.answer("p2", "terrain", pieces=pieces)
    for answer in ({"pieces": {"lake": 2}}, {"climate": "arid", "pieces": {"sand": 2}}):
        with refused(None):
            table.answer("p2", "terrain", **answer)
    table.answer("p2", "terrain", pieces={"temple": 2})
    assert sorted(table.world.pieces) == ["hill", "river", "temple", "temple", "vines", "vines"]


@pytest.mark.rule("COE-5")
def test_a_club_may_write_its_own_climate_and_one_piece_leaves_five_to_the_opponent():
    fen = {"name": {"en": "Fen"}, "compulsory": "marsh", "others": ["mud"]}
    table = Table(climates={"fen": fen}).until("terrain")
    assert table.options("p1", "terrain", "climate") == {"fen"}
    table.answer("p1", "terrain", pieces={"marsh": 1})
    table.answer("p2", "terrain", pieces={"mud": 5})
    assert table.world.pieces == ["marsh"] + ["mud"] * 5


@pytest.mark.rule("COE-3", "COE-13")
def test_a_club_may_change_the_table_of_seasons_and_the_order_of_the_waves():
    table = Table(seasons=["winter"] * 6, waves=[5, 5, 5, 5, 5]).until("season")
    table.answer("p1", "season", dice=[5])
    assert table.world.season == "winter"
    table.until("deployment").answer("p1", "starter", who="p1")
    assert table.world.wave == 5


@pytest.mark.rule("COE-2")
@pytest.mark.parametrize(("light", "share", "bonus"), [(460, 23, 0), (500, 25, 1), (990, 49, 1), (1000, 50, 2)])
def test_the_generals_points_are_part_of_the_army_for_its_share_of_light_troops(light, share, bonus):
    entered = army(unit("Line", 1800 - light), unit("Slingers", light, order="skirmish"), general=200)
    table = Table(armies=(entered, army())).until("initiative")
    shown = table.read(table.decision("p1", "initiative").brief(table.game.view("p1")))
    assert shown[f"Player 1: SV 2, {share}% light troops"] == f"1D6 + 2 + {bonus}"
