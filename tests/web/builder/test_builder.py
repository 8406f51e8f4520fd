"""The builder's page: edits gather in a draft, mistakes stay on their sentence, and nothing typed is lost."""

import html
import re
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from fanion.engine.ruleset.serialising import load_settings
from fanion.formats.settings_files import read_settings
from fanion.store.models import Seat, Trial
from tests.league import HOMEBREW, League, template
from tests.web.conftest import Browser
from tests.web.reading import downloaded, jpeg

WIN = "rewards.win.effects.0.amount"


class BuilderTab:
    """One browser tab on the builder. It posts back what the page holds, as the live form does."""

    def __init__(self, browser, club, chapter="rewards"):
        self.browser, self.club, self.url = browser, club, club.url(f"rules/write/{chapter}/")
        self.page = browser.get(self.url).text

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", "", self.page)).split())

    def post(self, **more):
        held = dict(re.findall(r'name="(_tab|_open|_picking|_shown|_seed)" value="([^"]*)"', self.page))
        held = {name: html.unescape(value) for name, value in held.items()}
        held |= {"_typed": held["_shown"]} if "_shown" in held else {}
        reply = self.browser.post(self.url, held | more)
        self.page = reply.text if reply.status_code == 200 else self.page
        return reply

    def button(self, label):
        buttons = re.findall(r'<button[^>]* name="_do" value="([^"]*)"[^>]*>(.*?)</button>', self.page, re.S)
        return next(value for value, text in buttons if html.unescape(re.sub("<[^>]+>", "", text)).strip() == label)

    def tap(self, label):
        return self.post(_do=self.button(label))

    def type(self, word, *texts):
        self.post(_do=f"open:{word}")
        for text in texts:
            self.post(_typed=text)

    def apply(self):
        return self.browser.confirm(self.club.url("rules/apply/"), key=str(self.club.campaign.version))


@pytest.fixture
def club(db, time):
    return League.start(HOMEBREW.showcase.settings)


@pytest.fixture
def tab(club, browser_of):
    return BuilderTab(browser_of("organiser"), club)


def amount_of(club, reward="win"):
    return club.game.view().settings.rewards[reward].effects[0].amount


def second_organiser(club):
    account, browser = User.objects.create_user("pia"), Browser()
    club.campaign.organisers.add(account)
    browser.force_login(account)
    return account, browser


@pytest.mark.rule("HOM-28")
def test_edits_gather_in_a_saved_draft_and_apply_together(club, tab, browser_of):
    tab.type(WIN, "4")
    tab.type("rewards.draw.effects.0.amount", "2")
    assert amount_of(club) == "3" and "give 3 points" in browser_of("p1").get(club.url("rules/")).text
    later = BuilderTab(browser_of("organiser"), club)
    assert "2 changes" in later.text
    version = club.campaign.version
    assert later.apply().status_code == 302
    assert (amount_of(club), amount_of(club, "draw"), club.campaign.version) == ("4", "2", version + 1)
    assert "give 4 points to the player" in browser_of("p1").get(club.url("journal/")).text
    assert "The rules in force" in BuilderTab(browser_of("organiser"), club).text


def test_the_trial_game_follows_the_draft_and_writes_nothing(club, tab):
    version = club.campaign.version
    tab.type(WIN, "7")
    assert "= 7 points" in tab.text
    tab.post(result="draw")
    assert (tab.text.count("= 1 point"), club.campaign.version) == (2, version)


@pytest.mark.parametrize(
    ("word", "typed", "cause"),
    [
        (WIN, "2D", "“2D” does not say which dice."),
        (WIN, "21D6", "One roll has at most 20 dice"),
        ("rewards.win.name", "Long " * 20, "60"),
        ("rewards.win.name", " ", "Write something here."),
    ],
)
def test_a_mistake_stays_on_its_sentence_with_what_was_typed_and_cannot_be_applied(club, tab, word, typed, cause):
    tab.type(word, typed)
    later = BuilderTab(tab.browser, club)
    clause = html.unescape(re.search(r'<li id="clause-rewards.win".*?<li id="clause-', later.page, re.S)[0])
    assert cause in re.search('class="mistake".*?</p>', clause, re.S)[0]
    later.post(_do=f"open:{word}")
    assert f'name="_typed" value="{typed}"' in later.page
    version = club.campaign.version
    later.apply()
    assert club.campaign.version == version


def test_typing_is_one_step_to_undo_even_if_it_takes_the_word_out_on_the_way(club, tab):
    tab.post(_do="hold:rewards.win")
    tab.tap("for each…")
    tab.tap("for every so many…")
    tab.post(_typed="1")
    tab.post(_typed="10")
    assert "for every 10" in tab.text
    tab.tap("Undo")
    assert "for every 2" in tab.text


def test_a_button_that_is_sent_twice_acts_once(tab):
    button = tab.button("Write another reward")
    for _ in range(2):
        tab.post(_do=button)
    assert tab.page.count('id="clause-') == len(HOMEBREW.showcase.settings["rewards"]) + 1


def test_an_idle_tab_neither_brings_an_old_text_back_nor_acts_on_a_draft_that_has_moved(club, tab):
    idle = BuilderTab(tab.browser, club)
    idle.type(WIN, "5")
    remove = idle.button("Remove")
    tab.type(WIN, "6")
    tab.tap("Copy")
    idle.post(_do=remove)
    assert "so that did nothing" in idle.text
    tab.apply()
    assert amount_of(club) == "6"


@pytest.mark.rule("HOM-28")
def test_removing_what_a_reward_uses_is_refused_and_names_the_reward(club, browser_of):
    tables = BuilderTab(browser_of("organiser"), club, "tables")
    tables.post(_do="hold:tables.fortunes")
    tables.tap("Remove")
    assert "Change this first: The reward “The long road home”." in tables.text
    assert 'id="clause-tables.fortunes"' in tables.page


def test_two_organisers_keep_each_others_changes(club, tab):
    other = BuilderTab(second_organiser(club)[1], club)
    other.type("rewards.draw.effects.0.amount", "2")
    tab.type(WIN, "4")
    tab.tap("Move down")
    tab.apply()
    other.apply()
    assert (amount_of(club), amount_of(club, "draw")) == ("4", "2")
    assert list(club.game.view().settings.rewards)[:2] == ["draw", "win"]


def test_the_order_of_rewards_is_kept(club, tab):
    tab.post(_do="hold:rewards.draw")
    tab.tap("Move up")
    tab.apply()
    assert list(club.game.view().settings.rewards)[:2] == ["draw", "win"]


def test_a_system_is_saved_as_a_file_and_another_club_starts_from_it(club, tab, browser_of):
    tab.type(WIN, "4")
    saved = tab.post(_download="1").content
    settings = load_settings(HOMEBREW, read_settings(saved))
    assert settings.rounds["r3"].briefing["en"].startswith("The flood")
    form = {"template": "league", "name": "Ours", "zone": "UTC", "_settings": SimpleUploadedFile("club.toml", saved)}
    made = League(tab.browser.post("/new/homebrew", form).url.split("/")[2], club.organiser, {})
    assert (amount_of(made), made.game.seats) == ("4", [])


def test_a_file_with_a_mistake_is_refused_with_its_cause_and_the_draft_stays(tab):
    tab.type(WIN, "4")
    tab.post(_settings=SimpleUploadedFile("club.toml", b'ranking = ["glory"]'))
    assert "“glory” is not among" in tab.text and "give 4 points" in tab.text


def test_the_lab_gets_the_draft(club, tab, browser_of):
    tab.type(WIN, "4")
    reply = tab.post(_try="1")
    assert '"amount": "4"' in Trial.objects.get().experiment
    assert tab.browser.get(reply.url).status_code == 200


@pytest.mark.rule("HOM-4")
def test_a_sealed_briefing_and_its_picture_reach_no_player_until_the_round_opens(club, browser_of):
    rounds, ada = BuilderTab(browser_of("organiser"), club, "rounds"), browser_of("p1")
    rounds.type("rounds.r2.briefing", "An ambush at dawn")
    rounds.post(_do="open:rounds.r2.picture")
    rounds.post(_picture=SimpleUploadedFile("ford.jpg", jpeg()))
    rounds.apply()
    photo = club.campaign.photos.get()
    name = photo.battle.partition("/")[2]

    def read():
        pages = "".join(ada.get(club.url(page)).text for page in ("", "rules/", "journal/", "rules/house-rules.toml"))
        copy = zipfile.ZipFile(downloaded(ada.get(club.url("downloads/journal.zip"))))
        everything = pages + b"".join(map(copy.read, copy.namelist())).decode(errors="ignore")
        return "An ambush" in everything, name in everything, any(part.endswith(".jpg") for part in copy.namelist())

    assert read() == (False, False, False)
    assert ada.get(club.url(f"photos/{photo.pk}.jpg")).status_code == 404
    club.play("organiser", "round")
    assert read() == (True, True, True)
    assert ada.get(club.url(f"rules/pictures/{name}.jpg"))["Content-Type"] == "image/jpeg"


def test_an_organiser_who_plays_edits_rounds_without_seeing_or_wiping_their_briefings(club):
    account, browser = second_organiser(club)
    Seat.objects.filter(campaign=club.id, code="p1").update(account=account)
    rounds = BuilderTab(browser, club, "rounds")
    assert "The flood" not in rounds.page and "sealed" in rounds.text
    rounds.type("rounds.r3.army_size", "1250")
    assert b"The flood" not in rounds.post(_download="1").content
    rounds.apply()
    for _ in range(2):
        club.play("organiser", "round")
    third = club.game.view().settings.rounds["r3"]
    assert (third.army_size, third.briefing["en"][:9]) == (1250, "The flood")


@pytest.mark.parametrize("path", ["rules/write/", "rules/apply/"])
def test_only_organisers_reach_the_builder(club, browser_of, path):
    assert browser_of("p1").post(club.url(path)).url.startswith("/sign-in")
    assert browser_of(None).get(club.url(path)).status_code == 404


@pytest.mark.parametrize("name", HOMEBREW.builder.templates())
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_word_of_every_template_opens_its_picker(db, time, browser_of, name, language):
    club = League.start(template(name), players=0)
    browser = browser_of("organiser", club)
    browser.cookies["django_language"] = language
    for chapter in re.findall(r'id="chapter-(\w+)"', BuilderTab(browser, club).page):
        tab = BuilderTab(browser, club, chapter)
        for word in re.findall(r'id="word-([^"]+)"', tab.page)[:12]:
            tab.post(_do=f"open:{word}")
            assert f'id="picker-{word}"' in tab.page
