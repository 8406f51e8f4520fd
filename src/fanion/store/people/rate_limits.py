"""Rate limits. They are counted in the database, so that several servers share them and a restart keeps them."""

import secrets
from dataclasses import dataclass

from fanion.engine import HOUR, Refusal, say
from fanion.store import clock, codes
from fanion.store.locks import transact
from fanion.store.models import Attempt


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    seconds: int

    def of(self, *who: str) -> "Tally":
        return Tally(self, _hidden(repr((self.name, who))))


@dataclass(frozen=True, slots=True)
class Tally:
    """A limit, for one address, account or browser."""

    limit: Limit
    key: str


WRONG_CODES = Limit("code", 250, 600)
"""Forty phones behind one address may each mistype six."""
PASSWORDS_BY_ADDRESS = Limit("address", 100, 600)
PASSWORDS_BY_ACCOUNT = Limit("account", 30, 600)
PASSWORDS_BY_VISITOR = Limit("visitor", 10, 600)
"""For one account. It is below the account's own limit, so that one stranger cannot use that up."""
SIGN_UPS = Limit("sign-up", 50, HOUR)
GUEST_BATTLES = Limit("battle", 60, HOUR)


class TooMany(Refusal):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            say("There have been too many tries. Try again in {n:# minute|# minutes}.", n=-(-seconds // 60))
        )
        self.seconds = seconds


def check(*tallies: Tally) -> None:
    """Raises `TooMany` if one of them is used up."""
    now, ends = clock.now(), list[int]()
    for tally in tallies:
        latest = Attempt.objects.filter(key=tally.key, until__gt=now).order_by("-until")
        ends += latest.values_list("until", flat=True)[tally.limit.most - 1 : tally.limit.most]
    if ends:
        raise TooMany(max(ends) - now)


def spend(*tallies: Tally, on: str = "") -> str:
    """Counts one try, or raises `TooMany`. Tries `on` the same thing count once. Returns what `refund` takes."""
    now, what = clock.now(), _hidden(on or secrets.token_hex())
    check(*tallies)  # First without the lock, so that a flood never holds up play.
    with transact():
        check(*tallies)
        Attempt.objects.filter(until__lte=now).delete()
        for tally in tallies:
            Attempt.objects.get_or_create(key=tally.key, what=what, defaults={"until": now + tally.limit.seconds})
    return what


def refund(what: str) -> None:
    with transact():
        Attempt.objects.filter(what=what).delete()


def _hidden(value: str) -> str:
    return codes.derived_code(f"attempt/{codes.hashed(value)}", 26)
