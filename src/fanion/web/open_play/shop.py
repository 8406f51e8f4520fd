"""The shop: what a player can buy or claim, beside what they have to spend."""

from django.http import HttpResponse

from fanion.web.site.access import Visit, campaign_page, require_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def shop(visit: Visit) -> HttpResponse:
    require_page(visit, "shop")
    rules, seat = visit.game.ruleset, visit.viewer.seat
    purses = [panel for panel in rules.roster(visit.view, seat) if panel.ledger] if seat else []
    return campaign_screen(visit, "shop.html", wares=rules.play.wares(visit.view), purses=purses)
