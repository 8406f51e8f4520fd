"""The standings and each player's page, the journal and the rulebook."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from markupsafe import Markup

from fanion.drawing.charts import lines
from fanion.engine import Refusal, SeatId, say
from fanion.engine.basics.previews import Closed
from fanion.engine.organiser.house_rules import marked_rulebook
from fanion.store.campaigns import journal, turn_index
from fanion.store.people import stories
from fanion.web.build.house_rules_sets import as_download
from fanion.web.forms import posted
from fanion.web.maps import map_view
from fanion.web.play.battles import uploaded_photos
from fanion.web.site.access import Visit, campaign_page, organisers_page
from fanion.web.site.rendering import campaign_screen

_BATTLES_SHOWN = 12


@campaign_page
def armies(visit: Visit, seat: str | None = None) -> HttpResponse:
    """The standings, then the page of one seat or team: by default the viewer's own."""
    return _armies(visit, SeatId(seat or visit.viewer.seat or visit.game.standings()[0].seat))


@campaign_page
def portrait(visit: Visit) -> HttpResponse:
    request, seat = visit.request, visit.viewer.seat
    if not seat:
        raise PermissionDenied
    uploads = [] if "remove" in request.POST else uploaded_photos(request, "portrait")
    if request.POST.get("remove") not in (None, "", str(visit.portraits.get(seat))):
        return _armies(visit, seat, Refusal(say("The portrait was changed while this page was open, so it was kept.")))
    try:
        if uploads or "remove" in request.POST:
            stories.set_portrait(visit.campaign, seat, next(iter(uploads), None))
    except Refusal as refusal:
        return _armies(visit, seat, refusal)
    return redirect(visit.url("armies", seat) + "#roster")


def _armies(visit: Visit, shown: SeatId, error: Refusal | None = None) -> HttpResponse:
    rules, view = visit.game.ruleset, visit.view
    if shown not in (*view.seats, *(row.seat for row in rules.standings(view))):
        raise Http404
    told, _ = journal.page(visit.campaign, visit.game, visit.viewer, tag=journal.seat_tag(shown), size=12)
    chart = turn_index.chart(visit.campaign, visit.game)
    rows = visit.campaign.past_battles.filter(data__contains=f'"{shown}"').order_by("-id")[:_BATTLES_SHOWN]
    return campaign_screen(
        visit,
        "armies.html",
        status=400 if error else 200,
        ladder=rules.ladder(view),
        chart=chart,
        drawn=Markup(lines.line_chart(chart, visit.sides)) if chart else None,
        shown=shown,
        roster=rules.roster(view, shown),
        fought=[(row.at, journal.past_battle(visit.game, row)) for row in rows],
        told=told,
        error=error,
    )


@campaign_page
def journal_page(visit: Visit, seat: str | None = None, account: str | None = None) -> HttpResponse:
    """Everything, or what concerns one seat, or the ledger of one of its figures."""
    balances = visit.game.ruleset.balances(visit.view)
    if (seat and seat not in visit.sides) or (account and (seat, account) not in balances):
        raise Http404
    tag = journal.ledger_tag(seat, account) if seat and account else journal.seat_tag(seat) if seat else None
    before = posted.page_number(visit.request.GET.get("before"))
    told, older = journal.page(visit.campaign, visit.game, visit.viewer, tag=tag, before=before)
    balance = balances[seat, account] if seat and account else None
    return campaign_screen(visit, "journal.html", told=told, older=older, seat=seat, account=account, balance=balance)


@organisers_page
def correct(visit: Visit, entry: int) -> HttpResponse:
    """To the form that amends the entry or, if it has nothing to amend, to the one that strikes it."""
    try:
        amendable = visit.game.decision(visit.viewer, f"amend/{entry}").form(visit.view, {}).fields
    except Closed:
        raise Http404 from None
    return redirect(visit.url("decide", f"{'amend' if amendable else 'strike'}/{entry}"))


@campaign_page
def briefing(visit: Visit) -> HttpResponse:
    """For someone who takes a seat in mid-campaign."""
    rules, seat = visit.game.ruleset, visit.viewer.seat
    if not seat:
        raise PermissionDenied
    told, _ = journal.page(visit.campaign, visit.game, visit.viewer, tag=journal.seat_tag(seat), size=12)
    return campaign_screen(
        visit,
        "briefing.html",
        roster=rules.roster(visit.view, seat),
        battles=[battle for battle in rules.battles(visit.view) if seat in battle.seats],
        still=map_view.still(visit) if visit.pages.offers_briefing else None,
        told=told,
    )


@campaign_page
def rulebook(visit: Visit) -> HttpResponse:
    return campaign_screen(visit, "rulebook.html", rulebook=marked_rulebook(visit.game.ruleset, visit.view.settings))


@campaign_page
def house_rules(visit: Visit) -> HttpResponse:
    return as_download(visit.game.ruleset, visit.view.settings, visit.campaign.name)
