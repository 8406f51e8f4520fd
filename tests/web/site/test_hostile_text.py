"""Every text that people type is given markup of every kind, and comes out everywhere as text."""

import html
import io
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from random import Random

import pytest
from defusedxml import ElementTree
from icalendar import Calendar
from markdown_it import MarkdownIt
from pydantic import ValidationError

from fanion.boards import sketch_checks
from fanion.drawing.export import posters
from fanion.engine import Refusal, Text, Viewer
from fanion.engine.forms.reading import fill, starting_from
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.serialising import dump, load_settings
from fanion.engine.settings.schema import declared
from fanion.engine.settings.shapes import Keyed, Maybe, Members, Record, Rows, Words
from fanion.formats.archives import SeatRecord
from fanion.simulation.random_answers import legal_answer
from fanion.store.campaigns import write_path
from fanion.store.library import club_maps
from fanion.store.models import Subscription
from fanion.store.people import seat_holders, stories, subscriptions
from fanion.web.notices.sending import send_due
from tests.club import SHIPPED, Club, few_players, play_on
from tests.web.reading import downloaded

HOSTILE = """=" zq '><zq>[u]*zq*@here"""
"""A formula, a way out of an attribute, a tag, BBCode, emphasis and a mention, within the shortest field."""
LINES = "\r\nBcc: zq@club.test\r\nBEGIN:VTODO\n\n# zq\n</textarea><zq>"


@pytest.fixture
def hostile_typing(monkeypatch):
    """Whoever fills in a text field, bots included, types this first."""
    clean = Text.clean

    def typed(field, raw):
        plain = isinstance(raw, str) and raw.strip() and not raw.startswith(HOSTILE) and field.name != "numbers"
        return clean(field, (HOSTILE + raw)[: field.longest] if plain else raw)

    monkeypatch.setattr(Text, "clean", typed)


def hostile_house_rules(rules):
    usual = load_settings(rules, rules.showcase.settings) if rules.builder else rules.settings()
    return hostile(declared(rules.settings), dump(usual))


def hostile(shape, value):
    """The value, with hostile text in each of its texts."""
    match shape:
        case _ if value is None:
            return None
        case Words(translated=True):
            return {language: hostile(replace(shape, translated=False), text) for language, text in value.items()}
        case Words():
            return (HOSTILE + value[:20] + LINES * shape.long).replace("\r", "")
        case Maybe():
            return hostile(shape.inner, value)
        case Rows():
            return [hostile(shape.row, row) for row in value]
        case Members():
            return [hostile(member, each) for (_, member), each in zip(shape.members, value, strict=True)]
        case Keyed():
            return {key: hostile(shape.row, row) for key, row in value.items()}
        case Record():
            return {name: hostile(shape.columns[name].shape, each) for name, each in value.items()}
    return value


def hostile_map(rules, players):
    sketch = sketch_checks.filled_in(rules.maps.generate(players, 1, "en"), rules.maps)
    for fields, parts in ((rules.maps.cell_fields, sketch.cells), (rules.maps.region_fields, sketch.regions)):
        for place, values in parts.items():
            texts = [each.field for each in fill(starting_from(fields, values), {}).fields]
            values |= {each.name: HOSTILE + place for each in texts if isinstance(each, Text) and each.shown}
    return sketch


class Markup(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "zq" not in [tag, *dict(attributes)], self.get_starttag_text()


def check_html(page):
    Markup().feed(page)
    assert "<zq" not in page


def check_svg(svg):
    for element in ElementTree.fromstring(svg).iter():
        assert not element.tag.endswith("zq") and "zq" not in element.attrib


def check_markdown(text):
    rendered = MarkdownIt().render(text)
    assert [mark for mark in ("<zq", "<em>zq", "<h1>zq") if mark in rendered] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_what_people_type_stays_text(
    db, time, hostile_typing, quick_pictures, monkeypatch, browser_of, discord, mailbox, name
):
    rules, players, drawn, rasterise = find_ruleset(name), few_players(name), [], posters.rasterise
    monkeypatch.setattr(posters, "rasterise", lambda svg, width: drawn.append(svg) or rasterise(svg, width))
    sketch = rules.maps and hostile_map(rules, players)
    chosen = hostile_house_rules(rules) | (rules.maps.settings(sketch) if sketch else {})
    club = Club.found(HOSTILE + LINES, name, players=players, settings=chosen)
    club.organiser.username = HOSTILE
    club.organiser.save()
    play_on(club, 24)
    for viewer in (Viewer.of("p1"), Viewer(organiser=True)):
        write_wherever_one_may(club, viewer)
    game, ada, desk = club.game, browser_of("p1", club), browser_of("organiser", club)
    battles = [battle.id for battle in rules.battles(game.view())]
    battles = [*battles[:1], *club.campaign.past_battles.values_list("battle", flat=True)[:1]]
    for battle in battles:
        stories.prepare(club.campaign, battle, "p1", HOSTILE + LINES, []).save()

    pages = ["", "armies/p1/", "journal/", "rules/", "battles/", "bulletins/", "chronicle/", "replay/"]
    pages += ["room/", "seat/", "secrets/", "projector/", f"?at={next(iter(sketch.cells), '') if sketch else ''}"]
    pages += [f"battles/{battle}" for battle in battles] + [f"do/{each.id}" for each in game.decisions("p1")[:2]]
    read = {page: ada.get(club.url(page)).text for page in pages}
    read |= {page: desk.get(club.url(page)).text for page in ("desk/", "night/", "referee/", "paper/")}
    read |= {"home": ada.get("/").text, "invitation": ada.get(f"/join/{club.seat('p2').invitation}").text}
    if sketch:
        own = club_maps.create(club.organiser, HOSTILE, rules, players, sketch).pk
        read |= {page: desk.get(page).text for page in ("/maps/", f"/maps/{own}/", f"/new?map={own}")}
        drawn.append(desk.get(f"/maps/{own}/map.svg").text)
    for page in read.values():
        check_html(page)
    assert all(HOSTILE in html.unescape(read[page]) for page in ("", "armies/p1/", "journal/", "chronicle/", "home"))

    bbcode, markdown = map(html.unescape, re.findall(r"<textarea[^>]*>(.*?)</textarea>", read["bulletins/"], re.S))
    assert ("*zq*" in bbcode, re.findall(r"\[u\]|<zq|@here", bbcode)) == (True, [])
    check_markdown(markdown)

    bundle = zipfile.ZipFile(downloaded(ada.get(club.url("downloads/position.zip"))))
    check_markdown(bundle.read("rules.md").decode())
    book = zipfile.ZipFile(io.BytesIO(bundle.read("position.xlsx")))
    assert HOSTILE in "".join(ElementTree.fromstring(book.read("xl/sharedStrings.xml")).itertext())
    assert [part for part in book.namelist() if re.search(b"<f[ >]|<hyperlink", book.read(part))] == []
    assert any("zq" in svg for svg in drawn)
    for svg in drawn:
        check_svg(svg)

    calendar = Calendar.from_ical(ada.get(club.url(f"calendar/{club.campaign.calendar_code}/en.ics")).content)
    assert {part.name for part in calendar.walk()} <= {"VCALENDAR", "VEVENT", "VTIMEZONE", "STANDARD"}
    assert (calendar["name"].startswith(HOSTILE), "bcc" in calendar) == (True, False)

    subscriptions.connect(club.campaign, discord.url, "en", "http://club.test")
    subscriptions.subscribe(club.seat("p1"), "en", discord_id="80351110224678912", email="ada@club.test")
    send_due()
    subscriptions.confirm(Subscription.objects.get())
    play_on(club, 5)
    send_due()
    assert discord.posts and mailbox.mails
    for post in discord.posts:
        check_markdown(post.content)
        assert "zq" in post.content and "@here" not in post.content
    for mail in mailbox.mails:
        assert (HOSTILE in mail["Subject"], mail["Bcc"], mail.get_content_type()) == (True, None, "text/plain")


@pytest.mark.parametrize("name", ["Ada\x01", "Ada\uffff"])
def test_a_name_that_would_break_a_picture_is_refused_typed_or_imported(name):
    with pytest.raises(Refusal, match="plain text"):
        seat_holders.NAME.clean(name)
    with pytest.raises(ValidationError, match="pattern"):
        SeatRecord(code="p1", name=name)


def write_wherever_one_may(club, viewer):
    """Bots skip most notes, announcements and rulings."""
    rng = Random(0)
    with write_path.writing(club.id) as (_, game):
        for about in [decision.id for decision in game.decisions(viewer)]:
            decision = next((each for each in game.decisions(viewer) if each.id == about), None)
            fields = [each.field for each in decision.form(game.view(viewer), {}).fields] if decision else []
            texts = {
                each.name: "." for each in fields if isinstance(each, Text) and each.shown and each.name != "numbers"
            }
            if texts and (answer := legal_answer(game, viewer, decision, rng)) is not None:
                game.submit(viewer, about, answer | texts)
