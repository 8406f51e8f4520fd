"""The first steps of reading any upload: checking its size, unzipping it and decoding it."""

import codecs
import io
import re
import unicodedata
from typing import Any

from fanion.engine import Message, Refusal, say
from fanion.formats.zips import Zip

MOST_MEGABYTES = 10
"""The largest upload, zipped or unzipped. A 3,000-point roster is about 0.4 MB."""
MOST_BYTES = MOST_MEGABYTES << 20


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(say("This file is over the limit of {n} MB.", n=MOST_MEGABYTES))


def unzip(data: bytes) -> Zip:
    return Zip(io.BytesIO(data), MOST_MEGABYTES)


def decode(data: bytes, warnings: list[Message]) -> str:
    """Returns text with plain newlines and composed accents. A declared encoding is often stale, and is ignored."""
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


def without_broken_characters(found: dict[str, Any]) -> dict[str, Any]:
    """Replaces what cannot be stored in a JSON object's texts, such as half of an emoji that an app has cut."""
    return {
        key: re.sub("[\0\ud800-\udfff]", "\ufffd", value) if isinstance(value, str) else value
        for key, value in found.items()
    }
