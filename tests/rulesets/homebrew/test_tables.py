"""Tables, and the limits on what one reward can set off."""

import pytest

from tests.rulesets.homebrew.table import Table, counters, give, refused, roll, row, when


def loot(*rows, dice="D6"):
    return {"loot": {"name": "Loot", "dice": dice, "rows": list(rows)}}


def chain(length, *last):
    """Returns tables of which each rolls on the next."""
    effects = [*([roll(f"t{n + 1}")] for n in range(1, length)), last]
    return {f"t{n}": {"name": f"Table {n}", "rows": [row(1, 6, "On", *each)]} for n, each in enumerate(effects, 1)}


@pytest.mark.rule("HOM-17")
@pytest.mark.parametrize(("faces", "points"), [((3, 6), 1), ((4, 1), 10), ((6, 3), 10)])
def test_a_d66_is_read_as_tens_and_units(faces, points):
    tables = loot(row(11, 36, "Scrap", give(1)), row(41, 66, "Relic", give(10)), dice="D66")
    table = Table(tables=tables, rewards=[when("wins", roll("loot"))])
    table.dice.load("game", *faces)
    table.play("p1", "p2")
    assert table.ledger("p1") == [("Loot", points)]


@pytest.mark.rule("HOM-17")
@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([(2, 6), (8, 12)], "No row has these results: 7."),
        ([(2, 7), (7, 12)], "An earlier row already has 7."),
        ([(1, 1), (2, 12)], "2D6 never gives this result."),
    ],
)
def test_rows_cover_every_result_once(rows, words):
    with refused(words):
        Table(tables=loot(*(row(*results, "Scrap") for results in rows), dice="2D6"))


@pytest.mark.rule("HOM-14", "HOM-17")
def test_a_player_chooses_a_row():
    tables = loot(row(1, 5, "Scrap", give(1)), row(6, 6, "Relic", give(10)))
    table = Table(tables=tables, rewards=[when("wins", {"do": "choose_row", "table": "loot"})])
    table.play("p1", "p2")
    table.answer("p1", "choice", option="2")
    assert table.has("p1") == 10


@pytest.mark.rule("HOM-17")
def test_a_player_rolls_a_table_or_plain_dice_in_the_journal_with_no_effect():
    table = Table(tables=loot(row(1, 6, "Relic", give(10))))
    table.dice.load("roll", 4, 7, 2)
    assert table.said(table.answer("p1", "roll", what="table:loot")) == [
        "Player 1 rolls [4] on “Loot”, with no effect: Relic"
    ]
    assert table.said(table.answer("p1", "roll", what="dice", count=2, sides="8")) == [
        "Player 1 rolls 2D8: [7][2] = 9."
    ]
    assert table.has("p1") == 0


@pytest.mark.rule("HOM-17")
def test_tables_roll_on_tables_four_deep_and_no_deeper():
    table = Table(tables=chain(4, give(5)), rewards=[when("wins", roll("t1"))])
    table.play("p1", "p2")
    assert (table.has("p1"), len(table.told("table.rolled"))) == (5, 4)
    with refused("The reward “Plunder”. This sets off more than 4"):
        Table(tables=chain(5, give(5)), rewards=[when("wins", roll("t1"), name="Plunder")])


@pytest.mark.rule("HOM-17")
@pytest.mark.parametrize(
    "system",
    [
        {"tables": chain(1, roll("t1"))},
        {"tables": chain(3, {"do": "offer", "options": [give(1), {"do": "choose_row", "table": "t2"}]})},
        {
            "tables": chain(1, give(1)),
            "counters": counters(points={"levels": {"first": {"name": "First", "at": 1}}}),
            "rewards": [when("level", roll("t1"), counter="points")],
        },
    ],
    ids=["itself", "through a choice", "through a level"],
)
def test_a_circle_is_refused(system):
    with refused("goes round in a circle"):
        Table(**system)


def test_a_reward_rolls_100_dice_at_most():
    Table(rewards=[when("wins", *[give("20D6")] * 5)])
    with refused("over 100 dice"):
        Table(rewards=[when("wins", *[give("20D6")] * 5, give("D6"))])


def test_a_reward_has_200_effects_at_most_with_all_that_it_sets_off():
    tables = chain(2, *[give(1)] * 8)
    tables["t1"]["rows"] = [row(1, 6, "On", *[roll("t2")] * 8)]
    Table(tables=tables, rewards=[when("wins", *[roll("t1")] * 2)])
    with refused("200 effects"):
        Table(tables=tables, rewards=[when("wins", *[roll("t1")] * 3)])
