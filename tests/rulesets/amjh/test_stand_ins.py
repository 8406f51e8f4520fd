"""The damage in a report belongs to the side, whether the player or their stand-in enters it."""

import pytest

from fanion.engine import seat_only
from fanion.engine.basics.previews import Missing
from tests.rulesets.amjh.table import DEAD, LIGHT, group, listed, model

pytestmark = pytest.mark.rule("AMJ-12", "AMJ-15")
TWO_DEAD = {"Hunter 1": DEAD, "Hunter 2": DEAD}


@pytest.fixture(params=["p2", "p4"], ids=["ally", "enemy"])
def stand_in(request):
    return request.param


@pytest.fixture
def table(duel, stand_in):
    """The stand-in plays p1's four Hunters, of 400 TV, against p3's 500."""
    table = duel(p1=listed("C2", group("Gears", model("Hunter", 100, 4))))
    table.answer("p1", "absence", player=stand_in)
    return table


def figures(preview, table):
    return [table.words(line.figure) for line in preview.lines if line.figure]


def test_the_player_changes_the_vp_and_the_stand_ins_damage_stands(table, stand_in):
    table.report(stand_in, (1, 0), losses=TWO_DEAD, player="p1")
    assert "400 → 200 TV" in figures(table.preview("p1", "report", first={"vp": 3}), table)
    table.answer("p1", "report", first={"vp": 3})
    table.answer("p3", "confirm", own_nothing=True)
    assert (table.tvs("p1"), table.damage("p1"), table.score("p1")) == ([200], TWO_DEAD, (3, 2))


def test_the_player_who_changes_the_damage_starts_from_the_stand_ins(table, stand_in):
    table.report(stand_in, losses=TWO_DEAD, player="p1")
    table.answer("p1", "report", own_edit=True, own=table.annex("p1", {"Hunter 3": LIGHT}))
    table.answer("p3", "confirm", own_nothing=True)
    assert table.damage("p1") == TWO_DEAD | {"Hunter 3": LIGHT}


def test_damage_that_an_earlier_version_kept_in_the_stand_ins_drawer_alone_stands(table, stand_in):
    table.report(stand_in, losses=TWO_DEAD, player="p1")
    table.game.state.drawers[seat_only("p1")].sealed.clear()
    table.answer("p1", "report", first={"vp": 3})
    table.answer("p3", "confirm", own_nothing=True)
    assert table.damage("p1") == TWO_DEAD


def test_the_stand_in_is_asked_for_the_damage_when_the_absent_player_confirms(table, stand_in):
    table.report("p3", (0, 1))
    table.answer("p1", "confirm")
    assert table.waiting_for() == ["p1", stand_in]
    table.answer(stand_in, "annex", own=table.annex("p1", TWO_DEAD))
    assert (table.battles, table.tvs("p1")) == ([], [200])


@pytest.mark.parametrize(("seat", "kind"), [("p1", "report"), ("p3", "confirm")])
def test_no_damage_is_recorded_only_if_the_player_says_that_there_was_none(duel, seat, kind):
    table = duel()
    if kind == "confirm":
        table.report("p1")
    with pytest.raises(Missing, match="Fill in “Your damage”, or tick “No damage taken”"):
        table.answer(seat, kind)
    table.answer(seat, kind, own_nothing=True)
    assert not table.asked(seat, "confirm") and table.damage("p1") == {}
