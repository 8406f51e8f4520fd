"""The fixtures that each release wrote, and the differences from them that are meant."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
FOLDERS = sorted(HERE.glob("format-*"))
"""`format-1` is the first release's. `format-1-early` was stored before it, and lacks a few of its settings."""

UPGRADED_FIELDS = ("public.version", "command.kind=upgrade")
"""The stored fields that have been added, renamed or removed since format 1. Each has its upgrade."""

REWORDED = {}
"""What a release's text has become, as patterns and their replacements."""

FIXED_RULES = {}
"""By campaign and viewer: the decisions that a fixed rule has closed, and those that it has opened."""

NO_LONGER_OPEN = {}
"""By ruleset: the decisions that were open at some point of an archive, and that a fixed rule no longer opens there."""


@cache
def recorded(folder, name):
    return json.loads(gzip.decompress((folder / f"{name}.json.gz").read_bytes()))


def expected(shown):
    """What a release showed of a campaign, with the differences that are meant."""
    text = json.dumps(shown, ensure_ascii=False)
    for old, new in REWORDED.items():
        text = re.sub(old, new, text)
    shown = json.loads(text)
    for viewer, (closed, opened) in FIXED_RULES.get(shown["name"], {}).items():
        seen = shown["viewers"][viewer]
        seen["decisions"] = sorted({*seen["decisions"], *opened} - {*closed})
    return shown


def differences(released, today):
    """Lists where today's code shows a campaign otherwise. Upgrading and importing only add to its journal."""
    last = len(released["hashes"])
    journal = {viewer: [line for line in lines if line[0] <= last] for viewer, lines in today["journal"].items()}
    return list(_differences("", expected(released), today | {"hashes": today["hashes"][:last], "journal": journal}))


def installation_differences(folder, today):
    released = recorded(folder, "shown")
    assert today["campaigns"].keys() == released["campaigns"].keys()
    assert today | {"campaigns": None} == released | {"campaigns": None}
    return [
        f"{shown['name']}: {difference}"
        for campaign_id, shown in released["campaigns"].items()
        for difference in differences(shown, today["campaigns"][campaign_id])
    ]


def _differences(path, then, now):
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then | now:
            yield from _differences(f"{path}/{key}", then.get(key), now.get(key))
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for n, pair in enumerate(zip(then, now, strict=True)):
            yield from _differences(f"{path}/{n}", *pair)
    elif then != now:
        yield f"{path}: {then} is now {now}"
