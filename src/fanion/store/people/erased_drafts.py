"""Takes an erased person's words out of other people's drafts, where a form had offered them."""

import re
from typing import Any

from fanion.engine import ORGANISER, PUBLIC, Viewer
from fanion.engine.erasure.rewriting import Rewriter
from fanion.engine.erasure.tracing import occurrences
from fanion.store.models import Campaign, Draft

_SHORTEST_IN_A_SUMMARY = 3


def mark_drafts(campaign: Campaign, rewriter: Rewriter) -> None:
    """A text goes if the draft's form was opened with it, and its author can no longer read it in the campaign."""
    erased = rewriter.marks.replacements
    for draft in campaign.drafts.all() if erased else ():
        if (draft.author, draft.about) == (ORGANISER, "draft"):
            rewriter.answers.mark_rulings(rewriter.game(), draft.data["steps"])
            gone = erased.keys() - _readable(draft, rewriter)
            _reword(draft, {text: erased[text] for text in gone if len(text) >= _SHORTEST_IN_A_SUMMARY})
        elif isinstance(draft.data, dict):
            opened = {found.text for found in occurrences(draft.data.get("_opened"))}
            if offered := opened & erased.keys():
                gone = offered - _readable(draft, rewriter)
                draft.data = _replaced(draft.data, {text: erased[text] for text in gone}, rewriter.answers.text_keys)
                draft.save()


def reword_paper_draft(campaign: Campaign, name: str, number: str) -> None:
    """Replaces a player's own name in the draft from paper."""
    for draft in campaign.drafts.filter(author=ORGANISER, about="draft"):
        _reword(draft, {name: number})


def _readable(draft: Draft, rewriter: Rewriter) -> set[str]:
    audiences = [PUBLIC, *Viewer.of(draft.author).audiences(rewriter.game().state.public.seats)]
    return {found.text for audience in audiences for found in occurrences(rewriter.document[audience])}


def _replaced(value: Any, replacements: dict[str, str], text_keys: set[str], key: str = "") -> Any:
    """Replaces the values of text fields, which a draft keeps by name or by a dotted path."""
    if isinstance(value, dict):
        return {name: _replaced(inner, replacements, text_keys, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_replaced(inner, replacements, text_keys, key) for inner in value]
    return replacements.get(value, value) if key.rpartition(".")[2] in text_keys else value


def _reword(draft: Draft, replacements: dict[str, str]) -> None:
    """Replaces names in the steps of a draft from paper, which keep their summaries as text."""
    if replacements:
        names = "|".join(map(re.escape, sorted(replacements, key=len, reverse=True)))
        named = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
        for step in draft.data["steps"]:
            texts = (step["title"], *step["lines"])
            step["title"], *step["lines"] = (named.sub(lambda found: replacements[found[0]], text) for text in texts)
    draft.save()
