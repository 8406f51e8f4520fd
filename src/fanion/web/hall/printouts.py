"""Print-ready pages for a hall: the ruleset's own, and the seats' invitations."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from markupsafe import Markup

from fanion.store import clock, codes
from fanion.web.accounts.invitations import open_invitations
from fanion.web.hall import table_codes
from fanion.web.maps import map_view
from fanion.web.site import addresses
from fanion.web.site.access import Visit, organisers_page, require_page
from fanion.web.site.qr import qr_code
from fanion.web.site.rendering import campaign_screen


@organisers_page
def paper(visit: Visit, name: str | None = None) -> HttpResponse:
    require_page(visit, "paper")
    papers, address = visit.game.ruleset.play.papers(visit.view), addresses.public(visit.request)
    if name not in (None, "invitations", *papers):
        raise Http404
    chosen = papers.get(name or "")
    places = [leaf.place for leaf in chosen.leaves if leaf.place] if chosen else []
    return campaign_screen(
        visit,
        "printouts.html",
        papers=papers,
        name=name,
        paper=chosen,
        offer=next((decision for decision in visit.decisions if chosen and decision.id == chosen.offer), None),
        invitations=open_invitations(visit) if name == "invitations" else [],
        links={place: _link(visit, place, address) for place in places},
        still=map_view.still(visit) if chosen and chosen.with_map else None,
        address=address,
        now=clock.now(),
    )


def _link(visit: Visit, place: str, address: str) -> tuple[str, Markup]:
    """Returns the short code and the QR code that lead to a place."""
    code = table_codes.code_for(visit, place)
    return codes.grouped(code), qr_code(address + reverse("table", args=[code]))
