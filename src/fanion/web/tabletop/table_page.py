"""The screens of a battle between two players: the table with all its aids, and each player's secrets."""

from itertools import groupby

from django.http import HttpResponse

from fanion.engine import Viewer
from fanion.engine.history.take_backs import AskTakeBack
from fanion.store.campaigns import journal
from fanion.web.accounts.invitations import open_invitations
from fanion.web.maps import table_plan
from fanion.web.site import addresses
from fanion.web.site.access import Visit, campaign_page, require_page
from fanion.web.site.rendering import campaign_screen

_LEAST_NEWS = 2


def table_page(visit: Visit) -> HttpResponse:
    table, campaign, address = visit.game.ruleset.play, visit.campaign, addresses.public(visit.request)
    inviting = visit.viewer.seat and not campaign.played_by_bots
    return campaign_screen(
        visit,
        "table.html",
        plan=table_plan.overview(visit),
        news=_news(visit),
        panels=table.panels(visit.view),
        reference=table.reference(visit.view),
        take_backs=[decision for _, decision in sorted(visit.offered.items()) if isinstance(decision, AskTakeBack)],
        invitation=next(iter(open_invitations(visit)), None) if inviting else None,
        address=address,
        reach=addresses.reach(address),
        spectators=address + visit.url("watch", campaign.spectator_code),
    )


@campaign_page
def secrets_page(visit: Visit) -> HttpResponse:
    require_page(visit, "secrets")
    if visit.viewer.seat and visit.shared:
        if not visit.uncovering:
            return campaign_screen(visit, "cover.html", decision=None)
        visit = visit.passed_to(visit.viewer.seat, covered=False)
    table = visit.game.ruleset.play
    return campaign_screen(visit, "secrets.html", panels=table.secrets(visit.view), progress=table.progress(visit.view))


def _news(visit: Visit) -> list[journal.JournalLine]:
    """Returns the lines of the last entry or two, oldest first. The page lies open on the table, so none is secret."""
    journal_lines, _ = journal.page(visit.campaign, visit.game, Viewer(), size=12)
    news: list[journal.JournalLine] = []
    for _, lines in groupby(journal_lines, key=lambda line: line.entry):
        news += [line for line in lines if not line.event.key.startswith(("seed.", "campaign."))]
        if len(news) >= _LEAST_NEWS:
            break
    return news[::-1]
