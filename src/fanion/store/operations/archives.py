"""Exports a stored campaign to an archive, and imports one."""

import json
import re
import secrets
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError

from fanion.engine import Audience, Game
from fanion.engine.core.dice import SeededDice
from fanion.engine.history.journal import Journal, document_after, to_json
from fanion.engine.history.upgraded_entries import upgraded_entries
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import load
from fanion.engine.ruleset.upgrades import Document
from fanion.formats import archives
from fanion.formats.archives import (
    Archive,
    FormerHolderRecord,
    Manifest,
    NoteRecord,
    PhotoRecord,
    SeatRecord,
    StoryRecord,
)
from fanion.formats.photos import LONGEST_SIDE, to_jpeg
from fanion.store import clock, codes
from fanion.store.campaigns import journal, loading, write_path
from fanion.store.campaigns.turn_index import TurnIndexer
from fanion.store.library.club_maps import BACKDROP, PICTURE_SIDE
from fanion.store.locks import transact
from fanion.store.models import Campaign, DeletedCampaign, FormerHolder, Note, Person
from fanion.store.people import former_holders


def export(campaign: Campaign, file: IO[bytes]) -> None:
    """Writes the archive with every secret. The journal says so in public, unless its last entry already does."""
    with write_path.writing(campaign.pk) as (locked, game):
        last = next(journal.entries(locked, after=locked.version - 1)).command()
        if not (last and last.about == "archive.exported"):
            game.change_hands("archive.exported", clock.now())
    _write(locked, file, None)


def export_for(campaign: Campaign, drawers: Collection[Audience], file: IO[bytes]) -> None:
    """Writes one reader's copy, in which each part that they may not see is swapped for its hash."""
    _write(campaign, file, drawers)


def import_archive(archive: Archive, organisers: Iterable[User]) -> Campaign:
    """Stores an archive's campaign.

    It keeps its id and links unless the id is or was taken. A refusal writes nothing.
    """
    manifest = archive.manifest
    archives.require_whole(archive)
    ruleset = find_ruleset(manifest.ruleset)
    with _refusing(archives.JOURNAL):
        document, indexer = _read_through(ruleset, archive)
    with _redrawn(archive) as jpegs, _refusing(archives.MANIFEST), transact():
        taken = (
            Campaign.objects.filter(pk=manifest.id).exists() or DeletedCampaign.objects.filter(pk=manifest.id).exists()
        )
        campaign = Campaign.objects.create(
            id=codes.random_code(10).lower() if taken else manifest.id,
            dice_key=secrets.token_hex(32),
            inherited_seeds={name: seed.value for name, seed in archive.audit.seeds.items()},
            snapshot=to_json(document),
            version=manifest.entries,
            head=manifest.head,
            **manifest.model_dump(include={"name", "ruleset", "public"}),
        )
        campaign.organisers.set(organisers if ruleset.play.has_organiser else [])
        for stored, upgraded in zip(archive.entries, upgraded_entries(archive.entries, ruleset.upgrades), strict=True):
            journal.append(campaign, stored, None)
            journal.index(campaign, upgraded)
        indexer.save(campaign)
        _restore_people(campaign, manifest, jpegs)
        with write_path.writing(campaign.pk) as (campaign, game):
            game.change_hands("archive.imported", clock.now())
            if ruleset.desk and (due := game.next_deadline()) is not None and due <= clock.now():
                game.hold(clock.now())
    return campaign


def _write(campaign: Campaign, file: IO[bytes], drawers: Collection[Audience] | None) -> None:
    whole = drawers is None
    entries = [e if drawers is None else e.for_reader(drawers) for e in journal.entries(campaign, campaign.version)]
    cited = {word for entry in entries for part in entry.parts.values() for word in re.findall("[0-9a-f]{24,}", part)}
    seats = campaign.seats.select_related("holder")[: len(loading.open_game(campaign).seats)]
    organisers = set(campaign.organisers.values_list("pk", flat=True))
    photos = list(campaign.photos.order_by("id").defer("jpeg"))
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
    archives.write(file, manifest, entries, (bytes(photo.jpeg) for photo in photos))


def _read_through(ruleset: AnyRuleset, archive: Archive) -> tuple[Document, TurnIndexer]:
    """Loads every position and words every event, since a chain with sound hashes may still hold anything."""
    document: Document = {}
    indexer, dice = TurnIndexer(), SeededDice("")
    for entry in upgraded_entries(archive.entries, ruleset.upgrades):
        game = Game.load(ruleset, document_after([entry], document), dice, Journal(document=document))
        if (game.state.public.entry, game.state.public.ruleset) != (entry.number, ruleset.name):
            raise ValueError(entry.number)
        indexer.note(game)
        if indexer.frames[-1].entry == entry.number:
            _check_ids(game)
        word = game.wording()
        for event in entry.events():
            word(ruleset.message(event))
        for battle in entry.battles():
            load(ruleset.battle, battle)
        int(json.loads(entry.header)["at"])
    if [seat.code for seat in archive.manifest.seats] != game.seats:
        raise archives.damaged(f"{archives.MANIFEST} (seats)")
    for viewer in (*game.seats, "organiser"):
        game.decisions(viewer)
    return document, indexer


def _check_ids(game: Game) -> None:
    """Refuses ids that are unsafe in SVG, into which drawings write them as they are."""
    scene = game.ruleset.scene(game.view())
    ids = [*game.view().sides, *(name for cell in scene.cells for name in (cell.place, cell.terrain, *cell.marks))]
    if not re.fullmatch(r"[\w -]*", "".join(ids)):
        raise ValueError(ids)


@contextmanager
def _refusing(part: str) -> Iterator[None]:
    try:
        yield
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        AssertionError,
        StopIteration,
        ArithmeticError,
        IntegrityError,
        DataError,
    ):
        raise archives.damaged(part) from None


@contextmanager
def _redrawn(archive: Archive) -> Iterator[Iterator[bytes]]:
    """Re-encodes an archive's photos like uploads. They wait on disk, to spare both memory and the write lock."""
    with tempfile.TemporaryFile() as spool:
        sizes = [
            spool.write(to_jpeg(p.file, archive.photo(p.file), PICTURE_SIDE if p.battle == BACKDROP else LONGEST_SIDE))
            for p in archive.manifest.photos
        ]
        spool.seek(0)
        yield map(spool.read, sizes)


def _restore_people(campaign: Campaign, manifest: Manifest, jpegs: Iterable[bytes]) -> None:
    for record in manifest.seats:
        holder = Person.objects.get_or_create(key_hash=record.holder)[0] if record.holder else None
        write_path.add_seat(campaign, record.code, record.name, holder)
    campaign.seats.filter(code__in=[seat.code for seat in manifest.seats if seat.organiser]).update(awaits_account=True)
    seats = {seat.code: seat for seat in campaign.seats.all()}
    formers: dict[int | None, FormerHolder | None] = {None: None}
    for n, former in enumerate(manifest.former_holders):
        person = Person.objects.get_or_create(key_hash=former.holder)[0] if former.holder else None
        formers[n] = seats[former.seat].former_holders.create(
            person=person, name=former.name, returning=former.returning
        )
    Note.objects.bulk_create(
        Note(campaign=campaign, code=n.id, author=n.author, text=n.text, former_holder=formers[n.former_holder])
        for n in manifest.notes
    )
    for story in manifest.stories:
        campaign.stories.create(**story.model_dump() | {"former_holder": formers[story.former_holder]})
    for photo, jpeg in zip(manifest.photos, jpegs, strict=True):
        campaign.photos.create(
            battle=photo.battle, author=photo.author, jpeg=jpeg, former_holder=formers[photo.former_holder]
        )
