"""A club night: one screen from which the organiser enters everyone's orders."""

from django.http import HttpResponse

from fanion.engine import ORGANISER, Call, Decision, SeatId, Viewer
from fanion.engine.organiser.clock import ForceOn, SwitchPace
from fanion.engine.organiser.seats import OpenSeats
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, organisers_page
from fanion.web.site.rendering import campaign_screen
from fanion.web.site.to_do import ToDo, to_do_for


def _is_control(decision: Decision) -> bool:
    """Tells whether one of the organiser's decisions is likely to be needed during the evening."""
    sets_the_pace = isinstance(decision, SwitchPace | OpenSeats | ForceOn)
    return sets_the_pace or decision.call is not Call.MAY or bool(decision.battle)


@organisers_page
def club_night(visit: Visit) -> HttpResponse:
    waiting = visit.game.waiting()
    rows: list[tuple[SeatId, list[Decision], Visit | None, ToDo | None]] = []
    for seat, holder in visit.view.seats.items():
        awaited = [decision for decision in waiting if seat in decision.actors]
        if seat == visit.viewer.seat or holder.opened:
            own = visit.seen_by(Viewer(seat, proxy=seat != visit.viewer.seat))
            rows.append((seat, awaited, own, to_do_for(own)))
        elif awaited and not holder.retired:
            rows.append((seat, awaited, None, None))
    own_decisions = [decision for decision in visit.decisions if decision.actors == (ORGANISER,)]
    return campaign_screen(
        visit,
        "club_night.html",
        rows=sorted(rows, key=lambda row: not row[1]),
        controls=[decision for decision in own_decisions if _is_control(decision)],
        still=map_view.still(visit),
    )
