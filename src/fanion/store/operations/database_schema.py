"""Checks which migrations a database has had, and applies the rest."""

import secrets

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from fanion.engine import Refusal, say
from fanion.store.locks import transact
from fanion.store.models import Installation

Step = tuple[str, str]
"""A migration, by app and name."""


def applied(database: BaseDatabaseWrapper) -> list[Step]:
    """Lists the migrations that a database has had. It refuses one that a later Fanion has migrated."""
    loader = MigrationExecutor(database).loader
    if any(step not in loader.graph.nodes for step in loader.applied_migrations):
        raise Refusal(say("This data was saved by a newer Fanion. Update Fanion to open it. Nothing was changed."))
    return list(loader.applied_migrations)


def pending(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(database: BaseDatabaseWrapper, steps: list[Step] | None = None) -> None:
    """Migrates a database up to those steps, or all the way."""
    executor = MigrationExecutor(database)
    graph = executor.loader.graph
    wanted = steps or []
    last = [step for step in wanted if not any(child.key in wanted for child in graph.node_map[step].children)]
    executor.migrate(last or graph.leaf_nodes())


def adopt_secret_key() -> None:
    """Loads the secret key, making one if there is none. A restore changes it, so a server calls this every second."""
    stored = Installation.objects.values_list("secret_key", flat=True)
    if not (key := stored.first()):
        with transact():
            key = stored.first() or secrets.token_urlsafe(48)
            Installation.objects.update_or_create(pk=1, defaults={"secret_key": key})
    settings.SECRET_KEY = key
