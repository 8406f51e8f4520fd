"""Gives corrections and take-backs the stored journal, and keeps their long replays from one request to the next."""

import threading
from collections.abc import Iterable
from typing import Any

from cachetools import TTLCache

from fanion.engine import Message
from fanion.engine.history.journal import Entry
from fanion.engine.history.past import Past
from fanion.engine.ruleset.upgrades import Document
from fanion.store import slow_work
from fanion.store.campaigns import journal, turn_index
from fanion.store.models import Campaign

_WORTH_KEEPING = 50
"""The fewest entries of a replay that is kept. Short ones would push the long ones out."""
_REPLAYS: TTLCache[tuple[str, str], Any] = TTLCache(maxsize=6, ttl=15 * 60)
_LOCK = threading.Lock()


class StoredPast(Past):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.last = campaign, campaign.version

    def entries(self, after: int, last: int) -> Iterable[Entry]:
        return journal.entries(self._campaign, last, after=after)

    def corrections(self) -> Iterable[int]:
        found = self._campaign.entries.filter(corrects=True, number__lte=self.last)
        return found.order_by("number").values_list("number", flat=True)

    def document_after(self, number: int) -> Document:
        return turn_index.stored_state(self._campaign, number)

    def recall(self, key: str) -> Any:
        with _LOCK:
            return _REPLAYS.get((self._campaign.pk, key))

    def keep(self, key: str, replay: Any, entries: int) -> None:
        if entries >= _WORTH_KEEPING:
            with _LOCK:
                _REPLAYS[self._campaign.pk, key] = replay

    def report(self, doing: Message, done: int, total: int) -> None:
        slow_work.report(doing, done, total)
