"""The journal's page, which also shows one seat's entries or one figure's ledger."""

from django.http import Http404, HttpResponse

from fanion.store.campaigns import journal
from fanion.web.forms import posted
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def journal_page(visit: Visit, seat: str | None = None, account: str | None = None) -> HttpResponse:
    """Shows the whole journal, or what concerns one seat, or the ledger of one of its figures."""
    balances = visit.game.ruleset.balances(visit.view)
    known = (seat, account) in balances if account else seat is None or seat in visit.sides
    if not known:
        raise Http404
    tag = None
    if seat:
        tag = journal.ledger_tag(seat, account) if account else journal.seat_tag(seat)
    before = posted.page_number(visit.request.GET.get("before"))
    journal_lines, older = journal.page(visit.campaign, visit.game, visit.viewer, tag=tag, before=before)
    balance = balances[seat, account] if seat and account else None
    return campaign_screen(
        visit, "journal.html", journal_lines=journal_lines, older=older, seat=seat, account=account, balance=balance
    )
