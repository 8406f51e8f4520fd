"""A request that is too large is refused with its limit: as a page, or as JSON in the API."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.formats.test_limits import long_list
from tests.web.api.test_api import Api

MUSTER = "do/c1/muster/p1"


def test_a_pasted_list_of_10_megabytes_is_read_though_the_browser_doubles_its_newlines(club, browser_of):
    one_unit = long_list().replace("Rifles (1 pts)", "  • Bayonets..").replace("  • Bayonets..", "Rifles (9 pts)", 1)
    one_unit = one_unit.rstrip().encode().ljust(10 << 20).decode().replace("\n", "\r\n")
    page = browser_of("p1").post(club.url(MUSTER), {"_pasted": one_unit, "_do": "paste"}).text
    assert "Read 1 unit and 9 points" in page


def test_a_pasted_list_over_its_limit_stays_in_its_box_beside_what_was_typed(club, browser_of):
    pasted = "x" * (11 << 20)
    page = browser_of("p1").post(club.url(MUSTER), {"_pasted": pasted, "_do": "paste", "units.0.name": "Rifles"}).text
    assert [part in page for part in ("limit of 10 MB", pasted, 'value="Rifles"')] == [True] * 3


FORMS = {
    "a pasted list of 10 MB": lambda: {"_pasted": "x" * (17 << 20)},
    "may hold 2 MB of text": lambda: {"_difference": "[" * (3 << 20)},
    "limit of 5000 fields": lambda: dict.fromkeys(map(str, range(6000)), "x"),
    "limit of 100 files": lambda: {"_photos": [SimpleUploadedFile("a.jpg", b"x") for _ in range(101)]},
}


@pytest.mark.parametrize("limit", FORMS)
def test_a_form_over_a_limit_gets_a_page_that_names_it(club, browser_of, limit):
    reply = browser_of("p1").post(club.url(MUSTER), FORMS[limit]())
    assert (reply.status_code, limit in reply.text, "Nothing was saved" in reply.text) == (413, True, True)


def test_a_form_that_is_cut_off_gets_a_page_that_says_so(club, browser_of):
    reply = browser_of("p1").post(club.url(MUSTER), "--", content_type="multipart/form-data; boundary=")
    assert (reply.status_code, "The form could not be read" in reply.text) == (400, True)


def test_the_api_names_its_limits_as_json(club):
    api = Api(club, "p1")
    heavy = api.post("/previews", decision="c1/muster/p1", answer={"name": "x" * (3 << 20)})
    problem = {"message": "The request’s body is over the limit of 2 MB.", "rule": None, "field": None}
    assert (heavy.status_code, heavy.json()) == (413, problem)
    crowded = api.get("/journal?" + "a=1&" * 6000)
    assert (crowded.status_code, "limit of 5000 fields" in crowded.json()["message"]) == (413, True)
