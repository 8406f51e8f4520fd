"""What every reader of an upload starts with: its size, its zip and its encoding."""

import codecs
import io
import re
import unicodedata
from typing import Any

from fanion.engine import Message, Refusal, say
from fanion.formats.zips import Zip

MOST_MEGABYTES = 10
"""Zipped or unzipped. A 3,000-point roster is about 0.4 MB."""
MOST_BYTES = MOST_MEGABYTES << 20


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(say("This file is over the limit of {n} MB.", n=MOST_MEGABYTES))


def unzip(data: bytes) -> Zip:
    return Zip(io.BytesIO(data), MOST_MEGABYTES)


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


def mended(found: dict[str, Any]) -> dict[str, Any]:
    """For each object of a JSON file. An app may cut an emoji in two, and half of one cannot be stored or shown."""
    return {
        key: re.sub("[\0\ud800-\udfff]", "\ufffd", value) if isinstance(value, str) else value
        for key, value in found.items()
    }
