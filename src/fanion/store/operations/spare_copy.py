"""Keeps a second folder, such as a USB stick, ready for a spare computer to serve from. SQLite only."""

import os
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Count, Max, Sum

from fanion.engine import PUBLIC, Refusal, say
from fanion.store import clock
from fanion.store.disk import DATABASE
from fanion.store.models import Campaign, Entry, Installation, Part

_LEAST_PAUSE = 5
"""Seconds between copies. A slow stick is given ten times as long as its last copy took."""


@dataclass
class SpareCopy:
    """Copies the database from the `data` folder to another whenever it has changed."""

    data: Path
    folder: Path
    copied_at: int | None = None
    failure: str | None = None
    _copied: object = None
    _rested: float = 0

    def check(self) -> None:
        """Refuses a folder that holds anything that a copy would destroy."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if self.folder.resolve() == self.data.resolve():
            raise Refusal(say("The folder for copies must not be the data folder itself."))
        self._refuse_a_stranger()

    def refresh(self) -> None:
        """Copies, if anything has changed. A failure is kept for the desk to show, and never stops play."""
        state = Campaign.objects.aggregate(Count("pk"), Sum("version"), Sum("touches"))
        state |= User.objects.aggregate(accounts=Count("pk"), newest=Max("pk"))
        if time.monotonic() < self._rested or (state == self._copied and (self.folder / DATABASE).exists()):
            return
        started = time.monotonic()
        try:
            self._refuse_a_stranger()
            self._copy()
            self.copied_at, self.failure, self._copied = clock.now(), None, state
        except (OSError, sqlite3.Error, Refusal) as error:
            self.failure = getattr(error, "strerror", None) or str(error)
        self._rested = time.monotonic() + max(_LEAST_PAUSE, 10 * (time.monotonic() - started))

    def _refuse_a_stranger(self) -> None:
        """Refuses a folder that holds another installation, or a copy that has been played on since."""
        if not (database := self.folder / DATABASE).exists():
            return
        with closing(sqlite3.connect(database)) as copy:
            key = copy.execute(f"SELECT secret_key FROM {Installation._meta.db_table}").fetchone()
            last = copy.execute(f"SELECT hash FROM {Entry._meta.db_table} ORDER BY id DESC LIMIT 1").fetchone()
        if key != (settings.SECRET_KEY,):
            raise Refusal(say("{folder} holds another installation’s campaigns.", folder=str(self.folder)))
        if last and not _is_known(last[0]):
            text = say(
                "{folder} has been played on since it was copied. Serve from it, or pick another.",
                folder=str(self.folder),
            )
            raise Refusal(text)

    def _copy(self) -> None:
        """Writes beside the last copy and then replaces it, so that pulling the stick out leaves a whole one."""
        partial = self.folder / f"{DATABASE}.part"
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(self.data / DATABASE)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(self.folder / DATABASE)


def _is_known(entry_hash: str) -> bool:
    """Tells whether an entry here has this hash, or had it before an erasure."""
    old_hashes = Part.objects.filter(audience=PUBLIC, body__contains=entry_hash)
    return Entry.objects.filter(hash=entry_hash).exists() or old_hashes.exists()
