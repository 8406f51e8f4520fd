"""A player's own page: the way back in, their name, their other seats and their API token."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from fanion.engine import Refusal
from fanion.store import codes, people
from fanion.web import addresses, keyring
from fanion.web.access import Visit, campaign_page
from fanion.web.qr import qr_code
from fanion.web.rendering import campaign_screen


@campaign_page
def seat_page(visit: Visit) -> HttpResponse:
    request = visit.request
    seat = next((seat for seat in visit.held if seat.code == visit.viewer.seat), None)
    if seat is None:
        raise PermissionDenied
    keys = keyring.keys(request)
    key = next((key for key in keys if seat.holder and codes.hashed(key) == seat.holder.key_hash), None)
    shown: dict[str, Any] = {"error": None, "token": None, "name": seat.name}
    match request.POST.get("action"):
        case "switch":
            return keyring.prefer_seat(redirect(visit.url("map")), visit.campaign.pk, seat.code)
        case "leave":
            return keyring.hold(request, redirect("home"), [other for other in keys if other != key])
        case "token":
            shown["token"] = people.new_token(seat)
        case "rename":
            try:
                people.rename(seat, request.POST.get("name", ""))
                return redirect(visit.url("seat"))
            except Refusal as refusal:
                shown |= {"error": refusal, "name": request.POST.get("name", "")}
    link = addresses.public(request) + reverse("come-back", args=[key]) if key else None
    way_back = {"code": codes.grouped(key), "link": link, "qr": qr_code(link)} if key and link else None
    return campaign_screen(visit, "seat.html", status=400 if shown["error"] else 200, way_back=way_back, **shown)
