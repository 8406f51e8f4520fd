"""The stylesheets as one file, which a phone fetches once for each release."""

import hashlib
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from fanion.web import STATIC

_SHEETS = {path.stem: path for path in (STATIC / "css").glob("*.css")}


@cache
def address(names: tuple[str, ...]) -> str:
    version = hashlib.sha256(_joined(names)).hexdigest()[:12]
    return f"{reverse('stylesheet', args=['+'.join(names)])}?v={version}"


def stylesheet(request: HttpRequest, names: str) -> HttpResponse:
    wanted = tuple(dict.fromkeys(names.split("+")))
    if not _SHEETS.keys() >= set(wanted):
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(_joined(wanted), "text/css; charset=utf-8", headers=headers)


def _joined(names: tuple[str, ...]) -> bytes:
    return b"\n".join(_SHEETS[name].read_bytes() for name in names)
