"""Keeps writers apart, among all the threads and servers that share a database.

PostgreSQL locks one campaign at a time. SQLite has one write lock for everything, so work is done before taking it.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from weakref import WeakValueDictionary

from django.db import connection, transaction

from fanion.engine import say
from fanion.store.slow_work import Busy

# SQLite lets one writer in at a time and makes the rest poll; queueing here keeps the worst wait short.
_SQLITE_WRITER = threading.RLock()
_EVERYTHING, _MIGRATOR, _CAMPAIGN = 0x66616E01, 0x66616E02, 0x66616E03
"""The keys of PostgreSQL's advisory locks. The last is paired with a hash of a campaign's id."""
_USUAL_PATIENCE, _PATIENCE_WITH_SLOW_WORK = 20.0, 1.0
"""For how many seconds of one writer's turn the others wait."""


@contextmanager
def transact(campaign_id: str = "") -> Iterator[None]:
    """Opens a transaction under a campaign's write lock or, with no id, under the lock for what belongs to none.

    A campaign's lock may be taken inside that one. The other way round, no further lock is taken.
    """
    if connection.vendor != "postgresql":
        with _SQLITE_WRITER, transaction.atomic():
            yield
        return
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if campaign_id or outermost:
            locks = "SELECT pg_advisory_xact_lock_shared(%s), pg_advisory_xact_lock(%s, hashtext(%s))"
            _execute(locks, _EVERYTHING, _CAMPAIGN, campaign_id)
        yield


@contextmanager
def transact_alone() -> Iterator[None]:
    """Opens a transaction that no other writer runs beside, to replace the whole database."""
    with transaction.atomic() if connection.vendor == "postgresql" else transact():
        if connection.vendor == "postgresql":
            _execute("SELECT pg_advisory_xact_lock(%s)", _EVERYTHING)
        yield


class _Queue:
    """This process's writers to one campaign."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.give_up_at = float("inf")


_QUEUES = WeakValueDictionary[str, _Queue]()
_QUEUES_LOCK = threading.Lock()


@contextmanager
def holding(campaign_id: str, *, slow: bool = False) -> Iterator[None]:
    """Makes one campaign's other writers wait, and nobody else.

    If the work is `slow`, they are soon refused instead, so that they do not fill the server's threads.
    On SQLite another process can still write, so the holder checks at its commit that the campaign has not moved.
    """
    whole = transact(campaign_id) if connection.vendor == "postgresql" else nullcontext()
    if connection.in_atomic_block:
        # Whoever is ahead in the queue may be waiting for this very transaction.
        with whole:
            yield
        return
    with _QUEUES_LOCK:
        queue = _QUEUES.setdefault(campaign_id, _Queue())
    while not queue.lock.acquire(timeout=0.1):
        if time.monotonic() > queue.give_up_at:
            raise Busy(say("This campaign is being corrected. Nothing was lost: try again in a few seconds."))
    try:
        queue.give_up_at = time.monotonic() + (_PATIENCE_WITH_SLOW_WORK if slow else _USUAL_PATIENCE)
        with whole:
            yield
    finally:
        queue.give_up_at = float("inf")
        queue.lock.release()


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


def _execute(sql: str, *values: int | str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
