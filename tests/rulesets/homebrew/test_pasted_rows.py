"""A table's rows, as spreadsheets and rulebooks give them."""

import pytest

from fanion.rulesets.homebrew.system.pasted_rows import dice_for, read_rows
from tests.rulesets.homebrew.table import refused


@pytest.mark.rule("HOM-17")
@pytest.mark.parametrize(
    "pasted",
    [
        "1\tAmbush\n2-5\tQuiet, for now\n6\tRelic\n",
        "1\tAmbush\t\r\n2–5\tQuiet, for now\t\r\n\t\t\r\n6\tRelic\t\r\n",
        "Exploration\t\nD6\tResult\n1\tAmbush\n2 - 5\tQuiet, for now\n6\tRelic",
        "From\tTo\tResult\n1\t1\tAmbush\n2\t5\tQuiet, for now\n6\t6\tRelic",
        '1\tAmbush\n2-5\t"Quiet,\nfor now"\n6\tRelic',
        "1.0\tAmbush\n2 to 5\tQuiet, for now\n6,00\tRelic",
        "Dé;Résultat\n1;Ambush\n2 à 5;Quiet, for now\n6;Relic",
        '1,Ambush\n2-5,"Quiet, for now"\n6,Relic',
        "\ufeff1\tAmbush\n'2-5\tQuiet,\u00a0for now\n6\tRelic",
        "1. Ambush\n2-5: Quiet, for now\n6 – Relic",
        "| D6 | Result |\n|---|---|\n| 1 | Ambush |\n| 2-5 | Quiet, for now |\n| 6 | Relic |",
    ],
    ids=[
        "tabs",
        "empty cells",
        "headings",
        "two columns",
        "a cell of two lines",
        "decimals",
        "semicolons",
        "commas",
        "stray marks",
        "a rulebook",
        "Markdown",
    ],
)
def test_rows_are_read(pasted):
    assert read_rows(pasted) == [(1, 1, "Ambush"), (2, 5, "Quiet, for now"), (6, 6, "Relic")]


def test_rows_with_no_results_are_numbered_and_further_columns_join_the_text():
    assert read_rows("Ambush\tLose a unit\nRelic\tGain one") == [
        (1, 1, "Ambush · Lose a unit"),
        (2, 2, "Relic · Gain one"),
    ]


def test_a_quotation_mark_for_inches_does_not_swallow_the_next_row():
    assert read_rows('1\t"Run for it\n2\tMove 6" more') == [(1, 1, '"Run for it'), (2, 2, 'Move 6" more')]


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        (" \n", "Paste one row a line"),
        ("1\tAmbush\n02-May\tQuiet", "may have taken it for a date"),
        ("01/02/2026\tAmbush\n3\tQuiet", "may have taken it for a date"),
        ("01-févr\tAmbush\n03-juin\tQuiet", "may have taken it for a date"),
        ("1-4\tAmbush\n5+\tQuiet", "“5+” has no end"),
        ("1\tAmbush\n2\t", "The row for 2 has no text"),
        ("Ambush\n" * 101, "at most 100 rows"),
    ],
)
def test_rows_that_cannot_be_read_are_refused_with_the_reason(pasted, words):
    with refused(words):
        read_rows(pasted)


@pytest.mark.parametrize(
    ("low", "high", "dice"), [(1, 6, "D6"), (1, 100, "D100"), (2, 12, "2D6"), (11, 66, "D66"), (4, 9, None)]
)
def test_the_dice_follow_from_the_results(low, high, dice):
    assert dice_for([(low, low, "First"), (low + 1, high, "The rest")]) == dice
