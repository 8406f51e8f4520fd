from fanion.rulesets.cerberus import RULESET
from fanion.testing import refused


def units(*points):
    return [{"name": f"Squad {n}", "points": each} for n, each in enumerate(points, 1)]


def file(table, seat, *points):
    return table.game.submit(seat, f"{table.battles[0].id}/list/{seat}", {"units": units(*points)})


def warnings(table):
    panels = RULESET.sheet(table.game.view(), table.battles[0])
    return [table.game.wording()(line.label) for panel in panels for line in panel.lines if line.warning]


def test_a_sides_lists_are_added_up_against_the_agreed_size_and_never_refused(combat):
    table = combat()
    table.challenge(by=None)
    table.answer("p3", "take-up", players=["p3", "p4"], points=1000)
    file(table, "p3", 400, 200)
    file(table, "p4", 400)
    assert warnings(table) == []
    file(table, "p4", 401)
    assert warnings(table) == ["That is 1 point over the agreed size."]
    file(table, "p4")
    assert warnings(table) == []
    table.fight((10, 5))
    shown = [panel for panel in RULESET.sheet(table.game.view(), table.archive[0]) if panel.units]
    assert [(panel.seat, [row.points for row in panel.units]) for panel in shown] == [("p3", [400, 200])]


def test_a_battles_list_starts_from_the_usual_one_and_is_for_its_players_only(duel):
    table = duel()
    table.game.submit("p1", "list/p1", {"name": "Vanguard", "units": units(300)})
    table.game.submit("p1", f"{table.battles[0].id}/list/p1", {})
    assert table.battles[0].lists["p1"].units == [("Squad 1", 300)]
    assert [row.points for row in RULESET.roster(table.game.view(), "p1")[-1].units] == [300]
    with refused(None):
        file(table, "p2", 300)
    with refused(None):
        file(table, "p3")
