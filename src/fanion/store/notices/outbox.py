"""Takes notices out to be sent, and puts back those that were not. A crash may repeat one, and loses none."""

import secrets
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q, QuerySet

from fanion.engine import HOUR
from fanion.store import clock
from fanion.store.locks import transact
from fanion.store.models import Campaign, Notice, Webhook
from fanion.store.notices.owed import Channel, Kind

LEASE = 120
"""For how many seconds a notice belongs to the sender that took it."""
MOST_ATTEMPTS = 30
"""How many times a notice is tried, which takes about a day with the pauses below."""
_FIRST_PAUSE, _LONGEST_PAUSE = 30, HOUR
_CALLS = (Kind.ATTACKED, Kind.MOVE, Kind.MOVED, Kind.REMINDER)
_BATCH = 40


class Fault(StrEnum):
    UNREACHABLE = "unreachable"
    BUSY = "busy"
    """The service asked for a pause, which does not count as an attempt."""
    REFUSED = "refused"
    FORBIDDEN = "forbidden"
    """The installation no longer allows this channel."""
    BROKEN = "broken"


@dataclass
class NotSentError(Exception):
    fault: Fault
    detail: str = ""
    wait: int = 0


def take(*, without: Channel | None = None) -> list[Notice]:
    """Takes the oldest due notice, with those that can share its message.

    A conditional UPDATE gives each to one sender.
    """
    now, claim = clock.now(), secrets.token_hex(16)
    resting = Q(channel=Channel.DISCORD, campaign__webhook__rests_until__gt=now)
    due = Notice.objects.filter(send_at__lte=now).exclude(resting).exclude(channel=without or "").order_by("id")
    if (first := due.first()) is None:
        return []
    together = due.filter(campaign=first.campaign_id, channel=first.channel, kind__in=_CALLS)
    together = together.filter(seat=first.seat) if first.channel == Channel.MAIL else together
    ids = list(together.values_list("pk", flat=True)[:_BATCH]) if first.kind in _CALLS else [first.pk]
    with transact(first.campaign_id):
        Notice.objects.filter(pk__in=ids, send_at__lte=now).update(send_at=now + LEASE, claim=claim)
    return list(Notice.objects.filter(pk__in=ids, claim=claim).select_related("campaign").order_by("id"))


def done(notices: list[Notice]) -> None:
    with transact(notices[0].campaign_id):
        _still_held(notices).delete()
        if any(notice.failure for notice in notices):
            notices[0].campaign.touch()


def put_back(notices: list[Notice]) -> None:
    with transact(notices[0].campaign_id):
        _still_held(notices).update(send_at=clock.now())


def failed(notices: list[Notice], error: NotSentError) -> None:
    first = notices[0]
    attempts = max(notice.attempts for notice in notices) + (error.fault is not Fault.BUSY)
    pause = error.wait or min(_LONGEST_PAUSE, _FIRST_PAUSE << max(0, attempts - 1))
    again = error.fault in (Fault.UNREACHABLE, Fault.BUSY) and attempts < MOST_ATTEMPTS
    send_at = clock.now() + pause if again else None
    with transact(first.campaign_id):
        _still_held(notices).update(send_at=send_at, attempts=attempts, failure=error.fault, detail=error.detail[:200])
        if (again or error.wait) and first.channel == Channel.DISCORD:
            rest(first.campaign, pause)
        if first.failure != error.fault or not again:
            first.campaign.touch()


def rest(campaign: Campaign, seconds: int) -> None:
    """Pauses a campaign's Discord posts."""
    with transact(campaign.pk):
        Webhook.objects.filter(campaign=campaign).update(rests_until=clock.now() + seconds)


def failures(campaign: Campaign) -> QuerySet[Notice]:
    return campaign.notices.exclude(failure="").order_by("id")


def try_again(campaign: Campaign) -> None:
    """Makes the failed notices due at once. A pause that the service itself asked for stands."""
    with transact(campaign.pk):
        if not failures(campaign).filter(failure=Fault.BUSY).exists():
            rest(campaign, 0)
        failures(campaign).exclude(failure=Fault.BUSY).update(send_at=clock.now(), attempts=0)


def discard_failures(campaign: Campaign) -> None:
    with transact(campaign.pk):
        try_again(campaign)
        failures(campaign).delete()
        campaign.touch()


def _still_held(notices: list[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices], claim__in={each.claim for each in notices})
