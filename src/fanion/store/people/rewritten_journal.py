"""Works out a stored campaign's journal without one person's words, and then puts it in the place of the stored one."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django.db import connection
from django.db.models import Model

from fanion.engine import PUBLIC, Game, SeatId, say
from fanion.engine.erasure.rewriting import Rewriter
from fanion.engine.history.journal import Journal, document_after, to_json
from fanion.engine.history.resealing import list_old_hashes, old_hashes
from fanion.engine.history.upgraded_entries import upgraded_entries
from fanion.engine.ruleset.serialising import dump
from fanion.engine.ruleset.upgrades import Document
from fanion.store import clock, slow_work
from fanion.store.campaigns import journal, journal_rows, loading
from fanion.store.campaigns.turn_index import TurnIndexer
from fanion.store.models import Campaign, Entry, Line, Part, PastBattle, Period

Tenures = dict[str, list[range]]
"""By seat, the numbers of the entries during which one person had it."""


class RewrittenJournal:
    """A journal without the words that were typed during these tenures. Only `save` and `announce` need the lock."""

    def __init__(self, campaign: Campaign, tenures: Tenures) -> None:
        self.tenures = tenures
        self._game = loading.open_game(campaign)
        self.rewriter = Rewriter(self._game, self._typed_by_them)
        self._campaign_id, self._version, self._head, self._snapshot = campaign.pk, 0, "", ""
        self._lines: list[tuple[str, int]] = []
        self._battles: list[tuple[str, int]] = []
        self._periods: list[Period] = []

    def follows(self, campaign: Campaign) -> bool:
        """Tells whether the stored journal still begins with the entries that were read, as no other erasure came."""
        return not self._version or campaign.entries.filter(number=self._version, hash=self._head).exists()

    def is_current(self, campaign: Campaign) -> bool:
        return (campaign.version, campaign.head) == (self._version, self._head)

    def catch_up(self, campaign: Campaign) -> None:
        """Rewrites the entries that this version of the campaign has and that have not been read yet."""
        entries = list(journal.entries(campaign, campaign.version, after=self._version))
        if not campaign.entries.filter(number=campaign.version, hash=campaign.head).exists():
            return  # Another erasure was saved during the reading.
        self.rewriter.extend(entries, partial(slow_work.report, say("Erasing from the journal")))
        self._version, self._head = campaign.version, campaign.head
        self._snapshot = to_json(_in_order(self.rewriter.document, campaign.snapshot))
        if self.rewriter.marks.replacements:
            self._rewrite_indexes(campaign)
            self._rewrite_periods(campaign)

    def save(self) -> None:
        """Replaces the stored entries and all that is derived from them. The campaign must not have moved."""
        resealed = self.rewriter.entries[self._first - 1 :]
        if not resealed:
            return
        rows = Entry.objects.filter(campaign=self._campaign_id, number__gte=self._first)
        ids = dict(rows.values_list("number", "pk"))
        _update(Entry, ["hash", "blanks"], [(e.hash, " ".join(e.withheld), ids[e.number]) for e in resealed])
        Part.objects.filter(entry__in=rows).delete()
        journal_rows.insert_parts((ids[entry.number], entry) for entry in resealed)
        _update(Line, ["event"], self._lines)
        _update(PastBattle, ["data"], self._battles)
        for period in self._periods:
            period.save(update_fields=["snapshot", "title"])
        Campaign.objects.filter(pk=self._campaign_id).update(snapshot=self._snapshot, head=resealed[-1].hash)

    def announce(self, game: Game, by: SeatId) -> None:
        """Records in public that the chain was sealed again, with the old hashes. It follows the erasure's notice."""
        if self.rewriter.old_hashes:
            assert game.journal
            previous = game.journal.head
            game.announce("journal.resealed", {"entry": self._first}, by=by, at=clock.now())
            list_old_hashes(game.journal, previous, self._first, self.rewriter.old_hashes)

    @property
    def _first(self) -> int:
        """Returns the number of the first entry that is sealed again."""
        return len(self.rewriter.entries) - len(self.rewriter.old_hashes) + 1

    def _typed_by_them(self, seat: SeatId, number: int) -> bool:
        return any(number in tenure for tenure in self.tenures.get(seat, ()))

    def _rewrite_indexes(self, campaign: Campaign) -> None:
        line_ids: dict[int, list[int]] = {}
        for number, pk in Line.objects.filter(campaign=campaign).order_by("id").values_list("entry", "pk"):
            line_ids.setdefault(number, []).append(pk)
        self._lines = []
        battles: dict[str, str] = {}
        for entry in upgraded_entries(self.rewriter.entries, self._game.ruleset.upgrades):
            battles |= {battle["id"]: to_json(battle) for battle in entry.battles()}
            if entry.number in self.rewriter.retold:
                events = [to_json(dump(event)) for event in entry.events()]
                self._lines += zip(events, line_ids.get(entry.number, ()), strict=False)
        stored = campaign.past_battles.values_list("battle", "data", "pk")
        self._battles = [(battles[name], pk) for name, data, pk in stored if battles.get(name, data) != data]

    def _rewrite_periods(self, campaign: Campaign) -> None:
        document: Document = {}
        self._periods, reached = [], 0
        for period in campaign.periods.filter(entry__gte=self._first, entry__lte=self._version):
            document_after(self.rewriter.entries[reached : period.entry], document)
            reached = period.entry
            if document != json.loads(period.snapshot):
                indexer, position = TurnIndexer(), _in_order(document, period.snapshot)
                indexer.note(Game.load(self._game.ruleset, position, self._game.dice, Journal(document=position)))
                period.snapshot, period.title = indexer.periods[0].snapshot, indexer.periods[0].title
                self._periods.append(period)


def had_hash(campaign: Campaign, number: int, entry_hash: str) -> bool:
    """Tells whether that entry had that hash before an erasure."""
    listing = campaign.entries.filter(parts__audience=PUBLIC, parts__body__contains=entry_hash, number__gt=number)
    found = (journal.entries(campaign, n, after=n - 1) for n in listing.values_list("number", flat=True))
    return any(old_hashes(entry).get(entry_hash) == number for entries in found for entry in entries)


def _in_order(document: Document, snapshot: str) -> Document:
    """Puts a state's drawers in the order that a stored snapshot has them, which rules may rely on."""
    return {audience: document[audience] for audience in json.loads(snapshot)}


def _update(model: type[Model], columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """Sets these columns from rows that end with an id. It is many times quicker than Django's `bulk_update`."""
    assignments = ", ".join(f"{column} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", list(rows))
