"""Runs a picture's or a workbook's decoder in a process of its own, within limits of memory and time.

Those formats have many ways to ask for gigabytes in a few bytes, and their libraries may abort or never return. Each
script in this folder reads a file on its standard input, and writes the result on its standard output. It is run by its
path and imports nothing of Fanion's, so that it starts quickly.
"""

import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import psutil

MOST_MEGABYTES = 600
_AT_ONCE = threading.Semaphore(2)
_WATCH_SECONDS = 0.02
_PATIENCE = 20
"""How many times its processor time a decoder may take by the clock, on a busy computer."""


class OverLimitError(Exception):
    """A decoder needed more memory or time than it may have."""


class UnreadableError(Exception):
    """A decoder could not make sense of its file."""


def run(script: str, data: bytes, *arguments: int, seconds: float) -> bytes:
    """Returns what a script writes for this data. It may use the processor for so many seconds."""
    command = [sys.executable, "-P", str(Path(__file__).with_name(script)), *map(str, arguments)]
    with _AT_ONCE, tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as written:
        given.write(data)
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=written, stderr=subprocess.DEVNULL) as child:
            status = _watch(child, seconds)
        # Python ends with 1 on an exception. Any other failure is the script's refusal, or an abort for lack of memory.
        if status:
            raise UnreadableError if status == 1 else OverLimitError
        written.seek(0)
        return written.read()


def _watch(child: subprocess.Popen[bytes], seconds: float) -> int:
    """Waits for a process, and kills it if it goes over a limit. Only Linux could enforce those by itself."""
    family = []
    for _ in range(round(_PATIENCE * seconds / _WATCH_SECONDS)):
        with suppress(subprocess.TimeoutExpired):
            return child.wait(_WATCH_SECONDS)
        with suppress(psutil.Error):
            # In a virtual environment on Windows, python.exe only starts the real interpreter.
            process = psutil.Process(child.pid)
            family = [process, *process.children()] if psutil.WINDOWS else [process]
            memory = sum(each.memory_info().rss for each in family)
            busy = sum(times.user + times.system for times in map(psutil.Process.cpu_times, family))
            if memory > MOST_MEGABYTES << 20 or busy > seconds:
                break
    for each in family[1:]:
        with suppress(psutil.Error):
            each.kill()
    child.kill()
    raise OverLimitError
