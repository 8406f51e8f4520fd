"""What the desk shows where players come and go: what is due, the players, and the powers that make sense there."""

from dataclasses import dataclass, field

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from fanion.engine import ORGANISER, Call, Decision, Ruling
from fanion.engine.organiser.announcements import Announce
from fanion.engine.organiser.clock import Pacing, SwitchPace
from fanion.engine.organiser.extend_deadlines import ExtendDeadlines
from fanion.engine.organiser.house_rules import ChangeSettings
from fanion.engine.organiser.seats import OpenSeats, Retire
from fanion.engine.parts.late_arrivals import AdmitPlayer
from fanion.store.models import Seat
from fanion.store.people import former_holders
from fanion.web.accounts.invitations import invitation
from fanion.web.site import addresses
from fanion.web.site.access import Visit, organisers_page
from fanion.web.site.rendering import campaign_screen


@dataclass(frozen=True, slots=True)
class Powers:
    """The organiser's decisions, by where the desk offers them."""

    due: list[Decision] = field(default_factory=list)
    play: list[Decision] = field(default_factory=list)
    people: list[Decision] = field(default_factory=list)
    by_hand: list[Decision] = field(default_factory=list)
    time: list[Decision] = field(default_factory=list)
    news: list[Decision] = field(default_factory=list)
    with_care: list[Decision] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Roll:
    """The campaign's seats, each list in the order of their names."""

    joined: list[Seat]
    invited: list[Seat]
    """The seats that nobody has taken yet."""
    left: list[Seat]


def powers(visit: Visit) -> Powers:
    found = Powers()
    for decision in visit.decisions:
        if ORGANISER not in decision.actors or decision.behalf:
            continue
        if decision.call in (Call.MUST, Call.SHOULD, Call.INVITED):
            found.due.append(decision)
        elif not _is_left_out(visit, decision):
            _group_of(found, decision).append(decision)
    return found


def roll(visit: Visit) -> Roll:
    found = Roll([], [], [])
    for seat in sorted(visit.campaign.seats.all(), key=lambda seat: visit.text.name(seat.code).casefold()):
        if seat.code in visit.view.seats:
            in_play = found.joined if seat.holder_id else found.invited
            (in_play if seat.code in visit.view.playing else found.left).append(seat)
    return found


@organisers_page
def player_page(visit: Visit, seat: str) -> HttpResponse:
    """Shows one seat's invitation, and what the organiser can do for its player."""
    row, address = get_object_or_404(visit.campaign.seats, code=seat), addresses.public(visit.request)
    if seat not in visit.view.seats:
        raise Http404
    formers = list(former_holders.of(visit.campaign).filter(seat=row))
    return campaign_screen(
        visit, "desk_player.html", invitation=invitation(row, address), address=address, formers=formers
    )


def _is_left_out(visit: Visit, decision: Decision) -> bool:
    """Tells whether a power has a page of its own, such as its game's sheet, or serves only a club night."""
    if isinstance(decision, SwitchPace):
        return not visit.view.live
    if isinstance(decision, ChangeSettings):
        return "builder" in visit.pages.own_pages
    return decision.shelf == "none" or decision.battle is not None or isinstance(decision, OpenSeats)


def _group_of(found: Powers, decision: Decision) -> list[Decision]:
    match decision:
        case Retire():
            return found.with_care
        case AdmitPlayer():
            return found.people
        case Announce():
            return found.news
        case Pacing() | ExtendDeadlines():
            return found.time
        case Ruling():
            return found.by_hand
    return found.play
