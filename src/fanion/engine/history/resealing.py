"""Seals entries again after an erasure, and keeps their old hashes in its entry. docs/dice.md describes the format."""

import json
import secrets
from dataclasses import replace

from fanion.engine.basics.seats import PUBLIC, Audience
from fanion.engine.history.journal import Entry, Journal, to_json
from fanion.engine.ruleset.upgrades import Plain

_OLD_HASHES = "old_hashes"


def resealed(entry: Entry, bodies: dict[Audience, Plain], previous: str) -> Entry:
    """Returns the entry with these parts, chained to `previous`.

    Every salt and every blank is new, so that comparing it with an earlier copy does not show which parts changed, and
    an old hash cannot confirm a guess at the erased words.
    """
    parts = {audience: to_json(body | {"salt": secrets.token_hex(16)}) for audience, body in bodies.items()}
    blanks = sorted(secrets.token_hex(32) for _ in range(len(entry.parts) + len(entry.withheld) - len(parts)))
    sealed = replace(entry, parts=parts, withheld=tuple(blanks))
    return replace(sealed, hash=sealed.chained_to(previous))


def list_old_hashes(journal: Journal, previous: str, first: int, hashes: list[str]) -> None:
    """Adds the hashes that the entries from `first` on used to have to the entry just recorded, after `previous`."""
    entry = journal.entries[-1]
    bodies = {audience: json.loads(part) for audience, part in entry.parts.items()}
    bodies[PUBLIC][_OLD_HASHES] = {"first": first, "hashes": hashes}
    journal.entries[-1] = resealed(entry, bodies, previous)
    journal.head = journal.entries[-1].hash


def old_hashes(entry: Entry) -> dict[str, int]:
    """Maps each old hash that an erasure's entry lists to its entry's number. Raises `ValueError` on a false list."""
    public = entry.parts.get(PUBLIC, "")
    listed = json.loads(public).get(_OLD_HASHES) if _OLD_HASHES in public else None
    if listed is None:
        return {}
    first, hashes = listed["first"], listed["hashes"]
    announced = any(event.key == "journal.resealed" and event.audience == PUBLIC for event in entry.events())
    if not (announced and type(first) is int and 1 < first <= entry.number - len(hashes)):
        raise ValueError(entry.number)
    return {old: number for number, old in enumerate(hashes, first)}
