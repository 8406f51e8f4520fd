"""Allows one writer at a time, among all the threads and servers that share a database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# SQLite lets one writer in at a time and makes the rest poll; queueing here keeps the worst wait short.
_WRITING = threading.RLock()
_WRITER, _MIGRATOR = 0x66616E01, 0x66616E02
"""PostgreSQL's advisory locks."""


@contextmanager
def transact() -> Iterator[None]:
    """Opens a transaction under the write lock, so that what is read inside stays true until it ends."""
    outermost = not connection.in_atomic_block
    with _WRITING, transaction.atomic():
        if outermost and connection.vendor == "postgresql":
            _execute("SELECT pg_advisory_xact_lock(%s)", _WRITER)
        yield


@contextmanager
def starting_up() -> Iterator[None]:
    """Makes servers that start together migrate one after the other."""
    if connection.vendor != "postgresql":
        yield
        return
    _execute("SELECT pg_advisory_lock(%s)", _MIGRATOR)
    try:
        yield
    finally:
        _execute("SELECT pg_advisory_unlock(%s)", _MIGRATOR)


def _execute(sql: str, lock: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, [lock])
