"""Pages that update under a player's hands."""

from random import Random

from playwright.sync_api import expect

from fanion.simulation.bots import Bots
from fanion.store.campaigns import write_path
from fanion.store.people import seat_holders
from tests.club import ARMY, Club


def test_an_update_keeps_what_is_being_typed_and_the_caret(club, player):
    ada = player("p1")
    ada.press("Upload or type a list")
    name = ada.page.locator("[name='units.0.name']")
    name.press_sequentially("Captain Vrn", delay=20)
    name.press("ArrowLeft")
    name.press("ArrowLeft")
    club.play("p2", "muster", **ARMY)
    expect(ada.page.locator("#app")).to_have_attribute("data-pulse", club.campaign.pulse)
    ada.page.keyboard.type("a")
    expect(name).to_have_value("Captain Varn")


def test_an_update_keeps_a_story_that_is_not_yet_saved(club, player):
    club.fight()
    ada = player("p1")
    ada.click("Battle sheet", "link")
    ada.page.get_by_text("Add or change your story").click()
    ada.page.get_by_label("Your story").fill("Half a tale")
    club.play("p2", "report", result="attacker")
    expect(ada.order).to_contain_text("Check the report")
    expect(ada.page.get_by_label("Your story")).to_have_value("Half a tale")


def test_a_double_tap_acts_once(club, player):
    version = club.land().campaign.version
    ada = player("p1")
    ada.page.locator(".btn").dblclick(delay=150)
    expect(ada.page.locator("#done")).to_contain_text("rolls for initiative")
    assert club.campaign.version == version + 1
    expect(ada.order).to_contain_text("Open the basket")


def test_a_form_survives_the_network_dropping(club, player):
    club.fight()
    ada = player("p1")
    ada.press("Report the result")
    ada.page.get_by_label("Ada wins").check()
    ada.page.context.set_offline(True)
    ada.page.get_by_label("Your story").fill("No signal in the cellar")
    ada.press()
    expect(ada.page.locator("#offline")).to_be_visible()
    ada.page.context.set_offline(False)
    ada.press()
    expect(ada.page.locator("#stories")).to_contain_text("No signal in the cellar")


def test_a_seat_claimed_in_one_browser_is_played_on_in_another(browser, site, visitor):
    club = Club.found(claimed=3)
    chat_app = visitor()
    chat_app.page.goto(f"/join/{club.seat('p4').invitation}")
    chat_app.page.locator("#name").fill("Di")
    chat_app.press()
    code = chat_app.page.locator("#recovery-code").inner_text()
    club.land()

    new_phone = visitor()
    new_phone.page.goto("/")
    new_phone.page.get_by_label("Invitation or recovery code").fill(code)
    new_phone.click("Enter")
    new_phone.press("Roll the die")
    expect(chat_app.order).to_contain_text("See to your upkeep")
    assert list(club.world.round.rolls) == ["p4"]


def test_every_page_fits_a_small_phone_with_twelve_long_names(browser, site, visitor):
    campaign = write_path.create(
        "La très longue guerre des douze bannières", "callistrae", 12, zone="UTC", organiser=None
    )
    keys = [seat_holders.claim(seat, f"{'Ordre' * 7} {n}") for n, seat in enumerate(campaign.seats.all())]
    with write_path.writing(campaign.pk) as (_, game):
        for _ in Bots(Random(0)).play(game):
            if battles := game.ruleset.battles(game.view()):
                break
    phone = visitor(language="fr", theme="light")
    phone.page.goto(f"/me/{keys[game.seats.index(seat := battles[0].attackers[0])]}")
    phone.press()
    pages = ["", "armies/", "battles/", f"battles/{battles[0].id}", "journal/", "rules/", "seat/", "../.."]
    for n, page in enumerate(pages + [f"do/{decision.id}" for decision in game.decisions(seat)]):
        phone.page.goto(f"/c/{campaign.pk}/{page}")
        expect(phone.page.locator("html")).to_have_attribute("lang", "fr")
        phone.look(f"twelve-{n}")


def test_a_report_that_is_overtaken_says_who_sent_theirs_and_keeps_the_story(club, player):
    club.fight()
    ada = player("p1", language="fr")
    ada.press("Noter le résultat")
    ada.page.get_by_label("Votre récit").fill("Nous tenions le gué.")
    club.play("p2", "report", result="attacker")
    expect(ada.page.locator("main")).to_contain_text("Bo envoie le rapport")
    expect(ada.page.get_by_label("Votre récit")).to_have_value("Nous tenions le gué.")
    ada.look("overtaken")
