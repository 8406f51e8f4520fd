"""The one way into a zip that someone sent: it unpacks no more than it declares, and declares no more than a limit."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from fanion.engine import Refusal, say

MOST_FILES = 20_000
MOST_GROWTH, ANY_GROWTH_MEGABYTES = 30, 16
"""A zip may unpack to so many times its size, or else to so many megabytes. A campaign's journal grows fivefold."""
_LONGEST_DIRECTORY = 200 * MOST_FILES
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class _ShortDirectory:
    """A zip's file that refuses a long read until it is `listed`. ZipFile reads the whole directory in one."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.listed = file, False

    def read(self, size: int = -1) -> bytes:
        if size > _LONGEST_DIRECTORY and not self.listed:
            raise _too_many_files()
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def listed(file: IO[bytes]) -> zipfile.ZipFile:
    """Opens a zip, unless it lists too many files. It unpacks nothing."""
    guarded = _ShortDirectory(file)
    opened = zipfile.ZipFile(cast(IO[bytes], guarded))
    guarded.listed = True
    if len(opened.infolist()) > MOST_FILES:
        raise _too_many_files()
    return opened


def require_plain(member: zipfile.ZipInfo) -> None:
    """Refuses the methods that unpack a whole block at once, whatever size was declared."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise Refusal(say("{part} is encrypted or packed in an unusual way. Use a plain zip.", part=member.filename))


class Zip:
    """An untrusted zip, read within limits. Its file must stay open."""

    def __init__(self, file: IO[bytes], most_megabytes: int) -> None:
        try:
            self._zip = listed(file)
        except _FAULTS:
            raise Refusal(say("This zip is cut off or damaged. Save or export it again.")) from None
        unpacked = sum(member.file_size for member in self._zip.infolist())
        if unpacked > most_megabytes << 20:
            raise Refusal(
                say(
                    "This zip is too large: the limit is {mb} MB unpacked, in {n} files.",
                    mb=most_megabytes,
                    n=MOST_FILES,
                )
            )
        if unpacked > max(ANY_GROWTH_MEGABYTES << 20, MOST_GROWTH * file.seek(0, io.SEEK_END)):
            raise Refusal(
                say(
                    "This zip would unpack to {mb} MB, which is over the limit of {n} times its size.",
                    mb=unpacked >> 20,
                    n=MOST_GROWTH,
                )
            )
        self.names = [name for name in self._zip.namelist() if not name.endswith("/")]

    @contextmanager
    def open(self, name: str, most_megabytes: int | None = None) -> Iterator[IO[bytes]]:
        """Opens one of the files as a stream. A fault met while it is read becomes a refusal."""
        try:
            member = self._zip.getinfo(name)
        except KeyError:
            raise Refusal(say("This zip is damaged: {part} is missing.", part=name)) from None
        if most_megabytes is not None and member.file_size > most_megabytes << 20:
            raise Refusal(say("This zip is too large: {part} is over {mb} MB.", part=name, mb=most_megabytes))
        require_plain(member)
        try:
            with self._zip.open(member) as stream:
                yield stream
        except _FAULTS:
            raise Refusal(say("This zip is damaged: {part} cannot be read.", part=name)) from None

    def read(self, name: str, most_megabytes: int | None = None) -> bytes:
        with self.open(name, most_megabytes) as stream:
            # With no size, ZipFile would unpack up to a gigabyte before it cut that to the declared size.
            return stream.read(self._zip.getinfo(name).file_size + 1)


def _too_many_files() -> Refusal:
    return Refusal(say("This zip is over the limit of {n} files.", n=MOST_FILES))
