"""Discord's Execute Webhook call, its limits, and the addresses that the installation allows for it."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings

from fanion.engine import HOUR, Refusal, say
from fanion.store.notices.outbox import Fault, NotSentError

MOST_CHARACTERS = 2000
MOST_FILE_BYTES = 10 << 20
_TIMEOUT = 15
_UNTIL_CORRECTED = 10**9
"""The pause after a call to a dead webhook, in seconds. Discord may ban an address that keeps calling one."""
_SUPPRESS_EMBEDS = 1 << 2
_ADDRESS = re.compile(
    r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]{1,5})?)/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?(\?thread_id=[0-9]+)?",
    re.ASCII,
)


def allowed() -> list[str]:
    """Returns the origins at which webhooks are allowed. A bare host stands for HTTPS on the usual port."""
    return [
        (host if "://" in host else f"https://{host}").lower().rstrip("/") for host in settings.FANION_WEBHOOK_HOSTS
    ]


def clean(typed: str) -> str:
    """Returns a webhook's address, or refuses one that is malformed or not allowed."""
    found = _ADDRESS.fullmatch(typed.strip())
    if not found or len(found[0]) > 400:
        raise Refusal(say("That is not a webhook’s address. It looks like https://discord.com/api/webhooks/123/abc."))
    if found["origin"] not in allowed():
        raise Refusal(
            say("This server does not allow webhooks at {host}. Its host can change that.", host=found["origin"])
        )
    return found[0]


def post(url: str, site: str, text: str, mentioned: Sequence[str] = (), picture: bytes | None = None) -> int:
    """Sends a Discord message, and returns the seconds to wait before the next.

    `site` is this server's address. Only `mentioned` users can be pinged.
    """
    try:
        # Discord hands out addresses with no version. They reach version 6, whose delays are in milliseconds.
        versioned = re.sub("/api(/v[0-9]+)?/", "/api/v10/", clean(url), count=1)
        target = httpx.URL(versioned).copy_merge_params({"wait": "true"})
    except Refusal:
        raise NotSentError(Fault.FORBIDDEN) from None
    payload = {"content": text, "allowed_mentions": {"parse": [], "users": list(mentioned)}, "flags": _SUPPRESS_EMBEDS}
    body: dict[str, Any] = {"json": payload}
    if picture and len(picture) <= MOST_FILE_BYTES:
        attached = payload | {"attachments": [{"id": 0, "filename": "map.png"}]}
        body = {
            "data": {"payload_json": json.dumps(attached)},
            "files": {"files[0]": ("map.png", picture, "image/png")},
        }
    try:
        reply = _client().post(target, headers={"User-Agent": _user_agent(site)}, **body)
    except httpx.HTTPError as error:
        raise NotSentError(Fault.UNREACHABLE, type(error).__name__) from None
    return _read(reply)


@cache
def _user_agent(site: str) -> str:
    """Discord asks every client to name itself in this form."""
    return f"DiscordBot ({site}, {version('fanion')})"


@cache
def _client() -> httpx.Client:
    """Returns a client that follows no redirect and uses no proxy, since either could reach a forbidden host."""
    return httpx.Client(timeout=_TIMEOUT, follow_redirects=False, trust_env=False)


def _read(reply: httpx.Response) -> int:
    body: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        body = dict(reply.json())
    if reply.is_success:
        spent = reply.headers.get("X-RateLimit-Remaining") == "0"
        return _seconds(reply.headers.get("X-RateLimit-Reset-After")) if spent else 0
    detail = f"{reply.status_code} {body.get('message') or reply.reason_phrase}"
    if reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise NotSentError(
            Fault.BUSY, detail, max(map(_seconds, (reply.headers.get("Retry-After"), body.get("retry_after"))))
        )
    if reply.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.NOT_FOUND):
        raise NotSentError(Fault.REFUSED, detail, _UNTIL_CORRECTED)
    raise NotSentError(Fault.UNREACHABLE if reply.is_server_error else Fault.REFUSED, detail)


def _seconds(given: Any) -> int:
    """Reads a delay and adds a second to it, since the clock counts whole seconds."""
    try:
        return min(24 * HOUR, max(0, math.ceil(float(given))) + 1)
    except (TypeError, ValueError, OverflowError):
        return 0
