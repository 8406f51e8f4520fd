"""Pairing a round."""

import pytest

from fanion import ORGANISER
from tests.rulesets.homebrew.table import TEAMS, Table, give, rounds, when


def pairs(table):
    return {frozenset(match.seats) for match in table.battles}


def games(*listing):
    return {frozenset(each.split()) for each in listing}


def standing_in_seat_order(table):
    for n, seat in enumerate(table.game.seats):
        table.set(seat, 100 - 10 * n)


@pytest.mark.rule("HOM-9")
def test_worked_example_6_the_lowest_without_a_bye_gets_it_and_the_rematch_is_avoided():
    a, b, c, d, e = "p1", "p2", "p3", "p4", "p5"
    table = Table(5, **rounds(), pairing="swiss")
    table.organise("pair", order=[a, b, c, d, e])
    table.report(a, b)
    table.end_round()
    standing_in_seat_order(table)
    table.organise("pair")
    assert [event.args["who"] for event in table.told("bye.won")] == [e, d]
    assert pairs(table) in (games(f"{a} {c}", f"{b} {e}"), games(f"{a} {e}", f"{b} {c}"))


@pytest.mark.rule("HOM-6", "HOM-9")
def test_swiss_pairs_those_who_are_nearest_in_the_standings():
    table = Table(6, **rounds(), pairing="swiss")
    for seat, points in {"p4": 60, "p1": 50, "p6": 40, "p2": 30, "p3": 20, "p5": 10}.items():
        table.set(seat, points)
    table.organise("pair")
    assert pairs(table) == games("p4 p1", "p6 p2", "p3 p5")


@pytest.mark.rule("HOM-9")
def test_a_rematch_at_the_bottom_is_avoided_even_if_that_parts_the_leaders():
    table = Table(**rounds(), pairing="swiss")
    table.play("p3", "p4")
    table.play("p2", "p4")
    standing_in_seat_order(table)
    table.organise("pair")
    assert pairs(table) == games("p1 p4", "p2 p3")


@pytest.mark.rule("HOM-9")
@pytest.mark.parametrize("pairing", ["swiss", "random"])
def test_team_mates_and_rematches_are_avoided_while_that_is_possible(pairing):
    table, met = Table(6, **rounds(4), pairing=pairing, teams=TEAMS), set()
    for _ in range(3):
        table.organise("pair")
        met |= pairs(table)
        for match in table.battles:
            table.report(*match.seats)
        table.end_round()
    assert met == {frozenset((red, blue)) for red in ("p1", "p3", "p5") for blue in ("p2", "p4", "p6")}


@pytest.mark.rule("HOM-9")
def test_two_players_meet_again_when_no_pairing_avoids_it():
    table = Table(2, **rounds(), pairing="swiss")
    table.play("p1", "p2")
    assert ("Player 1 and Player 2 have already met.",) in table.lines(table.preview(ORGANISER, "pair"))


@pytest.mark.rule("HOM-9")
@pytest.mark.parametrize(("bye", "points"), [("won", 4), ("draw", 2), ("nothing", 0)])
def test_a_bye_counts_as_set(bye, points):
    rewards = [when("wins", give(3)), when("draws", give(1)), when("plays", give(1))]
    table = Table(3, **rounds(), pairing="hand", bye=bye, rewards=rewards)
    table.organise("pair", order=["p3", "p1", "p2"])
    assert table.all_have() == [0, points, 0]


@pytest.mark.rule("HOM-9")
def test_the_organiser_swaps_players_and_leaves_some_out_before_publishing():
    table = Table(5, **rounds(), pairing="swiss")
    assert not table.battles
    table.organise("pair", absent=["p2"], order=["p1", "p5", "p4", "p3"])
    assert pairs(table) == games("p1 p5", "p3 p4")
    assert not table.asked(ORGANISER, "pair")
