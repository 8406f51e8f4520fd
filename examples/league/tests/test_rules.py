"""The league's rules, played in memory. It must be installed, since `new_game` finds it by name."""

import pytest

from fanion import ORGANISER, Refusal, new_game
from fanion.engine import DAY


def league(players=3, **settings):
    return new_game("league", players, seed=1, settings=settings)


def play(game, seat, kind, /, **answer):
    about = next(decision.id for decision in game.decisions(seat) if kind in decision.id.split("/"))
    return game.submit(seat, about, answer)


def offered(game, seat):
    form = game.decisions(seat)[0].form(game.view(seat), {})
    return [option.value for filled in form.fields if filled.field.name == "hex" for option in filled.field.options]


def challenge(game, seat, rival):
    place = offered(game, seat)[0]
    play(game, seat, "challenge", hex=place, rival=rival)
    return place


def report(game, winner):
    play(game, "p1", "report", winner=winner)
    return play(game, "p2", "confirm")


def give(game, places, seat):
    for place in places:
        play(game, ORGANISER, "holder", hex=place, holder=seat)


def figures(game):
    return {row.seat: (row.figures["hexes"], row.figures["wins"]) for row in game.standings()}


def test_everyone_begins_with_seven_hexes():
    assert set(figures(league(12)).values()) == {(7, 0)}


@pytest.mark.parametrize(
    ("winner", "first", "second"), [("p1", (8, 1), (7, 0)), ("p2", (7, 0), (8, 1)), ("draw", (7, 0), (7, 0))]
)
def test_the_winner_takes_a_neutral_hex(winner, first, second):
    game = league()
    challenge(game, "p1", "p2")
    report(game, winner)
    assert figures(game) == {"p1": first, "p2": second, "p3": (7, 0)}


def test_a_hex_is_defended_by_its_holder_who_loses_it():
    game = league()
    give(game, offered(game, "p1")[:1], "p2")
    challenge(game, "p1", "p3")
    assert game.view().world.battles[0].defenders == ["p2"]
    report(game, "p1")
    assert figures(game) == {"p1": (8, 1), "p2": (7, 0), "p3": (7, 0)}


def test_a_hex_that_is_ones_own_or_far_or_already_fought_for_is_refused():
    game = league()
    world = game.view().world
    shared = next(place for place in offered(game, "p1") if place in offered(game, "p2"))
    play(game, "p2", "challenge", hex=shared, rival="p3")
    for place in (world.board.starts[0], world.board.starts[1], shared):
        with pytest.raises(Refusal, match="not one of the choices"):
            play(game, "p1", "challenge", hex=place, rival="p2")


@pytest.mark.parametrize(("behind", "points"), [(0, 1000), (2, 1100), (5, 1250), (6, 1250)])
def test_whoever_is_behind_brings_fifty_points_a_hex_up_to_250(behind, points):
    game = league()
    give(game, game.view().world.hexes("p1")[:behind], "neutral")
    play(game, "p2", "challenge", hex=offered(game, "p2")[0], rival="p1")
    assert game.view().world.battles[0].points == {"p1": points, "p2": 1000}


def test_a_player_with_no_hex_may_challenge_anywhere():
    game = league()
    give(game, game.view().world.hexes("p1"), "neutral")
    assert offered(game, "p1") == list(game.view().world.board.terrain)


def test_silence_passes_after_three_days_and_a_battle_falls_to_the_organiser_after_fourteen():
    game = league()
    start = game.now
    challenge(game, "p1", "p2")
    game.pass_time(start + 3 * DAY)
    assert [(each.id, each.due) for each in game.waiting()] == [("t1/battle/p1/report/1", start + 14 * DAY)]
    game.pass_time(start + 14 * DAY)
    play(game, ORGANISER, "unplayed", ending="attacker_absent")
    assert (figures(game)["p2"], game.view().world.turn) == ((8, 1), 2)


def test_a_pause_gives_every_deadline_its_time_back():
    game = league(2)
    start = game.now
    challenge(game, "p1", "p2")
    game.submit(ORGANISER, "organiser/pause")
    game.submit(ORGANISER, "organiser/resume", at=start + DAY)
    assert [each.due for each in game.waiting()] == [start + 4 * DAY, start + 15 * DAY]


def test_the_last_turn_ends_the_league_and_victories_break_a_tie():
    game = league(turns=1)
    give(game, offered(game, "p1")[-1:], "p3")
    challenge(game, "p1", "p2")
    play(game, "p2", "challenge", rest=True)
    play(game, "p3", "challenge", rest=True)
    report(game, "p2")
    assert game.over
    assert [(row.seat, row.rank, row.figures["hexes"]) for row in game.standings()] == [
        ("p2", 1, 8),
        ("p3", 2, 8),
        ("p1", 3, 7),
    ]


def test_a_player_who_leaves_comes_last_and_defends_nothing():
    game = league()
    give(game, offered(game, "p1")[:1], "p3")
    play(game, ORGANISER, "retire", seat="p3")
    challenge(game, "p1", "p2")
    assert (game.view().world.battles[0].defenders, game.standings()[-1].seat) == (["p2"], "p3")
    with pytest.raises(Refusal, match="two players must stay"):
        play(game, ORGANISER, "retire", seat="p2")


def test_a_corrected_result_moves_the_hex():
    game = league()
    place = challenge(game, "p1", "p2")
    report(game, "p1")
    game.submit(ORGANISER, f"amend/{game.view().public.entry - 1}", {"winner": "p2"})
    assert (game.view().world.holders[place], figures(game)["p1"]) == ("p2", (7, 0))
