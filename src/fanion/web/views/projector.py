"""The page for the hall's wall. It shows the public view whoever is signed in, and needs nobody to look after it."""

from dataclasses import replace

from django.http import HttpResponse
from django.urls import reverse

from fanion.engine import Viewer
from fanion.store import clock
from fanion.web import addresses, maps
from fanion.web.access import Visit, campaign_page, hall_of
from fanion.web.qr import qr_code
from fanion.web.rendering import campaign_screen


@campaign_page
def projector(visit: Visit) -> HttpResponse:
    wall, address = replace(visit, viewer=Viewer(), held=[]), addresses.public(visit.request)
    return campaign_screen(
        wall,
        "projector.html",
        billboard=hall_of(wall).billboard(wall.view),
        still=maps.still(wall),
        battles=wall.game.ruleset.battles(wall.view),
        now=clock.now(),
        address=address,
        qr=qr_code(address + reverse("table", args=[visit.campaign.hall_code])),
    )
