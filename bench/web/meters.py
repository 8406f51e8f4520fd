"""What a request asks of SQLite."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection


@dataclass(slots=True)
class Work:
    queries: int = 0
    rows: int = 0
    """Those that the queries returned."""
    steps: int = 0
    """Of SQLite's virtual machine. They betray a scan that returns few rows."""


@contextmanager
def counting() -> Iterator[Work]:
    work = Work()

    def row(cursor: sqlite3.Cursor, values: tuple[Any, ...]) -> tuple[Any, ...]:
        work.rows += 1
        return values

    def step() -> None:
        work.steps += 1

    def query(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
        context["cursor"].cursor.row_factory = row
        work.queries += 1
        return execute(sql, params, many, context)

    connection.ensure_connection()
    connection.connection.set_progress_handler(step, 1)
    try:
        with connection.execute_wrapper(query):
            yield work
    finally:
        connection.connection.set_progress_handler(None, 1)
