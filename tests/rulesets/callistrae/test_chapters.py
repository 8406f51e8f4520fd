import pytest

from fanion.engine import ORGANISER, Stage, seat_only
from fanion.engine.game import Closed
from tests.rulesets.callistrae.table import AROUND_C4


def ranks(table):
    return [(row.seat, row.rank) for row in table.game.standings()]


@pytest.mark.rule("CAL-2")
@pytest.mark.parametrize(("settings", "turns"), [({}, 8), ({"chapter_turns": 2}, 2)])
def test_a_chapter_lasts_its_number_of_turns(campaign, settings, turns):
    table = campaign("A1", "G7", **settings)
    for _ in range(turns):
        assert not table.game.over
        table.quiet_turn()
    assert table.game.over
    assert table.game.waiting() == []


@pytest.mark.rule("CAL-2")
def test_the_last_turns_battles_are_fought_before_the_chapter_ends(campaign):
    table = campaign("C3", "C4", chapter_turns=1)
    table.give("p2", "C5")
    table.attack()
    assert not table.game.over
    table.fight("attacker")
    assert table.told("chapter.ended")[0].args["who"] == ["p1"]


@pytest.mark.rule("CAL-2")
def test_a_chapter_ends_when_one_player_is_left(campaign):
    table = campaign("C3", "C4")
    table.give("p1", *AROUND_C4)
    table.attack()
    table.fight("attacker")
    assert (table.game.over, ranks(table)) == (True, [("p1", 1), ("p2", 2)])


@pytest.mark.rule("CAL-2")
def test_only_the_organiser_ends_a_chapter_early(campaign):
    table = campaign("A1", "G7")
    with pytest.raises(Closed):
        table.game.submit("p1", table.decision("organiser", "end").id)
    table.organise("end")
    assert table.game.over


@pytest.mark.rule("CAL-2")
def test_standings_go_by_hexes_then_battles_won_then_pr(campaign):
    table = campaign("A1", "G1", "A7", "G7")
    table.give("p4", "C4")
    for seat, wins, pr in [("p1", 1, 50), ("p2", 1, 51), ("p3", 2, 0), ("p4", 0, 0)]:
        table.world.players[seat].wins = wins
        table.stock(seat, pr)
    assert ranks(table) == [("p4", 1), ("p3", 2), ("p2", 3), ("p1", 4)]


@pytest.mark.rule("CAL-2")
def test_players_level_on_everything_share_their_place(campaign):
    table = campaign("A1", "G1", "G7")
    table.give("p2", "G2")
    table.give("p3", "G6")
    assert ranks(table) == [("p2", 1), ("p3", 1), ("p1", 3)]


@pytest.mark.rule("CAL-2", "CAL-19")
def test_a_second_chapter_keeps_the_map_renews_airborne_assaults_and_runs_its_full_length(campaign):
    table = campaign("A1", "G7", chapter_turns=2)
    table.stock("p1", 10)
    table.attack("D4", by_air=True, buy=True)
    table.quiet_turn()
    table.organise("open")
    assert (table.world.chapter, table.world.hexes_of("p1"), table.pr("p1")) == (2, ["A1", "D4"], 12)
    assert (table.fac("p1").airborne, table.fac("p2").airborne) == (1, 1)
    table.attack("G1", by_air=True)
    assert (table.fac("p1").hex, table.game.over) == ("G1", False)
    table.quiet_turn()
    assert table.game.over


@pytest.mark.rule("CAL-1", "CAL-2")
def test_a_knocked_out_player_comes_back_with_a_new_army_and_start(campaign):
    table = campaign("C3", "C4")
    table.give("p1", *AROUND_C4, "A2")
    table.attack()
    table.fight("attacker")
    table.organise("open")
    assert table.waiting_for() == ["p2"]
    table.muster("p2")
    assert table.options("p2", "land", "hex") == {"G1", "A7", "G7"}
    table.answer("p2", "land", hex="G7")
    assert ([force.hex for force in table.world.forces_of("p2")], table.owner("G7")) == (["G7"], "p2")
    assert table.waiting_for() == ["p1", "p2"]


@pytest.mark.rule("CAL-1", "CAL-2")
def test_a_player_comes_back_even_to_a_map_that_is_all_taken(campaign):
    table = campaign("C3", "C4")
    table.give("p1", *table.world.board.terrain)
    table.attack()
    table.fight("attacker")
    table.organise("open")
    table.muster("p2")
    table.answer("p2", "land", hex="G7")
    assert table.world.hexes_of("p2") == ["G7"]


@pytest.mark.rule("CAL-2", "CAL-26")
@pytest.mark.parametrize("reported", [False, True])
def test_a_chapter_ended_mid_battle_drops_the_battle(campaign, reported):
    table = campaign("C3", "C4")
    table.attack()
    if reported:
        table.answer("p1", "report", result="attacker")
    table.organise("end")
    assert [battle.stage for battle in table.archive] == [Stage.CANCELLED]
    assert (table.owner("C4"), table.world.players["p1"].wins, table.game.waiting()) == ("p2", 0, [])
    assert table.game.view("p1").drawers[seat_only("p1")].stratagems == {}


@pytest.mark.rule("CAL-2", "CAL-18")
def test_enemies_left_together_by_the_end_of_a_chapter_fight_in_the_next(campaign):
    table = campaign("C3", "C4")
    table.begin_moves()
    table.move("p1", "C4")
    table.organise("end")
    table.organise("open")
    table.quiet_turn()
    assert (table.battle.attackers, table.battle.defenders) == (["p1"], ["p2"])


@pytest.mark.rule("CAL-2", "CAL-29")
def test_a_beaten_force_leaves_the_hex_even_if_the_chapter_ends_before_it_chooses(campaign):
    table = campaign("C3", "C4")
    table.give("p2", "C5", "D4")
    table.attack()
    table.fight("attacker")
    table.organise("end")
    assert table.fac("p2").hex in ("C5", "D4")


@pytest.mark.rule("CAL-2", "CAL-15")
def test_a_move_filed_in_one_chapter_is_not_played_in_the_next(campaign):
    table = campaign("A1", "G7")
    table.roll("p1")
    table.answer("p1", "file", to="A2")
    table.organise("end")
    table.organise("open")
    table.begin_moves()
    assert (table.fac("p1").hex, table.waiting_for()) == ("A1", ["p1"])


@pytest.mark.rule("CAL-2")
def test_a_chapters_final_standings_stay_in_the_journal(campaign):
    table = campaign("C3", "G7")
    table.give("p2", "G6")
    table.organise("end")
    assert {event.args["who"]: (event.args["rank"], event.args["hexes"]) for event in table.told("chapter.ranked")} == {
        "p1": (2, 1),
        "p2": (1, 2),
    }


@pytest.mark.rule("CAL-2")
def test_shortening_a_chapter_below_its_present_turn_warns_and_makes_that_turn_the_last(campaign):
    table = campaign("A1", "G7", chapter_turns=12)
    for _ in range(5):
        table.quiet_turn()
    warnings = [table.words(line.label) for line in table.preview(ORGANISER, "settings", chapter_turns=3).lines[1:]]
    assert warnings == ["This is turn 6, so the chapter ends as soon as its battles are settled."]
    assert len(table.preview(ORGANISER, "settings", chapter_turns=7).lines) == 1
    table.organise("settings", chapter_turns=3)
    assert table.words(table.rules.status(table.game.view()).turn) == "Turn 6/6"
    table.quiet_turn()
    assert (table.game.over, table.world.turn) == (True, 6)


@pytest.mark.rule("CAL-2")
def test_a_chapter_that_is_shortened_between_two_turns_opens_no_other(campaign):
    table = campaign("A1", "G7", early_turns=False)
    table.quiet_turn()
    table.organise("settings", chapter_turns=1)
    assert (table.game.over, table.world.turn) == (True, 1)
