"""Stores a campaign's entries, and reads their events back page by page through indexes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from fanion.engine import PUBLIC, Battle, Event, Game, Viewer
from fanion.engine.basics.seats import Audience
from fanion.engine.history.journal import Entry, to_json
from fanion.engine.history.upgraded_entries import upgraded_entries
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import dump, load
from fanion.store import models
from fanion.store.models import Campaign

DICE = "dice"
"""The tag of the events that show a roll."""
_LATEST = 400


@dataclass(frozen=True, slots=True)
class JournalLine:
    """One event of the journal, with the number and time of its entry."""

    entry: int
    at: int
    event: Event
    struck: bool = False

    @property
    def about(self) -> int:
        """Returns the number of the entry that caused the event, even if a correction retold it."""
        return self.event.retells or self.entry


def seat_tag(seat: str) -> str:
    return f"seat/{seat}"


def ledger_tag(holder: str, account: str) -> str:
    return f"ledger/{holder}/{account}"


def room_tag(team: Audience) -> str:
    return f"room/{team}"


def append(campaign: Campaign, entry: Entry, submission: str | None) -> None:
    row = campaign.entries.create(
        number=entry.number,
        header=entry.header,
        hash=entry.hash,
        blanks=" ".join(entry.withheld),
        submission=submission,
    )
    models.Part.objects.bulk_create(models.Part(entry=row, audience=a, body=body) for a, body in entry.parts.items())


def index_again(campaign: Campaign, ruleset: AnyRuleset) -> None:
    """Rebuilds the indexes from the journal, in today's shape."""
    models.Line.objects.filter(campaign=campaign).delete()
    campaign.past_battles.all().delete()
    for entry in upgraded_entries(entries(campaign), ruleset.upgrades):
        index(campaign, entry)


def index(campaign: Campaign, entry: Entry) -> None:
    """Files an entry's events and finished battles where pages look for them."""
    at, events = json.loads(entry.header)["at"], entry.events()
    lines = models.Line.objects.bulk_create(
        models.Line(
            campaign=campaign,
            entry=entry.number,
            at=at,
            audience=event.audience,
            retells=event.retells,
            event=to_json(dump(event)),
        )
        for event in events
    )
    models.Mention.objects.bulk_create(
        models.Mention(line=line, tag=f"{campaign.pk}/{tag}")
        for line, event in zip(lines, events, strict=True)
        for tag in set(_tags(event))
    )
    if revision := entry.revision():
        superseded = [*revision.strikes, *revision.retells]
        earlier = models.Line.objects.filter(campaign=campaign, entry__lt=entry.number)
        earlier.filter(Q(retells__in=superseded) | Q(retells=None, entry__in=superseded)).update(struck=True)
        campaign.past_battles.filter(battle__in=revision.reopens).delete()
    for battle in entry.battles():
        data = {"data": to_json(battle)}
        campaign.past_battles.update_or_create(
            battle=battle["id"], defaults=data, create_defaults=data | {"at": at, "entry": entry.number}
        )


def entries(campaign: Campaign, last: int | None = None, *, after: int = 0) -> Iterator[Entry]:
    rows = campaign.entries.filter(number__gt=after)
    if last:
        rows = rows.filter(number__lte=last)
    for row in rows.order_by("number").prefetch_related("parts").iterator(chunk_size=200):
        parts = {Audience(part.audience): part.body for part in row.parts.all()}
        yield Entry(row.number, row.header, parts, row.hash, tuple(row.blanks.split()))


def page(
    campaign: Campaign, game: Game, viewer: Viewer, *, tag: str | None = None, before: int | None = None, size: int = 40
) -> tuple[list[JournalLine], int | None]:
    """Returns about `size` events that this viewer may read, newest first, and the `before` of the next page.

    Pages break between entries, whose numbers are public: a row's id would betray secret events.
    """
    lines = _readable(campaign, game, viewer).order_by("-entry", "-id")
    if tag:
        lines = lines.filter(mentions__tag=f"{campaign.pk}/{tag}").order_by("-mentions__line")
    if before is not None:
        lines = lines.filter(entry__lt=before)
    found = list(lines[:size])
    if len(found) < size:
        return [_journal_line(line) for line in found], None
    last = found[-1]
    found += lines.filter(entry=last.entry, id__lt=last.pk)
    older = last.entry if lines.filter(entry__lt=last.entry).exists() else None
    return [_journal_line(line) for line in found], older


def latest(campaign: Campaign, game: Game, viewer: Viewer, size: int) -> list[JournalLine]:
    """Returns the latest events, newest first, in one query. Unlike a page, it may stop in the middle of an entry."""
    return [_journal_line(line) for line in _readable(campaign, game, viewer).order_by("-entry", "-id")[:size]]


def lines_in(campaign: Campaign, game: Game, viewer: Viewer, entry: int) -> list[JournalLine]:
    return [_journal_line(line) for line in _readable(campaign, game, viewer).filter(entry=entry).order_by("id")]


def lines_between(campaign: Campaign, game: Game, viewer: Viewer, after: int, last: int) -> list[JournalLine]:
    """Returns the events of a range of entries, struck or not, with what corrections have made of them since."""
    lines = _readable(campaign, game, viewer).filter(entry__gt=after)
    found = lines.filter(Q(retells=None, entry__lte=last) | Q(retells__gt=after, retells__lte=last))
    return sorted(map(_journal_line, found.order_by("id")), key=lambda line: line.about)


def past_battle(game: Game, row: models.PastBattle) -> Battle:
    battle: Battle = load(game.ruleset.battle, json.loads(row.data))
    return battle


def _readable(campaign: Campaign, game: Game, viewer: Viewer) -> QuerySet[models.Line]:
    audiences = [PUBLIC, *viewer.audiences(game.state.public.seats)]
    return models.Line.objects.filter(campaign=campaign, audience__in=audiences)


def _journal_line(line: models.Line) -> JournalLine:
    return JournalLine(line.entry, line.at, load(Event, json.loads(line.event)), line.struck)


def _tags(event: Event) -> Iterator[str]:
    if event.key.startswith("room."):
        yield room_tag(event.audience)
    if event.rolls:
        yield DICE
    if event.topic:
        yield event.topic
    for named in (event.args.get("who"), event.args.get("other"), event.audience.partition("seat:")[2]):
        if named:
            yield from map(seat_tag, named if isinstance(named, list) else [named])
    for change in event.sums:
        yield seat_tag(change.holder)
        if not event.retells:
            yield ledger_tag(change.holder, change.account)


def attendance(campaign: Campaign) -> dict[str, tuple[int | None, int]]:
    """Returns when each seat last acted and how many deadlines it has missed since, over the latest entries."""
    found: dict[str, tuple[int | None, int]] = {}
    for header in map(json.loads, campaign.entries.order_by("-number").values_list("header", flat=True)[:_LATEST]):
        for seat in header["for"] if header["by"] is None else [header["by"]]:
            last, missed = found.get(seat, (None, 0))
            if not last:
                found[seat] = (header["at"], missed) if header["by"] else (None, missed + 1)
    return found
