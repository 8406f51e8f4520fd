"""The table of each kind of play's pages, whose names no type checker follows."""

import pytest
from django.urls import get_resolver
from django.utils.module_loading import import_string

from fanion.engine.ruleset.installed import installed_rulesets
from fanion.web.site.kinds_of_play import PAGES


def test_every_installed_ruleset_has_a_row():
    assert {rules.play.name for rules in installed_rulesets().values()} <= PAGES.keys()


@pytest.mark.parametrize("kind", PAGES)
def test_a_row_names_functions_and_routes_that_exist(kind):
    pages = PAGES[kind]
    assert callable(import_string(pages.main_page))
    assert callable(import_string(pages.decision_board))
    tabs = [pages.main_tab, *pages.more_tabs, *pages.desk_tabs]
    routes = {*pages.own_pages, *(tab.name for tab in tabs), pages.forms_tab, pages.after_organiser_acts or "desk"}
    assert routes <= set(get_resolver().reverse_dict)
