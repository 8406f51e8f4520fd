"""Other clubs' campaigns, by the thousand."""

import sqlite3

from django.db import connection

_SHIFT = 1_000_000
_OWN = "campaign_id = :id"
_ROWS = {
    "campaign": "id = :id",
    "seat": _OWN,
    "entry": _OWN,
    "part": f"entry_id IN (SELECT id FROM store_entry WHERE {_OWN})",
    "line": _OWN,
    "mention": f"line_id IN (SELECT id FROM store_line WHERE {_OWN})",
    "period": _OWN,
    "frame": _OWN,
}
_CHANGED = {
    "campaign_id": "campaign_id || n",
    "tag": "replace(tag, :id, :id || n)",
    "invitation_hash": "invitation_hash || n",
    "holder_id": "NULL",
} | {key: f"{key} + n * {_SHIFT}" for key in ("id", "entry_id", "line_id")}


def multiply(campaign_id: str, copies: int) -> None:
    """Copies a campaign with its journal, in SQL, since playing each would take minutes. Every other one is public."""
    database: sqlite3.Connection = connection.connection
    numbers = "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies)"
    for table, chosen in _ROWS.items():
        changed = _CHANGED | ({"id": "id || n", "public": "n % 2"} if table == "campaign" else {})
        columns = [column[1] for column in database.execute(f"PRAGMA table_info(store_{table})")]
        values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
        select = f"SELECT {values} FROM copies, store_{table} WHERE {chosen}"
        database.execute(f"{numbers} INSERT INTO store_{table} {select}", {"id": campaign_id, "copies": copies})
