"""The background loop: it fires deadlines, and moves the demo's bots."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import close_old_connections, connection

from fanion.store import campaigns, clock, demo
from fanion.store.models import Campaign

log = logging.getLogger(__name__)
_PERIOD = 1.0


def tick() -> None:
    """One campaign's failure never holds up another's deadline."""
    due = Campaign.objects.filter(next_deadline__lte=clock.now())
    for campaign in due | Campaign.objects.filter(played_by_bots=True):
        try:
            if not campaigns.fire_deadlines(campaign) and campaign.played_by_bots:
                demo.move_a_bot(campaign)
        except Exception:
            log.exception("The clock could not advance campaign %s", campaign.pk)


@contextmanager
def running() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=[stop], name="clock", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _run(stop: threading.Event) -> None:
    while not stop.wait(_PERIOD):
        try:
            close_old_connections()
            tick()
        except Exception:
            log.exception("The clock could not read the database")
    connection.close()
