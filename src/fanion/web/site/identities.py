"""Who a browser is: the players whose recovery codes it holds, and the account that is signed in."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.http import HttpRequest

from fanion.engine import Option, Refusal, say, verbatim
from fanion.store import codes
from fanion.store.models import Campaign, Person, Seat
from fanion.store.people import former_holders, seat_holders
from fanion.web.site import keyring

ACCOUNT, SOMEONE_ELSE = "account", "new"
"""The answers to "who are you?" that name no player of this browser."""


@dataclass(frozen=True, slots=True)
class Player:
    """A recovery code that this browser holds, with the seats that it opens."""

    key: str
    seats: list[Seat]

    @property
    def handle(self) -> str:
        return handle_of(self.key)

    @property
    def name(self) -> str:
        """Returns the name on their latest seat, leaving out the seats of their guests."""
        own = {seat.campaign_id: seat for seat in reversed(self.seats)}
        return next((seat.name for seat in own.values() if seat.name), "")


@dataclass(frozen=True, slots=True)
class Claimant:
    """Someone who may be taking a seat in this browser. With no key, they get a new recovery code."""

    option: Option
    key: str | None = None
    account: User | None = None


def handle_of(key: str) -> str:
    """Returns the name by which a form refers to a recovery code, without giving it away."""
    return codes.hashed(f"handle/{key}")[:16]


def key_named(request: HttpRequest, handle: str | None) -> str | None:
    return next((key for key in keyring.keys(request) if handle_of(key) == handle), None)


def key_of(request: HttpRequest, seat: Seat) -> str | None:
    """Returns the seat's recovery code, if this browser holds it."""
    hashed = seat.holder.key_hash if seat.holder else None
    return next((key for key in keyring.keys(request) if codes.hashed(key) == hashed), None)


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def players(request: HttpRequest) -> list[Player]:
    keys = {codes.hashed(key): key for key in keyring.keys(request)}
    seats: dict[str, list[Seat]] = {key: [] for key in keys.values()}
    held_seats = seat_holders.seats_of(list(seats)).select_related("campaign", "holder", "account")
    for seat in held_seats.defer("campaign__snapshot"):
        assert seat.holder
        seats[keys[seat.holder.key_hash]].append(seat)
    return [Player(key, held) for key, held in seats.items() if held]


def claimants(request: HttpRequest, campaign: Campaign | None = None) -> list[Claimant]:
    """Lists the people whom a form offers when it asks who is taking a seat. A new browser has none.

    A player who already has a seat in the campaign is left out: a second seat there is someone else's.
    """
    account, known = signed_in(request), players(request)
    seated = {player.key for player in known if any(seat.campaign == campaign for seat in player.seats)}
    returning = _returning(request, campaign) if campaign else {}
    found = {player.key: _known_player(player) for player in known} | returning
    found = {key: claimant for key, claimant in found.items() if key not in seated}
    offered = []
    if account:
        own = set(Person.objects.filter(account=account).values_list("key_hash", flat=True))
        key = next((key for key in found if codes.hashed(key) in own), None)
        found.pop(key or "", None)
        name = verbatim(account.username) if account.has_usable_password() else say("The referee")
        note = say("Signed in here. This account will open the seat too, from any browser.")
        offered.append(Claimant(Option(ACCOUNT, name, note=note), key, account))
    offered += found.values()
    someone_else = Option(SOMEONE_ELSE, say("Someone else"), note=say("You get a recovery code of your own."))
    return [*offered, Claimant(someone_else)] if offered else []


def chosen(offered: list[Claimant], answer: str | None) -> Claimant | None:
    """Returns the claimant who was picked, or None for a new player.

    Nobody gets a code or account without picking it.
    """
    claimant = next((each for each in offered if each.option.value == answer), None)
    if answer == ACCOUNT and not claimant:
        raise Refusal(say("This browser is no longer signed in. Say again who is taking the seat."))
    return claimant


def _known_player(player: Player) -> Claimant:
    campaigns = list(dict.fromkeys(seat.campaign.name for seat in reversed(player.seats)))[:3]
    note = say("Plays in {campaigns}. The same recovery code will open this seat.", campaigns=campaigns)
    name = verbatim(player.name) if player.name else say("A player with no name")
    return Claimant(Option(player.handle, name, note=note), player.key)


def _returning(request: HttpRequest, campaign: Campaign) -> dict[str, Claimant]:
    """Returns, by recovery code, the players of this browser whom a hand-over signed out of the campaign."""
    keys = {codes.hashed(key): key for key in keyring.keys(request)}
    note = say("Played here before. You get a new recovery code, and the old one stops working everywhere.")
    found = {}
    formers = former_holders.of(campaign).filter(person__key_hash__in=keys)
    for hashed, name in formers.values_list("person__key_hash", "name"):
        label = verbatim(name) if name else say("A former player")
        found[keys[hashed]] = Claimant(Option(handle_of(keys[hashed]), label, note=note), keys[hashed])
    return found
