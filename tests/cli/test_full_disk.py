"""A command that cannot write its file says that the disk is full, in one line."""

import errno
import sys
from pathlib import Path

import pytest
from django.db import OperationalError, connection

from fanion.cli import main
from fanion.store import disk
from fanion.store.operations import backups


def no_room(*args, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_file_that_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "write_text", no_room)
    monkeypatch.setattr(sys, "argv", ["fanion", "rules", "coe", "--output", str(tmp_path / "rules.md")])
    with pytest.raises(SystemExit, match="fanion: The disk is full"):
        main()


def test_a_backup_whose_copy_cannot_even_be_created_leaves_the_last_one_alone(db, tmp_path, monkeypatch):
    def unable_to_open(*args):
        raise OperationalError("unable to open database")

    (path := tmp_path / "backup.zip").write_text("Last week's")
    monkeypatch.setattr(disk.tempfile, "TemporaryFile", no_room)
    with connection.execute_wrapper(unable_to_open), pytest.raises(OSError) as raised:
        backups.save(path)
    assert disk.is_full(raised.value)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Last week's"]
