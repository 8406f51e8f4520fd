"""The one screen for every decision. A POST without `_confirm` only previews: it writes nothing to the journal."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.module_loading import import_string

from fanion.engine import ORGANISER, Decision, Place, Preview, Refusal, say
from fanion.engine.basics.previews import Closed
from fanion.engine.battles.reports import Report, Settle
from fanion.engine.forms.fields import Point
from fanion.engine.forms.reading import Filled, Form
from fanion.engine.history.corrections import Amend, Correction, NeedsRuling
from fanion.engine.organiser.announcements import Announce
from fanion.engine.organiser.from_paper import PUBLISH, BeginPaper
from fanion.engine.parts.filed_lists import FileList
from fanion.engine.parts.war_room import Propose
from fanion.store.campaigns import journal, opening, write_path
from fanion.store.models import Campaign, KeptAnswer
from fanion.store.people import tabletop_battles
from fanion.web.forms import form_drafts, list_uploads, merging, posted, removed_rows, story_boxes
from fanion.web.forms.merging import Merged, Opened
from fanion.web.maps import map_view, table_plan
from fanion.web.organise import from_paper
from fanion.web.play.battles import uploaded_photos
from fanion.web.site import keyring
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen


@dataclass(slots=True)
class Typed:
    """The form as it stands, after its buttons and uploads have done their work."""

    values: posted.Posted
    opened: Opened
    picking: str | None = None
    tapped: bool = False
    """Nothing holds the player to the field being picked: it has just been given a place, or another has changed."""
    listing: list_uploads.Listing | None = None
    removed: list[removed_rows.Removed] = field(default_factory=list)


@campaign_page
def decide(visit: Visit, about: str) -> HttpResponse:
    data = visit.request.POST
    if (entry := write_path.submitted(visit.campaign, visit.viewer, data.get("_key"))) is not None:
        return redirect(f"{visit.url('map')}?done={entry}")
    if visit.shared and (wanted := visit.offered.get(about)):
        seat = visit.viewer.acts_as(wanted.actors) or wanted.actors[0]
        visit = visit.passed_to(seat, covered=not (wanted.secret and visit.uncovering))
        if wanted.secret and visit.viewer.covered:
            return campaign_screen(visit, "cover.html", decision=wanted)
    if about == PUBLISH:
        return redirect(visit.url("draft"))
    try:
        visit, decision = from_paper.ruling(visit, about) or (visit, visit.game.decision(visit.viewer, about))
    except Closed as closed:
        successor = _next_revision(visit, about)
        if not (successor and data):
            return redirect(visit.url("decide", successor.id)) if successor else _closed(visit, closed)
        decision = successor
    typed = _typed(visit, decision)
    typed.listing = list_uploads.read(visit, decision, typed.values)
    read_form = partial(decision.form, visit.view, typed.values, posted.read)
    stamp = f"{visit.campaign.version}{visit.draft}"
    merged = merging.merge(read_form, typed.values, typed.opened, stamp, data.getlist("_do"))
    preview, error = _preview(visit, decision, merged.form)
    if merged.clashes:
        error = Refusal(say("Someone else has changed the same thing. Choose which to keep."))
    elif "_confirm" in data and data.get("_about", about) != decision.id:
        error = error or Refusal(say("A report has just come in. Check the form, then confirm again."))
    if isinstance(decision, Report):
        story_boxes.keep_draft(visit, decision.fight.id, "_")
    if "_confirm" in data and not error:
        try:
            return (
                from_paper.add(visit, decision, merged.form) if visit.draft else _submit(visit, decision, typed, merged)
            )
        except Refusal as refusal:
            error = refusal
    if data and decision.basket and merged.edited:
        form_drafts.keep(visit, decision, typed.values, merged.opened)
    return _screen(visit, decision, typed, merged, preview, error, overtaken=about != decision.id)


def _next_revision(visit: Visit, about: str) -> Decision | None:
    """The form that takes over from a report's or a ruling's when another report comes in. Ids end in a revision."""
    stem = about.rpartition("/")[0]
    revised = (each for each in visit.decisions if isinstance(each, Report | Settle))
    return next((each for each in revised if each.id.rpartition("/")[0] == stem), None)


def _typed(visit: Visit, decision: Decision) -> Typed:
    request = visit.request
    if request.method != "POST":
        typed = Typed(*form_drafts.recall(visit, decision))
        typed.picking = request.GET.get("pick")
        if tap := request.GET.get("tap"):
            _tap(visit, decision, typed, tap)
        if spot := re.fullmatch("(-?[0-9]{1,4}),(-?[0-9]{1,4})", request.GET.get("spot", "")):
            _point(visit, decision, typed, int(spot[1]), int(spot[2]))
        return typed
    typed = Typed(posted.nest(request.POST), Opened.read(request.POST.get("_opened", "")), request.POST.get("_picking"))
    typed.removed = removed_rows.read(request.POST.get("_removed", ""))
    typed.tapped = not request.POST.getlist("_do")
    for action in request.POST.getlist("_do"):
        if action.startswith("tap:"):
            _tap(visit, decision, typed, action.removeprefix("tap:"))
        elif action.startswith("kept:"):
            kept = _kept(visit).filter(pk=posted.page_number(action.removeprefix("kept:")) or 0).first()
            typed.values = posted.from_answer(kept.answer) if kept else typed.values
        elif action.startswith("remove:"):
            removed_rows.remove(typed.values, typed.removed, action.removeprefix("remove:"))
            typed.picking = None
        elif action == "restore":
            removed_rows.restore(typed.values, typed.removed)
        else:
            typed.picking, typed.tapped = posted.apply(typed.values, action), action.startswith("set:")
    return typed


def _tap(visit: Visit, decision: Decision, typed: Typed, place: str) -> None:
    """Gives the place to the field of its region or, failing that, to the one being picked."""
    form = decision.form(visit.view, typed.values, posted.read)
    region = place.rpartition("-")[0]
    regional = (f for f in map_view.place_fields(form) if isinstance(f.field, Place) and f.field.region == region)
    if filled := next(regional, None) or _place_to_pick(form, typed):
        typed.picking, typed.tapped = posted.apply(typed.values, f"set:{filled.path}={place}"), True


def _point(visit: Visit, decision: Decision, typed: Typed, x: int, y: int) -> None:
    filled = table_plan.point_field(decision.form(visit.view, typed.values, posted.read))
    if filled and isinstance(filled.field, Point):
        typed.values[filled.path] = list(map(str, filled.field.nearest(x, y)))


def _kept(visit: Visit) -> QuerySet[KeptAnswer]:
    return tabletop_battles.kept(visit.campaign, keyring.keys(visit.request), visit.held, visit.request.user.pk)


def _preview(visit: Visit, decision: Decision, form: Form) -> tuple[Preview | None, Refusal | None]:
    """A basket keeps its running total while a row is half typed: the sum is that of the finished rows."""
    error = form.errors[0] if form.errors else None
    if not form.whole:
        return None, error
    try:
        return decision.check(visit.view, **form.answer), error
    except Refusal as refusal:
        return refusal.preview, error or refusal


def _submit(visit: Visit, decision: Decision, typed: Typed, merged: Merged) -> HttpResponse:
    data, form, seen = visit.request.POST, merged.form, visit.campaign.version
    photos = uploaded_photos(visit.request, "_photos")
    tale = story_boxes.tale(visit, decision.fight.id, "_", photos) if isinstance(decision, Report) else None

    def under_the_lock() -> None:
        _refuse_if_moved(visit, decision, typed, merged, seen)
        if tale:
            tale.save()

    entry = write_path.submit(
        visit.campaign,
        visit.viewer,
        decision.id,
        form.answer,
        key=data.get("_key"),
        quote=data.get("_quote", ""),
        reason=data.get("_reason", ""),
        along=under_the_lock,
    )
    if decision.battle and form.answer.get("own"):
        form_drafts.discard_annex(visit, decision.battle)
    else:
        form_drafts.keep_annex(visit, decision.battle, typed.values, merged.opened)
    if decision.kept_as:
        seat = next(seat for seat in visit.held if seat.code == visit.viewer.seat)
        tabletop_battles.keep(seat, form.answer[decision.kept_as], form.answer)
    return redirect(f"{_next_page(visit, decision)}?done={entry}")


def _refuse_if_moved(visit: Visit, decision: Decision, typed: Typed, merged: Merged, seen: int) -> None:
    """Catches a save that came between the merge and the write lock. The stored campaign lacks only this answer."""
    stored = Campaign.objects.filter(pk=visit.campaign.pk).exclude(version=seen).first()
    if stored:
        game = opening.open_game(stored)
        form = game.decision(visit.viewer, decision.id).form(game.view(visit.viewer), typed.values, posted.read)
        if merging.has_moved(form, merged.opened):
            raise Refusal(say("Someone else has just saved a change. Check the form, then confirm again."))


def _next_page(visit: Visit, decision: Decision) -> str:
    if isinstance(decision, BeginPaper):
        return visit.url("draft")
    if decision.shelf == "journal":
        return visit.url("journal")
    if visit.viewer.proxy:
        return visit.url("night")
    if decision.actors == (ORGANISER,):
        if visit.view.live and visit.pages.has_desk_tab("night"):
            return visit.url("night")
        if visit.pages.after_organiser_acts and decision.shelf != "rulings":
            return visit.url(visit.pages.after_organiser_acts)
    if isinstance(decision, Propose) or decision.shelf == "war room":
        return visit.url("room")
    if isinstance(decision, FileList) and not decision.battle:
        return visit.url("armies", decision.actors[0])
    if decision.shelf in ("desk", "rulings"):
        return visit.url("desk")
    return visit.url("battle", decision.battle) if decision.battle else visit.url("map")


def _closed(visit: Visit, closed: Refusal) -> HttpResponse:
    """Play moved on under an open form. The page says how, and shows what was written so that it is not lost."""
    data = visit.request.POST
    if not data:
        return redirect(visit.url("map"))
    if not (visit.viewer.seat or visit.viewer.organiser):
        raise PermissionDenied
    seen = posted.page_number(data.get("_seen"))
    told, _ = journal.page(visit.campaign, visit.game, visit.viewer, size=8)
    since = [line for line in told if seen is not None and line.entry > seen]
    written = list(filter(None, (data.get(name, "") for name in data.getlist("_written") if name != "_story")))
    battle, story = data.get("_story_of", "").replace("\0", "")[:120], None
    photos = [*data.getlist("_unsent"), *(upload.name for upload in visit.request.FILES.getlist("_photos"))]
    if battle and visit.viewer.seat:
        story_boxes.keep_draft(visit, battle, "_")
        form_drafts.keep_annex(visit, battle, posted.nest(data), Opened.read(data.get("_opened", "")))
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


def _place_to_pick(form: Form, typed: Typed) -> Filled | None:
    """A good tap moves on to the next place that is still empty."""
    places = map_view.place_fields(form)
    current = [filled for filled in places if filled.path == typed.picking]
    wrong = [filled for filled in places if filled.error]
    done = typed.tapped and not any(filled.error for filled in current)
    onward = [filled for filled in wrong + places[-1:] if filled.raw is None] if done else []
    return next(iter(onward + current + wrong + [filled for filled in places if filled in form.fields]), None)


def _takes_a_reason(visit: Visit, decision: Decision, form: Form) -> bool:
    official = visit.viewer.proxy or visit.viewer.acts_as(decision.actors) == ORGANISER
    return official and "reason" not in form.answer and not visit.draft and not isinstance(decision, Announce)


def _screen(
    visit: Visit,
    decision: Decision,
    typed: Typed,
    merged: Merged,
    preview: Preview | None,
    error: Refusal | None,
    *,
    overtaken: bool,
) -> HttpResponse:
    form = merged.form
    data, place = visit.request.POST, _place_to_pick(form, typed)
    battle = visit.battle(decision.battle)
    context: dict[str, Any] = {
        "decision": decision,
        "form": form,
        "typed": typed,
        "opened": merged.opened.model_dump_json(),
        "clashes": merged.clashes,
        "overtaken": overtaken,
        "removed": removed_rows.write(typed.removed),
        "last_removed": typed.removed[-1] if typed.removed else None,
        "places": map_view.place_fields(form),
        "typed_under": partial(posted.inputs_under, typed.values),
        "held": partial(posted.held, typed.values),
        "preview": preview,
        "error": error,
        "tried": "_confirm" in data or "_tried" in data,
        "key": data.get("_key"),
        "map": import_string(visit.pages.decision_board)(visit, decision, form, place, preview),
        "kept": _kept(visit) if decision.kept_as else [],
        "battle": battle,
        "panels": visit.game.ruleset.sheet(visit.view, battle) if battle and not decision.basket else [],
        "story": None,
        "reason": data.get("_reason", "") if _takes_a_reason(visit, decision, form) else None,
        "corrects": isinstance(decision, Correction),
        "needs_ruling": isinstance(error, NeedsRuling),
        "strike": f"strike/{decision.entry}" if isinstance(decision, Amend) else None,
    }
    if isinstance(decision, Report):
        context["story"] = story_boxes.read(visit, decision.fight.id, "_")
    template = "decide_on_map.html" if decision.on_map else "decide_on_page.html"
    return campaign_screen(visit, template, status=400 if error and "_confirm" in data else 200, **context)
