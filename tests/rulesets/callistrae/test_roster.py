import pytest

from tests.rulesets.callistrae.table import unit


def forces(table, seat, reader="p2"):
    panels = table.rules.roster(table.game.view(reader), seat)
    return [
        [(table.words(row.name), row.points, bool(row.out)) for row in panel.units] for panel in panels if panel.units
    ]


@pytest.mark.rule("CAL-33")
def test_the_roster_lists_each_force_and_marks_units_out_of_action(campaign):
    table = campaign("C3", "C4")
    table.add_force("p1", "A1", "FAD")
    table.attack()
    table.fight("defender", attacker_lost=table.ids("p1", "Rifles"))
    assert forces(table, "p1") == [
        [("Captain", 100, False), ("Rifles", 200, True), ("Scouts", 200, False)],
        [("FAD A1", 100, False)],
    ]


@pytest.mark.rule("CAL-8", "CAL-9", "CAL-33")
def test_the_roster_follows_development(campaign):
    table = campaign("C3", "G7")
    table.begin_upkeep(p1=10)
    upgrade = {"unit": table.unit("p1", "Captain").id, "what": "Sabre", "points": 15}
    table.answer("p1", "upkeep", upgrades=[upgrade], recruits=[unit("Carrier", "transport", 35)])
    assert forces(table, "p1") == [
        [("Captain", 115, False), ("Rifles", 200, False), ("Scouts", 200, False), ("Carrier", 35, False)]
    ]


@pytest.mark.rule("CAL-1", "CAL-33")
def test_an_army_is_on_the_roster_before_it_lands(empty_table):
    table = empty_table()
    table.muster("p1")
    assert forces(table, "p1") == [[("Captain", 100, False), ("Rifles", 200, False), ("Scouts", 200, False)]]


@pytest.mark.rule("CAL-33")
def test_the_journal_accounts_for_the_stock_and_cites_a_rule_for_each_change(campaign):
    table = campaign("C3", "G7")
    table.organise("award", seat="p1", pr=9, why="Best painted army")
    table.disable("p1", "Rifles")
    table.begin_upkeep()
    table.answer("p1", "upkeep", repairs=table.ids("p1", "Rifles"), recruits=[unit("Carrier", "transport", 35)])
    table.close_upkeeps()
    table.move("p1", "C4", buy=True)
    ledger = [
        (e.rule, s.change, s.balance) for e in table.events for s in e.sums if (s.holder, s.account) == ("p1", "pr")
    ]
    assert ledger == [("CAL-7", 10, 10), ("CAL-11", -1, 9), ("CAL-8", -4, 5), ("CAL-16", -1, 4)]
    assert table.game.standings()[0].figures == {"hexes": 2, "wins": 0, "pr": 4}
    assert "4" in table.words(table.rules.status(table.game.view("p1")).stock)
