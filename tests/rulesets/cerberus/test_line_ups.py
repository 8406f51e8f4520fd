"""Who plays a battle once it is taken up, and who reports it."""

import pytest

from fanion.engine import ORGANISER, Viewer
from fanion.engine.basics.previews import Missing
from fanion.engine.core.turn import Command
from fanion.testing import refused


@pytest.mark.rule("CER-12")
@pytest.mark.parametrize(
    ("place", "agree", "players"),
    [("p3", "yes", ["p4"]), ("p3", "no", ["p3"]), ("beside", "yes", ["p3", "p4"]), ("beside", "no", ["p3"])],
)
def test_a_team_mate_comes_into_a_battle_only_with_its_players_consent(duel, place, agree, players):
    table = duel()
    table.answer("p4", "terms", place=place)
    assert table.battle.defenders == ["p3"]
    assert not table.asked("p4", "report")
    assert [seat for seat in table.game.seats if table.asked(seat, "applicant")] == ["p3"]
    table.answer("p3", "applicant", agree=agree)
    assert (table.battle.defenders, table.asked("p3", "applicant")) == (players, [])


@pytest.mark.rule("CER-12")
def test_a_player_hands_over_their_own_place_and_nobody_elses(duel):
    table = duel()
    table.answer("p3", "terms", players=["p3", "p4"])
    with refused("CER-12"):
        table.answer("p4", "terms", players=["p4"])
    table.answer("p3", "terms", players=["p4"])
    assert table.battle.defenders == ["p4"]


@pytest.mark.rule("CER-12")
def test_the_organiser_rules_on_who_plays(duel):
    table = duel()
    table.answer("p4", "terms", place="p3")
    with refused("CER-12"):
        table.organise("players", ruin=[])
    table.organise("players", ruin=["p4"])
    assert (table.battle.seats, table.battle.applicants) == (("p1", "p4"), {})


@pytest.mark.rule("CER-12", "CER-30")
@pytest.mark.parametrize("leaver", ["p3", "p4"])
def test_a_request_goes_when_either_of_its_players_leaves(duel, leaver):
    table = duel()
    table.answer("p4", "terms", place="p3")
    table.organise("retire", seat=leaver)
    assert table.battle.applicants == {}


@pytest.mark.rule("CER-21", "CER-29")
def test_a_stand_ins_pvp_stand_when_the_player_changes_the_vp(duel):
    table = duel()
    table.answer("p1", "substitute", who="p5")
    table.answer("p3", "substitute", agree="yes")
    table.report("p5", (6, 3), pvp=2)
    table.answer("p1", "report", attackers=7)
    table.answer("p3", "confirm")
    table.end_turn()
    assert table.pvp() == {"p1": 2}


@pytest.mark.rule("CER-21")
def test_a_winner_records_no_pvp_only_by_saying_so(duel):
    with pytest.raises(Missing, match="No PVP earned"):
        duel().answer("p1", "report", attackers=6, defenders=3)


@pytest.mark.rule("CER-21")
def test_a_draw_that_the_organiser_amends_to_a_win_asks_the_winner_for_their_pvp(duel):
    table = duel()
    draw = Command("answer", table.game.now, "p1", table.decision("p1", "report").id, {"attackers": 3, "defenders": 3})
    table.game.replay(draw, amendment={"attackers": 6})
    table.answer("p3", "confirm")
    assert table.asked("p1", "annex")


@pytest.mark.rule("CER-6", "CER-21")
@pytest.mark.parametrize("reporter", [Viewer("p1", organiser=True), Viewer("p1")], ids=["organiser", "player"])
@pytest.mark.parametrize("wiped_out", ["nobody", "attackers"])
def test_whoever_loses_to_neutrals_run_by_an_outsider_may_report_it(combat, reporter, wiped_out):
    table = combat(imperium="alpha-B1 B2")
    table.challenge(target="alpha-C1", by=None)
    table.organise("neutrals", player=ORGANISER)
    table.answer(reporter, "report", attackers=1, defenders=5, wiped_out=wiped_out)
    table.organise("confirm")
    assert table.archive[0].victor == "neutral"
