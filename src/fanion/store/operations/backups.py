"""Backs a whole installation up to one file, and restores it.

The file is a zip that holds an SQLite database, whatever the live one is. So an old backup is brought up to date by the
usual migrations, and a club can move from one database to the other.
"""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import F
from django.db.utils import ConnectionHandler

from fanion.engine import Refusal, say
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.formats import zips
from fanion.store import clock, disk, uptime
from fanion.store.campaigns import write_path
from fanion.store.locks import transact_alone
from fanion.store.models import Campaign
from fanion.store.operations import database_schema, upgrades

FORMAT = 1
MANIFEST, DATABASE = "backup.json", "fanion.sqlite3"
_BATCH = 100
"""How many rows are copied at once. Each may be a photo."""


def write(file: IO[bytes], scratch: Path) -> None:
    """Writes a backup of one moment, while play goes on. `scratch` is a folder with room for a copy."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".scratch-") as folder:
        copy = Path(folder) / DATABASE
        try:
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:
                    cursor.execute("VACUUM INTO %s", [str(copy)])
            else:
                _copy_out(copy)
        except DatabaseError:
            disk.require_room(copy.parent)
            raise
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps({"fanion": FORMAT, "version": version("fanion"), "at": clock.now()}))
            archive.write(copy, DATABASE)


def save(path: Path) -> None:
    """Writes a backup to a path, whole or not at all. Only its owner can read the file."""
    handle, unfinished = tempfile.mkstemp(dir=path.parent, prefix=".scratch-")
    try:
        with os.fdopen(handle, "wb") as file:
            write(file, path.parent)
            file.flush()
            os.fsync(file.fileno())
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)


@contextmanager
def opened(file: IO[bytes], scratch: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens a backup's database, checked and brought up to date."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".scratch-") as folder:
        _unpack(file, copy := Path(folder) / DATABASE)
        with _spare(copy) as spare:
            if not any(app == "store" for app, _ in database_schema.applied(spare)):
                raise _not_a_backup()
            with _refusing():
                database_schema.migrate(spare)
                spare.check_constraints()
            yield spare


def restore(backup: BaseDatabaseWrapper) -> None:
    """Replaces everything with a backup's rows, in one transaction. Servers may be running."""
    with _refusing(), transact_alone():
        touches = dict(Campaign.objects.values_list("pk", "touches"))
        models = _models(backup)
        with connection.cursor() as cursor:
            for model in models:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
            _copy_rows(models, backup.alias, connection.alias)
            for sql in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(sql)
        # Pages and caches know a campaign by its version and touches, which must not repeat.
        Campaign.objects.update(touches=F("touches") + max(touches.values(), default=0) + 1)
        upgrades.upgrade_all_or_refuse()
        _hold_missed_deadlines()
    database_schema.adopt_secret_key()


def _hold_missed_deadlines() -> None:
    """Pauses the campaigns whose deadline has passed, as after an outage, for their organisers to resume."""
    missed = Campaign.objects.filter(next_deadline__lt=clock.now() - uptime.LATE, played_by_bots=False)
    attended = [name for name, rules in installed_rulesets().items() if rules.desk]
    for campaign_id in missed.filter(ruleset__in=attended).values_list("pk", flat=True):
        with write_path.writing(campaign_id) as (_, game):
            game.hold(clock.now())


def _unpack(file: IO[bytes], into: Path) -> None:
    try:
        with zips.listed(file) as archive:
            if "campaign.json" in archive.namelist():
                raise Refusal(say("This is one campaign’s archive, and not a backup. Import it instead."))
            if {MANIFEST, DATABASE} - set(archive.namelist()):
                raise _not_a_backup()
            for name in (MANIFEST, DATABASE):
                zips.require_plain(archive.getinfo(name))
            with archive.open(MANIFEST) as manifest:
                if json.loads(manifest.read(10_000))["fanion"] > FORMAT:
                    raise Refusal(say("This backup was made by a newer Fanion. Update Fanion to restore it."))
            if 2 * archive.getinfo(DATABASE).file_size > shutil.disk_usage(into.parent).free:
                raise Refusal(say("The disk has no room to unpack this backup. Nothing was changed."))
            with archive.open(DATABASE) as packed, into.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(into)) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise _damaged()
    except zipfile.BadZipFile:
        file.seek(0)
        raise _damaged() if file.read(2) == b"PK" else _not_a_backup() from None
    except (zlib.error, EOFError, RuntimeError, ValueError, LookupError, TypeError, sqlite3.DatabaseError):
        raise _damaged() from None


def _not_a_backup() -> Refusal:
    return Refusal(say("This is not a backup of Fanion. Choose a .zip made by its Backups page or by fanion backup."))


def _damaged() -> Refusal:
    return Refusal(say("This backup is damaged or cut off. Nothing was changed."))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if disk.is_full(error):
            raise
        raise Refusal(say("This backup cannot be restored: {cause}. Nothing was changed.", cause=str(error))) from None


@contextmanager
def _spare(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens an SQLite file through a connection that only this thread knows."""
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    spare = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}})
    connections[str(path)] = database = spare["default"].copy(str(path))
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def _copy_out(path: Path) -> None:
    with _spare(path) as spare:
        database_schema.migrate(spare, database_schema.applied(connection))
        with transaction.atomic(), transaction.atomic(spare.alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _copy_rows(_models(spare), connection.alias, spare.alias)


def _models(database: BaseDatabaseWrapper) -> list[Any]:
    """Returns the models as that database's migrations left them, which may be older than the code's."""
    loader = MigrationLoader(database)
    return list(loader.project_state(list(loader.applied_migrations)).apps.get_models(include_auto_created=True))


def _copy_rows(models: list[Any], source: str, target: str) -> None:
    """Copies every row. The order does not matter, since both databases check foreign keys at the commit."""
    for model in models:
        rows = model._base_manager.using(source).order_by("pk").iterator(_BATCH)
        while batch := list(islice(rows, _BATCH)):
            model._base_manager.using(target).bulk_create(batch)
