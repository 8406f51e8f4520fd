import pytest

from fanion.boards.hexes import HexMap, distance
from fanion.engine import Refusal
from fanion.engine.new_campaign import new_game
from fanion.rulesets.callistrae.state import Kind, Phase
from fanion.testing import refused
from tests.rulesets.callistrae.table import ARMY, CORNERS, unit


@pytest.mark.rule("CAL-1")
def test_a_player_lands_one_fac_controls_its_hex_and_first_harvests_one_pr(empty_table):
    table = empty_table()
    table.muster()
    table.answer("p1", "land", hex="G7")
    table.answer("p2", "land", hex="A1")
    (force,) = table.world.forces_of("p1")
    assert (force.kind, force.hex, sum(unit.points for unit in force.units)) == (Kind.FAC, "G7", 500)
    assert table.world.control == {"G7": "p1", "A1": "p2"}
    assert table.pr("p1") == 0
    table.roll("p1")
    assert table.pr("p1") == 1


@pytest.mark.rule("CAL-1")
def test_an_army_of_501_points_is_refused(empty_table):
    with refused("CAL-1"):
        empty_table().muster("p1", units=[unit("Captain", "hq", 101), *ARMY[1:]])


@pytest.mark.rule("CAL-1")
def test_a_club_may_start_at_750_points(empty_table):
    table = empty_table(starting_points=750)
    with refused("CAL-1"):
        table.muster("p1", units=[*ARMY, unit("Tank", "heavy_support", 251)])
    table.muster("p1", units=[*ARMY, unit("Tank", "heavy_support", 250)])
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("CAL-1")
@pytest.mark.parametrize("roles", [("troops", "troops", "elites"), ("hq", "troops", "transport"), ()])
def test_an_army_without_one_hq_and_two_troops_is_refused(empty_table, roles):
    with refused("CAL-1"):
        empty_table().muster("p1", units=[unit("Squad", role, 100) for role in roles])


@pytest.mark.rule("CAL-1", "CAL-9")
def test_a_starting_army_keeps_to_the_chart(empty_table):
    with refused("CAL-9"):
        empty_table().muster("p1", units=[unit("Squad", role, 50) for role in ["hq"] * 3 + ["troops"] * 2])


@pytest.mark.rule("CAL-1")
def test_an_army_needs_a_faction(empty_table):
    table = empty_table()
    with refused(None):
        table.answer("p1", "muster", units=ARMY)
    with refused(None):
        table.muster("p1", faction="")
    assert table.waiting_for() == ["p1", "p2"]


@pytest.mark.rule("CAL-1")
def test_picks_go_in_a_rolled_order_with_ties_rolled_again(empty_table):
    table = empty_table(3)
    for part, face in {"landing/p1": 2, "landing/p2": 2, "landing/p3": 5, "tie/p1": 1, "tie/p2": 6}.items():
        table.dice.load(part, face)
    table.muster()
    for seat, place in [("p3", "A1"), ("p2", "G1"), ("p1", "A7")]:
        assert table.waiting_for() == [seat]
        table.answer(seat, "land", hex=place)
    assert table.world.turn == 1


@pytest.mark.rule("CAL-1")
def test_a_start_is_neither_taken_nor_next_to_another(empty_table):
    table = empty_table(start_anywhere=True)
    table.muster()
    table.answer("p1", "land", hex="C4")
    for place in ("C4", "C5"):
        with refused("CAL-1"):
            table.answer("p2", "land", hex=place)
    table.answer("p2", "land", hex="C6")
    assert table.owner("C6") == "p2"


@pytest.mark.rule("CAL-1")
def test_only_the_marked_starts_are_offered_by_default(empty_table):
    table = empty_table()
    table.muster()
    assert table.options("p1", "land", "hex") == set(CORNERS)
    with refused("CAL-1"):
        table.answer("p1", "land", hex="C4")


@pytest.mark.rule("CAL-1")
def test_starts_may_touch_when_no_other_hex_is_left(empty_table):
    table = empty_table(board=HexMap(dict.fromkeys(["A1", "A2", "A3"], "plain")))
    table.muster()
    table.answer("p1", "land", hex="A2")
    assert table.options("p2", "land", "hex") == {"A1", "A3"}


@pytest.mark.rule("CAL-1", "CAL-34")
def test_a_silent_player_is_landed_after_24_hours(empty_table):
    table = empty_table()
    table.muster()
    table.wait(hours=24, seconds=-1)
    assert table.waiting_for() == ["p1"]
    table.wait(seconds=1)
    assert table.fac("p1").hex == "A1"
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("CAL-1", "CAL-34")
def test_the_organiser_starts_without_a_latecomer_who_then_swaps_the_stand_in_list(empty_table):
    table = empty_table()
    table.muster("p1")
    table.organise("start")
    table.answer("p1", "land", hex="A1")
    assert table.fac("p2").hex == "G1"
    assert sorted(unit.role for unit in table.fac("p2").units) == ["hq", "troops", "troops"]
    assert sum(unit.points for unit in table.fac("p2").units) <= 500
    table.muster("p2")
    assert [unit.name for unit in table.fac("p2").units] == ["Captain", "Rifles", "Scouts"]
    assert not table.asked("p2", "muster")


@pytest.mark.rule("CAL-1", "CAL-8")
@pytest.mark.parametrize("event", ["fights", "grows"])
def test_a_stand_in_list_is_final_once_it_fights_or_grows(empty_table, event):
    table = empty_table()
    table.muster("p1")
    table.organise("start")
    table.answer("p1", "land", hex="A1")
    assert table.asked("p2", "muster")
    if event == "fights":
        table.attack("G1", by_air=True)
    else:
        table.roll("p2")
        table.answer("p2", "upkeep", recruits=[unit("Drone", "elites", 10)])
    assert not table.asked("p2", "muster")


@pytest.mark.rule("CAL-1")
@pytest.mark.parametrize("players", [1, 13])
def test_a_campaign_takes_two_to_twelve_players(players):
    with pytest.raises(Refusal):
        new_game("callistrae", players)


@pytest.mark.rule("CAL-1")
@pytest.mark.parametrize("players", [2, 12])
def test_a_generated_map_has_room_for_everyone_to_land_apart(players):
    game = new_game("callistrae", players, seed=1, journal=False)
    game.submit("organiser", "c1/start")
    while game.view().world.phase is Phase.LANDING:
        game.pass_time(game.next_deadline())
    starts = list(game.view().world.control)
    assert len(starts) == players
    assert min(distance(a, b) for a in starts for b in starts if a != b) >= 2


@pytest.mark.rule("CAL-1", "CAL-7")
def test_nobody_starts_on_a_special_hex(empty_table):
    table = empty_table(start_anywhere=True)
    table.world.board.yields["C4"] = 3
    table.muster()
    with refused("CAL-1"):
        table.answer("p1", "land", hex="C4")
