"""A campaign's rulebook, and its house rules as a file."""

from django.http import HttpResponse

from fanion.engine.organiser.house_rules import marked_rulebook
from fanion.web.build.house_rules_sets import as_download
from fanion.web.site.access import Visit, campaign_page
from fanion.web.site.rendering import campaign_screen


@campaign_page
def rulebook(visit: Visit) -> HttpResponse:
    book = marked_rulebook(visit.game.ruleset, visit.view.settings)
    return campaign_screen(visit, "own_rules.html" if book.own_words else "rulebook.html", rulebook=book)


@campaign_page
def house_rules(visit: Visit) -> HttpResponse:
    return as_download(visit.game.ruleset, visit.view.settings, visit.campaign.name)
