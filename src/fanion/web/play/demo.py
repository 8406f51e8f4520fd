"""In `fanion demo` only: one click takes any seat, or the desk."""

from django.conf import settings
from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from fanion.engine import ORGANISER
from fanion.engine.ruleset.installed import find_ruleset
from fanion.store.models import Campaign
from fanion.store.operations import demo
from fanion.web.site import keyring
from fanion.web.site.kinds_of_play import pages_of


@require_POST
def take(request: HttpRequest, campaign_id: str) -> HttpResponse:
    if not settings.FANION_DEMO:
        raise Http404
    campaign, wanted = get_object_or_404(Campaign, pk=campaign_id, played_by_bots=True), request.POST.get("seat")
    if wanted == ORGANISER:
        auth.login(request, demo.take_desk(campaign))
        return redirect(pages_of(find_ruleset(campaign.ruleset)).desk_tabs[0].name, campaign.pk)
    keys = keyring.keys(request)
    key = demo.take_seat(get_object_or_404(campaign.seats, code=wanted), keys)
    return keyring.hold(request, redirect("map", campaign.pk), [*keys, key])
