import pytest

from fanion.engine import HOUR
from fanion.rulesets.callistrae.state import Phase
from tests.rulesets.callistrae.table import FRIDAY, TURN_ENDS, WEDNESDAY, moment

PARIS = "Europe/Paris"


def deadlines(table):
    round = table.world.round
    return round.rolls_due, round.moves_due, round.ends


@pytest.mark.rule("CAL-6", "CAL-15", "CAL-34")
def test_rolls_are_due_on_wednesday_moves_on_friday_and_the_turn_lasts_two_weeks(campaign):
    assert deadlines(campaign("A1", "G7")) == (WEDNESDAY, FRIDAY, TURN_ENDS)


@pytest.mark.rule("CAL-6", "CAL-15", "CAL-34")
@pytest.mark.parametrize(
    ("opened", "in_utc"),
    [
        ("2026-01-05 12:00", ("2026-01-06 23:00", "2026-01-08 23:00", "2026-01-18 23:00")),
        ("2026-03-23 12:00", ("2026-03-24 23:00", "2026-03-26 23:00", "2026-04-05 22:00")),
        ("2026-03-28 12:00", ("2026-03-31 22:00", "2026-04-02 22:00", "2026-04-12 22:00")),
        ("2026-10-19 12:00", ("2026-10-20 22:00", "2026-10-22 22:00", "2026-11-01 23:00")),
        ("2026-10-24 12:00", ("2026-10-27 23:00", "2026-10-29 23:00", "2026-11-08 23:00")),
    ],
    ids=["winter", "spring, mid-turn", "spring, before the rolls", "autumn, mid-turn", "autumn, before the rolls"],
)
def test_deadlines_stay_at_midnight_in_paris_when_the_clocks_change(campaign, opened, in_utc):
    table = campaign("A1", "G7", zone=PARIS, at=moment(opened, PARIS))
    rolls, moves, ends = map(moment, in_utc)
    assert deadlines(table) == (rolls, moves, ends)
    table.roll("p1")
    table.wait_until(rolls - 1)
    assert table.waiting_for() == ["p2"]
    table.wait_until(rolls)
    table.close_upkeeps()
    assert (table.world.round.scouting, table.game.next_deadline()) == (["p2"], moves)


@pytest.mark.rule("CAL-34")
@pytest.mark.parametrize(
    ("asked", "due"), [("2026-03-28 12:00", "2026-03-29 13:00"), ("2026-10-24 12:00", "2026-10-25 11:00")]
)
def test_24_hours_are_24_real_hours_when_the_clocks_change(campaign, asked, due):
    table = campaign("C3", "C4", zone=PARIS, at=moment(asked, PARIS))
    table.begin_moves()
    table.move("p1", "C4")
    assert table.decision("p2", "evade").due == moment(due, PARIS)


@pytest.mark.rule("CAL-6", "CAL-34")
@pytest.mark.parametrize(
    ("opened", "rolls"),
    [
        ("2026-01-06 00:00", "2026-01-07 00:00"),
        ("2026-01-06 00:01", "2026-01-14 00:00"),
        ("2026-01-07 00:00", "2026-01-14 00:00"),
    ],
)
def test_players_have_at_least_a_days_notice_to_roll(campaign, opened, rolls):
    assert campaign("A1", "G7", at=moment(opened)).game.next_deadline() == moment(rolls)


@pytest.mark.rule("CAL-6", "CAL-15", "CAL-34")
def test_the_days_and_the_length_of_a_turn_are_settings(campaign):
    table = campaign("A1", "G7", roll_weekday=5, move_weekday=1, turn_days=21)
    assert deadlines(table) == tuple(map(moment, ("2026-01-10", "2026-01-13", "2026-01-26")))


@pytest.mark.rule("CAL-34")
def test_by_default_the_next_turn_opens_as_soon_as_this_one_is_played_out(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    table.wait_until(FRIDAY - HOUR)
    table.end_moves()
    assert (table.world.turn, table.game.next_deadline()) == (2, moment("2026-01-21"))


@pytest.mark.rule("CAL-34")
def test_a_club_may_keep_to_a_strict_fortnight(campaign):
    table = campaign("A1", "G7", early_turns=False)
    table.quiet_turn()
    table.wait_until(TURN_ENDS - 1)
    assert table.world.turn == 1
    table.wait_until(TURN_ENDS)
    assert table.world.turn == 2
    assert deadlines(table) == tuple(map(moment, ("2026-01-21", "2026-01-23", "2026-02-02")))


@pytest.mark.rule("CAL-34")
def test_the_organiser_may_cut_the_wait_short(campaign):
    table = campaign("A1", "G7", early_turns=False)
    table.quiet_turn()
    table.organise("next")
    assert (table.world.turn, table.world.phase) == (2, Phase.INITIATIVE)


@pytest.mark.rule("CAL-15", "CAL-34")
def test_an_extension_moves_the_deadlines_to_come_and_not_those_gone(campaign):
    table = campaign("A1", "G7")
    table.roll("p1")
    table.wait_until(WEDNESDAY)
    table.organise("extend", hours=12)
    assert deadlines(table) == (WEDNESDAY, FRIDAY + 12 * HOUR, TURN_ENDS + 12 * HOUR)
    assert table.game.next_deadline() == WEDNESDAY + (24 + 12) * HOUR
    table.close_upkeeps()
    assert table.game.next_deadline() == FRIDAY + 12 * HOUR


@pytest.mark.rule("CAL-15")
@pytest.mark.parametrize(
    ("opened", "hours", "expected"),
    [
        ("2026-03-23 12:00", 168, ("2026-04-01 00:00", "2026-04-03 00:00", "2026-04-13 00:00")),
        ("2026-03-23 12:00", 72, ("2026-03-28 00:00", "2026-03-30 00:00", "2026-04-09 00:00")),
        ("2026-10-19 12:00", 170, ("2026-10-28 02:00", "2026-10-30 02:00", "2026-11-09 02:00")),
    ],
)
def test_an_extension_by_whole_days_keeps_the_hour_when_the_clocks_change(campaign, opened, hours, expected):
    table = campaign("A1", "G7", zone=PARIS, at=moment(opened, PARIS))
    table.roll("p1")
    table.organise("extend", hours=hours)
    assert deadlines(table) == tuple(moment(each, PARIS) for each in expected)


@pytest.mark.rule("CAL-15")
def test_the_preview_of_an_extension_says_when_the_next_deadline_will_fall(campaign):
    table = campaign("A1", "G7", zone=PARIS, at=moment("2026-03-23 12:00", PARIS))
    table.roll("p1")
    said = table.preview("organiser", "extend", hours=168).lines[-1].label
    assert said.args == {"old": moment("2026-03-25 00:00", PARIS), "new": moment("2026-04-01 00:00", PARIS)}

    table.begin_moves()
    said = table.preview("organiser", "extend", hours=168).lines[-1].label
    assert said.args == {"old": moment("2026-03-27 00:00", PARIS), "new": moment("2026-04-03 00:00", PARIS)}


@pytest.mark.rule("CAL-15", "CAL-34")
def test_a_long_absence_does_not_use_up_the_next_players_24_hours(campaign):
    table = campaign("A1", "G7")
    table.begin_moves()
    table.wait_until(FRIDAY + 100 * HOUR)
    assert (table.waiting_for(), table.game.next_deadline()) == (["p2"], FRIDAY + 124 * HOUR)


@pytest.mark.rule("CAL-2", "CAL-34")
@pytest.mark.parametrize("roll_for_me", [False, True])
def test_a_chapter_runs_to_its_end_with_every_player_silent(campaign, roll_for_me):
    table = campaign("A1", "G1", "G7")
    for seat in table.game.seats:
        table.answer(seat, "orders", roll_for_me=roll_for_me)
    for _ in range(50):
        if not table.game.over:
            table.wait_until(table.game.next_deadline())
    assert (table.game.over, table.world.turn, table.pr("p1")) == (True, 8, 8 if roll_for_me else 0)


@pytest.mark.rule("CAL-34")
def test_a_strict_fortnight_that_overran_goes_straight_on_to_the_next_turn(campaign):
    table = campaign("C3", "C4", early_turns=False)
    table.attack()
    table.wait_until(TURN_ENDS)
    table.organise("settle", result="defender")
    assert table.world.turn == 2


@pytest.mark.rule("CAL-6")
@pytest.mark.parametrize(
    ("ended", "rolls", "moves", "ends"),
    [
        ("2026-01-05 20:00", "2026-01-14", "2026-01-16", "2026-01-26"),
        ("2026-01-08 00:00", "2026-01-14", "2026-01-16", "2026-01-26"),
        ("2026-01-08 00:01", "2026-01-21", "2026-01-23", "2026-02-02"),
    ],
    ids=["Monday evening", "six days exactly", "a minute less"],
)
def test_a_turn_that_opens_early_has_its_rolls_on_the_first_wednesday_six_days_away(
    campaign, ended, rolls, moves, ends
):
    table = campaign("A1", "G7")
    table.begin_moves()
    table.wait_until(moment(ended))
    table.end_moves()
    assert (table.world.turn, deadlines(table)) == (2, (moment(rolls), moment(moves), moment(ends)))


@pytest.mark.rule("CAL-6")
@pytest.mark.parametrize(("early", "rolls"), [(True, "2026-01-14"), (False, "2026-01-21")])
def test_the_six_days_hold_for_a_turn_that_the_organiser_opens_early_and_not_for_one_on_time(campaign, early, rolls):
    table = campaign("A1", "G7", early_turns=False)
    table.quiet_turn()
    if early:
        table.organise("next")
    else:
        table.wait_until(TURN_ENDS)
    assert (table.world.turn, table.world.round.rolls_due) == (2, moment(rolls))
