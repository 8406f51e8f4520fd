import re

import pytest
from django.test import Client


class Browser(Client):
    def confirm(self, url, data=None, key="k"):
        """Previews, then confirms what the preview showed, as a page does."""
        data = {"_key": f"{url}{key}", **(data or {})}
        files = {name: data.pop(name) for name in ["_photos"] if name in data}
        quote = re.search(r'name="_quote" value="(\w*)"', self.post(url, data).text)
        return self.post(url, data | files | {"_quote": quote[1] if quote else "", "_confirm": "1"})


@pytest.fixture
def browser_of(request):
    """A browser that holds a seat, or is signed in as the organiser, or (None) is a stranger's."""

    def open_browser(who, of=None):
        browser, of = Browser(), of or request.getfixturevalue("club")
        if who == "organiser":
            browser.force_login(of.organiser)
        elif who:
            browser.post(f"/me/{of.keys[who]}")
        return browser

    return open_browser
