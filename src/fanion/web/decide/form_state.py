"""Works out what a decision's form holds, from its draft or its post, its buttons and taps on the board."""

import re
from dataclasses import dataclass, field

from django.db.models import QuerySet

from fanion.engine import Decision, Place
from fanion.engine.forms.fields import Point
from fanion.engine.forms.reading import Filled, Form
from fanion.store.models import KeptAnswer
from fanion.store.people import tabletop_battles
from fanion.web.decide import form_drafts, list_uploads
from fanion.web.forms import posted, removed_rows
from fanion.web.forms.merging import Opened
from fanion.web.maps import map_view, table_plan
from fanion.web.site import keyring
from fanion.web.site.access import Visit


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


def read_state(visit: Visit, decision: Decision) -> Typed:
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
            kept = saved_answers(visit).filter(pk=posted.page_number(action.removeprefix("kept:")) or 0).first()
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
    if filled := next(regional, None) or place_to_pick(form, typed):
        typed.picking, typed.tapped = posted.apply(typed.values, f"set:{filled.path}={place}"), True


def _point(visit: Visit, decision: Decision, typed: Typed, x: int, y: int) -> None:
    filled = table_plan.point_field(decision.form(visit.view, typed.values, posted.read))
    if filled and isinstance(filled.field, Point):
        typed.values[filled.path] = list(map(str, filled.field.nearest(x, y)))


def saved_answers(visit: Visit) -> QuerySet[KeptAnswer]:
    return tabletop_battles.kept(visit.campaign, keyring.keys(visit.request), visit.held, visit.request.user.pk)


def place_to_pick(form: Form, typed: Typed) -> Filled | None:
    """A good tap moves on to the next place that is still empty."""
    places = map_view.place_fields(form)
    current = [filled for filled in places if filled.path == typed.picking]
    wrong = [filled for filled in places if filled.error]
    done = typed.tapped and not any(filled.error for filled in current)
    onward = [filled for filled in wrong + places[-1:] if filled.raw is None] if done else []
    return next(iter(onward + current + wrong + [filled for filled in places if filled in form.fields]), None)
