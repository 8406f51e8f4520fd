from pathlib import Path

import pytest
from django.db import connection

from fanion.store.operations import database_schema
from tests.processes import ENVIRONMENT


@pytest.fixture
def shared(transactional_db, settings, tmp_path):
    """The test's own database, for other processes: a data folder, and their environment."""
    settings.SECRET_KEY = "replaced, and put back after the test"
    database_schema.adopt_secret_key()
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        (tmp_path / "fanion.sqlite3").symlink_to(Path(config["NAME"]))
        return tmp_path, ENVIRONMENT
    address = f"{config['USER']}:{config['PASSWORD']}@{config['HOST']}:{config['PORT']}" if config["HOST"] else ""
    return tmp_path, ENVIRONMENT | {"DATABASE_URL": f"postgres://{address}/{config['NAME']}"}
