"""The pages that are only read: standings, rosters, the journal and the rulebook."""

from django.http import Http404, HttpResponse
from markupsafe import Markup

from fanion.drawing import charts
from fanion.engine import SeatId
from fanion.store import journal
from fanion.web import posted
from fanion.web.access import Visit, campaign_page
from fanion.web.rendering import campaign_screen


@campaign_page
def armies(visit: Visit, seat: str | None = None) -> HttpResponse:
    """The standings, then one seat's roster: by default the viewer's own."""
    shown = SeatId(seat or visit.viewer.seat or visit.game.standings()[0].seat)
    if shown not in visit.view.seats:
        raise Http404
    told, _ = journal.page(visit.campaign, visit.game, visit.viewer, tag=journal.seat_tag(shown), size=12)
    roster = visit.game.ruleset.roster(visit.view, shown)
    chart = visit.game.ruleset.chart(visit.view)
    drawn = Markup(charts.line_chart(chart, visit.sides)) if chart else None
    return campaign_screen(visit, "armies.html", shown=shown, roster=roster, told=told, chart=chart, drawn=drawn)


@campaign_page
def journal_page(visit: Visit, seat: str | None = None, account: str | None = None) -> HttpResponse:
    """Everything, or what concerns one seat, or the ledger of one of its figures."""
    balances = visit.game.ruleset.balances(visit.view)
    if (seat and seat not in visit.view.seats) or (account and (seat, account) not in balances):
        raise Http404
    tag = journal.ledger_tag(seat, account) if seat and account else journal.seat_tag(seat) if seat else None
    before = posted.page_number(visit.request.GET.get("before"))
    told, older = journal.page(visit.campaign, visit.game, visit.viewer, tag=tag, before=before)
    balance = balances[seat, account] if seat and account else None
    return campaign_screen(visit, "journal.html", told=told, older=older, seat=seat, account=account, balance=balance)


@campaign_page
def rulebook(visit: Visit) -> HttpResponse:
    return campaign_screen(visit, "rules.html", rulebook=visit.game.ruleset.rulebook(visit.view.settings))
