"""A campaign that is opened for writing: its game, and the rows that the commands run on it will add."""

import json
import secrets
from functools import partial

from django.contrib.auth.models import User

from fanion.engine import PUBLIC, Game
from fanion.engine.history.journal import Journal, to_json
from fanion.engine.ruleset.upgrades import Version
from fanion.store import codes
from fanion.store.campaigns.journal_rows import JournalRows
from fanion.store.campaigns.loading import open_game
from fanion.store.campaigns.turn_index import TurnIndexer
from fanion.store.models import Campaign, Note, Person, Seat
from fanion.store.notices import owed
from fanion.store.notices.owed import Kind, Owed


class PendingWrite:
    """Commands run on `game` with no lock. `prepare` then builds the rows, and `save` writes them under the lock."""

    def __init__(self, campaign: Campaign, game: Game, indexer: TurnIndexer, *, listeners: bool = False) -> None:
        assert game.journal
        self.campaign, self.game, self._journal, self._indexer = campaign, game, game.journal, indexer
        self.stored_version = Version.of(game.journal.document[PUBLIC])
        self._listeners = listeners
        self._owed_before = self._owed_after = owed.owed(game) if listeners else []
        self._seated = len(game.seats) if campaign.version else 0
        self._notes: list[Note] = []
        self._rows = JournalRows(campaign.pk)
        self._columns: dict[str, object] = {}
        game.recorded = partial(indexer.note, game)

    @classmethod
    def open(cls, campaign_id: str) -> "PendingWrite":
        campaign = Campaign.objects.get(pk=campaign_id)
        game = open_game(campaign)
        game.journal = Journal(campaign.version, campaign.head, json.loads(campaign.snapshot))
        return cls(campaign, game, TurnIndexer.continuing(campaign, game), listeners=owed.has_listeners(campaign))

    def cite(self, author: str, text: str) -> str:
        """Keeps a person's words where they can be erased, and returns what the journal calls them."""
        self._notes.append(Note(code=secrets.token_hex(12), campaign=self.campaign, author=author, text=text))
        return self._notes[-1].code

    def is_stale(self) -> bool:
        """Tells whether, since it was opened, the campaign has moved or someone has asked for its notices."""
        unmoved = Campaign.objects.filter(pk=self.campaign.pk, head=self.campaign.head).exists()
        return not unmoved or (not self._listeners and owed.has_listeners(self.campaign))

    def prepare(self, submission: str | None = None) -> None:
        record, game = self._journal, self.game
        if not record.entries:
            return
        for entry in record.entries:
            self._rows.add(entry, submission if entry is record.entries[-1] else None)
        awaited = sorted({actor for decision in game.waiting() for actor in decision.actors})
        self._columns = {"snapshot": to_json(record.document), "version": record.number, "head": record.head}
        self._columns |= {"next_deadline": game.next_deadline(), "over": game.over, "awaited": f" {' '.join(awaited)} "}
        self._owed_after = owed.owed(game) if self._listeners else []

    def save(self) -> None:
        campaign = self.campaign
        if not self._columns:
            return
        Note.objects.bulk_create(self._notes)
        self._rows.insert()
        if len(self.game.seats) > self._seated:
            for code in self.game.seats[campaign.seats.count() :]:
                add_seat(campaign, code)
        self._indexer.save(campaign)
        for column, value in self._columns.items():
            setattr(campaign, column, value)
        campaign.save(update_fields=list(self._columns))
        if self._listeners:
            owed.queue(campaign, [Owed(Kind.BULLETIN, about=str(period.entry)) for period in self._indexer.periods])
            owed.update(campaign, self._owed_before, self._owed_after)


def add_seat(
    campaign: Campaign, code: str, name: str = "", holder: Person | None = None, account: User | None = None
) -> Seat:
    seat = Seat(campaign=campaign, code=code, name=name, holder=holder, account=account)
    seat.invitation_hash = codes.hashed(seat.invitation)
    seat.save()
    return seat
