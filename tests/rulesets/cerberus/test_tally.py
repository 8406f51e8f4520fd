import pytest

from fanion.engine import ORGANISER, Stage
from fanion.engine.basics.seats import SPECTATOR
from fanion.testing import refused
from tests.rulesets.cerberus.table import IMPERIUM, PROPHETS, RUIN, Table, sector, text

FOUR, FIVE = "beta-A2 A3 B3 C2", "beta-A2 A3 B3 C2 C3"


def winners(table):
    (event,) = table.told("campaign.ended")
    return event.args["who"], event.args["other"]


@pytest.mark.rule("CER-18")
@pytest.mark.parametrize(
    ("held", "settings", "pc"),
    [
        (FOUR, {}, 4),
        (FIVE, {}, 5 + 2),
        ("alpha-A2 E4 C1 B2", {}, 4 + 2 + 2 + 3),
        (FOUR, {"systems": sector(beta={"majority": 4})}, 4 + 2),
        (FIVE, {"systems": sector(beta={"majority": 6})}, 5),
        (FIVE, {"majority": [3, 4]}, 5),
        (FOUR, {"hex_pc": 2}, 8),
    ],
)
def test_pc_are_hexes_and_planets_held_by_two_thirds_and_objectives(combat, held, settings, pc):
    table = combat(imperium=held, **settings)
    table.end_turn()
    assert table.pc()[0] == pc


@pytest.mark.rule("CER-18")
@pytest.mark.parametrize(
    ("settings", "first", "second"),
    [({}, 4 + 1, 2 + 1), ({"banked": True}, 4 + 1, 5 + 2), ({"major_pc": 3}, 4 + 3, 2 + 3)],
)
def test_the_map_is_counted_afresh_and_majors_are_kept_unless_points_are_banked(duel, settings, first, second):
    table = duel(**settings)
    table.fight((10, 0))
    assert table.pc() == (0, 0, 0)
    table.end_turn()
    assert table.pc()[0] == first
    table.arrange(imperium="alpha-B2 B3")
    table.end_turn("end")
    assert table.pc()[0] == second
    assert {row.seat: row.score.size for row in table.game.standings()}[IMPERIUM] == second


@pytest.mark.rule("CER-19")
@pytest.mark.parametrize(
    ("vp", "report", "settings", "majors"),
    [
        ((9, 3), {}, {}, (0, 0)),
        ((10, 3), {}, {}, (1, 0)),
        ((1, 0), {}, {}, (1, 0)),
        ((0, 0), {}, {}, (0, 0)),
        ((3, 10), {}, {}, (0, 1)),
        ((5, 4), {"wiped_out": "defenders"}, {}, (1, 0)),
        ((9, 2), {"wiped_out": "attackers"}, {}, (0, 1)),
        ((7, 3), {}, {"major_over": 2}, (1, 0)),
    ],
)
def test_a_major_victory_is_more_than_three_times_the_vp_or_a_wipe_out(duel, vp, report, settings, majors):
    table = duel(**settings)
    table.fight(vp, **report)
    assert (table.world.scores[IMPERIUM].majors, table.world.scores[RUIN].majors) == majors


@pytest.mark.rule("CER-20")
def test_each_shipped_objective_says_how_it_scores_and_gives_a_trait():
    table = Table()
    listed = table.game.view().settings.ambitions
    assert len(table.options("p1", "warlord", "ambition")) == len(listed) >= 3
    for n, ambition in enumerate(listed):
        table.describe("p1", ambition=str(n))
        page = table.page("p5", "p1")
        assert all(part["en"] and part["en"] in page for part in (ambition.name, ambition.scoring, ambition.trait))


@pytest.mark.rule("CER-20")
def test_the_list_is_the_organisers():
    table = Table(ambitions=[{"name": text("Miser"), "scoring": text("1 a coin."), "trait": text("Thrifty.")}])
    with refused(None):
        table.describe("p1", ambition="1")
    table.organise("ambition", name="Poet", scoring="1 a verse.", trait="Inspiring.")
    table.describe("p1", ambition="1")
    assert "Inspiring." in table.page("p3", "p1")


@pytest.mark.rule("CER-20")
def test_an_objective_is_final_from_the_first_battle(duel):
    table = duel()
    with refused(None):
        table.describe("p1", ambition="1")
    table.fight((1, 1))
    with refused(None):
        table.describe("p3", ambition="1")
    table.describe("p2", ambition="1")
    assert table.world.players["p2"].ambition == table.game.view().settings.ambitions[1]


@pytest.mark.rule("CER-21")
def test_the_loser_does_not_report(duel):
    table = duel()
    with refused("CER-21"):
        table.report("p3", (5, 2))
    with refused("CER-21"):
        table.report("p1", (5, 2), wiped_out="attackers")
    assert not table.asked("p2", "report")


@pytest.mark.rule("CER-21")
@pytest.mark.parametrize("seat", ["p1", "p3"])
def test_either_side_reports_a_draw_which_earns_no_pvp(duel, seat):
    table = duel()
    with refused(None):
        table.report(seat, (3, 3), pvp=1)
    table.report(seat, (3, 3))
    assert table.battle.stage is Stage.REPORTED


@pytest.mark.rule("CER-21")
def test_only_the_winner_earns_pvp_and_they_are_published_once_at_the_tally(duel):
    table = duel()
    table.report("p1", (5, 2), pvp=3)
    with refused(None):
        table.answer("p3", "confirm", own={"pvp": 1})
    table.answer("p3", "confirm")
    assert table.pvp() == {}
    for _ in range(2):
        table.end_turn()
        assert table.pvp() == {"p1": 3}


@pytest.mark.rule("CER-21")
def test_the_organiser_grants_a_loser_pvp_by_exception(duel):
    table = duel()
    table.fight((5, 2), pvp=3)
    table.organise("pvp", seat="p3", pvp=2, why="A last stand")
    assert table.pvp() == {}
    table.end_turn()
    assert table.pvp() == {"p1": 3, "p3": 2}


@pytest.mark.rule("CER-21")
def test_a_report_stands_after_72_hours(duel):
    table = duel()
    table.report("p1", (5, 2))
    table.wait(hours=72, seconds=-1)
    assert table.holder("alpha-C3") == RUIN
    table.wait(seconds=1)
    assert table.holder("alpha-C3") == IMPERIUM


@pytest.mark.rule("CER-21")
def test_an_overturned_report_gives_the_pvp_to_the_true_winner(duel):
    table = duel()
    table.report("p1", (5, 2), pvp=9)
    table.answer("p3", "confirm", verdict="dispute", reason="The other way round")
    table.organise("settle", attackers=2, defenders=5)
    table.answer("p3", "annex", own={"pvp": 1})
    table.answer("p3", "counter", take="no")
    table.end_turn()
    assert (table.holder("alpha-C3"), table.pvp()) == (RUIN, {"p3": 1})


@pytest.mark.rule("CER-21", "CER-23", "CER-19")
@pytest.mark.parametrize(("silent", "pvp"), [(False, {"p1": 3, "p2": 1}), (True, {"p1": 3})])
def test_with_several_players_a_side_each_winner_gives_their_own_pvp(duel, silent, pvp):
    table = duel()
    table.answer("p1", "terms", players=["p1", "p2"])
    table.answer("p3", "terms", players=["p3", "p4"])
    table.report("p1", (10, 1), pvp=3)
    assert not table.asked("p2", "confirm")
    table.answer("p4", "confirm")
    if silent:
        table.wait(hours=72)
    else:
        table.answer("p2", "annex", own={"pvp": 1})
    assert sorted(table.world.round.played) == ["p1", "p2", "p3", "p4"]
    table.end_turn()
    assert (table.pvp(), table.pc()[0]) == (pvp, 4 + 1)


@pytest.mark.rule("CER-22")
def test_the_grand_victor_is_the_best_player_of_the_camp_with_most_pc(combat):
    table = combat()
    for seat, pvp in {"p1": 1, "p2": 2, "p3": 9}.items():
        table.organise("pvp", seat=seat, pvp=pvp, why="Earlier battles")
    table.end_turn("end")
    assert winners(table) == ([IMPERIUM], ["p2"])
    assert table.game.over and not table.game.waiting()
    assert not any(table.game.decisions(who) for who in ("p1", SPECTATOR))
    assert [decision.id for decision in table.game.decisions(ORGANISER)] == ["organiser/announce"]


@pytest.mark.rule("CER-22")
def test_camps_tied_on_pc_are_split_by_hexes_and_tied_players_share(combat):
    table = combat(imperium="alpha-A2", ruin="beta-B1 B2 B3", prophets="gamma-B1 B2")
    table.end_turn("end")
    assert table.pc() == (3, 3, 2)
    assert table.ranks() == {RUIN: 1, IMPERIUM: 2, PROPHETS: 3}
    assert winners(table) == ([RUIN], ["p3", "p4"])


@pytest.mark.rule("CER-22")
def test_camps_tied_on_pc_and_hexes_share_the_victory(combat):
    table = combat(3, imperium="alpha-B2")
    table.end_turn("end")
    assert table.ranks() == {RUIN: 1, PROPHETS: 1, IMPERIUM: 3}
    assert winners(table) == ([RUIN, PROPHETS], ["p2", "p3"])
