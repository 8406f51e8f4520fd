"""A story's box knows which version it edits."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fanion.store.campaigns import drafts
from tests.web.reading import jpeg
from tests.web.tabs import Tab


@pytest.fixture
def report(club, browser_of):
    club.fight()
    return lambda: Tab(browser_of("p1"), club.url(f"do/{club.about('p1', 'report')}"))


@pytest.fixture
def sheet(club, browser_of, report):
    return lambda: Tab(browser_of("p1"), club.url(f"battles/{club.battle.id}"), "story")


def saved(club):
    return list(club.campaign.stories.values_list("text", flat=True))


def test_sending_a_report_keeps_the_story_saved_from_another_tab(club, report, sheet):
    form = report().type(result="defender")
    form.post()
    sheet().type(story="We held the ford.").post()
    assert form.post(_confirm="1").status_code == 302
    assert (club.battle.revision, saved(club)) == (1, ["We held the ford."])


def test_an_idle_form_does_not_bring_its_old_text_back_as_a_draft(club, report, sheet):
    report().type(result="defender", _story="We held.").confirm()
    idle = report()
    sheet().type(story="We held, all night long.").post()
    idle.post()
    assert idle["_story"] == sheet()["story"] == "We held, all night long."
    assert not club.campaign.drafts.filter(about=club.battle.id).exists()


def test_a_story_that_is_cleared_and_not_confirmed_stays_in_the_sheets_box(club, report, sheet):
    sheet().type(story="We held.").post()
    report().type(_story="").post()
    box = sheet()
    assert box["story"] == "We held."
    box.post()
    assert saved(club) == ["We held."]
    sheet().type(story="").post()
    assert saved(club) == []


@pytest.mark.parametrize(("replace", "kept"), [(True, "Mine."), (False, "From the other phone.")])
def test_two_edits_of_one_story_are_both_shown_until_one_is_chosen(club, sheet, replace, kept):
    mine = sheet().type(story="Mine.")
    sheet().type(story="From the other phone.").post()
    for _ in range(2):
        assert mine.post().status_code == 400
        assert (mine["story"], saved(club)) == ("Mine.", ["From the other phone."])
    assert "Saved elsewhere in the meantime" in mine.text
    mine.post(_story_choice=sheet_version(mine) if replace else "saved")
    assert saved(club) == [kept] == [sheet()["story"]]


def sheet_version(tab):
    return tab.text.partition('name="_story_choice" value="')[2].partition('"')[0]


def test_a_story_that_clashes_holds_the_report_back(club, report, sheet):
    form = report().type(result="defender", _story="Mine.")
    sheet().type(story="From the other phone.").post()
    assert "changed elsewhere" in form.confirm().text
    assert (club.battle.revision, form["_story"], form["result"]) == (0, "Mine.", "defender")


def test_a_save_that_is_sent_again_adds_its_photo_once(club, sheet):
    box = sheet().type(story="We held.")
    replies = [box.post(photos=SimpleUploadedFile("a.jpg", jpeg())).status_code for _ in range(2)]
    assert (replies, saved(club), club.campaign.photos.count()) == ([302, 302], ["We held."], 1)


@pytest.mark.parametrize(("draft", "shown"), [("", "We held."), ("An old draft", "An old draft")])
def test_a_draft_of_format_1_never_replaces_a_story_unasked(club, sheet, draft, shown):
    sheet().type(story="We held.").post()
    drafts.keep(club.campaign, "p1", club.battle.id, draft)
    box = sheet()
    assert box["story"] == shown
    box.post()
    assert saved(club) == ["We held."]
