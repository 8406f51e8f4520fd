"""The journal's link that leads an organiser to the form for correcting an entry."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from fanion.engine.basics.previews import Closed
from fanion.web.site.access import Visit, organisers_page


@organisers_page
def correct(visit: Visit, entry: int) -> HttpResponse:
    """Redirects to the form that amends the entry or, if it has nothing to amend, to the one that strikes it."""
    try:
        amendable = visit.game.decision(visit.viewer, f"amend/{entry}").form(visit.view, {}).fields
    except Closed:
        raise Http404 from None
    return redirect(visit.url("decide", f"{'amend' if amendable else 'strike'}/{entry}"))
