"""Keeps a long form's draft together with the values that it was opened with, so that it can be merged later."""

from fanion.engine import Decision
from fanion.store.campaigns import drafts
from fanion.web.forms import posted
from fanion.web.forms.merging import FormBaseline
from fanion.web.site.access import Visit

_OPENED = "_opened"
"""The key under which a draft keeps those values. No field's name starts with an underscore."""


def recall(visit: Visit, decision: Decision) -> tuple[posted.Posted, FormBaseline]:
    values = (decision.basket and drafts.recall(visit.campaign, visit.author, decision.id)) or {}
    untouched = values.pop(_OPENED, {})
    if decision.battle and (annex := drafts.recall(visit.campaign, visit.author, _annex_of(decision.battle))):
        untouched |= annex.pop(_OPENED, {})
        values["own"] = annex
    return values, FormBaseline(values=untouched)


def keep(visit: Visit, decision: Decision, values: posted.Posted, opened: FormBaseline) -> None:
    drafts.keep(visit.campaign, visit.author, decision.id, values | {_OPENED: opened.values})
    keep_annex(visit, decision.battle, values, opened)


def keep_annex(visit: Visit, battle: str | None, values: posted.Posted, opened: FormBaseline) -> None:
    """Keeps the draft of a player's own part of a battle report.

    It comes back in whichever form asks for it next: the report, its confirmation, or a form of its own.
    """
    if battle and isinstance(values.get("own"), dict):
        untouched = {path: value for path, value in opened.values.items() if path.startswith("own.")}
        drafts.keep(visit.campaign, visit.author, _annex_of(battle), values["own"] | {_OPENED: untouched})


def discard_annex(visit: Visit, battle: str) -> None:
    """Drops the draft of a player's own part of a report, so that later forms start from the one that was sent."""
    drafts.discard(visit.campaign, visit.author, _annex_of(battle))


def _annex_of(battle: str) -> str:
    return f"{battle[:120]}/own"
