"""The entries that were stored before a game was opened, and how history reads each of them."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from fanion.engine.basics.events import Event
from fanion.engine.basics.messages import Message
from fanion.engine.basics.seats import PUBLIC
from fanion.engine.core.turn import Command, Revision
from fanion.engine.history.journal import Entry, events_in
from fanion.engine.ruleset.serialising import load
from fanion.engine.ruleset.upgrades import Document, Plain


class Past:
    """The stored part of a journal. This one is empty, as for a game in memory, and the store has its own."""

    last = 0
    """The number of the last stored entry."""

    def entries(self, after: int, last: int) -> Iterable[Entry]:
        return ()

    def corrections(self) -> Iterable[int]:
        """Returns the numbers of the entries that revise earlier ones."""
        return ()

    def document_after(self, number: int) -> Document:
        """Returns a copy of the state as it was stored just after that entry."""
        return {}

    def recall(self, key: str) -> Any:
        """Returns the replay that was kept under this key by an earlier look at the campaign, if any."""
        return None

    def keep(self, key: str, replay: Any, entries: int) -> None:
        """Is offered a replay of so many entries, which a later look could go on with."""

    def report(self, doing: Message, done: int, total: int) -> None:
        """Is told how far a replay has got. It may stop it, by raising a `Refusal`."""


class ReadEntry:
    """An entry in today's shape, of which each piece is read at most once."""

    def __init__(self, entry: Entry) -> None:
        self.number, self.hash, self._entry = entry.number, entry.hash, entry

    @cached_property
    def at(self) -> int:
        return int(json.loads(self._entry.header)["at"])

    @cached_property
    def _bodies(self) -> dict[str, Plain]:
        """The parts without their patches, which are most of their size and which no replay needs."""
        wanted = ("command", "events", "battles", "revision")
        bodies = {audience: json.loads(part) for audience, part in self._entry.parts.items()}
        return {audience: {key: body[key] for key in wanted if key in body} for audience, body in bodies.items()}

    @cached_property
    def command(self) -> Command | None:
        found = [body["command"] for body in self._bodies.values() if "command" in body]
        return load(Command, found[0]) if found else None

    @cached_property
    def events(self) -> list[Event]:
        return events_in(self._bodies.values())

    @cached_property
    def revision(self) -> Revision | None:
        found = self._bodies[PUBLIC].get("revision")
        return load(Revision, found) if found else None

    @property
    def battles(self) -> list[Plain]:
        """Returns the battles that ended in this entry, as they were stored."""
        return list(self._bodies[PUBLIC].get("battles", []))
