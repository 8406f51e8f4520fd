import pytest

from fanion.engine import Stage
from fanion.engine.game import Closed
from fanion.testing import refused
from tests.rulesets.callistrae.table import WEDNESDAY


@pytest.mark.rule("CAL-3")
@pytest.mark.parametrize(("faces", "total"), [((1,), 1), ((5,), 5), ((6, 2), 8), ((6, 6, 6, 1), 19)])
def test_every_six_is_rolled_again_and_added(campaign, faces, total):
    table = campaign("A1", "G7")
    table.dice.load("initiative/p1", *faces)
    table.roll("p1")
    assert table.world.round.rolls == {"p1": total}
    assert table.dice.sides("initiative/p1") == [6] * len(faces)


@pytest.mark.rule("CAL-3")
def test_a_club_may_add_only_the_first_six(campaign):
    table = campaign("A1", "G7", every_six_adds=False)
    table.dice.load("initiative/p1", 6, 6)
    table.roll("p1")
    assert table.world.round.rolls == {"p1": 12}


@pytest.mark.rule("CAL-3")
def test_nobody_rolls_twice_or_for_another_player(campaign):
    table = campaign("A1", "G7")
    table.roll("p1")
    for about in ("t1/initiative/p1", "t1/initiative/p2"):
        with pytest.raises(Closed):
            table.game.submit("p1", about)


def load(table, rolls, ties=None):
    for seat, face in rolls.items():
        table.dice.load(f"initiative/{seat}", face)
    for seat, faces in (ties or {}).items():
        table.dice.load(f"tie/{seat}", *faces)


@pytest.mark.rule("CAL-4")
def test_a_tie_break_orders_the_tied_players_and_passes_nobody_else(campaign):
    table = campaign("A1", "G1", "A7", "G7")
    load(table, {"p1": 3, "p2": 3, "p3": 4, "p4": 2}, {"p1": [1], "p2": [5]})
    table.begin_moves()
    assert table.world.round.order == ["p3", "p2", "p1", "p4"]


@pytest.mark.rule("CAL-4", "CAL-34")
def test_tied_players_roll_until_they_differ_and_a_six_adds_nothing(campaign):
    table = campaign("A1", "G1", "A7")
    load(table, {"p1": 2, "p2": 2, "p3": 2}, {"p1": [6, 3, 1], "p2": [6, 3, 2], "p3": [5]})
    table.begin_moves()
    assert table.world.round.order == ["p2", "p1", "p3"]
    assert [len(event.rolls) for event in table.told("initiative.tie_break")] == [1] * 7


@pytest.mark.rule("CAL-4")
def test_two_separate_ties_are_each_broken_among_themselves(campaign):
    table = campaign("A1", "G1", "A7", "G7")
    load(table, {"p1": 1, "p2": 1, "p3": 4, "p4": 4}, {"p1": [5], "p2": [6], "p3": [1], "p4": [2]})
    table.begin_moves()
    assert table.world.round.order == ["p4", "p3", "p2", "p1"]


@pytest.mark.rule("CAL-5")
@pytest.mark.parametrize(
    ("first", "order"),
    [("p2", ["p2", "p4", "p1", "p3"]), ("p1", ["p1", "p4", "p3", "p2"]), ("p3", ["p3", "p4", "p1", "p2"])],
)
def test_the_winner_plays_first_or_names_another_and_plays_last(campaign, first, order):
    table = campaign("A1", "G1", "A7", "G7")
    load(table, {"p1": 3, "p2": 5, "p3": 1, "p4": 4})
    table.roll()
    table.close_upkeeps()
    assert table.waiting_for() == ["p2"]
    table.answer("p2", "first", first=first)
    for seat in order:
        assert table.waiting_for() == [seat]
        assert not table.asked("p2", "first")
        table.hold(seat)


@pytest.mark.rule("CAL-5", "CAL-34")
def test_a_silent_winner_plays_first_after_24_hours(campaign):
    table = campaign("A1", "G7")
    load(table, {"p1": 1, "p2": 4})
    table.roll()
    table.wait(hours=24, seconds=-1)
    assert table.asked("p2", "first")
    table.wait(seconds=1)
    assert table.world.round.order == ["p2", "p1"]


@pytest.mark.rule("CAL-6")
def test_a_roll_in_the_last_second_of_tuesday_is_in_time(campaign):
    table = campaign("A1", "G7")
    table.wait_until(WEDNESDAY - 1)
    table.roll()
    assert set(table.world.round.rolls) == {"p1", "p2"}


@pytest.mark.rule("CAL-6")
def test_a_player_on_reconnaissance_neither_harvests_nor_spends_nor_moves(campaign):
    table = campaign("A1", "G7")
    table.stock("p2", 5)
    table.roll("p1")
    table.wait_until(WEDNESDAY)
    assert [(event.args["who"], event.rule) for event in table.told("initiative.missed")] == [("p2", "CAL-6")]
    assert table.pr("p2") == 5
    assert not any(table.asked("p2", kind) for kind in ("initiative", "upkeep", "move", "file"))
    table.close_upkeeps()
    table.hold("p1")
    assert table.world.turn == 2
    assert table.waiting_for() == ["p1", "p2"]


@pytest.mark.rule("CAL-5", "CAL-6")
def test_a_player_on_reconnaissance_cannot_be_named_to_play_first(campaign):
    table = campaign("A1", "G1", "G7")
    table.roll("p1", "p2")
    table.wait_until(WEDNESDAY)
    with refused(None):
        table.answer("p1", "first", first="p3")


@pytest.mark.rule("CAL-6", "CAL-20")
def test_a_player_on_reconnaissance_cannot_evade_but_defends_normally(campaign):
    table = campaign("C3", "C4")
    table.roll("p1")
    table.wait_until(WEDNESDAY)
    table.close_upkeeps()
    table.move("p1", "C4")
    assert table.battle.stage is Stage.PLAYING
    table.fight("defender")
    assert (table.owner("C4"), table.world.players["p2"].wins) == ("p2", 1)


@pytest.mark.rule("CAL-6", "CAL-34")
def test_a_turn_in_which_nobody_rolls_gives_way_to_the_next(campaign):
    table = campaign("A1", "G7")
    table.wait_until(WEDNESDAY)
    assert table.world.turn == 2
    assert table.game.next_deadline() > WEDNESDAY


@pytest.mark.rule("CAL-6")
def test_a_standing_order_rolls_now_and_as_each_turn_opens_until_withdrawn(campaign):
    table = campaign("A1", "G7")
    table.answer("p2", "orders", roll_for_me=True)
    assert table.waiting_for() == ["p1"]
    table.quiet_turn()
    assert (table.world.turn, table.waiting_for(), table.pr("p2")) == (2, ["p1"], 2)
    table.answer("p2", "orders", roll_for_me=False)
    table.quiet_turn()
    assert (table.world.turn, table.waiting_for()) == (3, ["p1", "p2"])


@pytest.mark.rule("CAL-6")
def test_a_standing_order_given_after_the_deadline_does_not_undo_reconnaissance(campaign):
    table = campaign("A1", "G7")
    table.roll("p1")
    table.wait_until(WEDNESDAY)
    table.answer("p2", "orders", roll_for_me=True)
    assert (table.world.round.order, table.pr("p2")) == (["p1"], 0)
