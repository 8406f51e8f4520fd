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

    def of(self, *who: str) -> "Allowance":
        return Allowance(self, _hidden(repr((self.name, who))))


@dataclass(frozen=True, slots=True)
class Allowance:
    """A limit, for one address, account or browser."""

    limit: Limit
    key: str


WRONG_CODES = Limit("code", 250, 600)
"""This lets forty phones behind one address mistype six codes each."""
PASSWORDS_BY_ADDRESS = Limit("address", 100, 600)
PASSWORDS_BY_ACCOUNT = Limit("account", 30, 600)
PASSWORDS_BY_VISITOR = Limit("visitor", 10, 600)
"""One visitor's tries at one account. It is below the account's limit, so that a stranger cannot use that up."""
SIGN_UPS = Limit("sign-up", 50, HOUR)
GUEST_BATTLES = Limit("battle", 60, HOUR)


class TooMany(Refusal):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            say("There have been too many tries. Try again in {n:# minute|# minutes}.", n=-(-seconds // 60))
        )
        self.seconds = seconds


def check(*allowances: Allowance) -> None:
    """Raises `TooMany` if one of the allowances is used up."""
    now, ends = clock.now(), list[int]()
    for allowance in allowances:
        latest = Attempt.objects.filter(key=allowance.key, until__gt=now).order_by("-until")
        ends += latest.values_list("until", flat=True)[allowance.limit.most - 1 : allowance.limit.most]
    if ends:
        raise TooMany(max(ends) - now)


def spend(*allowances: Allowance, on: str = "") -> str:
    """Counts one try, or raises `TooMany`. Tries `on` the same thing count once. Returns what `refund` takes."""
    now, what = clock.now(), _hidden(on or secrets.token_hex())
    check(*allowances)  # First without the lock, so that a flood never holds up play.
    with transact():
        check(*allowances)
        Attempt.objects.filter(until__lte=now).delete()
        for allowance in allowances:
            Attempt.objects.get_or_create(
                key=allowance.key, what=what, defaults={"until": now + allowance.limit.seconds}
            )
    return what


def refund(what: str) -> None:
    with transact():
        Attempt.objects.filter(what=what).delete()


def _hidden(value: str) -> str:
    return codes.derived_code(f"attempt/{codes.hashed(value)}", 26)
