"""All of a visitor's campaigns, the most urgent first."""

from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from fanion.engine import SeatId, Status, Viewer
from fanion.engine.rulesets import installed_rulesets
from fanion.engine.wording import Wording
from fanion.store import accounts, codes, people, tabletops, trials
from fanion.store.models import Campaign
from fanion.web import keyring
from fanion.web.access import Visit, admit
from fanion.web.html_wording import language
from fanion.web.rendering import page
from fanion.web.slips import Slip, slip_for
from fanion.web.views import pairing


@dataclass(frozen=True, slots=True)
class Card:
    visit: Visit
    slip: Slip
    status: Status


def visible_campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    own = Q(pk__in=people.seats_of(keyring.keys(request)).values("campaign"))
    own |= Q(pk__in=request.session.get("watching", ()))
    if isinstance(request.user, User):
        own |= Q(pk__in=request.user.campaigns.values("pk"))
        own |= Q(pk__in=request.user.seats.values("campaign"))
    return Campaign.objects.filter(own | Q(public=True), ruleset__in=installed_rulesets()).order_by("name")


def home(request: HttpRequest, **context: object) -> HttpResponse:
    cards, others = [], []
    for visit in filter(None, (admit(request, campaign) for campaign in visible_campaigns(request))):
        seats = [replace(visit, viewer=Viewer(SeatId(seat.code), visit.viewer.organiser)) for seat in visit.held]
        for own in ([visit] if visit.shared else seats) or ([visit] if visit.viewer.organiser else []):
            cards.append(Card(own, slip_for(own), own.status))
        if visit.campaign.played_by_bots or not (seats or visit.viewer.organiser):
            others.append(visit)
    cards.sort(key=lambda card: card.slip.urgency)
    shown = {"cards": cards, "others": others, "pulse": _pulse(request), "code": "", "error": None} | context
    shown["tabletops"] = [
        (rules, Wording(language(), rules.locale))
        for rules in installed_rulesets().values()
        if rules.tabletop and pairing.may_start(request)
    ]
    shown |= {"guests": tabletops.open_to_guests(), "creates": accounts.may_create(request.user)}
    response = page(
        request,
        "home.html",
        trials=trials.begun_by(request.user) if isinstance(request.user, User) else [],
        status=400 if shown["error"] else 200,
        text=None,
        **shown,
    )
    return keyring.hold(request, response, keyring.keys(request))


def pulse(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_pulse(request), content_type="text/plain")


def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok", content_type="text/plain")


def _pulse(request: HttpRequest) -> str:
    return codes.hashed(str(list(visible_campaigns(request).values_list("pk", "version", "touches"))))[:12]
