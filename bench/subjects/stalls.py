"""another campaign's writes while a long one is imported, corrected and exported; and those acts against the release"""

import json
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from bench.figures import Figure, at_least, at_most
from bench.web.clients import as_inputs
from bench.web.installations import RELEASE, Installation, Organiser, release_source

_CAMPAIGNS = {"Cybion": ("cybion", 40, ""), "Callistrae": ("callistrae", 12, "chapter_turns = 52")}
_PAUSE = 0.05
"""Seconds between the other campaign's writes."""


@dataclass(slots=True)
class _Timings:
    idle: float = 0
    """The median of the other campaign's writes while nothing else runs."""
    entries: dict[str, int] = field(default_factory=dict)
    seconds: dict[tuple[str, str], float] = field(default_factory=dict)
    """By campaign and act, how long the act took with the server to itself."""
    slowest: dict[tuple[str, str], float] = field(default_factory=dict)
    """By campaign and act, the other campaign's slowest write meanwhile."""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="fanion-bench-") as folder:
        today = _timings(Installation(Path(folder) / "today", {}), beside=True)
        for (name, act), slowest in today.slowest.items():
            detail = f"idle {1e3 * today.idle:.0f} ms; {today.entries[name]:,} entries"
            yield at_most(f"{name}, {act}: another's write", slowest, round(5 * today.idle + 0.5, 2), detail, " s")
        if not (source := release_source(Path(folder))):
            print(f"  This checkout lacks the commit {RELEASE}, so nothing is compared with the release.")
            return
        release = _timings(Installation(Path(folder) / "release", {"PYTHONPATH": str(source)}), beside=False)
    for (name, act), then in release.seconds.items():
        now = today.seconds[name, act]
        detail = f"{now:.1f} s for {today.entries[name]:,} entries, against {then:.1f} s for {release.entries[name]:,}"
        ratio = (then / release.entries[name]) / (now / today.entries[name])
        yield at_least(f"{name}, {act}: against the release", ratio, 5, detail)


def _timings(installation: Installation, *, beside: bool) -> _Timings:
    """Each version corrects a campaign that it played itself, since a fixed rule stops a correction."""
    found, archives = _Timings(), {name: installation.simulated(*made) for name, made in _CAMPAIGNS.items()}
    with installation.serving() as address:
        host = installation.host(address)
        writes = host.at(address).announcements(host.new_campaign())
        found.idle = median(islice(writes, 30))
        for name, archive in archives.items():
            commands = _commands(archive)
            found.entries[name], started = len(commands), time.perf_counter()
            campaign = _upload(host, archive)
            found.seconds[name, "import"], started = time.perf_counter() - started, time.perf_counter()
            _amend(host, campaign, commands)
            found.seconds[name, "correction"] = time.perf_counter() - started
            if beside:
                for act, work in _acts(installation, host, archive, commands).items():
                    found.slowest[name, act] = _slowest_during(work, writes)
    return found


def _acts(
    installation: Installation, host: Organiser, archive: Path, commands: list[dict[str, Any]]
) -> dict[str, Callable[[], object]]:
    copies: list[str] = []
    return {
        "import": lambda: copies.append(_upload(host, archive)),
        "fanion import": lambda: installation.take_up(archive),
        "correction": lambda: _amend(host, copies[0], commands),
        "export": lambda: host.post(f"/c/{copies[0]}/downloads/archive.zip", []),
    }


def _slowest_during(work: Callable[[], object], writes: Iterator[float]) -> float:
    with ThreadPoolExecutor(1) as pool:
        running, slowest = pool.submit(work), 0.0
        while not running.done():
            slowest = max(slowest, next(writes))
            time.sleep(_PAUSE)
        running.result()
    return slowest


def _upload(host: Organiser, archive: Path) -> str:
    return host.post("/import", [], expect=302, archive=archive).headers["Location"].split("/")[2]


def _commands(archive: Path) -> list[dict[str, Any]]:
    """Returns the public command of each entry, or nothing for a secret one."""
    with zipfile.ZipFile(archive) as zipped, zipped.open("journal.jsonl") as journal:
        return [json.loads(json.loads(line)["parts"]["public"]).get("command", {}) for line in journal]


def _amend(host: Organiser, campaign: str, commands: list[dict[str, Any]]) -> None:
    """Opens the form of the first report, changes it, looks at the preview and confirms."""
    number, report = next((n, each) for n, each in enumerate(commands, 1) if "/report/" in each.get("about", ""))
    path = host.get(f"/c/{campaign}/correct/{number}").headers["Location"]
    host.get(path).raise_for_status()
    inputs = list(as_inputs("", _changed(report["answer"])))
    host.confirm(path, inputs, host.preview(path, inputs))


def _changed(answer: dict[str, Any]) -> dict[str, Any]:
    """Gives a Callistrae battle to the other side, or a Cybion attacker one more kill point."""
    if "kp" in answer:
        return answer | {"kp": answer["kp"] | {"attacker": answer["kp"]["attacker"] + 1}}
    return answer | {"result": "defender" if answer["result"] == "attacker" else "attacker"}
