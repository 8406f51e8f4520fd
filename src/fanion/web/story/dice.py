"""The dice page: every roll that the viewer may see, each side's luck, and the check of the seeds."""

from dataclasses import dataclass
from typing import cast

from django.core.cache import cache
from django.http import HttpResponse

from fanion.engine import Message, say
from fanion.engine.history.audit import Audit, BrokenJournalError, verify
from fanion.engine.history.luck import FEWEST_DICE, Luck, luck_by_roller
from fanion.store.campaigns import journal
from fanion.web.forms import posted
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen

_REMARKABLE = 0.05
_RAREST = 1000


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
    entries = [
        entry.for_reader(visit.view.drawers) for entry in journal.entries(visit.campaign, visit.campaign.version)
    ]
    try:
        audit = verify(entries)
    except BrokenJournalError as broken:
        return Findings(None, broken.message, {})
    rolls = [roll for entry in entries for event in entry.events() for roll in event.rolls]
    return Findings(audit, None, {real: luck_by_roller(rolls, real=real) for real in (False, True)})
