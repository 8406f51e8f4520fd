"""Reads and writes a campaign's archive, which is one zip. docs/archives.md describes the format."""

import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from typing import IO, Annotated, Any

from pydantic import BaseModel, FailFast, Field, TypeAdapter, ValidationError

from fanion.engine import Refusal, say
from fanion.engine.history.audit import Audit, BrokenJournalError, verify
from fanion.engine.history.journal import Entry, to_json
from fanion.engine.ruleset.serialising import require_known_format
from fanion.engine.ruleset.upgrades import FORMAT
from fanion.formats.zips import Zip

MANIFEST, JOURNAL = "campaign.json", "journal.jsonl"
MOST_MEGABYTES = {MANIFEST: 32, JOURNAL: 256, "entry": 16, "photo": 8, "all": 4096}
"""The largest that each part may be once it is unpacked."""
MOST_LINES = 100_000
MOST_VALUES, MOST_ENTRY_VALUES = 500_000, 2_000_000
"""The most commas and opening brackets in the manifest, and in one entry. Each may make an object once parsed."""
_MARKS = (b",", b"[", b"{", b"\\u")
"""What is counted. An entry's parts are JSON inside JSON, where an escape can stand for a comma or a bracket."""
_MOST_KEYS = 50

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
    seats: Annotated[list[SeatRecord], FailFast()]
    former_holders: Annotated[list[FormerHolderRecord], FailFast()] = []
    notes: Annotated[list[NoteRecord], FailFast()]
    stories: Annotated[list[StoryRecord], FailFast()]
    photos: Annotated[list[PhotoRecord], FailFast()]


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
    zipped, folder = _unzip(file)
    manifest = _manifest(zipped.read(folder + MANIFEST, MOST_MEGABYTES[MANIFEST]))
    with zipped.open(folder + JOURNAL, MOST_MEGABYTES[JOURNAL]) as journal:
        entries = list(_entries(journal))
    audit = verify(entries, known_hash)
    if (audit.entries, audit.head) != (manifest.entries, manifest.head):
        text = say("The journal stops at entry {n}, and not where the archive says that it ends.", n=audit.entries)
        raise BrokenJournalError(text)
    if len({record.file for record in manifest.photos}) < len(manifest.photos):
        raise damaged(f"{MANIFEST} (photos)")

    def photo(name: str) -> bytes:
        return zipped.read(folder + name, MOST_MEGABYTES["photo"])

    # Only an import decodes the photos. Reading one checks it against the zip's checksum.
    for record in manifest.photos:
        if not photo(record.file).startswith(b"\xff\xd8\xff"):
            raise damaged(record.file)
    return Archive(manifest, entries, audit, photo)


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


def _unzip(file: IO[bytes]) -> tuple[Zip, str]:
    """Returns the zip and the folder that its files are in. There is one after unpacking and zipping again."""
    file.seek(0)
    if file.read(2) != b"PK":
        raise Refusal(say("This is not a Fanion archive: it is not a zip file."))
    zipped = Zip(file, MOST_MEGABYTES["all"])
    manifests = [name for name in zipped.names if name.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise _foreign()
    return zipped, min(manifests, key=len).removesuffix(MANIFEST)


def _foreign() -> Refusal:
    return Refusal(say("This is not a Fanion archive: it has no {part} of Fanion’s.", part=MANIFEST))


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return member


def _manifest(data: bytes) -> Manifest:
    if sum(map(data.count, _MARKS)) > MOST_VALUES:
        raise Refusal(say("The archive’s {part} is over the limit of {n} values.", part=MANIFEST, n=MOST_VALUES))
    try:
        raw = json.loads(data, object_hook=_with_few_keys)
    except (ValueError, RecursionError):
        raise damaged(MANIFEST) from None
    if not isinstance(raw, dict) or not isinstance(raw.get("fanion"), int):
        raise _foreign()
    require_known_format(raw["fanion"])
    try:
        return Manifest.model_validate(raw, extra="forbid")
    except ValidationError as error:
        raise damaged(f"{MANIFEST} ({'.'.join(map(str, error.errors()[0]['loc']))[:80]})") from None


def _with_few_keys(found: dict[str, Any]) -> dict[str, Any]:
    """Drops the keys past the first few dozen, of which enough are unknown. Each would make an error of its own."""
    return dict(islice(found.items(), _MOST_KEYS)) if len(found) > _MOST_KEYS else found


def _entries(journal: IO[bytes]) -> Iterator[Entry]:
    longest = MOST_MEGABYTES["entry"] << 20
    for n, line in enumerate(iter(partial(journal.readline, longest + 1), b""), 1):
        if n > MOST_LINES:
            raise Refusal(say("The archive’s {part} is over the limit of {n} lines.", part=JOURNAL, n=MOST_LINES))
        if len(line) > longest or (len(line) > MOST_ENTRY_VALUES and sum(map(line.count, _MARKS)) > MOST_ENTRY_VALUES):
            text = say(
                "Line {n} of the archive’s {part} is over the limit of {mb} MB or {values} values.",
                n=n,
                part=JOURNAL,
                mb=MOST_MEGABYTES["entry"],
                values=MOST_ENTRY_VALUES,
            )
            raise Refusal(text)
        try:
            if line.strip():
                yield _ENTRY.validate_json(line.removeprefix(b"\xef\xbb\xbf"), extra="forbid")
        except ValidationError:
            # The zip's checksum comes at the end, and tells a damaged file from an edited one.
            while journal.read(longest):
                pass
            raise Refusal(
                say("The archive is damaged: line {n} of {part} is not an entry.", n=n, part=JOURNAL)
            ) from None
