"""The one way into a zip that someone sent: it unpacks no more than it declares, and declares no more than a limit."""

import zipfile
import zlib
from typing import IO

from fanion.engine import Refusal, say

MOST_FILES = 20_000
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Zip:
    """An untrusted zip, read within limits. Its file must stay open."""

    def __init__(self, file: IO[bytes], most_megabytes: int) -> None:
        try:
            self._zip = zipfile.ZipFile(file)
        except _FAULTS:
            raise Refusal(say("This zip is cut off or damaged. Save or export it again.")) from None
        members = self._zip.infolist()
        if len(members) > MOST_FILES or sum(member.file_size for member in members) > most_megabytes << 20:
            raise Refusal(
                say(
                    "This zip is too large: the limit is {mb} MB unpacked, in {n} files.",
                    mb=most_megabytes,
                    n=MOST_FILES,
                )
            )
        self.names = [name for name in self._zip.namelist() if not name.endswith("/")]

    def read(self, name: str, most_megabytes: int | None = None) -> bytes:
        try:
            member = self._zip.getinfo(name)
        except KeyError:
            raise Refusal(say("This zip is damaged: {part} is missing.", part=name)) from None
        if most_megabytes is not None and member.file_size > most_megabytes << 20:
            raise Refusal(say("This zip is too large: {part} is over {mb} MB.", part=name, mb=most_megabytes))
        # Other methods unpack a whole block at once, whatever size was declared.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise Refusal(say("{part} is encrypted or packed in an unusual way. Use a plain zip.", part=name))
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _FAULTS:
            raise Refusal(say("This zip is damaged: {part} cannot be read.", part=name)) from None
