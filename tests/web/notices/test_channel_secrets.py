"""Under every ruleset, twin campaigns that differ in one secret send out the same through every channel."""

import json
import re
import zipfile
from random import Random

import pytest

from fanion.engine import PUBLIC, Viewer, new_game
from fanion.simulation.bots import Bots
from fanion.simulation.conformance.playthroughs import fork
from fanion.simulation.conformance.secrets import variations
from fanion.store.campaigns import turn_index, write_path
from fanion.store.models import Subscription
from fanion.store.notices import owed
from fanion.store.notices.owed import Kind, Owed
from fanion.store.people import seat_holders, subscriptions
from fanion.web.notices.sending import send_due
from tests.club import NAMES, SHIPPED, Club, few_players
from tests.web.reading import downloaded

_AFTER_SET_UP = 10
_CLAIMED = 4
_SETTINGS = {
    "homebrew": {
        "counters": {"points": {"name": "points"}, "gold": {"name": "gold", "private": True}},
        "rewards": {
            "loot": {"name": "Loot", "when": "plays", "effects": [{"do": "give", "amount": "D6", "counter": "gold"}]}
        },
    }
}
"""For the rulesets that keep no secret by default."""


def find_a_secret(ruleset, players):
    """The commands up to a secret that stays one, its two forms, and a viewer on each side of it."""
    game, bots, commands = (
        new_game(
            ruleset,
            players,
            seed="club",
            zone="Europe/Paris",
            map_seed=1,
            journal=False,
            settings=_SETTINGS.get(ruleset),
        ),
        Bots(Random(0)),
        [],
    )
    players, referee = [*map(Viewer, game.seats[:_CLAIMED])], Viewer(organiser=True)
    while not game.over:
        before = fork(game)
        outcome = (outcomes := bots.advance(game, bots.next_act(game)))[0]
        for _, command, dice in variations(before, outcome, []) if len(commands) > _AFTER_SET_UP else ():
            (twin := fork(before, dice=dice)).replay(command)
            knowing = {audience for audience, state in twin.save().items() if state != game.save()[audience]}
            insiders = [viewer for viewer in (*players, referee) if knowing & game.view(viewer).drawers.keys()]
            outsiders = [viewer for viewer in players if viewer not in insiders]
            if PUBLIC not in knowing and insiders and outsiders:
                return commands, [(outcome.command, before.dice), (command, dice)], outsiders[0], insiders[0]
        commands += [each.command for each in outcomes]
    pytest.fail("The bots kept no secret.")


def everything_sent(club, browser, seat, discord, mailbox):
    campaign, turns = club.campaign, turn_index.turns(club.campaign)
    pages = ["chronicle/", "dice/", "downloads/", "armies/", f"picture/{campaign.picture_code}/en/map.png"]
    pages += [f"bulletins/{span.number}" for span in turns[-2:]] + [
        "replay/",
        f"replay/?step={campaign.frames.count()}",
    ]
    pages += [f"calendar/{code}/en.ics" for code in (campaign.calendar_code, club.seat(seat).calendar_code)]
    replies = {page: browser.get(club.url(page)) for page in pages}
    assert {reply.status_code for reply in replies.values()} == {200}
    sent = {n: reply.content.replace(b"\r\n ", b"").decode("latin-1") for n, reply in enumerate(replies.values())}

    bundle = zipfile.ZipFile(downloaded(browser.get(club.url("downloads/position.zip"))))
    sent |= {name: bundle.read(name).hex(":") for name in bundle.namelist()}
    sent["copy"] = own_copy(club, browser)

    discord.posts.clear()
    mailbox.mails.clear()
    subscriptions.connect(campaign, discord.url, "en", "")
    for n, each in enumerate(campaign.seats.all()):
        Subscription.objects.create(
            seat=each, language="en", discord_id=10**17 + n, email="a@club.test", confirmed=True
        )
    owed.queue(campaign, [*owed.owed(club.game), *(Owed(Kind.BULLETIN, about=str(span.last)) for span in turns)])
    send_due()
    called = {each.seat for each in owed.owed(club.game)} - {""}
    assert (len(mailbox.mails), bool(discord.posts), campaign.notices.exclude(failure="").count()) == (
        len(called),
        True,
        0,
    )
    sent["discord"] = str(discord.posts)
    sent["mail"] = str([(mail["Subject"], mail.get_content()) for mail in mailbox.mails])
    return {name: unnamed(text, club) for name, text in sent.items()}


def own_copy(club, browser):
    copy = zipfile.ZipFile(downloaded(browser.get(club.url("downloads/journal.zip"))))
    return unnamed(json.dumps([copy.read(name).decode() for name in copy.namelist()]), club)


def unnamed(text, club):
    """Less hashes, salts and what is drawn afresh for each campaign or request."""
    fresh = r'[0-9a-f]{32,}|name="(csrf\w+|_key)" value="[^"]*"|/picture/\w+|/mail/\d+/\w+'
    return re.sub(fresh, "", text).replace(club.id, "")


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_a_secret_leaves_by_no_channel(ruleset, db, time, browser_of, discord, mailbox, quick_pictures):
    players = few_players(ruleset)
    commands, endings, outsider, insider = find_a_secret(ruleset, players)
    outside, inside = [], []
    for command, dice in endings:
        club = Club.found("Twin", ruleset, players=players, claimed=0, settings=_SETTINGS.get(ruleset))
        with write_path.writing(club.id) as (_, game):
            for earlier in commands:
                game.replay(earlier)
            game.dice = dice
            game.replay(command)
        # Taking a seat is an entry too, and some decisions' ids hold an entry's number.
        club.keys |= {seat: seat_holders.claim(club.seat(seat), NAMES[seat]) for seat in club.game.seats[:_CLAIMED]}
        inside.append(own_copy(club, browser_of(insider.seat or "organiser", club)))
        outside.append(everything_sent(club, browser_of(outsider.seat, club), outsider.seat, discord, mailbox))
    assert [name for name in outside[0] if outside[0][name] != outside[1][name]] == []
    assert inside[0] != inside[1]
