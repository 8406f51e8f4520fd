"""The organiser reads what a draft changes, in words, and puts it in force."""

from django.http import HttpResponse
from django.shortcuts import redirect

from fanion.engine import Refusal
from fanion.engine.ruleset.builder import APPLY_RULES
from fanion.store.campaigns import write_path
from fanion.web.builder import rules_draft
from fanion.web.builder.builder_page import account_of, open_editor
from fanion.web.site.access import Visit, organisers_page
from fanion.web.site.rendering import campaign_screen


@organisers_page
def apply_rules(visit: Visit) -> HttpResponse:
    data, editor = visit.request.POST, open_editor(visit)
    if (entry := write_path.submitted(visit.campaign, visit.viewer, data.get("_key"))) is not None:
        return redirect(f"{visit.url('rules')}?done={entry}")
    if editor.reading.mistakes or editor.unread_words() or not editor.is_changed:
        return redirect(visit.url("builder"))
    answer, preview, error = editor.reading.builder.answer(visit.view, editor.draft.settings), None, None
    try:
        preview = visit.game.preview(visit.viewer, APPLY_RULES, answer)
        if "_confirm" in data:
            entry = write_path.submit(
                visit.campaign,
                visit.viewer,
                APPLY_RULES,
                answer,
                key=data.get("_key"),
                quote=data.get("_quote", ""),
                along=lambda: rules_draft.discard(visit.campaign, account_of(visit)),
            )
            return redirect(f"{visit.url('rules')}?done={entry}")
    except Refusal as refusal:
        error = refusal
    return campaign_screen(
        visit, "apply_rules.html", status=400 if error and data else 200, preview=preview, error=error
    )
