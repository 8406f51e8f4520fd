"""Keeps secrets out of the log: links that are keys, tokens, passwords and webhooks."""

import logging
import re
from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import ResolverMatch, resolve

_HIDDEN = "[hidden]"
_SECRETS = re.compile(
    r"""
      (?<=://)[^\s/]+(?=@)                              # user:password@host
    | (?<=/webhooks/)[0-9]+/[\w-]+
    | (?<=Bearer\ )\S+
    | \b[0-9A-HJKMNP-TV-Z]{5}(-?[0-9A-HJKMNP-TV-Z]{5})+\b  # one of `store.codes`
    """,
    re.VERBOSE,
)
_PATH = re.compile(r"(https?://[^\s/]+)?(/[\w./-]+)")
_SECRET_INPUT = re.compile("password|code|token|key|url")
_SHORTEST = 6
"""A shorter secret is not hidden, since hiding every "fr" or "p1" would leave nothing to read."""


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            text = text.replace(f": {request.path}", f": {request.method} {_route(request.path)}", 1)
            for secret in sorted(_carried_by(request), key=len, reverse=True):
                text = text.replace(secret, _HIDDEN) if len(secret) >= _SHORTEST else text
        return _SECRETS.sub(_HIDDEN, _PATH.sub(_without_code, text))


def _match(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Exception:  # What is being logged may be that the routes cannot be loaded.
        return None


def _route(path: str) -> str:
    """Returns a path that is safe to log. One that leads nowhere is hidden, since it may be a mistyped key."""
    if not (found := _match(path)):
        return _HIDDEN
    return f"/{found.route}" if "code" in found.kwargs else path.encode("unicode_escape").decode()


def _without_code(link: re.Match[str]) -> str:
    found = _match(link[2].rstrip("./"))
    return link[0].replace(f"/{found.kwargs['code']}", f"/{_HIDDEN}") if found and "code" in found.kwargs else link[0]


def _carried_by(request: HttpRequest) -> Iterator[str]:
    """Yields the secrets in a request, which an exception may quote. The body is looked at only if already read."""
    if request.resolver_match:
        yield request.resolver_match.kwargs.get("code", "")
    yield request.headers.get("Authorization", "").rpartition(" ")[2]
    for cookie in request.COOKIES.values():
        yield from cookie.split(".")
    if hasattr(request, "_post"):
        for name, values in request.POST.lists():
            if _SECRET_INPUT.search(name):
                yield from values
