"""Battles that two players start by themselves, and the armies that they keep from one to the next."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from fanion.engine import Answer
from fanion.store import codes
from fanion.store.campaigns import write_path
from fanion.store.locks import transact
from fanion.store.models import Campaign, Installation, KeptAnswer, Seat
from fanion.store.people import seat_holders


def open_to_guests() -> bool:
    return Installation.objects.filter(guest_battles=True).exists()


def let_guests_start(*, allowed: bool) -> None:
    with transact():
        Installation.objects.update_or_create(pk=1, defaults={"guest_battles": allowed})


def start(
    name: str, ruleset: str, players: list[str], key: str | None, account: User | None, form_key: str, **options: Any
) -> tuple[Campaign, str]:
    """Seats the first player under this recovery code or a new one, which it returns. A second is their guest."""
    with transact():
        campaign = write_path.create(name, ruleset, 2, organiser=None, form_key=form_key, **options)
        seats = list(campaign.seats.all())
        key = key or seat_holders.new_key(f"{seats[0].pk}/{seats[0].issue}", form_key)
        for seat, player in zip(seats, players, strict=False):
            seat_holders.claim(seat, player, key, account)
    return campaign, key


def keep(seat: Seat, name: str, answer: Answer) -> None:
    """Keeps an army for the player's later battles, in place of any of the same name."""
    if seat.holder:
        with transact():
            seat.holder.kept.update_or_create(ruleset=seat.campaign.ruleset, name=name, defaults={"answer": answer})


def kept(campaign: Campaign, keys: list[str], held: list[Seat], account_id: int | None) -> QuerySet[KeptAnswer]:
    """Returns the armies that these players have kept under the campaign's ruleset."""
    hashes = [*map(codes.hashed, keys), *(seat.holder.key_hash for seat in held if seat.holder)]
    theirs = Q(person__key_hash__in=hashes) | (Q(person__account=account_id) if account_id else Q())
    return KeptAnswer.objects.filter(theirs, ruleset=campaign.ruleset)
