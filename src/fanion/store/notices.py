"""What people are owed word of. It is queued in the transaction of the command that caused it, from the public view."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from fanion.engine import HOUR, Game
from fanion.store import clock
from fanion.store.models import Campaign, Notice, Subscription, Webhook

_EARLIEST_REMINDER = 24 * HOUR
_LATEST_REMINDER = 10 * 60


class Channel(StrEnum):
    DISCORD = "discord"
    MAIL = "mail"


class Kind(StrEnum):
    ATTACKED = "attacked"
    MOVE = "move"
    REMINDER = "reminder"
    ANNOUNCEMENT = "announcement"
    BULLETIN = "bulletin"
    GREETING = "greeting"
    """A new webhook's first post, or the mail that asks an address to confirm."""


class Owed(NamedTuple):
    kind: str
    seat: str = ""
    about: str = ""
    due: int | None = None


def has_listeners(campaign: Campaign) -> bool:
    subscribed = Subscription.objects.filter(seat__campaign=campaign, confirmed=True)
    return Webhook.objects.filter(campaign=campaign).exists() or subscribed.exists()


def owed(game: Game) -> list[Owed]:
    """All that holds now. A notice is queued when it enters this list, and dropped if it leaves it unsent."""
    view = game.view()
    playing = {"", *(seat for seat, holder in view.seats.items() if not holder.retired)}
    return [each for each in _owed(game) if each.seat in playing]


def queue(campaign: Campaign, news: Iterable[Owed], *, only: Channel | None = None) -> None:
    now, connected = clock.now(), Webhook.objects.filter(campaign=campaign).exists()
    channels = {"": [Channel.DISCORD] * connected}
    for each in Subscription.objects.filter(seat__campaign=campaign).select_related("seat"):
        channels[each.seat.code] = [Channel.DISCORD] * (connected and bool(each.discord_id)) + [
            Channel.MAIL
        ] * each.confirmed
    Notice.objects.bulk_create(
        Notice(campaign=campaign, channel=channel, send_at=at, **each._asdict())
        for each in news
        if (at := _when(each, now))
        for channel in channels.get(each.seat, ())
        if only in (None, channel)
    )


def _owed(game: Game) -> Iterator[Owed]:
    view = game.view()
    if view.public.notice:
        yield Owed(Kind.ANNOUNCEMENT, about=view.public.notice)
    for battle in game.ruleset.battles(view):
        camp = view.members(battle.teams[1]) if battle.teams else ()
        told = (camp or battle.defenders) if battle.has_attacker else battle.seats
        yield from (Owed(Kind.ATTACKED, seat, battle.id) for seat in told)
    for decision in game.waiting():
        for seat in decision.actors:
            yield Owed(Kind.MOVE, seat, decision.id)
            if decision.due:
                yield Owed(Kind.REMINDER, seat, decision.id, decision.due)


def _when(each: Owed, now: int) -> int | None:
    """A reminder goes a day ahead, or halfway there if the deadline is nearer than two."""
    if each.due is None:
        return now
    ahead = min(_EARLIEST_REMINDER, (each.due - now) // 2)
    return each.due - ahead if ahead >= _LATEST_REMINDER else None
