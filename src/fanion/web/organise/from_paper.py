"""The draft of a campaign begun on paper: rulings that stay out of the journal until they are published."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from fanion.engine import ORGANISER, PUBLIC, Answer, Decision, Refusal, say
from fanion.engine.forms.reading import Form
from fanion.engine.organiser.from_paper import PUBLISH
from fanion.store import codes
from fanion.store.campaigns import drafts, write_path
from fanion.store.locks import transact
from fanion.web.forms import plain_edits
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, organisers_page
from fanion.web.site.rendering import campaign_screen


def ruling(visit: Visit, about: str) -> tuple[Visit, Decision] | None:
    """Returns the visit as the draft so far leaves it, and the ruling with that id. Returns None outside a draft."""
    if not (visit.viewer.organiser and visit.view.public.drafting):
        return None
    try:
        drafted = _visit_after(visit, _recall(visit)["steps"])
    except Refusal:
        return None
    return next(((drafted, each) for each in drafted.game.paper_rulings(visit.viewer) if each.id == about), None)


def add(visit: Visit, decision: Decision, form: Form) -> HttpResponse:
    """Adds a ruling to the draft. The form's key makes a second sending harmless."""
    preview, key = decision.check(visit.view, **form.answer), visit.request.POST.get("_key", "")
    figures = [" ".join(visit.text(part) for part in (line.label, line.figure) if part) for line in preview.lines]
    figures = [visit.text(preview.title), *figures] if preview.title else figures
    step: Answer = {
        "decision": decision.id,
        "answer": form.answer,
        "key": key,
        "title": visit.text(decision.title(visit.view)),
    }
    step |= {"audience": decision.audience, "by": visit.request.user.pk}
    with transact(visit.campaign.pk):
        draft = _recall(visit)
        if all(earlier["key"] != key for earlier in draft["steps"]):
            _keep(visit, draft | {"steps": [*draft["steps"], step | {"lines": figures}]})
    return redirect(visit.url("draft"))


@organisers_page
def draft_page(visit: Visit) -> HttpResponse:
    if not visit.view.public.drafting:
        return redirect(visit.url("map"))
    draft, error, drafted = _recall(visit), None, visit
    try:
        drafted = _visit_after(visit, draft["steps"])
        if visit.request.method == "POST":
            return _act(visit)
    except Refusal as refusal:
        error = refusal
        if "remove" in visit.request.POST and drafted is visit:
            _keep(visit, draft | {"steps": _remaining_steps(visit, draft["steps"])})
            return redirect(visit.request.path)
    try:
        remarks, unfit = visit.game.preview(visit.viewer, PUBLISH, {"rulings": _rulings(draft["steps"])}).lines, None
    except Refusal as refusal:
        remarks, unfit = [], refusal
    return campaign_screen(
        drafted,
        "from_paper.html",
        status=400 if error and visit.request.method == "POST" else 200,
        steps=[step if _may_read(visit, step) else step | {"lines": []} for step in draft["steps"]],
        on_paper=draft["paper"] | _paper_figures(visit),
        version=_version(draft["steps"]),
        saved_figures=draft["paper"],
        rulings=drafted.game.paper_rulings(visit.viewer),
        still=map_view.still(drafted),
        remarks=remarks,
        error=error or unfit,
        ready=not unfit,
    )


def _act(visit: Visit) -> HttpResponse:
    data = visit.request.POST
    with transact(visit.campaign.pk):
        draft = _recall(visit)
        if "remove" in data:
            steps = _remaining_steps(visit, draft["steps"])
            _visit_after(visit, steps)  # It refuses if a later step depends on the one removed.
            draft |= {"steps": steps}
        _keep(visit, draft | {"paper": draft["paper"] | _paper_figures(visit)})
    if "publish" not in data:
        return redirect(visit.request.path + ("#compare" if "compare" in data else ""))
    if data.get("_steps", _version(draft["steps"])) != _version(draft["steps"]):
        raise Refusal(say("The draft was changed while this page was open. Read it again, then publish it."))
    entry = write_path.submit(
        visit.campaign, visit.viewer, PUBLISH, {"rulings": _rulings(draft["steps"])}, reason=data.get("_reason", "")
    )
    return redirect(f"{visit.url('map')}?done={entry}")


def _may_read(visit: Visit, step: Answer) -> bool:
    """Tells whether the viewer may read a step.

    A co-organiser who plays must not read secrets that another copied in.
    """
    return step["by"] == visit.request.user.pk or step["audience"] in (PUBLIC, *visit.view.drawers)


def _paper_figures(visit: Visit) -> dict[str, str]:
    """Returns the figures that the organiser has just typed from their own papers, by the input's name."""
    return {
        name: value.strip()[:12]
        for name, value in visit.request.POST.items()
        if name.startswith("paper/") and isinstance(value, str) and plain_edits.touched(visit.request, name)
    }


def _remaining_steps(visit: Visit, steps: list[Answer]) -> list[Answer]:
    return [step for step in steps if step["key"] != visit.request.POST.get("remove")]


def _rulings(steps: list[Answer]) -> list[Answer]:
    return [{"decision": step["decision"], "answer": step["answer"]} for step in steps]


def _version(steps: list[Answer]) -> str:
    return codes.hashed(str(_rulings(steps)))


def _visit_after(visit: Visit, steps: list[Answer]) -> Visit:
    drafted = replace(visit, draft=_version(steps))
    drafted.game = visit.game.drafted(_rulings(steps))
    return drafted


def _recall(visit: Visit) -> dict[str, Any]:
    """Returns the draft, which all the campaign's organisers share."""
    return drafts.recall(visit.campaign, ORGANISER, "draft") or {"steps": [], "paper": {}}


def _keep(visit: Visit, draft: dict[str, Any]) -> None:
    drafts.keep(visit.campaign, ORGANISER, "draft", draft)
