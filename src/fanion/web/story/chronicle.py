"""The chronicle: the whole campaign on one page, to read or print."""

import math

from django.http import HttpResponse
from markupsafe import Markup

from fanion.drawing.charts import lines
from fanion.engine import Viewer
from fanion.store.campaigns import turn_index
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen
from fanion.web.story import bulletins

_MOST_MAPS = 12


@campaign_page
def chronicle(visit: Visit) -> HttpResponse:
    campaign, spectator = visit.campaign, visit.seen_by(Viewer())
    issues = [bulletins.of(campaign, visit.game, turn) for turn in turn_index.turns(campaign)]
    eventful = [issue for issue in issues if issue.eventful]
    every = math.ceil(len(eventful) / _MOST_MAPS) or 1
    stills = {}
    for bulletin in eventful[::-1][::every]:
        number = bulletin.turn.number
        stills[number] = map_view.still(spectator, bulletin.position).apart(number)
    chart = turn_index.chart(campaign, visit.game)
    return campaign_screen(
        visit,
        "chronicle.html",
        bulletins=eventful,
        stills=stills,
        stories=list(campaign.stories.order_by("id")),
        photos=list(campaign.photos.defer("jpeg").order_by("id")),
        under_way=visit.game.ruleset.battles(spectator.view),
        final=issues[-1],
        chart=chart,
        drawn=Markup(lines.line_chart(chart, visit.sides)) if chart else None,
    )
