"""Names the database's file, and tells a full disk from other faults. It needs no Django."""

import errno
import sqlite3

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
