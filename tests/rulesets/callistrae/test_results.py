import pytest

from fanion.engine import Stage
from fanion.engine.game import Closed
from fanion.testing import refused
from tests.rulesets.callistrae.table import TURN_ENDS, WEDNESDAY


@pytest.fixture
def front(campaign):
    """p1 at C3 faces p2 at C4. Each has one hex to fall back on."""

    def face_off(*others, **settings):
        table = campaign("C3", "C4", *others, **settings)
        table.give("p2", "C5")
        return table

    return face_off


@pytest.fixture
def table(front):
    table = front()
    table.attack()
    return table


def winner(table):
    (battle,) = table.archive
    (seat,) = battle.winners
    return seat


@pytest.mark.rule("CAL-28")
@pytest.mark.parametrize(("result", "seat", "wins"), [("attacker", "p1", [1, 0]), ("defender", "p2", [0, 1])])
def test_the_winner_controls_the_hex_free_of_charge(table, result, seat, wins):
    table.build("C4", "minefield", "tank_traps")
    table.fight(result)
    assert (table.owner("C4"), table.pr("p1"), table.pr("p2")) == (seat, 1, 2)
    assert [player.wins for player in table.world.players.values()] == wins


@pytest.mark.rule("CAL-28")
def test_a_defender_who_wins_on_neutral_ground_takes_it_too(table):
    del table.world.control["C4"]
    table.fight("defender")
    assert table.owner("C4") == "p2"


@pytest.mark.rule("CAL-28")
@pytest.mark.parametrize(
    ("kills", "seat", "key", "scores"),
    [
        ((200, 100), "p1", "battle.won_on_kills", (20, 10)),
        ((109, 110), "p2", "battle.won_on_kills", (11, 10)),
        ((100, 109), "p1", "battle.won_on_initiative", (10, 10)),
    ],
)
def test_a_draw_goes_to_the_higher_kill_score_in_full_tens(table, kills, seat, key, scores):
    table.fight("draw", attacker_kills=kills[0], defender_kills=kills[1])
    (event,) = table.told(key)
    assert (winner(table), event.rule, (event.args["won"], event.args["lost"])) == (seat, "CAL-28", scores)


@pytest.mark.rule("CAL-28", "CAL-31")
def test_the_kill_score_counts_the_units_lost_even_if_they_recover(table):
    table.dice.load("CAL-31/p1", 6)
    table.fight("draw", attacker_lost=table.ids("p1", "Rifles"), defender_lost=table.ids("p2", "Captain"))
    assert (winner(table), table.out_of_action("p1")) == ("p2", [])


@pytest.mark.rule("CAL-28")
def test_kills_do_not_overturn_a_mission_that_was_won(table):
    table.fight("attacker", attacker_lost=table.ids("p1", "Rifles", "Scouts"))
    assert winner(table) == "p1"


@pytest.mark.rule("CAL-28")
def test_nobody_destroys_more_points_than_were_fielded(table):
    with refused(None):
        table.answer("p1", "report", result="draw", attacker_kills=501)


@pytest.mark.rule("CAL-5", "CAL-28")
def test_a_full_tie_goes_to_the_better_roll_even_if_its_owner_played_last(front):
    table = front()
    table.dice.load("initiative/p1", 1)
    table.begin_moves(first="p1")
    table.move("p1", "C4")
    table.end_moves()
    table.fight("draw")
    assert winner(table) == "p2"


@pytest.mark.rule("CAL-4", "CAL-28")
def test_equal_rolls_are_told_apart_by_their_tie_break(front):
    table = front()
    table.dice.load("initiative/p1", 4)
    table.dice.load("tie/p1", 1)
    table.begin_moves(first="p1")
    table.move("p1", "C4")
    table.end_moves()
    table.fight("draw")
    assert winner(table) == "p2"


@pytest.mark.rule("CAL-6", "CAL-28")
def test_a_player_on_reconnaissance_loses_a_full_tie_even_to_a_roll_of_one(front):
    table = front()
    table.dice.load("initiative/p1", 1)
    table.roll("p1")
    table.wait_until(WEDNESDAY)
    table.close_upkeeps()
    table.move("p1", "C4")
    table.fight("draw")
    assert winner(table) == "p1"


@pytest.mark.rule("CAL-31")
def test_each_unit_lost_by_either_side_is_out_of_action_except_on_a_six(table):
    table.dice.load("CAL-31/p1", 5)
    table.dice.load("CAL-31/p2", 6, 1)
    table.fight("attacker", attacker_lost=table.ids("p1", "Scouts"), defender_lost=table.ids("p2", "Captain", "Rifles"))
    assert (table.out_of_action("p1"), table.out_of_action("p2")) == (["Scouts"], ["Rifles"])
    assert table.dice.sides("CAL-31") == [6, 6, 6]


@pytest.mark.rule("CAL-31")
def test_the_recovery_roll_is_a_setting(front):
    table = front(recover_on=4)
    table.attack()
    table.dice.load("CAL-31", 3, 4)
    table.fight("attacker", defender_lost=table.ids("p2", "Captain", "Rifles"))
    assert table.out_of_action("p2") == ["Captain"]


@pytest.mark.rule("CAL-32")
@pytest.mark.parametrize(("faces", "key"), [((4, 4), "table.withdrew"), ((4, 5), "table.pinned")])
@pytest.mark.parametrize("real", [False, True], ids=["rolled here", "real dice"])
def test_a_withdrawal_needs_2d6_equal_to_or_under_leadership(table, faces, key, real):
    if not real:
        table.dice.load("withdraw", *faces)
    (event,) = table.answer("p2", "withdraw", leadership=8, dice=list(faces) if real else None).events
    assert (event.key, event.rule, event.rolls[0].faces) == (key, "CAL-32", list(faces))


@pytest.mark.rule("CAL-32")
def test_a_failed_withdrawal_is_tried_again_next_turn_and_success_gives_the_opponent_the_win(table):
    table.answer("p1", "withdraw", game_turn=2, leadership=8, dice=[6, 6])
    with refused(None):
        table.answer("p1", "withdraw", game_turn=2, leadership=8, dice=[1, 1])
    table.answer("p1", "withdraw", game_turn=3, leadership=8, dice=[1, 1])
    assert not table.asked("p2", "withdraw")
    table.answer("p2", "report")
    table.answer("p1", "confirm")
    assert (winner(table), table.fac("p1").hex) == ("p2", "C3")


@pytest.mark.rule("CAL-32")
def test_a_withdrawal_loses_whatever_the_kills(table):
    table.fight("defender_withdrew", attacker_lost=table.ids("p1", "Rifles", "Scouts"))
    assert (winner(table), table.told("battle.won_by_withdrawal")[0].rule) == ("p1", "CAL-32")


@pytest.mark.rule("CAL-31", "CAL-32")
def test_units_caught_in_a_withdrawal_are_out_on_one_or_two_and_take_no_other_roll(table):
    table.dice.load("CAL-31", 3)
    table.dice.load("CAL-32", 2, 3)
    lost, caught = table.ids("p2", "Captain"), table.ids("p2", "Rifles", "Scouts")
    table.fight("defender_withdrew", defender_lost=lost, caught=caught)
    assert table.out_of_action("p2") == ["Captain", "Rifles"]
    assert (table.dice.sides("CAL-31"), table.dice.sides("CAL-32")) == ([6], [6, 6])


@pytest.mark.rule("CAL-32")
def test_only_the_withdrawing_sides_surviving_units_are_caught(table):
    rifles = table.ids("p2", "Rifles")
    for report in (
        {"result": "defender_withdrew", "defender_lost": rifles},
        {"result": "attacker_withdrew"},
        {"result": "attacker"},
    ):
        with refused(None):
            table.answer("p1", "report", caught=rifles, **report)


@pytest.mark.rule("CAL-28", "CAL-34")
def test_a_report_changes_nothing_until_it_is_confirmed_or_72_hours_pass(table):
    table.answer("p1", "report", result="attacker", defender_lost=table.ids("p2", "Rifles"))
    assert not table.asked("p1", "confirm")
    table.wait(hours=72, seconds=-1)
    assert (table.owner("C4"), table.out_of_action("p2")) == ("p2", [])
    table.wait(seconds=1)
    assert (table.owner("C4"), table.out_of_action("p2")) == ("p1", ["Rifles"])


@pytest.mark.rule("CAL-28")
def test_a_report_that_was_changed_is_confirmed_only_as_it_now_stands(table):
    table.answer("p1", "report", result="defender")
    seen = table.decision("p2", "confirm").id
    table.answer("p1", "report", result="attacker")
    with pytest.raises(Closed):
        table.game.submit("p2", seen)
    table.answer("p2", "confirm")
    assert winner(table) == "p1"


@pytest.mark.rule("CAL-28", "CAL-34")
def test_the_organiser_settles_a_disputed_report(table):
    table.answer("p1", "report", result="attacker")
    table.answer("p2", "confirm", verdict="dispute", reason="I held the objective.")
    table.wait(hours=24 * 30)
    assert table.waiting_for() == ["organiser"]
    table.organise("settle", result="defender")
    assert winner(table) == "p2"


@pytest.mark.rule("CAL-34")
def test_a_battle_unreported_when_the_turn_ends_falls_to_the_organiser(table):
    table.wait_until(TURN_ENDS - 1)
    assert table.battle.stage is Stage.PLAYING
    table.wait_until(TURN_ENDS)
    assert table.waiting_for() == ["organiser"]
    table.organise("settle", result="draw")
    assert (winner(table), table.world.turn) == ("p1", 2)


@pytest.mark.rule("CAL-32")
@pytest.mark.parametrize(("result", "warned"), [("attacker_withdrew", []), ("attacker", ["CAL-32"])])
def test_a_report_that_contradicts_a_withdrawal_on_the_sheet_carries_a_warning(table, result, warned):
    table.answer("p1", "withdraw", leadership=8, dice=[1, 1])
    assert [line.rule for line in table.preview("p1", "report", result=result).lines if line.warning] == warned
