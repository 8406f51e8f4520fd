"""Erasing a player from a campaign, and deleting a whole campaign."""

import re

from django.core.cache import cache

from fanion.engine import ORGANISER, SeatId
from fanion.store import accounts, campaigns, clock
from fanion.store.locks import transact
from fanion.store.models import Campaign, DeletedCampaign, KeptAnswer, Person, Seat, Subscription


def erase(seat: Seat, *, by: SeatId, language: str) -> None:
    """In public. The seat plays on under its number, and no entry changes: the journal only cites these rows."""
    with campaigns.writing(seat.campaign_id) as (campaign, game):
        seat.refresh_from_db()
        for rows in (campaign.notes, campaign.stories, campaign.photos, campaign.drafts):
            rows.filter(author=seat.code).delete()
        campaign.notices.filter(seat=seat.code).delete()
        Subscription.objects.filter(seat=seat).delete()
        word = game.wording(language)
        if seat.name:
            _reword_paper_draft(campaign, seat.name, word.name(seat.code))
        if game.ruleset.tabletop:
            # A battle is named after its players.
            Campaign.objects.filter(pk=campaign.pk).update(name=word(game.ruleset.title)[:80])
            KeptAnswer.objects.filter(person__seats=seat, ruleset=campaign.ruleset).delete()
        campaign.seats.filter(pk=seat.pk).update(name="")
        campaign.touch()
        key = "seat.erased_by_organiser" if by == ORGANISER else "seat.erased"
        game.announce(key, {"who": seat.code}, by=by, at=clock.now())
    cache.clear()


def delete(campaign: Campaign) -> None:
    """With the players and referees who were here for it alone."""
    with transact():
        holders = list(campaign.seats.values_list("holder", flat=True))
        DeletedCampaign.objects.get_or_create(pk=campaign.pk)
        Campaign.objects.filter(pk=campaign.pk).delete()
        Person.objects.filter(pk__in=holders, seats=None).delete()
        accounts.drop_idle_referees()
    cache.clear()


def _reword_paper_draft(campaign: Campaign, name: str, number: str) -> None:
    """Its steps keep their summaries ready worded."""
    named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    for draft in campaign.drafts.filter(author=ORGANISER, about="draft"):
        for step in draft.data["steps"]:
            step["title"], *step["lines"] = (named.sub(number, text) for text in (step["title"], *step["lines"]))
        draft.save()
