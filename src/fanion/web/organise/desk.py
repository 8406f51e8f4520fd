"""The organiser's desk: invitations, the public address, and their powers under the rules."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from pydantic import TypeAdapter, ValidationError

from fanion.engine import ORGANISER, Decision, Refusal, Ruling
from fanion.engine.organiser.clock import Pacing
from fanion.engine.organiser.extend_deadlines import ExtendDeadlines
from fanion.formats.player_lists import read_players
from fanion.formats.uploads import MOST_BYTES
from fanion.store.conflicts import ChangedMeanwhile
from fanion.store.notices import outbox
from fanion.store.people import former_holders, seat_holders
from fanion.web.accounts.invitations import invitations
from fanion.web.forms import plain_edits
from fanion.web.organise import absences, link_panel, open_desk
from fanion.web.site import addresses
from fanion.web.site.access import Visit, organisers_page
from fanion.web.site.rendering import campaign_screen

_NAMES = TypeAdapter(dict[str, str])


@organisers_page
def desk(visit: Visit) -> HttpResponse:
    request, campaign, error = visit.request, visit.campaign, None
    hosts = request.user.is_staff and not settings.FANION_PUBLIC_URL
    typed_names, named_from = request.POST.get("names"), _names_as_opened(visit)
    if request.method == "POST":
        try:
            if upload := request.FILES.get("players"):
                typed_names, named_from = "\n".join(read_players(upload.read(MOST_BYTES + 1))), None
            else:
                _act(visit, hosts=hosts)
                return redirect(_next_page(visit))
        except Refusal as refusal:
            error = refusal
    address = addresses.public(request)
    shown: dict[str, Any] = {
        "status": 400 if error else 200,
        "error": error,
        "address": address,
        "saved_address": addresses.configured(),
        "on_offer": addresses.on_offer(request),
        "reach": addresses.reach(address),
        "hosts": hosts,
        "club_link": link_panel.panel(visit),
        "spectators": address + visit.url("watch", campaign.spectator_code),
        "co_organisers": address + visit.url("co-organise", campaign.organiser_code),
        "unsent": outbox.failures(campaign).count(),
    }
    if visit.game.ruleset.play.waits_for_nobody:
        shown |= {"powers": open_desk.powers(visit), "roll": open_desk.roll(visit)}
        return campaign_screen(visit, "open_desk.html", **shown)
    free = dict(campaign.seats.filter(holder=None).values_list("code", "name"))
    if isinstance(error, ChangedMeanwhile) and typed_names is not None and named_from:
        changes = seat_holders.changed_names(typed_names, named_from)
        typed_names, named_from = "\n".join(changes.get(code, name) for code, name in free.items()), None
    return campaign_screen(
        visit,
        "desk.html",
        invitations=invitations(visit),
        typed_names=typed_names,
        named_from=named_from or free,
        formers=list(former_holders.of(campaign)),
        powers=_powers(visit),
        awaited=absences.awaited(visit),
        reminder=absences.reminder(visit, address),
        **shown,
    )


def _next_page(visit: Visit) -> str:
    """Returns the page that shows what was done. In open play, each invitation is on its player's page."""
    seat = visit.request.POST.get("reissue")
    if visit.game.ruleset.play.waits_for_nobody and seat in visit.view.seats:
        return visit.url("desk-player", seat)
    return visit.request.path


def _powers(visit: Visit) -> dict[str, list[Decision]]:
    """Returns the organiser's decisions, by the heading that each goes under."""
    groups: dict[str, list[Decision]] = {"time": [], "hand": [], "battles": [], "rest": []}
    for decision in visit.decisions:
        if ORGANISER in decision.actors and not decision.behalf:
            groups[_heading_of(decision)].append(decision)
    return groups


def _heading_of(decision: Decision) -> str:
    if isinstance(decision, Pacing | ExtendDeadlines):
        return "time"
    if isinstance(decision, Ruling):
        return "hand"
    return "battles" if decision.battle else "rest"


def _act(visit: Visit, *, hosts: bool) -> None:
    form = visit.request.POST
    if ("address" in form or "card" in form) and not hosts:
        raise PermissionDenied
    if "link" in form:
        link_panel.act(visit)
    elif "card" in form:
        addresses.configure(form.get("card", ""))
    elif "address" in form:
        addresses.configure(plain_edits.to_save(visit.request, "address", addresses.configured()))
    elif "names" in form:
        seat_holders.name_free_seats(visit.campaign, form.get("names", ""), _names_as_opened(visit))
    else:
        seat = get_object_or_404(visit.campaign.seats, code=form.get("reissue"))
        if form.get("issue") == str(seat.issue):
            seat_holders.reissue(seat, form.get("reason", ""), same_player="same_player" in form)


def _names_as_opened(visit: Visit) -> dict[str, str] | None:
    """Returns the free seats and their names, in order, as the naming form showed them."""
    try:
        return _NAMES.validate_json(visit.request.POST.get("_was.names", ""))
    except ValidationError:
        return None
