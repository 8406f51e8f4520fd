"""Deletes an account, and leaves neither a campaign nor the installation with nobody to run it."""

from django.contrib.auth.models import User
from django.core.cache import cache
from django.db.models import QuerySet

from fanion.engine import ORGANISER, Refusal, SeatId, say
from fanion.store import clock
from fanion.store.campaigns import write_path
from fanion.store.locks import transact
from fanion.store.models import Campaign, Seat
from fanion.store.people import accounts, erasure, seat_holders
from fanion.store.people.wiping import wipe_deleted

ONLY_ACCOUNT = say(
    "This is the only account that can host the server, so it cannot be deleted. Invite someone to make an account "
    "first, and they can take over."
)


def run_alone(account: User) -> list[Campaign]:
    """Lists the campaigns in which the account's only fellow organisers, if it has any, are referees."""
    owned = account.campaigns.exclude(referees=account).defer("snapshot").order_by("name", "id")
    return [c for c in owned if not c.organisers.exclude(pk=account.pk).exclude(pk__in=c.referees.all()).exists()]


def seats_of(account: User) -> QuerySet[Seat]:
    return account.seats.filter(holder__isnull=False).select_related("campaign").defer("campaign__snapshot")


def remaining_host(account: User) -> User | None:
    """Returns who hosts the server without this account, or None if a successor must be chosen."""
    return accounts.with_passwords().filter(is_staff=True).exclude(pk=account.pk).first()


def possible_hosts(account: User) -> QuerySet[User]:
    return accounts.with_passwords().exclude(pk=account.pk)


def delete(account: User, *, successor: int | None, erase_seats: bool, by_owner: bool, language: str) -> bool:
    """Deletes an account with its maps, house rules and trials. The campaigns that it ran alone go to the host.

    `successor` is the id of the account that becomes the host, if this one was the last. Its seats go on under their
    recovery codes, erased first if `erase_seats`. Returns False if the database's file could not be cleared.
    """
    _next_host(account, successor)
    for seat in seats_of(account) if erase_seats else ():
        erasure.erase(seat, by=SeatId(seat.code) if by_owner else ORGANISER, language=language, wipe=False)
    with transact():
        host = _next_host(account, successor)
        if host:
            User.objects.filter(pk=host.pk).update(is_staff=True)
            accounts.let_create(host, allowed=True)
        for seat in seats_of(account):
            seat_holders.untie_account(seat)
        alone = run_alone(account)
        for campaign in account.campaigns.defer("snapshot"):
            _leave(campaign, host if campaign in alone else None)
        User.objects.filter(pk=account.pk).delete()
    cache.clear()
    return wipe_deleted()


def _next_host(account: User, successor: int | None) -> User | None:
    """Returns who hosts the server afterwards, or raises a `Refusal` if someone must and nobody would."""
    if host := remaining_host(account):
        return host
    if not (account.is_staff or run_alone(account)):
        return None
    if not possible_hosts(account).exists():
        raise Refusal(ONLY_ACCOUNT)
    if chosen := possible_hosts(account).filter(pk=successor or 0).first():
        return chosen
    raise Refusal(say("Choose who will host the server. Nothing was deleted."))


def _leave(campaign: Campaign, heir: User | None) -> None:
    """Says in public that an organiser has gone, and if the host takes over, since they then see as a referee."""
    with write_path.writing(campaign.pk) as (_, game):
        if heir:
            campaign.organisers.add(heir)
            campaign.referees.remove(heir)
        game.announce("organiser.inherited" if heir else "organiser.left", {}, by=ORGANISER, at=clock.now())
