"""What every reader of an upload starts with: its size, its zip and its encoding."""

import codecs
import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from fanion.engine import Message, Refusal, say

MOST_MEGABYTES = 10
"""Zipped or unzipped. A 3,000-point roster is about 0.4 MB."""
MOST_BYTES = MOST_MEGABYTES << 20


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(say("This file is over the limit of {n} MB.", n=MOST_MEGABYTES))


@contextmanager
def unzipping(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(say("This zip is damaged, cut off or locked. Save or export it again.")) from None


def unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than it declares. Other methods than these unpack a whole block, whatever that is."""
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(name) as file:
        return file.read(MOST_BYTES)


def decode(data: bytes, warnings: list[Message]) -> str:
    """With plain newlines and composed accents. What a file declares of its encoding is often stale, and ignored."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            warnings.append(say("The file is not in UTF-8 and was read as Windows-1252. Check the accents."))
            text = data.decode("cp1252", errors="replace")
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n")).strip("\ufeff\x1a")
    if not text.strip():
        raise Refusal(say("This file is empty."))
    if "\0" in text or text.startswith("%PDF"):
        raise Refusal(say("This is a picture, a PDF or some other file that holds no list. Export the list as text."))
    return text
