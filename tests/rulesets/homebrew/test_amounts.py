"""Amounts as people write them."""

import pytest

from fanion.rulesets.homebrew.system.amounts import likely_meant, read_amount
from tests.rulesets.homebrew.table import refused


@pytest.mark.rule("HOM-15")
@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("3", 3, 3),
        (" +3 ", 3, 3),
        ("1 000", 1000, 1000),
        ("D3", 1, 3),
        ("2d6+1", 3, 13),
        ("2 D6 − 1", 1, 11),
        ("D6x10", 10, 60),
        ("1D6 × 10", 10, 60),
        ("d6*10", 10, 60),
        ("10xD6", 10, 60),
        ("D6X10+5", 15, 65),
        ("(D6+1)x5", 10, 35),
        ("(2D6)×10", 20, 120),
        ("3+D3", 4, 6),
        ("10 + 2D6x5", 20, 70),
        ("5x(D6+1)", 10, 35),
        ("D66", 11, 66),
        ("D100", 1, 100),
        ("20D6", 20, 120),
    ],
)
def test_an_amount_is_read_and_reads_back_from_its_tidy_form(written, low, high):
    amount = read_amount(written)
    assert (amount.low, amount.high) == (low, high)
    assert read_amount(str(amount)) == amount


@pytest.mark.rule("HOM-15")
@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("", "Write a number or dice"),
        ("2D", "does not say which dice"),
        ("-1", "never negative"),
        ("1.5", "not a whole number"),
        ("three", "not a whole number"),
        ("0D6", "not a whole number"),
        ("D1", "not a whole number"),
        ("D6+1x10", "not a whole number"),
        ("21D6", "at most 20 dice"),
        ("D101", "100 sides at most"),
        ("100001", "100000 at most"),
        ("20D100x100", "100000 at most"),
    ],
)
def test_what_is_not_an_amount_is_refused_with_its_reason(written, words):
    with refused(words):
        read_amount(written)


@pytest.mark.parametrize(
    ("written", "guesses"),
    [("2D", ["2D6", "2D3", "2"]), ("D6+1x10", ["(D6+1)x10", "D6x10+1"]), ("3 points", ["3"]), ("lots", ["1", "D6"])],
)
def test_a_mistyped_amount_comes_with_what_may_have_been_meant(written, guesses):
    assert likely_meant(written) == guesses
