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
from fanion.web.forms.merging import FormBaseline
from fanion.web.maps import map_view, table_plan
from fanion.web.site import keyring
from fanion.web.site.access import Visit


@dataclass(slots=True)
class FormState:
    """The form as it stands, after its buttons and uploads have done their work."""

    values: posted.Posted
    opened: FormBaseline
    picking: str | None = None
    """The path of the field that a tap on the map fills in."""
    tapped: bool = False
    """True if the page may move on from that field: it has just been given a place, or another field has changed."""
    uploaded_list: list_uploads.UploadedList | None = None
    removed: list[removed_rows.Removed] = field(default_factory=list)


def read_state(visit: Visit, decision: Decision) -> FormState:
    request = visit.request
    if request.method != "POST":
        form_state = FormState(*form_drafts.recall(visit, decision))
        form_state.picking = request.GET.get("pick")
        if tap := request.GET.get("tap"):
            _tap(visit, decision, form_state, tap)
        if spot := re.fullmatch("(-?[0-9]{1,4}),(-?[0-9]{1,4})", request.GET.get("spot", "")):
            _point(visit, decision, form_state, int(spot[1]), int(spot[2]))
        return form_state
    form_state = FormState(
        posted.nest(request.POST), FormBaseline.read(request.POST.get("_opened", "")), request.POST.get("_picking")
    )
    form_state.removed = removed_rows.read(request.POST.get("_removed", ""))
    form_state.tapped = not request.POST.getlist("_do")
    for action in request.POST.getlist("_do"):
        if action.startswith("tap:"):
            _tap(visit, decision, form_state, action.removeprefix("tap:"))
        elif action.startswith("kept:"):
            kept = saved_answers(visit).filter(pk=posted.page_number(action.removeprefix("kept:")) or 0).first()
            form_state.values = posted.from_answer(kept.answer) if kept else form_state.values
        elif action.startswith("remove:"):
            removed_rows.remove(form_state.values, form_state.removed, action.removeprefix("remove:"))
            form_state.picking = None
        elif action == "restore":
            removed_rows.restore(form_state.values, form_state.removed)
        else:
            form_state.picking, form_state.tapped = posted.apply(form_state.values, action), action.startswith("set:")
    return form_state


def _tap(visit: Visit, decision: Decision, form_state: FormState, place: str) -> None:
    """Gives the place to the field of its region or, failing that, to the one being picked."""
    form = decision.form(visit.view, form_state.values, posted.read)
    region = place.rpartition("-")[0]
    regional = (f for f in map_view.place_fields(form) if isinstance(f.field, Place) and f.field.region == region)
    if filled := next(regional, None) or place_to_pick(form, form_state):
        form_state.picking, form_state.tapped = posted.apply(form_state.values, f"set:{filled.path}={place}"), True


def _point(visit: Visit, decision: Decision, form_state: FormState, x: int, y: int) -> None:
    filled = table_plan.point_field(decision.form(visit.view, form_state.values, posted.read))
    if filled and isinstance(filled.field, Point):
        form_state.values[filled.path] = list(map(str, filled.field.nearest(x, y)))


def saved_answers(visit: Visit) -> QuerySet[KeptAnswer]:
    """Returns the armies that this browser's players have kept from earlier battles."""
    return tabletop_battles.kept(visit.campaign, keyring.keys(visit.request), visit.held, visit.request.user.pk)


def place_to_pick(form: Form, form_state: FormState) -> Filled | None:
    """Returns the field that the next tap fills in. After a valid tap, that is the next one that is still empty."""
    places = map_view.place_fields(form)
    current = [filled for filled in places if filled.path == form_state.picking]
    wrong = [filled for filled in places if filled.error]
    done = form_state.tapped and not any(filled.error for filled in current)
    onward = [filled for filled in wrong + places[-1:] if filled.raw is None] if done else []
    return next(iter(onward + current + wrong + [filled for filled in places if filled in form.fields]), None)
