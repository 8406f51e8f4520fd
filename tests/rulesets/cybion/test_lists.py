from fanion.rulesets.cybion import RULESET


def lists(table, panels):
    return [(table.game.wording()(panel.title), panel.seat, panel.units[0].points) for panel in panels if panel.units]


def test_the_sheet_shows_both_armies_and_only_a_contingent_that_fights(event):
    table = event()
    for seat, points in (("p1", 1500), ("p3", 1490)):
        table.game.submit(seat, f"list/{seat}", {"units": [{"name": "Host", "points": points}]})
        table.game.submit(seat, f"contingent/{seat}", {"units": [{"name": "Reserve", "points": 250}]})
    table.beaten("p3")
    table.attack("table2")
    view = table.game.view()
    assert lists(table, RULESET.sheet(view, table.battle)) == [
        ("Army list", "p1", 1500),
        ("Army list", "p3", 1490),
        ("Contingent", "p3", 250),
    ]
    assert lists(table, RULESET.roster(view, "p1")) == [("Army list", None, 1500), ("Contingent", None, 250)]
