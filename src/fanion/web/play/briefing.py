"""The briefing for someone who takes a seat in mid-campaign."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from fanion.store.campaigns import journal
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def briefing(visit: Visit) -> HttpResponse:
    rules, seat = visit.game.ruleset, visit.viewer.seat
    if not seat:
        raise PermissionDenied
    journal_lines, _ = journal.page(visit.campaign, visit.game, visit.viewer, tag=journal.seat_tag(seat), size=12)
    return campaign_screen(
        visit,
        "briefing.html",
        roster=rules.roster(visit.view, seat),
        battles=[battle for battle in rules.battles(visit.view) if seat in battle.seats],
        still=map_view.still(visit) if visit.pages.offers_briefing else None,
        journal_lines=journal_lines,
    )
