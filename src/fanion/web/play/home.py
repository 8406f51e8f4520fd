"""The home page, which lists a visitor's campaigns, the most urgent first."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from fanion.engine import SeatId, Status, Viewer
from fanion.engine.basics.wording import Wording
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.engine.ruleset.serialising import Unreadable
from fanion.store import codes
from fanion.store.models import Campaign
from fanion.store.operations import lab_trials
from fanion.store.people import accounts, seat_holders, tabletop_battles
from fanion.web.forms import posted
from fanion.web.site import identities, keyring
from fanion.web.site.access import Visit, admit
from fanion.web.site.html_wording import language
from fanion.web.site.kinds_of_play import rulesets_with_page
from fanion.web.site.rendering import page
from fanion.web.site.to_do import ToDo, to_do_for
from fanion.web.tabletop import new_battle

_LISTED = 20


@dataclass(frozen=True, slots=True)
class Card:
    visit: Visit
    to_do: ToDo
    status: Status


def own_campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    """Returns the campaigns that the visitor plays, runs or was invited to watch, and the demo's."""
    own = Q(pk__in=seat_holders.seats_of(keyring.keys(request)).values("campaign"))
    own |= Q(pk__in=request.session.get("watching", ()))
    if isinstance(request.user, User):
        own |= Q(pk__in=request.user.campaigns.values("pk"))
        own |= Q(pk__in=request.user.seats.values("campaign"))
    if settings.FANION_DEMO:
        own |= Q(played_by_bots=True)
    return Campaign.objects.filter(own, ruleset__in=installed_rulesets()).order_by("name")


def _public_page(request: HttpRequest, own: list[Campaign]) -> dict[str, object]:
    number = posted.page_number(request.GET.get("page")) or 1
    public = Campaign.objects.filter(public=True, ruleset__in=installed_rulesets()).order_by("name", "id")
    others = public.exclude(pk__in=[campaign.pk for campaign in own]).values_list("pk", "name")
    found = list(others[(number - 1) * _LISTED : number * _LISTED + 1])
    return {"public": found[:_LISTED], "next_page": number + 1 if found[_LISTED:] else None}


def _open(request: HttpRequest, campaigns: list[Campaign]) -> tuple[list[Visit], list[Campaign]]:
    """Sets apart the campaigns that this version cannot read, so that one of them never hides the others."""
    visits, unreadable = [], []
    for campaign in campaigns:
        try:
            if (visit := admit(request, campaign)) and visit.game:
                visits.append(visit)
        except Unreadable:
            unreadable.append(campaign)
    return visits, unreadable


def home(request: HttpRequest, **context: object) -> HttpResponse:
    cards, others, campaigns = [], [], list(own_campaigns(request))
    visits, unreadable = _open(request, campaigns)
    for visit in visits:
        seats = [replace(visit, viewer=Viewer(SeatId(seat.code), visit.viewer.organiser)) for seat in visit.held]
        as_player = [visit] if visit.shared else seats
        as_organiser = [visit] if visit.viewer.organiser else []
        for own in as_player or as_organiser:
            cards.append(Card(own, to_do_for(own), own.status))
        if visit.campaign.played_by_bots or not (seats or visit.viewer.organiser):
            others.append(visit)
    cards.sort(key=lambda card: card.to_do.urgency)
    shown = {
        "cards": cards,
        "others": others,
        "unreadable": unreadable,
        "pulse": _pulse(request),
        "code": "",
        "error": None,
    } | context
    shown |= _public_page(request, campaigns)
    shown["tabletops"] = [
        (rules, Wording(language(), rules.locale))
        for rules in rulesets_with_page("new-battle").values()
        if new_battle.may_start(request)
    ]
    shown |= {"guests": tabletop_battles.open_to_guests(), "creates": accounts.may_create(request.user)}
    shown["players"] = identities.players(request)
    response = page(
        request,
        "home.html",
        trials=lab_trials.begun_by(request.user) if isinstance(request.user, User) else [],
        status=400 if shown["error"] else 200,
        text=None,
        **shown,
    )
    return keyring.hold(request, response, keyring.keys(request))


def pulse(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_pulse(request), content_type="text/plain")


def _pulse(request: HttpRequest) -> str:
    return codes.hashed(str(list(own_campaigns(request).values_list("pk", "version", "touches"))))[:12]
