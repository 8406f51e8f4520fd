"""The shop: what a player can buy or claim, beside what they have to spend."""

from django.http import HttpResponse

from fanion.engine import SeatId
from fanion.web.site.access import Visit, campaign_page, require_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def shop(visit: Visit) -> HttpResponse:
    require_page(visit, "shop")
    rules, seat = visit.game.ruleset, visit.viewer.seat
    holders = filter(None, (seat, visit.view.seats[seat].team)) if seat else ()
    purses = [panel for holder in holders for panel in rules.roster(visit.view, SeatId(holder)) if panel.ledger]
    return campaign_screen(visit, "shop.html", wares=rules.play.wares(visit.view), purses=purses)
