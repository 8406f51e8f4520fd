"""Exports a stored campaign to an archive."""

import re
from collections.abc import Collection
from typing import IO

from fanion.engine import Audience, say
from fanion.formats import archives
from fanion.formats.archives import (
    FormerHolderRecord,
    Manifest,
    NoteRecord,
    PhotoRecord,
    SeatRecord,
    StoryRecord,
)
from fanion.store import clock, slow_work
from fanion.store.campaigns import journal, loading, write_path
from fanion.store.campaigns.pending_write import PendingWrite
from fanion.store.library import rule_pictures
from fanion.store.models import Campaign
from fanion.store.people import former_holders

_WRITING, _PACKING = say("Reading the journal"), say("Packing the archive")


def export(campaign: Campaign, file: IO[bytes]) -> None:
    """Writes the archive with every secret. The journal says so in public, unless its last entry already does."""

    def say_so(write: PendingWrite) -> None:
        last = next(journal.entries(write.campaign, after=write.campaign.version - 1)).command()
        if not (last and last.about == "archive.exported"):
            write.game.change_hands("archive.exported", clock.now())

    # If the server is too busy, it must refuse before the journal says that an archive was made.
    slow_work.report(_WRITING, 0, campaign.version)
    _write(write_path.play(campaign.pk, say_so), file, None)


def export_for(campaign: Campaign, drawers: Collection[Audience], file: IO[bytes]) -> None:
    """Writes one reader's copy, in which each part that they may not see is swapped for its hash."""
    _write(campaign, file, drawers)


def _write(campaign: Campaign, file: IO[bytes], drawers: Collection[Audience] | None) -> None:
    whole = drawers is None
    stored = slow_work.counted(_WRITING, journal.entries(campaign, campaign.version), campaign.version)
    entries = [entry if drawers is None else entry.for_reader(drawers) for entry in stored]
    cited = {word for entry in entries for part in entry.parts.values() for word in re.findall("[0-9a-f]{24,}", part)}
    seats = campaign.seats.select_related("holder")[: len(loading.open_game(campaign).seats)]
    organisers = set(campaign.organisers.values_list("pk", flat=True))
    photos = list(campaign.photos.order_by("id").defer("jpeg"))
    photos = [photo for photo in photos if whole or rule_pictures.is_known_to(photo, cited)]
    formers = list(former_holders.of(campaign).select_related("person"))
    index: dict[int | None, int] = {former.pk: n for n, former in enumerate(formers)}
    manifest = Manifest(
        whole=whole,
        id=campaign.pk,
        name=campaign.name,
        ruleset=campaign.ruleset,
        public=campaign.public,
        entries=campaign.version,
        head=campaign.head,
        seats=[
            SeatRecord(
                code=s.code,
                name=s.name,
                holder=s.holder.key_hash if whole and s.holder else None,
                organiser=whole and (s.awaits_account or s.account_id in organisers),
            )
            for s in seats
        ],
        former_holders=[
            FormerHolderRecord(
                seat=f.seat.code,
                name=f.name,
                holder=f.person.key_hash if whole and f.person else None,
                returning=f.returning,
            )
            for f in formers
        ],
        notes=[
            NoteRecord(id=n.code, author=n.author, text=n.text, former_holder=index.get(n.former_holder_id))
            for n in campaign.notes.order_by("code")
            if n.code in cited
        ],
        stories=[
            StoryRecord(battle=s.battle, author=s.author, text=s.text, former_holder=index.get(s.former_holder_id))
            for s in campaign.stories.order_by("id")
        ],
        photos=[
            PhotoRecord(
                battle=p.battle, author=p.author, file=f"photos/{n}.jpg", former_holder=index.get(p.former_holder_id)
            )
            for n, p in enumerate(photos, 1)
        ],
    )
    archives.write(
        file, manifest, slow_work.counted(_PACKING, entries, len(entries)), (bytes(photo.jpeg) for photo in photos)
    )
