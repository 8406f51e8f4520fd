"""Django settings for the tests: the product's own, on a throw-away SQLite file that server threads can share."""

import os
import tempfile
from pathlib import Path

import dj_database_url

from fanion.web.server.django_settings import *  # noqa: F403
from fanion.web.server.django_settings import sqlite

SECRET_KEY = "for the tests only"
_FILE = Path(tempfile.gettempdir()) / f"fanion-tests-{os.getpid()}.sqlite3"
_URL = os.environ.get("FANION_TEST_DATABASE_URL")
DATABASES = {"default": dj_database_url.parse(_URL) if _URL else sqlite(_FILE) | {"TEST": {"NAME": str(_FILE)}}}
if not _URL:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
WHITENOISE_MAX_AGE = 3600
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
FANION_WEBHOOK_HOSTS = []
