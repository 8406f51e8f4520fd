"""The chronicle: the whole campaign on one page, to read or print."""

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
    issues = [bulletins.of(campaign, visit.game, span) for span in turn_index.spans(campaign)]
    turns = [issue for issue in issues if issue.eventful]
    every = -(-len(turns) // _MOST_MAPS) or 1
    chart = turn_index.chart(campaign, visit.game)
    return campaign_screen(
        visit,
        "chronicle.html",
        turns=turns,
        stills={
            turn.span.number: map_view.still(spectator, turn.position).apart(turn.span.number)
            for turn in turns[::-1][::every]
        },
        stories=list(campaign.stories.order_by("id")),
        photos=list(campaign.photos.defer("jpeg").order_by("id")),
        under_way=visit.game.ruleset.battles(spectator.view),
        final=issues[-1],
        chart=chart,
        drawn=Markup(lines.line_chart(chart, visit.sides)) if chart else None,
    )
