"""Who holds which seat. A player is a recovery code; a seat's token and invitation are kept only as hashes."""

import secrets

from django.contrib.auth.models import User
from django.db.models import QuerySet

from fanion.engine import ORGANISER, Refusal, SeatId, Text, say
from fanion.engine.game import REASON
from fanion.store import campaigns, clock, codes
from fanion.store.locks import transact
from fanion.store.models import Campaign, Person, Seat, Subscription

KEY_LENGTH = 20
_LEAST_FORM_KEY = 16
NAME = Text("name", say("Your name, or your army’s"), 40)


def invited_seat(code: str) -> Seat | None:
    return Seat.objects.select_related("campaign").filter(invitation_hash=codes.hashed(codes.tidy(code))).first()


def seats_of(keys: list[str]) -> QuerySet[Seat]:
    return Seat.objects.filter(holder__key_hash__in=[codes.hashed(key) for key in keys])


def seat_with_token(token: str) -> Seat | None:
    return Seat.objects.filter(token_hash=codes.hashed(token)).first()


def key_for(seat: Seat, keys: list[str], form_key: str) -> str:
    """The recovery code under which a browser that holds `keys` claims this seat.

    Its first is reused, so that one code opens all a player's campaigns, unless it already has another seat here:
    then the phone is shared, and this is someone else. A new code follows from the form's own random key, so that
    a form sent twice gets the same one even if the first reply never arrived.
    """
    if keys and not seats_of(keys).filter(campaign=seat.campaign_id).exists():
        return keys[0]
    if len(form_key) < _LEAST_FORM_KEY:
        return codes.random_code(KEY_LENGTH)
    return codes.derived_code(f"recovery/{seat.pk}/{seat.issue}/{form_key}", KEY_LENGTH)


def claim(seat: Seat, name: str, key: str | None = None, account: User | None = None) -> str:
    """Gives the seat to the player with this recovery code, or to a new one, and returns the code."""
    key = key or codes.random_code(KEY_LENGTH)
    with campaigns.writing(seat.campaign_id) as (_, game):
        if seats_of([key]).filter(pk=seat.pk).exists():
            return key
        if not Seat.objects.filter(pk=seat.pk, holder=None, issue=seat.issue).exists():
            raise Refusal(say("This invitation has already been used."))
        seat.name, seat.account = _free_name(seat, name), account
        seat.holder = Person.objects.get_or_create(key_hash=codes.hashed(key))[0]
        seat.save()
        game.announce("seat.claimed", {"who": seat.code}, by=SeatId(seat.code), at=clock.now())
    return key


def reissue(seat: Seat, reason: str = "") -> None:
    """Signs the holder out, in public, and makes a new invitation."""
    with campaigns.writing(seat.campaign_id) as (campaign, game):
        seat.refresh_from_db()
        key = "seat.reissued" if seat.holder_id else "seat.reinvited"
        seat.issue, seat.holder, seat.account, seat.token_hash = seat.issue + 1, None, None, ""
        seat.invitation_hash, seat.awaits_account = codes.hashed(seat.invitation), False
        seat.save()
        campaign.drafts.filter(author=seat.code).delete()
        campaign.notices.filter(seat=seat.code).delete()
        Subscription.objects.filter(seat=seat).delete()
        cited = REASON.clean(reason) and campaigns.cite(campaign, ORGANISER, REASON.clean(reason))
        game.announce(key, {"who": seat.code}, by=ORGANISER, at=clock.now(), reason=cited)


def rename(seat: Seat, name: str) -> None:
    with transact():
        seat.name = _free_name(seat, name)
        seat.save(update_fields=["name"])
        seat.campaign.touch()


def name_free_seats(campaign: Campaign, lines: str) -> None:
    """One name a line, in the seats' order, for players who have no phone. An empty line leaves a seat unnamed."""
    with transact():
        seats, names = list(campaign.seats.filter(holder=None)), lines.rstrip().splitlines()
        if len(names) > len(seats):
            raise Refusal(say("There are {n} lines for {seats} free seats.", n=len(names), seats=len(seats)))
        campaign.seats.filter(holder=None).update(name="")
        for seat, name in zip(seats, names, strict=False):
            if name.strip():
                rename(seat, name)
        campaign.touch()


def take_back_seats(campaign: Campaign, account: User, key: str | None) -> None:
    """After an import, an organiser gives their recovery code or, with None, says that they hold no seat."""
    with transact():
        if key is None:
            campaign.seats.update(awaits_account=False)
        elif not seats_of([key]).filter(campaign=campaign).update(account=account, awaits_account=False):
            raise Refusal(say("No seat of this campaign answers to that code."))


def new_token(seat: Seat) -> str:
    """For the API. It replaces the seat's earlier one."""
    token = secrets.token_urlsafe(24)
    seat.token_hash = codes.hashed(token)
    with transact():
        seat.save(update_fields=["token_hash"])
    return token


def _free_name(seat: Seat, typed: str) -> str:
    name = NAME.clean(typed)
    if not name:
        raise NAME.left_empty()
    others = Seat.objects.filter(campaign=seat.campaign_id).exclude(pk=seat.pk)
    if name.casefold() in (other.name.casefold() for other in others):
        raise Refusal(say("Someone in this campaign is already called {name}.", name=name))
    return name
