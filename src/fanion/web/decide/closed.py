"""The page for a form whose decision closed while it was being filled in."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from fanion.engine import Refusal
from fanion.store.campaigns import journal
from fanion.web.decide import form_drafts, story_boxes
from fanion.web.forms import posted
from fanion.web.forms.merging import FormBaseline
from fanion.web.site.access import Visit
from fanion.web.site.rendering import campaign_screen


def closed_page(visit: Visit, closed: Refusal) -> HttpResponse:
    """Says what happened while the form was open, and shows what was typed so that it is not lost."""
    data = visit.request.POST
    if not data:
        return redirect(visit.url("map"))
    if not (visit.viewer.seat or visit.viewer.organiser):
        raise PermissionDenied
    seen = posted.page_number(data.get("_seen"))
    journal_lines, _ = journal.page(visit.campaign, visit.game, visit.viewer, size=8)
    since = [line for line in journal_lines if seen is not None and line.entry > seen]
    written = list(filter(None, (data.get(name, "") for name in data.getlist("_written") if name != "_story")))
    battle, story = data.get("_story_of", "").replace("\0", "")[:120], None
    photos = [*data.getlist("_unsent"), *(upload.name for upload in visit.request.FILES.getlist("_photos"))]
    if battle and visit.viewer.seat:
        story_boxes.keep_draft(visit, battle, "_")
        form_drafts.keep_annex(visit, battle, posted.nest(data), FormBaseline.read(data.get("_opened", "")))
        box = story_boxes.read(visit, battle, "_")
        story = box if box.unsaved or photos else None
    return campaign_screen(
        visit,
        "decision_closed.html",
        status=409,
        error=closed,
        written=written,
        since=since[::-1],
        story=story,
        story_of=battle,
        photos=photos,
    )
