"""Sends a picture of the club's own rules to whoever may see the campaign and knows the picture's name."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from fanion.store.library import rule_pictures
from fanion.web.site.access import Visit, campaign_page


@campaign_page
def own_picture(visit: Visit, name: str) -> HttpResponse:
    jpeg = bytes(get_object_or_404(rule_pictures.named(visit.campaign, name)).jpeg)
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
