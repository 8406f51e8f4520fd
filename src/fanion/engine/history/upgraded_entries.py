"""Reads old journal entries in today's shape. The stored entries, and so their hashes, never change."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fanion.engine.history.journal import Entry, to_json
from fanion.engine.ruleset.upgrades import (
    Plain,
    Upgrade,
    steps_since,
    upgrade_answer,
    upgrade_battle,
    upgrade_command,
    upgrade_decision_id,
    upgrade_event,
)


def upgraded_entries(entries: Iterable[Entry], ruleset_upgrades: Sequence[Upgrade]) -> Iterator[Entry]:
    """Yields copies whose commands, events, battles and revisions are upgraded. They no longer match their hashes.

    Patches stay as they were stored: history is patched in its own format, and the resulting state is upgraded.
    """
    commands: dict[int, tuple[list[Upgrade], str]] = {}
    for entry in entries:
        steps = steps_since(entry.version, ruleset_upgrades)
        if not any(step.command or step.event or step.battle for step in steps):
            yield entry
            continue
        bodies = {audience: json.loads(part) for audience, part in entry.parts.items()}
        for body in bodies.values():
            if "command" in body:
                commands[entry.number] = steps, body["command"]["about"]
                upgrade_command(steps, body["command"])
            for event in body.get("events", ()):
                upgrade_event(steps, event)
            for battle in body.get("battles", ()):
                upgrade_battle(steps, battle)
            if "revision" in body:
                _upgrade_revision(steps, body["revision"], commands)
        yield replace(entry, parts={audience: to_json(body) for audience, body in bodies.items()})


def _upgrade_revision(steps: list[Upgrade], revision: Plain, commands: dict[int, tuple[list[Upgrade], str]]) -> None:
    """`commands` gives, by entry, the steps that the entry needs and its decision id as stored."""
    for number, answer in revision["amends"].items():
        own_steps, about = commands.get(int(number), (steps, ""))
        # The amendment may have been written under a later version than the entry that it amends.
        about_then = upgrade_decision_id([step for step in own_steps if step not in steps], about)
        _, revision["amends"][number] = upgrade_answer(steps, about_then, answer)
    for number, lapsed in revision["defaults"].items():
        revision["defaults"][number] = [upgrade_decision_id(steps, about) for about in lapsed]
