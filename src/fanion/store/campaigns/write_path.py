"""The one write path: take the lock, load the campaign's snapshot, run commands, append their entries, commit."""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.contrib.auth.models import User

from fanion.engine import ORGANISER, PUBLIC, Answer, Game, Viewer, new_game
from fanion.engine.history.journal import Journal, to_json
from fanion.engine.ruleset.upgrades import Version
from fanion.store import clock, codes, uptime
from fanion.store.campaigns import journal
from fanion.store.campaigns.loading import open_game
from fanion.store.campaigns.row_upgrades import upgrade_rows
from fanion.store.campaigns.turn_index import TurnIndexer
from fanion.store.locks import transact
from fanion.store.models import Campaign, Note, Person, Seat
from fanion.store.notices import owed
from fanion.store.notices.owed import Kind, Owed


@contextmanager
def writing(campaign_id: str, submission: str | None = None) -> Iterator[tuple[Campaign, Game]]:
    """Saves the commands run on the game, and queues their notices. A refusal or a crash saves nothing.

    A campaign that an earlier version stored is upgraded first, in the same transaction.
    """
    with transact():
        campaign = Campaign.objects.get(pk=campaign_id)
        game = open_game(campaign)
        game.journal = Journal(campaign.version, campaign.head, json.loads(campaign.snapshot))
        indexer = TurnIndexer.continuing(campaign, game)
        owed_before = owed.owed(game) if owed.has_listeners(campaign) else None
        game.recorded = partial(indexer.note, game)
        seated = len(game.seats)
        if (stored := Version.of(game.journal.document[PUBLIC])) != game.ruleset.version:
            upgrade_rows(campaign, game, stored)
            game.record_upgrade(clock.now())
        yield campaign, game
        _save(campaign, game, indexer, submission, seated)
        if owed_before is not None:
            bulletins = [Owed(Kind.BULLETIN, about=str(period.entry)) for period in indexer.periods]
            owed.queue(campaign, bulletins)
            owed.update(campaign, owed_before, owed.owed(game))


def create(
    name: str,
    ruleset: str,
    players: int,
    *,
    zone: str,
    organiser: User | None,
    public: bool = False,
    settings: dict[str, Any] | None = None,
    map_seed: int | None = None,
    dice_key: str | None = None,
    at: int | None = None,
    form_key: str = "",
) -> Campaign:
    """Creates a campaign. The same organiser sending the same `form_key` again gets the one that it made."""
    new_id = codes.derived_code(f"campaign/{organiser}/{form_key}", 10) if form_key else codes.random_code(10)
    key = dice_key or secrets.token_hex(32)
    game = new_game(ruleset, players, seed=key, settings=settings, zone=zone, at=at or clock.now(), map_seed=map_seed)
    with transact():
        fields = {"name": name, "ruleset": ruleset, "public": public, "dice_key": key}
        campaign, made = Campaign.objects.get_or_create(id=new_id.lower(), defaults=fields)
        if not made:
            return campaign
        campaign.organisers.set([organiser] if organiser else [])
        indexer = TurnIndexer()
        indexer.note(game)
        _save(campaign, game, indexer, None, 0)
    return campaign


def add_seat(campaign: Campaign, code: str, name: str = "", holder: Person | None = None) -> None:
    seat = Seat(campaign=campaign, code=code, name=name, holder=holder)
    seat.invitation_hash = codes.hashed(seat.invitation)
    seat.save()


def author_of(viewer: Viewer) -> str:
    """Returns the name under which this viewer's drafts, notes and idempotency keys are stored."""
    return ORGANISER if viewer.proxy else viewer.seat or ORGANISER


def submit(
    campaign: Campaign,
    viewer: Viewer,
    about: str,
    answer: Answer,
    *,
    key: str | None = None,
    quote: str | None = None,
    reason: str = "",
    along: Callable[[], None] | None = None,
) -> int:
    """Plays an answer and returns its entry's number. The same key again returns that number and does nothing.

    `along` runs in the same transaction, for what is saved beside the entry.
    """
    fire_deadlines(campaign)
    author = author_of(viewer)

    with writing(campaign.pk, _submission(viewer, key)) as (locked, game):
        if (earlier := submitted(locked, viewer, key)) is not None:
            return earlier
        game.submit(
            viewer, about, answer, at=clock.now(), quote=quote, cite=partial(cite, campaign, author), reason=reason
        )
        locked.drafts.filter(author=author, about=about).delete()
        if along:
            along()
    return locked.version


def cite(campaign: Campaign, author: str, text: str) -> str:
    """Keeps a person's words where they can be erased, and returns what the journal calls them."""
    return Note.objects.create(code=secrets.token_hex(12), campaign=campaign, author=author, text=text).code


def submitted(campaign: Campaign, viewer: Viewer, key: str | None) -> int | None:
    """Returns the number of the entry that this idempotency key has already made, if any."""
    if not key:
        return None
    return min(
        campaign.entries.filter(submission=_submission(viewer, key)).values_list("number", flat=True), default=None
    )


def fire_deadlines(campaign: Campaign) -> bool:
    """Applies what is overdue, if anything is. Under the lock each deadline fires once, whoever gets there first."""
    now = clock.now()
    if campaign.next_deadline is None or campaign.next_deadline > now:
        return False
    with writing(campaign.pk) as (_, game):
        due, attended = game.next_deadline(), game.ruleset.desk and not campaign.played_by_bots
        if due is not None and attended and uptime.slept_through(due):
            game.hold(now)
        else:
            game.pass_time(now)
    campaign.refresh_from_db()
    return True


def _submission(viewer: Viewer, key: str | None) -> str | None:
    return codes.hashed(f"{author_of(viewer)}:{key}") if key else None


def _save(campaign: Campaign, game: Game, indexer: TurnIndexer, submission: str | None, seated: int) -> None:
    record = game.journal
    if record is None or not record.entries:
        return
    for entry in record.entries:
        journal.append(campaign, entry, submission if entry is record.entries[-1] else None)
        journal.index(campaign, entry)
    if len(game.seats) > seated:
        for code in game.seats[campaign.seats.count() :]:
            add_seat(campaign, code)
    indexer.save(campaign)
    campaign.snapshot, campaign.version, campaign.head = to_json(record.document), record.number, record.head
    campaign.next_deadline = game.next_deadline()
    campaign.save(update_fields=["snapshot", "version", "head", "next_deadline"])
