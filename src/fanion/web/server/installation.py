"""Sets Django up on a data folder."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.conf import settings
from django.db import connection

from fanion.store.disk import DATABASE
from fanion.web.server import django_settings


def start(data: Path, **overrides: Any) -> None:
    """Creates the folder and its database as needed. A database from an earlier version is backed up, then upgraded."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    url = None if overrides.get("FANION_DEMO") else os.environ.get("DATABASE_URL")
    if url:
        database: Any = dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True)
    else:
        database = django_settings.sqlite(data / DATABASE)
    shared = {name: value for name, value in vars(django_settings).items() if name.isupper()}
    settings.configure(**shared | {"DATABASES": {"default": database}} | overrides)
    django.setup()
    from fanion.store import locks
    from fanion.store.operations import database_schema, upgrades
    from fanion.store.operations.automatic_backups import BackupFolder

    backup_folder = BackupFolder(data / "backups")
    with locks.starting_up():
        earlier = any(app == "store" for app, _ in database_schema.applied(connection))
        if migrating := database_schema.pending(connection):
            if earlier:
                backup_folder.back_up("update")
            database_schema.migrate(connection)
        database_schema.adopt_secret_key()
        if outdated := upgrades.outdated():
            if not migrating:
                backup_folder.back_up("update")
            upgrades.upgrade_each(outdated)
    settings.FANION_BACKUP_FOLDER = None if settings.FANION_DEMO else backup_folder
