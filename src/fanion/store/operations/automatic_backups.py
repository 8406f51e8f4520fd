"""The backups that a server makes by itself, in its data folder."""

import logging
import shutil
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal

from django.contrib.auth.models import User
from django.db import DatabaseError

from fanion.engine import DAY, HOUR
from fanion.store import clock
from fanion.store.models import Campaign
from fanion.store.operations import backups

log = logging.getLogger(__name__)
Occasion = Literal["daily", "update", "restore"]
KEPT: dict[Occasion, int] = {"daily": 7, "update": 3, "restore": 3}
"""How many backups are kept for each occasion."""
_STAMP = "%Y-%m-%d-%H%M%S"


@dataclass(frozen=True, slots=True)
class SavedBackup:
    path: Path
    occasion: Occasion
    at: int


@dataclass
class BackupFolder:
    """The folder in which a server makes, lists and prunes its own backups."""

    folder: Path
    failure: str | None = None
    """Why the last daily backup failed, if it did."""
    _tried: int = 0

    def __post_init__(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def listing(self) -> list[SavedBackup]:
        """Lists the backups, the latest first."""
        found = []
        for occasion in KEPT:
            for path in self.folder.glob(f"[12][0-9][0-9][0-9]-??-??-??????-{occasion}.zip"):
                made = datetime.strptime(path.stem.rpartition("-")[0], _STAMP).replace(tzinfo=UTC)
                found.append(SavedBackup(path, occasion, int(made.timestamp())))
        return sorted(found, key=lambda saved: -saved.at)

    def back_up(self, occasion: Occasion, in_use: IO[bytes] | None = None) -> Path:
        """Makes a backup, and deletes the oldest of that occasion beyond those that are kept, unless it is `in_use`."""
        path = self.folder / f"{datetime.fromtimestamp(clock.now(), UTC):{_STAMP}}-{occasion}.zip"
        backups.save(path)
        for old in [saved for saved in self.listing() if saved.occasion == occasion][KEPT[occasion] :]:
            if not _is_open_as(old.path, in_use):
                old.path.unlink(missing_ok=True)
        return path

    def back_up_daily(self) -> None:
        """Makes the day's backup if it is due. A failure is shown to the host, and tried again in an hour."""
        now = clock.now()
        if now - self._tried < HOUR or any(k.occasion == "daily" and now - k.at < DAY for k in self.listing()):
            return
        try:
            if _in_use():
                self._tried = now
                self._sweep()
                self.back_up("daily")
                self.failure = None
        except (OSError, DatabaseError) as error:
            self.failure = getattr(error, "strerror", None) or str(error)
            log.error("The daily backup failed: %s", self.failure)

    def restore(self, file: IO[bytes]) -> Path | None:
        """Restores a backup, and returns the backup of what it replaced, if there was anything."""
        with backups.opened(file, self.folder) as backup:
            replaced = self.back_up("restore", in_use=file) if _in_use() else None
            backups.restore(backup)
        return replaced

    def _sweep(self) -> None:
        """Deletes what a server that was killed in mid-backup left behind."""
        for path in self.folder.glob(".scratch-*"):
            if time.time() - path.stat().st_mtime > HOUR:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _is_open_as(path: Path, file: IO[bytes] | None) -> bool:
    name = getattr(file, "name", None)
    return isinstance(name, str) and Path(name).resolve() == path.resolve()


def _in_use() -> bool:
    return User.objects.exists() or Campaign.objects.exists()
