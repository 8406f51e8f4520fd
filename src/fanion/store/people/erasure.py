"""Erasing a player from a campaign, and deleting a whole campaign."""

import re

from django.core.cache import cache

from fanion.engine import ORGANISER, SeatId
from fanion.store import clock
from fanion.store.campaigns import write_path
from fanion.store.locks import transact
from fanion.store.models import Campaign, DeletedCampaign, FormerHolder, KeptAnswer, Person, Seat, Subscription
from fanion.store.people import accounts, former_holders


def erase(seat: Seat, *, by: SeatId, language: str) -> None:
    """Erases a player's personal data, and says so in the journal.

    The seat plays on under its number, and no entry changes: the journal only cites these rows.
    """
    with write_path.writing(seat.campaign_id) as (campaign, game):
        seat.refresh_from_db()
        for model in former_holders.WRITINGS:
            model.objects.filter(campaign=campaign, author=seat.code, former_holder=None).delete()
        campaign.drafts.filter(author=seat.code).delete()
        campaign.notices.filter(seat=seat.code).delete()
        Subscription.objects.filter(seat=seat).delete()
        word = game.wording(language)
        if seat.name:
            _reword_paper_draft(campaign, seat.name, word.name(seat.code))
        if seat.holder:
            for former in former_holders.of(campaign).filter(person=seat.holder):
                _forget(campaign, former, word.name(former.seat.code))
        if game.ruleset.play.is_one_battle:
            # A battle is named after its players.
            Campaign.objects.filter(pk=campaign.pk).update(name=word(game.ruleset.title)[:80])
            KeptAnswer.objects.filter(person__seats=seat, ruleset=campaign.ruleset).delete()
        campaign.seats.filter(pk=seat.pk).update(name="")
        campaign.touch()
        key = "seat.erased_by_organiser" if by == ORGANISER else "seat.erased"
        game.announce(key, {"who": seat.code}, by=by, at=clock.now())
    cache.clear()


def erase_former(former: FormerHolder, *, language: str) -> None:
    """Erases a former holder, and says so in the journal. The seat's present holder keeps their name and writings."""
    with write_path.writing(former.seat.campaign_id) as (campaign, game):
        campaign.seats.filter(pk=former.seat_id, holder=None, name=former.name).update(name="")
        _forget(campaign, former, game.wording(language).name(former.seat.code))
        campaign.touch()
        game.announce("seat.former_erased", {"who": former.seat.code}, by=ORGANISER, at=clock.now())
    cache.clear()


def delete(campaign: Campaign) -> None:
    """Deletes a campaign, with the players and referees who were here for it alone."""
    with transact():
        holders = list(campaign.seats.values_list("holder", flat=True))
        holders += former_holders.of(campaign).values_list("person", flat=True)
        DeletedCampaign.objects.get_or_create(pk=campaign.pk)
        Campaign.objects.filter(pk=campaign.pk).delete()
        Person.objects.filter(pk__in=holders, seats=None, former_seats=None).delete()
        accounts.drop_idle_referees()
    cache.clear()


def _forget(campaign: Campaign, former: FormerHolder, number: str) -> None:
    """Erases a former holder's writings.

    Notes are emptied, not deleted, so that quotes never take the newcomer's name.
    """
    campaign.notes.filter(former_holder=former).update(text="")
    campaign.stories.filter(former_holder=former).delete()
    campaign.photos.filter(former_holder=former).delete()
    if former.name:
        _reword_paper_draft(campaign, former.name, number)
    FormerHolder.objects.filter(pk=former.pk).update(name="")


def _reword_paper_draft(campaign: Campaign, name: str, number: str) -> None:
    """Replaces a name in the draft from paper, whose steps keep their summaries as text."""
    named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    for draft in campaign.drafts.filter(author=ORGANISER, about="draft"):
        for step in draft.data["steps"]:
            step["title"], *step["lines"] = (named.sub(number, text) for text in (step["title"], *step["lines"]))
        draft.save()
