import pytest

from fanion.formats.rosters import read_roster
from fanion.testing import refused
from tests.rulesets.callistrae.table import unit

pytestmark = pytest.mark.rule("CAL-8", "CAL-9")


@pytest.fixture
def table(campaign):
    table = campaign("C3", "G7")
    table.give("p1", "C2")
    table.begin_upkeep(p1=10)
    table.fac("p1").units.clear()
    for row in (("Héraut", "hq", 100), ("Rifles", "troops", 100), ("Rifles", "troops", 150), ("Tank", "elites", 90)):
        table.add_unit("p1", *row)
    for n, each in enumerate(table.fac("p1").units):
        each.id = f"u{n}"
    return table


def upload(table, text, **typed):
    """The basket that it fills, and the difference as it is shown."""
    upkeep, view, army = table.decision("p1", "upkeep"), table.game.view("p1"), read_roster(text.encode())
    so_far = upkeep.form(view, typed)
    lines = upkeep.difference(view, army, so_far)
    shown = [" | ".join(table.words(part) for part in (line.label, line.figure) if part) for line in lines]
    return typed | upkeep.from_army_list(view, army, so_far), [line.replace("\xa0", " ") for line in shown]


def test_confirming_buys_what_was_added_and_upgraded(table):
    basket, shown = upload(
        table, "heraut (100 pts)\nRifles (150 pts)\nRifles (111 pts)\nTank (90 pts)\nTRANSPORT\nTruck (35 pts)"
    )
    assert {"Price of the difference | 6 Pr", "Truck, 35 pts | 4 Pr", "Rifles: 100 → 111 pts | 2 Pr"} <= set(shown)
    assert shown[shown.index("Unchanged") + 1 :] == ["Héraut | 100 pts", "Rifles | 150 pts", "Tank | 90 pts"]
    table.answer("p1", "upkeep", **basket)
    assert [each.points for each in table.fac("p1").units] == [100, 111, 150, 90, 35]
    assert table.pr("p1") == 4


def test_a_cheaper_unit_is_a_swap_and_what_cannot_be_bought_is_named(table):
    basket, shown = upload(table, "Héraut (80 pts)\nRifles (100 pts)\nRifles (150 pts)\nShrine (0 pts)")
    swaps = [(row["points"], row["removed"]) for row in basket["upgrades"]]
    assert (basket["recruits"], swaps) == ([], [(0, 20)])
    assert "Héraut: 100 → 80 pts | 1 Pr" in shown
    assert shown[-4:] == [
        "Not in this list: they stay in your forces",
        "Tank | 90 pts",
        "Not bought",
        "Shrine has no points. Add it by hand if it is a unit.",
    ]


def test_a_difference_over_the_stock_is_refused(table):
    basket, _ = upload(table, "Héraut (201 pts)")
    with refused("CAL-8"):
        table.answer("p1", "upkeep", **basket)


def test_a_unit_of_a_new_force_is_not_bought_twice(table):
    force = {"kind": "FAC", "hex": "C2", "units": [unit("Major", "hq", 20)]}
    basket, shown = upload(table, "Héraut (100 pts)\nMajor (20 pts)", forces=[force])
    assert (basket["recruits"], shown[-1]) == ([], "Major is already in a new force of this basket.")


def test_units_beyond_a_full_basket_are_named(table):
    basket, shown = upload(table, "\n".join(f"Cart {n} (1 pts)" for n in range(1, 22)))
    assert (len(basket["recruits"]), shown[-1]) == (20, "Cart 21, 1 pts. One basket has no room for more.")
