"""Campaigns that are being imported or deleted. That takes many short transactions, and they are hidden meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Model, QuerySet

from fanion.engine import Refusal, say
from fanion.store import clock, models
from fanion.store.locks import transact
from fanion.store.models import Campaign, Person

_ABANDONED = 90
"""After this many seconds without headway, the work is taken to have been cut off."""
_ROWS_AT_ONCE = {models.Line: 2000, models.Entry: 1000, models.Period: 50, models.Photo: 20}


@contextmanager
def step(campaign: Campaign) -> Iterator[None]:
    """Opens one of an import's transactions."""
    with transact(campaign.pk):
        if not Campaign.objects.filter(pk=campaign.pk, unfinished_at__gt=0).update(unfinished_at=clock.now()):
            raise Refusal(say("The import stood still for too long, and was given up. Try again."))
        yield


def hide(campaign_id: str) -> None:
    """Shuts everyone out of a campaign for good. The background loop deletes its rows, unless `discard` does."""
    with transact(campaign_id):
        Campaign.objects.filter(pk=campaign_id).update(ruleset="", public=False, next_deadline=None, unfinished_at=0)
        for model in (models.Notice, models.Webhook, models.JoinLink):
            model.objects.filter(campaign=campaign_id).delete()


def discard(campaign_id: str) -> None:
    """Deletes a campaign, and the players who were here for it alone."""
    hide(campaign_id)
    for model, most in _ROWS_AT_ONCE.items():
        rows: QuerySet[Model] = model._default_manager.filter(campaign=campaign_id)
        while ids := list(rows.values_list("pk", flat=True)[:most]):
            with transact(campaign_id):
                rows.filter(pk__in=ids).only("pk").delete()
    with transact(), transact(campaign_id):
        holders = [*models.Seat.objects.filter(campaign=campaign_id).values_list("holder", flat=True)]
        holders += models.FormerHolder.objects.filter(seat__campaign=campaign_id).values_list("person", flat=True)
        holders += models.JoinRequest.objects.filter(campaign=campaign_id).values_list("person", flat=True)
        Campaign.objects.filter(pk=campaign_id).delete()
        Person.objects.filter(pk__in=holders, seats=None, former_seats=None, join_requests=None).delete()


def discard_abandoned() -> None:
    """Deletes what is left of the imports and deletions that a crash cut off."""
    abandoned = Campaign.objects.filter(unfinished_at__lt=clock.now() - _ABANDONED)
    for campaign_id in list(abandoned.values_list("pk", flat=True)):
        discard(campaign_id)
