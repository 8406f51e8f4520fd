"""The page that lists the players whom this browser holds. They can change their code there, or move a seat out."""

from django.contrib import auth
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from fanion.engine import Refusal, say
from fanion.store import codes
from fanion.store.models import Seat
from fanion.store.people import seat_holders
from fanion.web.forms import posted
from fanion.web.site import addresses, identities, keyring
from fanion.web.site.qr import qr_code
from fanion.web.site.rendering import page


def this_browser(request: HttpRequest) -> HttpResponse:
    error = None
    if request.method == "POST" and "action" in request.POST:
        try:
            return _act(request)
        except Refusal as refusal:
            error = refusal
    account = identities.signed_in(request)
    return page(
        request,
        "this_browser.html",
        status=400 if error else 200,
        account=account,
        account_seats=account.seats.select_related("campaign") if account else [],
        players=identities.players(request),
        error=error,
    )


def recovery_details(request: HttpRequest, key: str) -> dict[str, object]:
    """Returns a recovery code as a page shows it: in groups, as a link and as a QR code."""
    path = reverse("come-back", args=[key])
    link = addresses.public(request) + path
    return {"code": codes.grouped(key), "path": path, "link": link, "qr": qr_code(link)}


def code_page(request: HttpRequest, key: str, *, kept: bool) -> HttpResponse:
    """Shows a new recovery code. Unless this browser keeps it, it is never shown again."""
    seats = list(seat_holders.seats_of([key]).select_related("campaign"))
    return page(request, "new_code.html", recovery_details=recovery_details(request, key), seats=seats, kept=kept)


def sign_player_out(request: HttpRequest, key: str) -> HttpResponse:
    """Makes this browser forget a recovery code.

    An account that opens one of its seats is signed out too, or the seat would stay open to the next person.
    """
    account = identities.signed_in(request)
    if account and seat_holders.seats_of([key]).filter(account=account).exists():
        auth.logout(request)
    return keyring.hold(request, redirect("home"), [other for other in keyring.keys(request) if other != key])


def _act(request: HttpRequest) -> HttpResponse:
    form, keys = request.POST, keyring.keys(request)
    seat_id, form_key = posted.page_number(form.get("seat")) or 0, form.get("_key", "")
    if form["action"] == "untie":
        seat_holders.untie_account(_own_seat(request, seat_id))
        return redirect(f"{request.path}?untied")
    key = identities.key_named(request, form.get("player"))
    if key is None:
        raise Refusal(say("This browser no longer holds that recovery code."))
    match form["action"]:
        case "change":
            fresh = seat_holders.change_key(key, identities.signed_in(request), form_key)
            held = [fresh if other == key else other for other in keys]
            return keyring.hold(request, code_page(request, fresh, kept=True), held)
        case "set-apart":
            return code_page(request, seat_holders.set_apart(key, seat_id, form_key), kept=False)
        case "leave":
            return sign_player_out(request, key)
    return redirect(request.path)


def _own_seat(request: HttpRequest, seat_id: int) -> Seat:
    """Returns the seat if this browser holds it, by its recovery code or by its account."""
    own = Q(pk__in=seat_holders.seats_of(keyring.keys(request)))
    if account := identities.signed_in(request):
        own |= Q(account=account)
    seat = Seat.objects.filter(own, pk=seat_id).first()
    if seat is None:
        raise PermissionDenied
    return seat
