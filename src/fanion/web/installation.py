"""Sets Django up on a data folder."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.conf import settings
from django.core.management import call_command

from fanion.web import base_settings


def start(data: Path, **overrides: Any) -> None:
    """Creates the folder, its secret key and its database as needed, and migrates."""
    data.mkdir(parents=True, exist_ok=True)
    url = None if overrides.get("FANION_DEMO") else os.environ.get("DATABASE_URL")
    database = dj_database_url.parse(url, conn_max_age=60) if url else base_settings.sqlite(data / "fanion.sqlite3")
    shared = {name: value for name, value in vars(base_settings).items() if name.isupper()}
    settings.configure(**shared | {"SECRET_KEY": _secret_key(data), "DATABASES": {"default": database}} | overrides)
    django.setup()
    call_command("migrate", verbosity=0, interactive=False)


def _secret_key(data: Path) -> str:
    path = data / "secret-key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(48), encoding="ascii")
    return path.read_text(encoding="ascii").strip()
