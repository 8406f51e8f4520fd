"""Erasing a player from a campaign, and deleting a whole campaign."""

from collections.abc import Callable
from contextlib import nullcontext
from itertools import count

from django.core.cache import cache
from django.db.models import QuerySet

from fanion.engine import ORGANISER, Answer, Game, Refusal, SeatId, say
from fanion.store import clock
from fanion.store.campaigns import unfinished, write_path
from fanion.store.locks import holding, transact
from fanion.store.models import Campaign, DeletedCampaign, FormerHolder, KeptAnswer, Seat, Subscription
from fanion.store.people import accounts, erased_drafts, former_holders, seat_holders
from fanion.store.people.rewritten_journal import RewrittenJournal, Tenures
from fanion.store.people.wiping import wipe_deleted

CHANGED_HANDS = say("This seat has changed hands since the page was opened. Nothing was erased.")


def erase(seat: Seat, *, by: SeatId, language: str, wipe: bool = True) -> bool:
    """Erases a player's personal data and all that they typed, and says so in the journal.

    The seat plays on under its number. Returns False if the database's file could not be cleared of deleted rows,
    which a caller that erases several seats may do once itself, with no `wipe`.
    """
    holding = seat.issue, seat.holder_id

    def tenures() -> Tenures:
        found = {seat.code: former_holders.tenures(seat)[None]}
        for former in _earlier_seats(seat):
            found.setdefault(former.seat.code, []).extend(former_holders.tenures(former.seat).get(former.pk, ()))
        return found

    def forget(campaign: Campaign, game: Game, own_answers: list[Answer]) -> None:
        seat.refresh_from_db()
        if (seat.issue, seat.holder_id) != holding:
            raise Refusal(CHANGED_HANDS)
        _forget_holder(campaign, game, seat, language)
        _forget_kept_answers(campaign, seat, own_answers)
        key = "seat.erased_by_organiser" if by == ORGANISER else "seat.erased"
        game.announce(key, {"who": seat.code}, by=by, at=clock.now())

    _erase(seat.campaign_id, tenures, forget, by)
    return not wipe or wipe_deleted()


def erase_former(former: FormerHolder, *, language: str) -> bool:
    """Erases a former holder, as `erase` does. The seat's present holder keeps their name and their own words."""

    def tenures() -> Tenures:
        return {former.seat.code: former_holders.tenures(former.seat).get(former.pk, [])}

    def forget(campaign: Campaign, game: Game, own_answers: list[Answer]) -> None:
        if not FormerHolder.objects.filter(pk=former.pk).exists():
            raise Refusal(CHANGED_HANDS)
        campaign.seats.filter(pk=former.seat_id, holder=None, name=former.name).update(name="")
        _forget_former(campaign, former, game.wording(language).name(former.seat.code))
        KeptAnswer.objects.filter(person=former.person_id, ruleset=campaign.ruleset).delete()
        game.announce("seat.former_erased", {"who": former.seat.code}, by=ORGANISER, at=clock.now())

    _erase(former.seat.campaign_id, tenures, forget, ORGANISER)
    return wipe_deleted()


def delete(campaign: Campaign) -> None:
    """Deletes a campaign or a battle for two, with the players and referees who were here for it alone."""
    with transact():
        DeletedCampaign.objects.get_or_create(pk=campaign.pk)
        unfinished.hide(campaign.pk)
    unfinished.discard(campaign.pk)
    with transact():
        accounts.drop_idle_referees()
    cache.clear()
    wipe_deleted()


def _erase(
    campaign_id: str, tenures: Callable[[], Tenures], forget: Callable[[Campaign, Game, list[Answer]], None], by: SeatId
) -> None:
    """Rewrites the journal with no lock held, and saves it along with `forget` if the campaign has not moved.

    Each further try rewrites only the new entries. After three, it holds the campaign's writes meanwhile.
    """
    rewritten: RewrittenJournal | None = None

    def catch_up() -> RewrittenJournal:
        campaign, theirs = Campaign.objects.get(pk=campaign_id), tenures()
        reusable = rewritten and rewritten.follows(campaign) and rewritten.tenures == theirs
        result = rewritten if rewritten and reusable else RewrittenJournal(campaign, theirs)
        result.catch_up(campaign)
        return result

    def save(result: RewrittenJournal) -> None:
        result.save()
        with write_path.writing(campaign_id) as (campaign, game):
            forget(campaign, game, result.rewriter.own_answers)
            erased_drafts.mark_drafts(campaign, result.rewriter)
            result.announce(game, by)
            campaign.touch()

    for tried in count():
        with nullcontext() if tried < write_path.FREE_TRIES else holding(campaign_id, slow=True):
            rewritten = catch_up()
            with transact(campaign_id):
                if rewritten.is_current(Campaign.objects.get(pk=campaign_id)):
                    save(rewritten)
                    break
    cache.clear()


def _earlier_seats(seat: Seat) -> QuerySet[FormerHolder]:
    """Returns the records of the seats that this seat's holder had earlier in the campaign."""
    return former_holders.of(seat.campaign).filter(person=seat.holder_id, person__isnull=False)


def _forget_holder(campaign: Campaign, game: Game, seat: Seat, language: str) -> None:
    for model in former_holders.WRITINGS:
        model.objects.filter(campaign=campaign, author=seat.code, former_holder=None).delete()
    campaign.drafts.filter(author=seat.code).delete()
    campaign.notices.filter(seat=seat.code).delete()
    Subscription.objects.filter(seat=seat).delete()
    word = game.wording(language)
    if seat.name:
        erased_drafts.reword_paper_draft(campaign, seat.name, word.name(seat.code))
    for former in _earlier_seats(seat):
        _forget_former(campaign, former, word.name(former.seat.code))
    if game.ruleset.play.is_one_battle:
        # A battle is named after its players.
        Campaign.objects.filter(pk=campaign.pk).update(name=word(game.ruleset.title)[:80])
    campaign.seats.filter(pk=seat.pk).update(name="")


def _forget_kept_answers(campaign: Campaign, seat: Seat, own_answers: list[Answer]) -> None:
    """Deletes the player's kept armies. A guest's were kept under the code of the phone's owner, whose own stay."""
    kept = KeptAnswer.objects.filter(ruleset=campaign.ruleset, person__seats__campaign=campaign)
    kept.filter(pk__in=[each.pk for each in kept if each.answer in own_answers]).delete()
    if seat.holder_id and not seat_holders.host_of(seat):
        kept.filter(person=seat.holder_id).delete()


def _forget_former(campaign: Campaign, former: FormerHolder, number: str) -> None:
    """Erases a former holder's writings.

    Notes are emptied, not deleted, so that quotes never take the newcomer's name.
    """
    campaign.notes.filter(former_holder=former).update(text="")
    campaign.stories.filter(former_holder=former).delete()
    campaign.photos.filter(former_holder=former).delete()
    if former.name:
        erased_drafts.reword_paper_draft(campaign, former.name, number)
    FormerHolder.objects.filter(pk=former.pk).update(name="")
