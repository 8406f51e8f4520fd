"""A club's own campaign in a browser: players log games on phones, and the organiser writes the rules."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.league import HOMEBREW, League, template


@pytest.fixture
def club(browser, site):
    return League.start(HOMEBREW.showcase.settings, players=6)


def word(person, path):
    person.page.locator(f'[id="word-{path}"]').click()
    person.settle()


def test_a_game_is_logged_in_four_taps_and_confirmed_in_one(club, player):
    club.played("p3", "p4", "won", (51, 28))
    club.played("p2", "p3", "draw", (33, 33))
    ada, bo = player("p1"), player("p2", language="fr", theme="light")
    ada.look("own-front")
    ada.press("Log a game")
    ada.look("own-log-empty")
    ada.page.locator("#f-opponent-p2").check()
    ada.page.get_by_label("I won").check()
    expect(ada.sheet).to_contain_text("= 3 points")
    ada.page.locator("#f-score1").fill("45")
    ada.page.locator("#f-score2").fill("20")
    ada.page.locator("#f-painted-p2").check()
    expect(ada.sheet).to_contain_text("You beat Bo 45–20")
    expect(ada.sheet).to_contain_text("20 to 40 crowns")
    ada.look("own-log")
    ada.press("Send to Bo")
    expect(ada.page.locator("#feed")).to_contain_text("Ada beats Bo 45–20")
    ada.look("own-logged")

    expect(bo.order).to_contain_text("45")
    bo.look("own-confirm-fr")
    bo.press("Saisir une partie")
    bo.page.locator("#f-opponent-p1").check()
    expect(bo.page.locator("#logged")).to_contain_text("Ada bat Bo")
    bo.look("own-already-fr")
    bo.page.goto(club.url())
    bo.click("Confirmer")
    assert club.figures()["p1"] == 3
    for path, name in [("armies/", "standings"), ("armies/p2/", "player"), ("shop/", "shop"), ("rules/", "rules")]:
        bo.page.goto(club.url(path))
        bo.look(f"own-{name}-fr")
    expect(bo.page.locator("main")).to_contain_text("Quand un joueur gagne, donner 3 points au joueur.")


def test_the_organiser_writes_a_reward_beside_a_trial_game(club, visitor):
    club.played("p3", "p4", "won", (51, 28))
    olive = visitor(device=DESKTOP).signed_in(club)
    olive.page.goto(club.url())
    olive.look("own-front-desktop")
    olive.page.goto(club.url("rules/write/"))
    gives = olive.page.locator("#trial-gives")
    olive.click("a crushing victory")
    word(olive, "rewards.reward1.effects.0.amount")
    olive.page.keyboard.type("2D")
    expect(olive.page.locator(".mistake")).to_contain_text("“2D” does not say which dice.")
    olive.page.reload()
    expect(olive.page.locator(".word.wrong")).to_have_text("2D")
    word(olive, "rewards.reward1.conditions.0.test")
    olive.look("own-builder")
    olive.page.locator(".mistake").get_by_role("button", name="2", exact=True).click()
    expect(gives).to_contain_text("= 5 points")
    olive.page.locator("#f-score1").fill("39")
    expect(gives).to_contain_text("= 3 points")
    for chapter in ("sides", "rounds", "games", "counters", "tables", "shop", "standings", "text"):
        olive.page.locator(f"#chapter-{chapter}").click()
        olive.page.wait_for_url(f"**/{chapter}/*")
        olive.look(f"own-builder-{chapter}")
    expect(olive.page.locator("#f-score1")).to_have_value("39")
    olive.press("Review and apply")
    expect(olive.page.locator("#apply")).to_contain_text("if the margin is at least 20, give 2 points")
    olive.look("own-apply")
    olive.press("Apply the changes")
    club.played("p1", "p2", "won", (45, 20))
    assert club.figures()["p1"] == 3 + 2


def test_a_table_is_pasted_on_a_phone(club, visitor):
    olive = visitor(language="fr").signed_in(club)
    olive.page.goto(club.url("rules/write/"))
    word(olive, "rewards.win.when")
    olive.look("own-builder-phone-fr")
    olive.page.locator("#chapter-tables").click()
    olive.page.wait_for_url("**/tables/*")
    word(olive, "tables.fortunes.paste")
    olive.page.locator("#typed").fill("2D6\tMétéo\n2-6\tBrume\n7\tPluie\n8-12\tSoleil\n")
    expect(olive.page.locator(".clause")).to_contain_text("Soleil")
    olive.look("own-paste-fr")
    olive.press("Relire et appliquer")
    olive.press()
    table = club.game.view().settings.tables["fortunes"]
    assert (table.dice, [(row.low, row.high) for row in table.rows]) == ("2D6", [(2, 6), (7, 7), (8, 12)])


def test_the_organiser_swaps_two_players_before_publishing_the_pairings(browser, site, visitor):
    club = League.start(template("tournament"), players=5)
    olive = visitor().signed_in(club)
    olive.page.goto(club.url())
    olive.look("own-tournament")
    olive.click("See the pairings", "link")
    seats = olive.page.locator(".pairs input")
    before = [each.input_value() for each in seats.all()]
    for n in (0, 4):
        olive.page.locator(".pairs button").nth(n).click()
        olive.settle()
    expect(seats.last).to_have_value(before[0])
    olive.look("own-pairing")
    olive.press("Publish the pairings")
    assert [seat for seat, record in club.world.players.items() if record.had_bye] == [before[0]]
    olive.page.goto(club.url("projector/"))
    olive.page.set_viewport_size({"width": 1920, "height": 1080})
    olive.look("own-projector")
