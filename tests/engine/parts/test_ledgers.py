from fanion.engine import Sum
from fanion.engine.parts.ledgers import as_payment, ruled_sums, sums_for, total_of


def test_a_payment_is_told_without_its_terms_of_zero():
    terms = as_payment([("term.repairs", 4), ("term.works", 0), ("term.bases", 5)])
    assert total_of(terms) == -9
    assert sums_for("p1", "pr", terms, 1) == [Sum("p1", "pr", [("term.repairs", -4), ("term.bases", -5)], 1)]


def test_terms_that_cancel_out_are_still_told():
    (told,) = sums_for("p1", "pr", [("term.income", 3), ("term.repairs", -3)], 7)
    assert (told.change, told.balance) == (0, 7)


def test_a_ruling_enters_the_difference_and_nothing_if_there_is_none():
    assert ruled_sums("red", "pc", 10, 4) == [Sum("red", "pc", [("term.ruled", -6)], 4)]
    assert ruled_sums("red", "pc", 4, 4) == []
