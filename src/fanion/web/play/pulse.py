"""Answers the poll with which every open page asks, every two seconds, whether its campaign has changed."""

import threading

from cachetools import TTLCache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from fanion.store import clock
from fanion.web.hall import presence
from fanion.web.site.access import Visit, campaign_page

_ADMITTED: TTLCache[tuple[str, int], str | None] = TTLCache(2000, ttl=30)
"""The seat of each browser that was let in lately, by campaign and cookies. All that it can learn is a version."""
_LOCK = threading.Lock()
_VERSION = "SELECT version, touches, next_deadline FROM store_campaign WHERE id = %s AND unfinished_at IS NULL"


def pulse(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    """Sends the campaign's version. In a hall most requests are polls, so a known browser's is one bare query."""
    with _LOCK:
        seat = _ADMITTED.get(_browser(request, campaign_id), "")
    if seat != "":
        with connection.cursor() as cursor:
            cursor.execute(_VERSION, [campaign_id])
            for version, touches, due in cursor.fetchall():
                if due is None or due > clock.now():
                    return _reply(request, campaign_id, seat, f"{version}.{touches}")
    return _after_admitting(request, campaign_id)


@campaign_page
def _after_admitting(visit: Visit) -> HttpResponse:
    with _LOCK:
        _ADMITTED[_browser(visit.request, visit.campaign.pk)] = visit.viewer.seat
    return _reply(visit.request, visit.campaign.pk, visit.viewer.seat, visit.campaign.pulse)


def _browser(request: HttpRequest, campaign_id: str) -> tuple[str, int]:
    return campaign_id, hash(request.headers.get("Cookie", ""))


def _reply(request: HttpRequest, campaign_id: str, seat: str | None, version: str) -> HttpResponse:
    """It is a small 200, since a 304 would close the connection."""
    presence.note(request, campaign_id, seat)
    return HttpResponse(version, content_type="text/plain")
