"""Keeps a person's words and photos theirs when their seat changes hands."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from fanion.store.campaigns import journal
from fanion.store.models import Campaign, FormerHolder, Line, Note, Person, Photo, Seat, Story

WRITINGS = (Note, Story, Photo)


def of(campaign: Campaign) -> QuerySet[FormerHolder]:
    return FormerHolder.objects.filter(seat__campaign=campaign).select_related("seat")


def record(seat: Seat, *, returning: bool = False) -> None:
    """Sets aside what the seat's holder has written, under the name that they have now."""
    former = seat.former_holders.create(person=seat.holder, name=seat.name, returning=returning)
    for model in WRITINGS:
        model.objects.filter(campaign=seat.campaign_id, author=seat.code, former_holder=None).update(
            former_holder=former
        )


def welcome(seat: Seat, person: Person) -> dict[str, int]:
    """Gives their writings back to a player who takes a seat that they held before.

    It is called while the seat is still free, so that nobody inherits from an unrecorded holder. It returns what
    the journal must record of a return, for `tenures`: the player's position among the seat's former holders.
    """
    if _left_unrecorded(seat):
        record(seat)
    if former := seat.former_holders.filter(Q(person=person) | Q(returning=True)).last():
        for model in WRITINGS:
            model.objects.filter(former_holder=former).update(former_holder=None)
        position = seat.former_holders.filter(pk__lt=former.pk).count()
        former.delete()
        return {"former": position}
    return {}


def tenures(seat: Seat) -> dict[int | None, list[range]]:
    """Returns the entries during which each person had the seat, by former holder's id, or None for its present one.

    As with writings, a hand-over that was completed under format 1 sets nobody apart.
    """
    formers: list[list[range]] = []
    present: list[range] = []
    since, unrecorded = 1, False
    for number, event, stored_format in _hand_overs(seat):
        claimed = event["key"] == "seat.claimed"
        if stored_format > 1 and (unrecorded or not claimed):
            formers.append([*present, range(since, number)])
            present, since = [], number
        unrecorded = stored_format == 1 and not claimed
        if event["args"].get("former") in range(len(formers)):
            present += formers.pop(event["args"]["former"])
    ids = seat.former_holders.values_list("pk", flat=True)
    return {None: [*present, range(since, sys.maxsize)], **dict(zip(ids, formers, strict=False))}


def may_include(seat: Seat, person: Person) -> bool:
    """Tells whether a hand-over in this campaign signed this person out, or may have."""
    signed_out = Q(seat__campaign=seat.campaign_id, person=person) | Q(seat=seat, person=None)
    return FormerHolder.objects.filter(signed_out).exists() or _left_unrecorded(seat)


def still_named_after(seat: Seat) -> FormerHolder | None:
    """Returns the former holder whose name a free seat still bears, if any."""
    return seat.former_holders.filter(name=seat.name).last() if seat.name and not seat.holder_id else None


def signature(campaign: Campaign, code: str) -> tuple[str, str] | None:
    """Returns the seat and name of the former holder who wrote the note with this code, if a former holder did."""
    notes = campaign.notes.filter(code=code, former_holder__isnull=False)
    return notes.values_list("author", "former_holder__name").first()


def _hand_overs(seat: Seat) -> Iterator[tuple[int, dict[str, Any], int]]:
    """Yields each event in which the seat was taken or given up, between its entry's number and that entry's format."""
    lines = Line.objects.filter(mentions__tag=f"{seat.campaign_id}/{journal.seat_tag(seat.code)}", retells=None)
    for line in lines.filter(Q(event__contains='"seat.claimed"') | Q(event__contains='"seat.reissued"')).order_by("id"):
        if (event := json.loads(line.event))["key"] in ("seat.claimed", "seat.reissued"):
            yield line.entry, event, json.loads(seat.campaign.entries.get(number=line.entry).header)["format"]


def _left_unrecorded(seat: Seat) -> bool:
    """Tells whether a free seat was handed over under format 1, which recorded that only in the journal."""
    tag = f"{seat.campaign_id}/{journal.seat_tag(seat.code)}"
    hand_overs = Line.objects.filter(mentions__tag=tag, event__contains='"seat.reissued"')
    return not seat.former_holders.exists() and hand_overs.exists()
