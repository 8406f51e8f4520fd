"""The pages that cannot be undone: erasing a player, and deleting a campaign."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from fanion.engine import ORGANISER, Refusal, SeatId, say
from fanion.store import erasure
from fanion.store.models import Subscription
from fanion.web.access import Visit, campaign_page, owners_page
from fanion.web.rendering import campaign_screen


@campaign_page
def erase(visit: Visit, seat: str) -> HttpResponse:
    own, campaign, error = any(held.code == seat for held in visit.held), visit.campaign, None
    if not (own or visit.owns):
        raise PermissionDenied
    row = get_object_or_404(campaign.seats, code=seat)
    if visit.request.method == "POST":
        if "sure" in visit.request.POST:
            erasure.erase(row, by=SeatId(seat) if own else ORGANISER, language=visit.text.language)
            return redirect(f"{visit.request.path}?erased")
        error = Refusal(say("Tick the box to confirm."))
    return campaign_screen(
        visit,
        "erase.html",
        status=400 if error else 200,
        seat=row,
        own=own,
        photos=campaign.photos.filter(author=seat).count(),
        stories=campaign.stories.filter(author=seat).count(),
        subscribed=Subscription.objects.filter(seat=row).exclude(email="", discord_id="").exists(),
        error=error,
    )


@owners_page
def delete_campaign(visit: Visit) -> HttpResponse:
    typed, error = visit.request.POST.get("name", ""), None
    if visit.request.method == "POST":
        if _plain(typed) == _plain(visit.campaign.name):
            erasure.delete(visit.campaign)
            return redirect("/?deleted")
        error = Refusal(say("That is not this campaign’s name. Nothing was deleted."))
    return campaign_screen(visit, "delete.html", status=400 if error else 200, typed=typed, error=error)


def _plain(name: str) -> list[str]:
    """A phone changes capitals and apostrophes by itself."""
    return name.casefold().replace("’", "'").split()
