"""The background loop: it fires deadlines, and moves the demo's bots."""

import logging
import threading

from django.db import close_old_connections, connection

from fanion.store import campaigns, clock, demo
from fanion.store.models import Campaign

log = logging.getLogger(__name__)


def tick() -> None:
    """One campaign's failure never holds up another's deadline."""
    due = Campaign.objects.filter(next_deadline__lte=clock.now())
    for campaign in due | Campaign.objects.filter(played_by_bots=True):
        try:
            if not campaigns.fire_deadlines(campaign) and campaign.played_by_bots:
                demo.move_a_bot(campaign)
        except Exception:
            log.exception("The clock could not advance campaign %s", campaign.pk)


def run(stop: threading.Event, period: float = 1.0) -> None:
    while not stop.wait(period):
        try:
            close_old_connections()
            tick()
        except Exception:
            log.exception("The clock could not read the database")
    connection.close()
