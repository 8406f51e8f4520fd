"""The organiser's desk: invitations, the public address, and their powers under the rules."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from fanion.engine import ORGANISER, Decision, Refusal, Ruling
from fanion.engine.deadlines import ExtendDeadlines
from fanion.engine.pacing import Pacing
from fanion.formats.player_lists import read_players
from fanion.formats.uploads import MOST_BYTES
from fanion.store import codes, outbox, people
from fanion.web import absences, addresses
from fanion.web.access import Visit, organisers_page
from fanion.web.qr import qr_code
from fanion.web.rendering import campaign_screen


@organisers_page
def desk(visit: Visit) -> HttpResponse:
    request, campaign, error = visit.request, visit.campaign, None
    hosts = request.user.is_staff and not settings.FANION_PUBLIC_URL
    typed_names = request.POST.get("names")
    if request.method == "POST":
        try:
            if upload := request.FILES.get("players"):
                typed_names = "\n".join(read_players(upload.read(MOST_BYTES + 1)))
            else:
                _act(visit, hosts=hosts)
                return redirect(request.path)
        except Refusal as refusal:
            error = refusal
    address = addresses.public(request)
    return campaign_screen(
        visit,
        "desk.html",
        status=400 if error else 200,
        invitations=invitations(visit),
        address=address,
        typed_address=request.POST.get("address", addresses.configured()),
        reach=addresses.reach(address),
        typed_names=typed_names,
        hosts=hosts,
        error=error,
        spectators=address + visit.url("watch", campaign.spectator_code),
        co_organisers=address + visit.url("co-organise", campaign.organiser_code),
        powers=_powers(visit),
        unsent=outbox.failures(campaign).count(),
        awaited=absences.awaited(visit),
        reminder=absences.reminder(visit, address),
    )


def _powers(visit: Visit) -> dict[str, list[Decision]]:
    """By the heading that each goes under."""
    groups: dict[str, list[Decision]] = {"time": [], "hand": [], "battles": [], "rest": []}
    for decision in visit.decisions:
        if ORGANISER in decision.actors and not decision.behalf:
            timing = isinstance(decision, Pacing | ExtendDeadlines)
            groups[
                "time"
                if timing
                else "hand"
                if isinstance(decision, Ruling)
                else "battles"
                if decision.battle
                else "rest"
            ].append(decision)
    return groups


def invitations(visit: Visit) -> list[dict[str, Any]]:
    address = addresses.public(visit.request)
    return [
        {
            "seat": seat,
            "link": link,
            "code": codes.grouped(seat.invitation),
            "qr": None if seat.holder_id else qr_code(link),
        }
        for seat in visit.campaign.seats.all()
        for link in [address + reverse("join", args=[seat.invitation])]
    ]


def _act(visit: Visit, *, hosts: bool) -> None:
    form = visit.request.POST
    if "address" in form:
        if not hosts:
            raise PermissionDenied
        addresses.configure(form.get("address", ""))
    elif "names" in form:
        people.name_free_seats(visit.campaign, form.get("names", ""))
    else:
        seat = get_object_or_404(visit.campaign.seats, code=form.get("reissue"))
        if form.get("issue") == str(seat.issue):
            people.reissue(seat, form.get("reason", ""))
