"""The chronicle: the campaign told turn by turn, a few turns at a time on screen and whole for printing."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.http import HttpResponse
from markupsafe import Markup

from fanion.drawing.charts import lines
from fanion.engine import Viewer, say
from fanion.store import slow_work
from fanion.store.campaigns import turn_index
from fanion.store.models import Photo, Story
from fanion.web.forms import posted
from fanion.web.maps import map_view
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen
from fanion.web.story import bulletins

_TURNS_ON_A_PAGE = 4
_MOST_MAPS = 12
_STEPS_IN_A_TURN = 20
"""How much work a turn is to tell, in `slow_work`'s steps."""
_Writing = TypeVar("_Writing", Story, Photo)


@campaign_page
def chronicle(visit: Visit) -> HttpResponse:
    campaign, spectator, whole = visit.campaign, visit.seen_by(Viewer()), "whole" in visit.request.GET
    turns = turn_index.turns(campaign)
    pages = 1 if whole else math.ceil(len(turns) / _TURNS_ON_A_PAGE)
    number = min(posted.page_number(visit.request.GET.get("page")) or 1, pages)
    shown = turns if whole else turns[(number - 1) * _TURNS_ON_A_PAGE : number * _TURNS_ON_A_PAGE]
    issues = []
    for done, turn in enumerate(shown):
        slow_work.report(say("Writing the chronicle"), done * _STEPS_IN_A_TURN, len(shown) * _STEPS_IN_A_TURN)
        if (issue := bulletins.of(campaign, visit.game, turn)).eventful:
            issues.append(issue)
    every = math.ceil(len(issues) / _MOST_MAPS) or 1
    stills = {
        issue.turn.number: map_view.still(spectator, issue.position).apart(issue.turn.number)
        for issue in issues[::-1][::every]
    }
    under_way = visit.game.ruleset.battles(spectator.view) if number == pages else []
    told = [battle.id for battle in (*under_way, *(battle for issue in issues for battle in issue.fought))]
    written_of = {} if whole else {"battle__in": told}
    chart = turn_index.chart(campaign, visit.game) if number == 1 else None
    return campaign_screen(
        visit,
        "chronicle.html",
        number=number,
        pages=pages,
        bulletins=issues,
        stills=stills,
        stories=_by_battle(campaign.stories.filter(**written_of).order_by("id")),
        photos=_by_battle(campaign.photos.filter(**written_of).defer("jpeg").order_by("id")),
        under_way=under_way,
        final=bulletins.of(campaign, visit.game, turns[-1]),
        chart=chart,
        drawn=Markup(lines.line_chart(chart, visit.sides)) if chart else None,
    )


def _by_battle(writings: Iterable[_Writing]) -> dict[str, list[_Writing]]:
    found = defaultdict(list)
    for written in writings:
        found[written.battle].append(written)
    return found
