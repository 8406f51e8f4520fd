"""A browser, as far as a server can tell: one open connection, cookies, and compression."""

import gzip
import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from typing import Any
from urllib.parse import urlencode, urljoin

from bench.web.meters import Work

Inputs = list[tuple[str, str]]
_CSRF = "b" * 32
_NEEDS = re.compile(
    r"""<(?:link|script|img|image)\b[^>]*\b(?:href|src)="([^"#]+)"|\b(?:import|from) "([^"]+)"|url\(["']?([^"'#)]+)"""
)


def as_inputs(path: str, value: Any) -> Iterator[tuple[str, str]]:
    """Yields an answer as its form would post it."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from as_inputs(f"{path}.{name}" if path else name, each)
    elif isinstance(value, list | tuple):
        for n, each in enumerate(value):
            yield from as_inputs(f"{path}.{n}" if isinstance(each, dict) else path, each)
    else:
        yield path, "" if value is None or value is False else str(value)


@dataclass(frozen=True, slots=True)
class Reply:
    seconds: float
    headers: HTTPMessage
    body: bytes

    @property
    def cpu(self) -> float:
        """The server's, inside Django."""
        return float(self.headers["Bench-Cpu"])

    @property
    def work(self) -> Work:
        return Work(**json.loads(self.headers["Bench-Work"]))

    @property
    def size(self) -> int:
        """As sent, with its headers."""
        return len(self.headers.as_bytes()) + len(self.body)

    @property
    def text(self) -> str:
        body = gzip.decompress(self.body) if self.headers["Content-Encoding"] == "gzip" else self.body
        return body.decode(errors="replace")


class Client:
    def __init__(self, port: int, cookie: str = "") -> None:
        self._link = HTTPConnection("127.0.0.1", port, timeout=60)
        self._headers = {"Cookie": f"csrftoken={_CSRF}; {cookie}", "Accept-Encoding": "gzip", "Accept-Language": "fr"}

    def get(self, path: str, *, count: bool = False) -> Reply:
        return self._ask("GET", path, None, 200, count)

    def confirm(self, path: str, inputs: Inputs, *, count: bool = False) -> Reply:
        """Only a command that was played is answered by a redirection."""
        return self._ask("POST", path, urlencode([*inputs, ("csrfmiddlewaretoken", _CSRF)]), 302, count)

    def first_visit(self, path: str) -> dict[str, int]:
        """The size of a page, and of each stylesheet, script, font and picture that it needs in the end."""
        sizes, wanted = {}, [path]
        while wanted:
            if (address := wanted.pop()) not in sizes:
                reply = self.get(address)
                sizes[address] = reply.size
                if re.search("html|css|javascript", reply.headers["Content-Type"]) and "/vendor/" not in address:
                    wanted += [urljoin(address, "".join(found)) for found in _NEEDS.findall(reply.text)]
        return sizes

    def _ask(self, method: str, path: str, body: str | None, expected: int, count: bool) -> Reply:
        headers = self._headers | ({"Content-Type": "application/x-www-form-urlencoded"} if body else {})
        started = time.perf_counter()
        self._link.request(method, path, body and body.encode(), headers | ({"Bench-Count": "1"} if count else {}))
        response = self._link.getresponse()
        content = response.read()
        reply = Reply(time.perf_counter() - started, response.headers, content)
        if response.status != expected:
            raise RuntimeError(f"{method} {path} was answered {response.status}, not {expected}.")
        return reply
