"""The campaign as a story: each turn's bulletin, the map's picture, the replay and the chronicle."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare

from fanion.engine import Viewer
from fanion.engine.basics.messages import LANGUAGES
from fanion.formats import posts
from fanion.store.campaigns import turn_index
from fanion.store.models import Campaign
from fanion.web.maps import map_files, map_view
from fanion.web.site import addresses
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen
from fanion.web.story import bulletins


@campaign_page
def bulletin(visit: Visit, number: int | None = None) -> HttpResponse:
    """By default, that of the last turn to have ended."""
    campaign, spans, address = visit.campaign, turn_index.spans(visit.campaign), addresses.public(visit.request)
    latest = next((span for span in reversed(spans) if span.ended), spans[-1])
    span = next((span for span in spans if span.number == number), None) if number is not None else latest
    if span is None:
        raise Http404
    issue = bulletins.of(campaign, visit.game, span)
    post = bulletins.post(campaign, issue, visit.text, address)
    return campaign_screen(
        visit,
        "bulletin.html",
        bulletin=issue,
        turns=len(spans),
        still=map_view.still(visit.seen_by(Viewer()), issue.position),
        png=bulletins.picture_path(campaign, visit.text.language, span),
        pasted={"BBCode": posts.bbcode(post), "Markdown": posts.markdown(post)},
        lasting=address + bulletins.picture_path(campaign, visit.text.language),
        reach=addresses.reach(address),
        corrected=bulletins.CORRECTED,
    )


def picture(request: HttpRequest, campaign_id: str, code: str, language: str, name: str) -> HttpResponse:
    """For whoever has the link. The entry in a turn's name only keeps a forum from showing a stale copy."""
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    if not constant_time_compare(code, campaign.picture_code) or language not in LANGUAGES:
        raise Http404
    span = None
    if name != "map":
        span = next((span for span in turn_index.spans(campaign) if name.startswith(f"{span.number}-")), None)
        if span is None:
            raise Http404
    headers = {"Cache-Control": f"max-age={3600 if span and span.ended else 60}"}
    return HttpResponse(map_files.public_png(campaign, language, span), content_type="image/png", headers=headers)
