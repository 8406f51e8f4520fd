"""A campaign in open play that starts with no seat, and the people who come to it by the club's link."""

import re
import secrets

from django.test import Client

from fanion.engine.ruleset.installed import find_ruleset
from fanion.store.campaigns import join_links
from tests.club import Club

TEAMS = {
    "dawn": {"name": "Dawn Watch", "motto": "They hold the capital", "colour": 1},
    "night": {"name": "Night Ferrymen", "motto": "They rule the ice", "colour": 2},
    "slag": {"name": "Slag Barons", "colour": 5},
}


def league(name="The Cinder Front", template="league", **settings):
    rules = find_ruleset("homebrew").builder.templates()[template].settings | settings
    return Club.found(name, "homebrew", players=0, claimed=0, settings=rules)


def link_of(club):
    return f"/j/{join_links.of(club.campaign).code}"


def ask(club, name, browser=None, **data):
    """Sends the link's form, and returns the browser and the reply."""
    browser = browser or Client()
    return browser, browser.post(link_of(club), {"name": name, "_key": secrets.token_urlsafe(12), **data})


def names(club):
    return list(club.campaign.seats.values_list("name", flat=True))


def hidden_inputs(reply):
    return dict(re.findall(r'<input type="hidden" name="(_\w+)" value="([^"]*)"', reply.text))
