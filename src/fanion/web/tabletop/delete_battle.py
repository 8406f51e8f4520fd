"""Either player deletes a battle for two, which has no organiser to do it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from fanion.engine import Refusal, say
from fanion.store.people import erasure
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def delete_battle(visit: Visit) -> HttpResponse:
    if visit.game.ruleset.play.has_organiser:
        raise Http404
    if not visit.held or visit.campaign.played_by_bots:
        raise PermissionDenied
    if "sure" in visit.request.POST:
        erasure.delete(visit.campaign)
        return redirect("/?deleted=battle")
    error = Refusal(say("Tick the box to confirm.")) if visit.request.method == "POST" else None
    return campaign_screen(visit, "delete_battle.html", status=400 if error else 200, error=error)
