import pytest

from fanion.engine import ORGANISER
from fanion.rulesets.amjh.state import Phase
from fanion.testing import refused
from tests.rulesets.amjh.table import GEARS, SUPPORT, Table, bare, group, listed, model


def teams(table):
    view = table.game.view()
    return [list(view.members(team)) for team in view.teams]


def ready_to_deploy():
    table = Table()
    table.muster("p1", bare("", 1000), bare("", 500))
    table.organise("start")
    return table


@pytest.mark.rule("AMJ-1")
def test_two_teams_of_two_face_each_other_across_twenty_sectors():
    table = Table()
    assert set(table.world.board.terrain) == {column + row for column in "ABCDE" for row in "1234"}
    assert teams(table) == [["p1", "p2"], ["p3", "p4"]]
    assert list(table.world.edges.values()) == [["A1", "A2", "A3", "A4"], ["E1", "E2", "E3", "E4"]]


@pytest.mark.rule("AMJ-1")
def test_on_a_tall_map_the_short_edges_are_the_top_and_the_bottom():
    assert list(Table(columns=2, rows=6).world.edges.values()) == [["A1", "B1"], ["A6", "B6"]]


@pytest.mark.rule("AMJ-1")
def test_teams_may_be_uneven():
    assert teams(Table(3)) == [["p1", "p2"], ["p3"]]
    assert teams(Table(4, team_sizes=[1, 3])) == [["p1"], ["p2", "p3", "p4"]]


@pytest.mark.rule("AMJ-1")
@pytest.mark.parametrize("count", range(2, 9))
def test_up_to_eight_teams_start_apart_and_play_a_turn(campaign, count):
    table = campaign(count, teams=count)
    sectors = [place for edge in table.world.edges.values() for place in edge]
    assert len(sectors) == len(set(sectors))
    for seat, edge in zip(table.game.seats, table.world.edges.values(), strict=True):
        assert table.places(seat)[0] in edge
    table.end_turn()
    assert table.when == (2, Phase.ORDERS)


@pytest.mark.rule("AMJ-1")
@pytest.mark.parametrize(
    ("players", "settings", "rule"),
    [
        (1, {}, None),
        (9, {}, None),
        (2, {"teams": 3}, "AMJ-1"),
        (4, {"team_sizes": [2, 1]}, "AMJ-1"),
        (4, {"team_sizes": [4]}, "AMJ-1"),
        (3, {"teams": 3, "columns": 2, "rows": 2}, "AMJ-1"),
    ],
)
def test_a_campaign_that_cannot_be_seated_does_not_open(players, settings, rule):
    with refused(rule):
        Table(players, **settings)


@pytest.mark.rule("AMJ-1")
def test_each_army_starts_in_a_sector_of_its_teams_edge():
    table = ready_to_deploy()
    for place in ("B1", "E1"):
        with refused("AMJ-1"):
            table.answer("p1", "deploy", army1="A1", army2=place)
    table.answer("p1", "deploy", army1="A1", army2="A4")
    table.answer("p2", "deploy", army1="A1")
    table.answer("p3", "deploy", army1="E3")
    assert not table.world.markers
    table.answer("p4", "deploy", army1="E3")
    assert [table.places(seat) for seat in table.game.seats] == [["A1", "A4"], ["A1"], ["E3"], ["E3"]]
    assert table.when == (1, Phase.ORDERS)


@pytest.mark.rule("AMJ-1")
def test_a_player_who_does_not_deploy_is_placed_on_their_edge():
    table = ready_to_deploy()
    table.wait(hours=96)
    assert [[place[0] for place in table.places(seat)] for seat in table.game.seats] == [
        ["A", "A"],
        ["A"],
        ["E"],
        ["E"],
    ]


@pytest.mark.rule("AMJ-1")
@pytest.mark.parametrize(("settings", "last"), [({}, 8), ({"turns": 2}, 2)])
def test_the_campaign_runs_its_number_of_turns(campaign, settings, last):
    table = campaign(2, **settings)
    for _ in range(last - 1):
        table.end_turn()
    assert table.when == (last, Phase.ORDERS)
    table.end_turn()
    table.organise("verdict")
    assert (table.game.over, table.world.turn) == (True, last)


@pytest.mark.rule("AMJ-2")
def test_1500_tv_are_shared_in_multiples_of_250_and_each_army_has_its_own_pl():
    table = Table()
    assert table.preview("p1", "muster").total.budget == 1500
    for size in ("600", "1750", "0"):
        with refused(None):
            table.answer("p1", "muster", army1={"size": size})
    with refused(None):
        table.answer("p1", "muster", army1={"size": "500"}, army2={"size": "500"}, army3={"size": "500"})
    table.answer("p1", "muster", army1={"size": "1250", "pl": "4"}, army2={"pl": "1"})
    table.answer("p2", "muster", army1={"size": "1500", "pl": "3"})
    table.organise("start")
    assert [(army.tv, army.pl) for army in table.armies("p1").values()] == [(1250, 4), (250, 1)]
    assert [(army.tv, army.pl) for army in table.armies("p2").values()] == [(1500, 3)]


@pytest.mark.rule("AMJ-2")
@pytest.mark.parametrize("excess", [{"groups": [GEARS, SUPPORT, group("Spare", model("Drone", 1))]}, {"tv": 501}])
def test_an_army_never_exceeds_its_multiple_even_if_the_other_falls_short(excess):
    table = Table()
    with refused("AMJ-2"):
        table.answer("p1", "muster", army1={"size": "500", **excess}, army2={"tv": 100})
    with refused("AMJ-2"):
        table.answer("p1", "muster", army1={"size": "1000", "tv": 100}, army2=excess)


@pytest.mark.rule("AMJ-2")
def test_a_list_or_a_bare_tv_may_fall_short(campaign):
    table = campaign(p1=[listed("A1", GEARS), bare("A1", 1210)])
    assert table.tvs("p1") == [225, 1210]
    assert [model.name for model in table.groups("p1")["Gears"].models] == ["Hunter 1", "Hunter 2", "Scout"]


@pytest.mark.rule("AMJ-2")
def test_the_starting_tv_and_the_number_of_armies_are_settings():
    with refused("AMJ-2"):
        Table(starting_tv=1600)
    table = Table(starting_tv=900, tv_step=300, most_armies=3)
    table.answer("p1", "muster", army1={"size": "300"}, army2={"size": "300"})
    table.organise("start")
    assert (table.tvs("p1"), table.tvs("p2")) == ([300, 300, 300], [900])


@pytest.mark.rule("AMJ-2")
def test_a_bare_army_is_listed_later_for_no_more_than_its_tv(campaign):
    table = campaign(p1=bare("A1", 450))
    with refused("AMJ-2"):
        table.answer("p1", "list", groups=[GEARS, SUPPORT])
    table.answer("p1", "list", groups=[GEARS])
    table.answer("p1", "list", groups=[GEARS])
    ids = [model.id for model in table.armies("p1")[1].models]
    assert (table.tvs("p1"), len(set(ids))) == ([450], 6)
    assert not table.asked("p1", "list")


@pytest.mark.rule("AMJ-3")
def test_each_player_draws_an_objective_from_a_list_in_which_some_are_about_bases(campaign):
    table = campaign(dice={"objective/p2": 3})
    shipped = table.game.view().settings.objectives
    assert [table.objective(seat) for seat in table.game.seats] == [shipped[0], shipped[2], shipped[0], shipped[0]]
    assert all(objective.vp > 0 for objective in shipped)
    assert any("base" in objective.text["en"] for objective in shipped)


@pytest.mark.rule("AMJ-3")
def test_the_organiser_writes_the_list_until_it_is_dealt():
    table = Table()
    table.organise("objectives", kept=[], added=[{"name": "Oasis", "text": "Hold the oasis.", "vp": 7}])
    table.open({})
    assert {table.objective(seat).vp for seat in table.game.seats} == {7}
    assert not table.asked(ORGANISER, "objectives")


@pytest.mark.rule("AMJ-3")
def test_the_organiser_alone_marks_an_objective_and_only_once_it_is_revealed(campaign):
    table = campaign()
    assert not table.asked(ORGANISER, "judge")
    table.answer("p1", "objective", claim=True)
    assert (table.world.players["p1"].objective, table.world.players["p1"].bonus) == (table.objective("p1"), 0)
    assert not table.asked("p1", "judge")
    assert table.options(ORGANISER, "judge", "fulfilled") == {"p1"}
    for _ in range(2):
        table.organise("judge", fulfilled=["p1"])
    assert table.world.players["p1"].bonus == table.objective("p1").vp
    table.organise("judge", fulfilled=[])
    assert table.world.players["p1"].bonus == 0
