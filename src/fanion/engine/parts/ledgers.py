"""Builds the sums that explain each change to a stock or score, so that its ledger adds up."""

from fanion.engine.basics.events import Sum

Terms = list[tuple[str, int]]
"""The parts of one change, each a wording key and an amount."""

RULED = "term.ruled"
"""The term of a change that the organiser makes by hand."""


def total_of(terms: Terms) -> int:
    """Returns the whole change that these terms make."""
    return sum(amount for _, amount in terms)


def as_payment(terms: Terms) -> Terms:
    """Returns these prices as the negative terms that take them from a stock."""
    return [(term, -amount) for term, amount in terms]


def sums_for(holder: str, account: str, terms: Terms, balance: int) -> list[Sum]:
    """Returns the sums for the event that tells a change. Terms of 0 are left out, and so is a sum with no other."""
    shown = [(term, amount) for term, amount in terms if amount]
    return [Sum(holder, account, shown, balance)] if shown else []


def ruled_sums(holder: str, account: str, old: int, new: int) -> list[Sum]:
    """Returns the sums for a balance that the organiser sets by hand."""
    return sums_for(holder, account, [(RULED, new - old)], new)
