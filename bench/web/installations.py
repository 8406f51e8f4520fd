"""A whole installation, driven from outside by its commands and pages alone, so that any version of Fanion can be."""

import io
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tarfile
import time
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from bench.web.clients import Inputs

RELEASE = "62b05cf"
_PASSWORD = "a long enough password"


def release_source(folder: Path) -> Path | None:
    """Unpacks the first release's source, or returns None in a checkout that lacks it."""
    packed = subprocess.run(
        ["git", "archive", RELEASE, "src", "pyproject.toml"], capture_output=True, cwd=Path(__file__).parents[2]
    )
    if packed.returncode:
        return None
    for member in (source := tarfile.open(fileobj=io.BytesIO(packed.stdout))):  # noqa: SIM115 - it is in memory
        if content := source.extractfile(member):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(content.read())
    # Its own list of rulesets must hide today's, some of which it lacks.
    rulesets = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"]["fanion.rulesets"]
    (about := folder / "src" / "fanion-0.1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: fanion\nVersion: 0.1.0\n")
    (about / "entry_points.txt").write_text("\n".join(["[fanion.rulesets]", *map(" = ".join, rulesets.items())]))
    return folder / "src"


@dataclass(frozen=True, slots=True)
class Installation:
    data: Path
    variables: Mapping[str, str]
    """Its environment, such as `PYTHONPATH` for another version's source."""

    def run(self, *arguments: str | Path) -> str:
        return subprocess.check_output(self._command(*arguments), env=self._environment(), text=True)

    def simulated(self, ruleset: str, players: int, settings: str = "") -> Path:
        """Returns the archive of a campaign that sensible bots have played to its end."""
        folder = self.data.with_name(f"{self.data.name}-{ruleset}-{players}")
        folder.mkdir()
        (rules := folder / "rules.toml").write_text(f'ruleset = "{ruleset}"\n{settings}')
        self.run(
            "simulate", ruleset, "--runs=1", "--jobs=1", f"--players={players}", "--settings", rules, "--save", folder
        )
        return next(folder.glob("*.zip"))

    def take_up(self, archive: Path) -> str:
        """Imports an archive from the command line, and returns its campaign's id."""
        return str(json.loads(self.run("import", archive, "--data", self.data, "--json"))["id"])

    @contextmanager
    def serving(self) -> Iterator[str]:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = self._command("serve", "--data", self.data, "--port", str(port), "--no-welcome")
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self._environment()) as server:
            try:
                assert server.stdout
                server.stdout.readline()
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()

    def host(self, address: str) -> "Organiser":
        """Makes the first account, which organises every campaign that is imported."""
        (path,) = re.findall(r"/welcome/\S+", self.run("welcome", "--data", self.data))
        organiser = Organiser(address, {"csrftoken": secrets.token_hex(16)})
        organiser.post(path, [("username", "host"), ("password1", _PASSWORD), ("password2", _PASSWORD)], expect=302)
        return organiser

    def _command(self, *arguments: str | Path) -> list[str | Path]:
        return [sys.executable, "-m", "fanion", *arguments]

    def _environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | dict(self.variables)


class Organiser:
    """A signed-in browser, with one connection."""

    def __init__(self, address: str, cookies: dict[str, str]) -> None:
        self.address, self._cookies = address, cookies
        self._client = httpx.Client(base_url=address, timeout=600, trust_env=False)

    def at(self, address: str) -> "Organiser":
        """Returns another connection of the same account."""
        return Organiser(address, dict(self._cookies))

    def get(self, path: str) -> httpx.Response:
        return self._client.get(path, headers=self._headers(), follow_redirects=False)

    def post(self, path: str, inputs: Inputs, *, expect: int = 200, archive: Path | None = None) -> httpx.Response:
        data: dict[str, list[str]] = {}
        for name, value in inputs:
            data.setdefault(name, []).append(value)
        files = {"archive": archive.read_bytes()} if archive else None
        reply = self._client.post(path, data=data, files=files, headers=self._headers())
        if reply.status_code != expect:
            raise RuntimeError(f"POST {path} was answered {reply.status_code}, not {expect}.")
        self._cookies |= dict(reply.cookies)
        return reply

    def preview(self, path: str, inputs: Inputs) -> str:
        """Returns the quote of the preview, which is empty if the answer is refused."""
        return str(re.findall(r'name="_quote" value="(\w*)"', self.post(path, inputs).text)[0])

    def confirm(self, path: str, inputs: Inputs, quote: str) -> float:
        """Returns how many seconds the command took."""
        started = time.perf_counter()
        self.post(path, [*inputs, ("_key", secrets.token_hex(8)), ("_quote", quote), ("_confirm", "1")], expect=302)
        return time.perf_counter() - started

    def announcements(self, campaign: str) -> Iterator[float]:
        """Makes one announcement at each step, the command that any position allows, and yields its seconds."""
        path, inputs = f"/c/{campaign}/do/organiser/announce", [("text", "Hello")]
        quote = self.preview(path, inputs)
        while True:
            yield self.confirm(path, inputs, quote)

    def new_campaign(self) -> str:
        inputs = [
            ("name", "Bystander"),
            ("ruleset", "callistrae"),
            ("players", "4"),
            ("zone", "UTC"),
            ("_confirm", "1"),
        ]
        return self.post("/new", inputs, expect=302).headers["Location"].split("/")[2]

    def _headers(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        return {"Cookie": cookies, "X-CSRFToken": self._cookies["csrftoken"]}
