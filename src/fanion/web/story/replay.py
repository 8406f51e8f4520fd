"""The replay, which steps through the past states of the map."""

from django.http import HttpResponse

from fanion.store.campaigns import journal, turn_index
from fanion.web.forms import posted
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen

_MOST_LINES = 12


@campaign_page
def replay(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    turn_index.complete_frames(campaign, visit.game)
    earlier = campaign.frames.filter(entry__lt=campaign.version).values_list("entry", flat=True)
    steps = earlier.count() + 1  # The present is the last step.
    step = min(posted.page_number(visit.request.GET.get("step")) or steps, steps)
    around = [*([] if step > 1 else [0]), *earlier[max(0, step - 2) : step], campaign.version]
    before, entry = around[:2]
    then = turn_index.position(campaign, visit.game, entry)
    journal_lines = [
        line
        for line in journal.lines_between(campaign, visit.game, visit.viewer, before, entry)
        if not line.event.key.startswith("seed.")
    ]
    return campaign_screen(
        visit,
        "replay.html",
        step=step,
        steps=steps,
        still=map_view.still(visit, then),
        then=then.ruleset.status(then.view()),
        at=then.now,
        journal_lines=journal_lines[::-1][:_MOST_LINES],
    )
