"""This process's own database, where campaigns are prepared. Each server gets a copy of it."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from fanion.store.disk import DATABASE
from fanion.web.server import installation

_FOLDER = tempfile.TemporaryDirectory(prefix="fanion-bench-", ignore_cleanup_errors=True)
_EMPTY = sqlite3.connect(":memory:")

# Importing this module sets Django up, so that those that follow it may import models. Never on a club's database.
os.environ.pop("DATABASE_URL", None)
installation.start(Path(_FOLDER.name))
connection.ensure_connection()
connection.connection.execute("PRAGMA synchronous=OFF")
connection.connection.backup(_EMPTY)


def clear() -> None:
    _EMPTY.backup(connection.connection)


@contextmanager
def serving(*, fsync: bool = True) -> Iterator[int]:
    """Yields the port of a server in a process of its own."""
    with tempfile.TemporaryDirectory(prefix="fanion-bench-") as data:
        with closing(sqlite3.connect(Path(data) / DATABASE)) as copy:
            connection.connection.backup(copy)
        command = [sys.executable, "-m", "bench.web.server", data, *([] if fsync else ["--no-fsync"])]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                yield int(server.stdout.readline())
            finally:
                server.terminate()
