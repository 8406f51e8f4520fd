"""The league's rules, played in memory. It must be installed, since `Table` finds it by name."""

import pytest

from fanion import ORGANISER, Refusal
from fanion.engine import DAY
from fanion.testing import Table


class League(Table):
    def __init__(self, players=3, **settings):
        super().__init__("league", players, seed=1, settings=settings)

    def offered(self, seat):
        return [option.value for option in self.field(seat, "challenge", "hex").options]

    def challenge(self, seat, rival):
        place = self.offered(seat)[0]
        self.answer(seat, "challenge", hex=place, rival=rival)
        return place

    def report(self, winner):
        self.answer("p1", "report", winner=winner)
        self.answer("p2", "confirm")

    def give(self, places, seat):
        for place in places:
            self.organise("holder", hex=place, holder=seat)

    def figures(self):
        return {row.seat: (row.figures["hexes"], row.figures["wins"]) for row in self.game.standings()}


def test_everyone_begins_with_seven_hexes():
    assert set(League(12).figures().values()) == {(7, 0)}


@pytest.mark.parametrize(
    ("winner", "first", "second"), [("p1", (8, 1), (7, 0)), ("p2", (7, 0), (8, 1)), ("draw", (7, 0), (7, 0))]
)
def test_the_winner_takes_a_neutral_hex(winner, first, second):
    table = League()
    table.challenge("p1", "p2")
    table.report(winner)
    assert table.figures() == {"p1": first, "p2": second, "p3": (7, 0)}


def test_a_hex_is_defended_by_its_holder_who_loses_it():
    table = League()
    table.give(table.offered("p1")[:1], "p2")
    table.challenge("p1", "p3")
    assert table.world.battles[0].defenders == ["p2"]
    table.report("p1")
    assert table.figures() == {"p1": (8, 1), "p2": (7, 0), "p3": (7, 0)}


def test_a_hex_that_is_ones_own_or_far_or_already_fought_for_is_refused():
    table = League()
    world = table.world
    shared = next(place for place in table.offered("p1") if place in table.offered("p2"))
    table.answer("p2", "challenge", hex=shared, rival="p3")
    for place in (world.board.starts[0], world.board.starts[1], shared):
        with pytest.raises(Refusal, match="not one of the choices"):
            table.answer("p1", "challenge", hex=place, rival="p2")


@pytest.mark.parametrize(("behind", "points"), [(0, 1000), (2, 1100), (5, 1250), (6, 1250)])
def test_whoever_is_behind_brings_fifty_points_a_hex_up_to_250(behind, points):
    table = League()
    table.give(table.world.hexes("p1")[:behind], "neutral")
    table.answer("p2", "challenge", hex=table.offered("p2")[0], rival="p1")
    assert table.world.battles[0].points == {"p1": points, "p2": 1000}


def test_a_player_with_no_hex_may_challenge_anywhere():
    table = League()
    table.give(table.world.hexes("p1"), "neutral")
    assert table.offered("p1") == list(table.world.board.terrain)


def test_silence_passes_after_three_days_and_a_battle_falls_to_the_organiser_after_fourteen():
    table = League()
    start = table.game.now
    table.challenge("p1", "p2")
    table.game.pass_time(start + 3 * DAY)
    assert [(each.id, each.due) for each in table.game.waiting()] == [("t1/battle/p1/report/1", start + 14 * DAY)]
    table.game.pass_time(start + 14 * DAY)
    table.organise("unplayed", ending="attacker_absent")
    assert (table.figures()["p2"], table.world.turn) == ((8, 1), 2)


def test_a_pause_gives_every_deadline_its_time_back():
    table = League(2)
    start = table.game.now
    table.challenge("p1", "p2")
    table.game.submit(ORGANISER, "organiser/pause")
    table.game.submit(ORGANISER, "organiser/resume", at=start + DAY)
    assert [each.due for each in table.game.waiting()] == [start + 4 * DAY, start + 15 * DAY]


def test_the_last_turn_ends_the_league_and_victories_break_a_tie():
    table = League(turns=1)
    table.give(table.offered("p1")[-1:], "p3")
    table.challenge("p1", "p2")
    table.answer("p2", "challenge", rest=True)
    table.answer("p3", "challenge", rest=True)
    table.report("p2")
    assert table.game.over
    assert [(row.seat, row.rank, row.figures["hexes"]) for row in table.game.standings()] == [
        ("p2", 1, 8),
        ("p3", 2, 8),
        ("p1", 3, 7),
    ]


def test_a_player_who_leaves_comes_last_and_defends_nothing():
    table = League()
    table.give(table.offered("p1")[:1], "p3")
    table.organise("retire", seat="p3")
    table.challenge("p1", "p2")
    assert (table.world.battles[0].defenders, table.game.standings()[-1].seat) == (["p2"], "p3")
    with pytest.raises(Refusal, match="two players must stay"):
        table.organise("retire", seat="p2")


def test_a_corrected_result_moves_the_hex():
    table = League()
    place = table.challenge("p1", "p2")
    table.report("p1")
    table.game.submit(ORGANISER, f"amend/{table.game.view().public.entry - 1}", {"winner": "p2"})
    assert (table.world.holders[place], table.figures()["p1"]) == ("p2", (7, 0))
