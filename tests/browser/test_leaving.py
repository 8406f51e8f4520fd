"""The screens on which a player is erased, and a battle or an account deleted."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from fanion.store.models import Campaign, HouseRules
from fanion.store.people import seat_holders, tabletop_battles
from tests.browser.visitor import DESKTOP, PHONE
from tests.club import ARMY, Club

pytestmark = pytest.mark.parametrize(("language", "size"), [("fr", "phone"), ("en", "desktop")])
DEVICES = {"phone": PHONE, "desktop": DESKTOP}


def confirm(person, name):
    person.look(name)
    person.page.locator("[name=sure]").check()
    person.page.locator("form .urgent").scroll_into_view_if_needed()
    person.look(f"{name}-end")
    person.page.locator("form .urgent").click()
    person.settle()


def test_a_player_erases_their_armys_names(club, player, language, size):
    club.land()
    ada = player("p1", language=language, device=DEVICES[size])
    ada.page.goto(club.url("erase/p1"))
    confirm(ada, f"erase-{language}-{size}")
    ada.page.wait_for_url("**?erased")
    ada.page.goto(club.url("armies/p1/"))
    expect(ada.page.locator("main")).not_to_contain_text("Captain")
    ada.look(f"erased-army-{language}-{size}")
    ada.page.goto(club.url("journal/"))
    ada.look(f"erased-journal-{language}-{size}")
    ada.page.goto(club.url("armies/p2/"))
    expect(ada.page.locator("main")).to_contain_text("Captain")


def test_a_player_deletes_a_battle(browser, visitor, language, size):
    battle, key = tabletop_battles.start("Ada’s battle", "coe", ["Ada", "Bo"], None, None, "", zone="UTC")
    ada = visitor(language=language, device=DEVICES[size])
    ada.page.goto(f"/me/{key}")
    ada.press()
    ada.page.goto(f"/c/{battle.pk}/seat/")
    ada.page.locator("a[href$='/delete']").click()
    ada.page.wait_for_url("**/delete")
    confirm(ada, f"delete-battle-{language}-{size}")
    ada.page.wait_for_url("**?deleted=battle")
    assert not Campaign.objects.exists()


def test_the_host_names_the_next_one_and_deletes_their_account(browser, visitor, language, size):
    club = Club.found(claimed=0)
    seat_holders.claim(club.seat("p1"), "Olive", None, club.organiser)
    club.play("p1", "muster", **ARMY)
    HouseRules.objects.create(owner=club.organiser, ruleset="callistrae", name="Short", changes="{}")
    User.objects.create_user("bo", password="pw")
    olive = visitor(language=language, device=DEVICES[size]).signed_in(club)
    olive.page.goto("/accounts/")
    olive.look(f"accounts-{language}-{size}")
    olive.page.locator("a[href='/accounts/delete']").click()
    olive.page.locator("#successor").select_option(label="bo")
    olive.page.locator("#password").fill("pw")
    olive.page.locator("h1").scroll_into_view_if_needed()
    confirm(olive, f"delete-account-{language}-{size}")
    expect(olive.page.locator("#delete")).to_have_count(0)
    olive.look(f"account-deleted-{language}-{size}")
    assert club.campaign.organisers.get().username == "bo" and club.seat("p1").name == ""
