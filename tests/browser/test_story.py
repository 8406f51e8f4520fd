"""Notices, the bulletin, the replay and an archive's round trip, by clicking alone."""

import re

import pytest
from playwright.sync_api import expect

from fanion.engine.core.dice import SeededDice
from fanion.store.campaigns import loading
from tests.browser.visitor import DESKTOP
from tests.club import played_by_bots


@pytest.mark.long
def test_a_turn_is_posted_replayed_and_taken_away(club, visitor, player, discord):
    club.fight().report("attacker")
    desk, ada = visitor(device=DESKTOP).signed_in(club), player("p1", language="fr")
    desk.click("Notices", "link")
    desk.page.get_by_label("The webhook’s address").fill(discord.url)
    desk.click("Connect")
    ada.page.goto(club.url("seat/"))
    ada.click("Être prévenu", "link")
    ada.page.get_by_label("Une mention").fill("80351110224678912")
    ada.click("Enregistrer")
    ada.look("story-notices")
    desk.page.reload()
    expect(desk.page.locator("#subscribed li").first).to_have_text(re.compile("Ada.*Discord"))

    desk.page.goto(club.url("bulletins/"))
    desk.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.click("Copy as BBCode")
    assert "Bo against Ada. Won by Bo." in desk.page.evaluate("navigator.clipboard.readText()")

    ada.page.goto(club.url("replay/"))
    expect(ada.page.locator("#moment")).to_contain_text("Chapitre 1 · Tour 2")
    ada.page.get_by_role("slider").fill("1")
    expect(ada.page.locator(".picture .tint")).to_have_count(0)
    ada.click("Étape suivante")
    expect(ada.page.locator("#moment")).to_contain_text("étape 2 ")
    ada.click("Lancer la lecture")
    expect(ada.page.locator("#moment")).to_contain_text("Chapitre 1 · Tour 1")
    ada.look("story-replay")
    assert [post.pinged for post in discord.posts] == [set(), {"80351110224678912"}]


def test_a_full_archive_is_downloaded_checked_and_imported(visitor, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "SeededDice", SeededDice)
    desk = visitor(device=DESKTOP).signed_in(played_by_bots("callistrae", 20))
    desk.click("Downloads", "link")
    with desk.page.expect_download() as download:
        desk.click("Export")
    download.value.save_as(archive := tmp_path / "archive.zip")
    desk.page.get_by_label("The archive").set_input_files(archive)
    desk.click("Check it")
    expect(desk.page.locator("#findings")).to_contain_text("begins with the same entries")
    desk.look("story-checked")
    desk.click("Import a campaign", "link")
    desk.page.get_by_label("The archive").set_input_files(archive)
    desk.press("Import it")
    desk.click("Journal", "link")
    expect(desk.page.locator("main")).to_contain_text("taken up from an archive")


def test_a_dragged_slider_writes_the_address_once_it_rests(visitor, site):
    club, person = played_by_bots("callistrae", 40), visitor()
    page = person.page
    page.goto(f"/me/{club.keys['p1']}")
    person.press()
    page.goto(club.url("replay/"))
    page.clock.install()
    page.clock.pause_at(page.evaluate("new Date(Date.now() + 1000).toISOString()"))
    for step in (1, 2, 3, 4):
        page.get_by_role("slider").fill(str(step))
        expect(page.locator("#moment")).to_contain_text(f"step {step} ")
    assert page.evaluate("location.search") == "?step=1"
    page.clock.run_for(500)
    assert page.evaluate("location.search") == "?step=4"
