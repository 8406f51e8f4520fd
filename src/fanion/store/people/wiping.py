"""Clears what has been deleted out of the database's files."""

import logging

from django.db import OperationalError, connection

_log = logging.getLogger(__name__)


def wipe_deleted() -> bool:
    """Rebuilds a SQLite file and empties its write-ahead log, both of which keep copies of deleted rows.

    It returns False if the disk is too full for that, or a reader holds on to the old rows for too long. Inside a
    transaction it does nothing, and on PostgreSQL this is left to the database's own vacuum.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            busy, _, _ = cursor.fetchone()
    except OperationalError as error:
        _log.error("Deleted rows could not be cleared from the database's file: %s", error)
        return False
    return not busy
