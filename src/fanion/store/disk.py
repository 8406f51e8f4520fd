"""Names the database's file, and tells a full disk from other faults. It needs no Django."""

import errno
import sqlite3
import tempfile
from pathlib import Path

from fanion.engine import say

DATABASE = "fanion.sqlite3"
"""The name of the database's file in a data folder."""
FULL = say("The server’s disk is full, so this was not saved. Nothing else was lost. Tell whoever hosts Fanion.")
_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL = "53100"


def is_full(error: BaseException | None) -> bool:
    while error:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            or getattr(error, "sqlite_errorcode", None) in _SQLITE
            or getattr(error, "sqlstate", None) == _POSTGRESQL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def require_room(folder: Path) -> None:
    """Raises the system's own error if no file can be added to a folder.

    On a disk that is too full even for an empty file, SQLite says only that it is "unable to open" one.
    """
    with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
        probe.write(bytes(4096))
