"""Reads and writes a campaign's archive, which is one zip. docs/archives.md describes the format."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import IO, Annotated

from PIL import Image
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from fanion.engine import Refusal, say
from fanion.engine.history.audit import Audit, BrokenJournalError, verify
from fanion.engine.history.journal import Entry, to_json
from fanion.engine.ruleset.serialising import require_known_format
from fanion.engine.ruleset.upgrades import FORMAT
from fanion.formats.zips import Zip

MANIFEST, JOURNAL = "campaign.json", "journal.jsonl"
MOST_MEGABYTES = {MANIFEST: 32, JOURNAL: 256, "photo": 8, "all": 4096}
"""The largest that each part may be once it is unpacked."""

_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
_Name = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f-\x9f\ufffe\uffff]*$")]
_Author = Annotated[str, Field(pattern=r"^(p[0-9]{1,4}|organiser)$")]
_Battle = Annotated[_Text, Field(max_length=120)]
_ENTRY = TypeAdapter(Entry)


class SeatRecord(BaseModel):
    code: _Author
    name: Annotated[_Name, Field(max_length=40)]
    holder: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None
    """The hash of their recovery code, which then opens the seat wherever the archive is imported."""
    organiser: bool = False
    """True if an organiser's account held the seat."""


class FormerHolderRecord(BaseModel):
    seat: _Author
    name: Annotated[_Name, Field(max_length=40)]
    holder: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None
    returning: bool = False


class _WrittenRecord(BaseModel):
    former_holder: Annotated[int, Field(ge=0)] | None = None
    """Its writer's index in the manifest's `former_holders`, if they no longer hold the seat."""


class NoteRecord(_WrittenRecord):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{1,32}$")]
    author: _Author
    text: _Text


class StoryRecord(_WrittenRecord):
    battle: _Battle
    author: _Author
    text: _Text


class PhotoRecord(_WrittenRecord):
    battle: _Battle
    author: _Author
    file: Annotated[str, Field(pattern=r"^photos/[0-9]+\.jpg$")]


class Manifest(BaseModel):
    fanion: int = FORMAT
    whole: bool
    """True if the archive has every secret. A reader's own copy can be verified, but not imported."""
    id: Annotated[str, Field(pattern=r"^[0-9a-z]{1,16}$")]
    name: Annotated[_Name, Field(min_length=1, max_length=80)]
    ruleset: Annotated[_Text, Field(max_length=40)]
    public: bool
    entries: Annotated[int, Field(ge=1)]
    head: str
    seats: list[SeatRecord]
    former_holders: list[FormerHolderRecord] = []
    notes: list[NoteRecord]
    stories: list[StoryRecord]
    photos: list[PhotoRecord]


@dataclass(frozen=True, slots=True)
class Archive:
    """An archive that has been read and verified. Its photos stay in the file, which must stay open."""

    manifest: Manifest
    entries: list[Entry]
    audit: Audit
    photo: Callable[[str], bytes]


def write(file: IO[bytes], manifest: Manifest, entries: Iterable[Entry], photos: Iterable[bytes]) -> None:
    """Writes an archive. The same campaign gives the same bytes. `photos` are in the manifest's order."""
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_member(MANIFEST), manifest.model_dump_json(indent=1))
        with archive.open(_member(JOURNAL), "w") as journal:
            for entry in entries:
                journal.write(f"{to_json(asdict(entry))}\n".encode())
        for record, jpeg in zip(manifest.photos, photos, strict=True):
            archive.writestr(_member(record.file), jpeg, zipfile.ZIP_STORED)


def read(file: IO[bytes], known_hash: str | None = None) -> Archive:
    """Reads and verifies an archive. Whatever is not a sound one is refused, with the cause."""
    part = _parts(file)
    manifest = _manifest(part(MANIFEST))
    entries = list(_entries(part(JOURNAL)))
    audit = verify(entries, known_hash)
    if (audit.entries, audit.head) != (manifest.entries, manifest.head):
        text = say("The journal stops at entry {n}, and not where the archive says that it ends.", n=audit.entries)
        raise BrokenJournalError(text)
    if len({record.file for record in manifest.photos}) < len(manifest.photos):
        raise damaged(f"{MANIFEST} (photos)")
    for record in manifest.photos:
        _check_photo(record.file, part(record.file))
    return Archive(manifest, entries, audit, part)


def require_whole(archive: Archive) -> None:
    if not archive.manifest.whole:
        raise Refusal(
            say("This is one reader’s copy, without the others’ secrets. Only a full archive can be imported.")
        )


def clean_hash(typed: str) -> str | None:
    tidy = "".join(typed.lower().split())
    if tidy and (len(tidy) != 64 or set(tidy) - set("0123456789abcdef")):
        raise Refusal(say("A hash is 64 characters, from 0 to 9 and from a to f. Copy it whole from the bulletin."))
    return tidy or None


def damaged(part: str) -> Refusal:
    return Refusal(say("The archive is damaged: {part} cannot be read.", part=part))


def _parts(file: IO[bytes]) -> Callable[[str], bytes]:
    """Returns a reader of the zip's files. It finds them inside a folder too, as after unpacking and zipping again."""
    file.seek(0)
    if file.read(2) != b"PK":
        raise Refusal(say("This is not a Fanion archive: it is not a zip file."))
    zipped = Zip(file, MOST_MEGABYTES["all"])
    manifests = [name for name in zipped.names if name.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise _foreign()
    folder = min(manifests, key=len).removesuffix(MANIFEST)
    return lambda name: zipped.read(folder + name, MOST_MEGABYTES.get(name, MOST_MEGABYTES["photo"]))


def _foreign() -> Refusal:
    return Refusal(say("This is not a Fanion archive: it has no {part} of Fanion’s.", part=MANIFEST))


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return member


def _manifest(data: bytes) -> Manifest:
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError):
        raise damaged(MANIFEST) from None
    if not isinstance(raw, dict) or not isinstance(raw.get("fanion"), int):
        raise _foreign()
    require_known_format(raw["fanion"])
    try:
        return Manifest.model_validate(raw, extra="forbid")
    except ValidationError as error:
        raise damaged(f"{MANIFEST} ({'.'.join(map(str, error.errors()[0]['loc']))[:80]})") from None


def _entries(data: bytes) -> Iterator[Entry]:
    for n, line in enumerate(io.BytesIO(data.removeprefix(b"\xef\xbb\xbf")), 1):
        try:
            if line.strip():
                yield _ENTRY.validate_json(line, extra="forbid")
        except ValidationError:
            raise Refusal(
                say("The archive is damaged: line {n} of {part} is not an entry.", n=n, part=JOURNAL)
            ) from None


def _check_photo(name: str, data: bytes) -> None:
    try:
        Image.open(io.BytesIO(data), formats=["JPEG"]).close()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise damaged(name) from None
