"""The dice page: every roll that the viewer may see, each side's luck, and the check of the seeds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from django.core.cache import cache
from django.http import HttpResponse

from fanion.engine import HOUR, Message, say
from fanion.engine.history.audit import Audit, BrokenJournalError
from fanion.engine.history.journal import Entry
from fanion.engine.history.luck import FEWEST_DICE, Luck
from fanion.engine.history.running_audit import RunningAudit
from fanion.store import clock, slow_work
from fanion.store.campaigns import journal
from fanion.store.models import Campaign
from fanion.web.forms import posted
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen

_REMARKABLE = 0.05
_RAREST = 1000
_WORTH_STORING = 20
"""Fewer new entries than this are quicker to check again than the whole check is to store."""


@dataclass(frozen=True, slots=True)
class Findings:
    audit: Audit | None
    fault: Message | None
    luck: dict[bool, dict[str | None, Luck]]
    """Each roller's luck, under True for real dice and False for Fanion's."""


@campaign_page
def dice_page(visit: Visit) -> HttpResponse:
    before = posted.page_number(visit.request.GET.get("before"))
    journal_lines, older = journal.page(visit.campaign, visit.game, visit.viewer, tag=journal.DICE, before=before)
    found = cast(Findings, cache.get_or_set(map_view.cache_key(visit, "dice"), lambda: _examine(visit)))
    return campaign_screen(
        visit, "dice.html", found=found, verdict=verdict, journal_lines=journal_lines, older=older, first=not before
    )


def verdict(luck: Luck) -> Message:
    if luck.dice < FEWEST_DICE:
        return say("Too few dice to tell")
    if luck.chance >= _REMARKABLE:
        return say("Nothing unusual")
    way = say("High") if luck.average > 3.5 else say("Low")
    if luck.chance < 1 / _RAREST:
        return say("{way}: fair dice stray this far less than 1 time in {n}", way=way, n=_RAREST)
    return say("{way}: fair dice stray this far about 1 time in {n}", way=way, n=round(1 / luck.chance))


def _examine(visit: Visit) -> Findings:
    """Goes on with the check that all of a campaign's viewers share, which starts afresh each hour."""
    campaign, drawers = visit.campaign, visit.view.drawers
    key = f"audit/{campaign.pk}/{clock.now() // HOUR}"
    running = cache.get(key) or RunningAudit()
    checked = campaign.entries.filter(number__lte=campaign.version, number=running.whole.entries)
    running = running if checked.filter(hash=running.whole.head).exists() else RunningAudit()
    try:
        behind = campaign.version - running.whole.entries
        _follow(running, campaign, lambda entry: entry)
        if behind >= _WORTH_STORING:
            cache.set(key, running, HOUR)
    except BrokenJournalError:
        try:
            # The fault may name a secret, so the viewer is told only of one that their own copy has.
            _follow(running := RunningAudit(), campaign, lambda entry: entry.for_reader(drawers))
        except BrokenJournalError as broken:
            return Findings(None, broken.message, {})
    luck = {real: running.luck_for(drawers, real=real) for real in (False, True)}
    return Findings(running.audit_for(drawers), None, luck)


def _follow(running: RunningAudit, campaign: Campaign, as_read: Callable[[Entry], Entry]) -> None:
    checked = running.whole.entries
    newer = journal.entries(campaign, campaign.version, after=checked)
    for entry in slow_work.counted(say("Checking the dice"), newer, campaign.version - checked):
        running.follow(as_read(entry))
