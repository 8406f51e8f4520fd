"""Agreeing on a battle's date, and moving it."""

import pytest

from tests.rulesets.callistrae.table import moment

SATURDAY, SUNDAY = "2026-01-10T14:00", "2026-01-11T10:00"


@pytest.mark.rule("CAL-35")
@pytest.mark.parametrize(("agree", "at", "where"), [("no", SATURDAY, "Club"), ("yes", SUNDAY, "Home")])
def test_an_agreed_date_holds_until_a_new_one_is_accepted(campaign, agree, at, where):
    table = campaign("C3", "C4")
    table.attack()
    table.answer("p1", "meeting", at=SATURDAY, where="Club")
    table.answer("p2", "meeting", agree="yes")
    table.answer("p2", "meeting", at=SUNDAY, where="Home")
    assert (table.battle.meeting.at, table.battle.meeting.agreed) == (moment(SATURDAY), True)
    table.answer("p1", "meeting", agree=agree)
    meeting = table.battle.meeting
    assert (meeting.at, meeting.where, meeting.agreed, table.battle.proposed_meeting) == (moment(at), where, True, None)


@pytest.mark.rule("CAL-35")
def test_a_first_date_that_is_declined_leaves_none(campaign):
    table = campaign("C3", "C4")
    table.attack()
    table.answer("p1", "meeting", at=SATURDAY, where="Club")
    table.answer("p2", "meeting", agree="no")
    assert table.battle.meeting is None
