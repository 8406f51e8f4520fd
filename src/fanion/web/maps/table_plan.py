"""A table's plan on a page: a way into decisions, or the input of a form's place or point."""

import json
from dataclasses import dataclass

from markupsafe import Markup

from fanion.drawing.table_plans import SCALE, Picking, PlanDrawing
from fanion.engine import Call, Decision, Place, Preview
from fanion.engine.display.tabletop import Feature, Plan
from fanion.engine.forms.fields import Point
from fanion.engine.forms.reading import Filled, Form
from fanion.web.site.access import Visit


@dataclass(frozen=True, slots=True)
class PlanView:
    view_box: str
    content: Markup
    depth: int
    field: str = ""
    """The path of the field that a tap fills in."""
    boxes: str = ""
    """Where the point may lie, as JSON, if that field is a point."""
    scale: int = SCALE


def overview(visit: Visit) -> PlanView:
    """Draws the plan for the main page.

    A tap opens the decision that sits there or, failing that, the one that is due.
    """
    plan, mine = _plan(visit, None), [d for d in visit.decisions if d.on_map]
    due = [decision for decision in mine if decision.call is Call.MUST]
    links = {}
    for tract in plan.tracts:
        if decision := next(iter([d for d in mine if d.place == tract.place] + due), None):
            links[tract.place] = f"{visit.url('decide', decision.id)}?tap={tract.place}"
    return _view(visit, plan, Picking(), links)


def for_decision(
    visit: Visit, decision: Decision, form: Form, place: Filled | None, preview: Preview | None
) -> PlanView | None:
    """Draws the plan for a decision's form, where `place` is the field that a tap fills in."""
    if not decision.on_map:
        return None
    plan = _plan(visit, preview)
    if (filled := point_field(form)) and isinstance(point := filled.field, Point):
        x, y = filled.value or point.initial
        picking = Picking(
            boxes=list(point.boxes),
            held=Feature(point.symbol, (x, y), visit.viewer.seat if point.own else None, point.turned),
        )
        return _view(visit, plan, picking, {}, filled.path)
    if place and isinstance(place.field, Place):
        lit = [option.value for option in place.field.offered()]
        return _view(visit, plan, Picking(chosen=place.value), dict.fromkeys(lit, ""), place.path)
    return _view(visit, plan, Picking(chosen=decision.place), {})


def point_field(form: Form) -> Filled | None:
    return next((filled for filled in form.walk() if isinstance(filled.field, Point) and filled.field.shown), None)


def _plan(visit: Visit, preview: Preview | None) -> Plan:
    plan = visit.game.ruleset.play.plan(visit.view, preview)
    assert plan
    return plan


def _view(visit: Visit, plan: Plan, picking: Picking, links: dict[str, str], field: str = "") -> PlanView:
    drawing = PlanDrawing(plan, visit.sides, visit.text)
    content = Markup(drawing.picture(picking) + drawing.targets(links))
    return PlanView(drawing.view_box, content, plan.size[1], field, json.dumps(picking.boxes) if picking.boxes else "")
