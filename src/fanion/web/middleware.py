"""What every request and response goes through."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse

from fanion.web import addresses

Handler = Callable[[HttpRequest], HttpResponse]
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def behind_proxy(handle: Handler) -> Handler:
    """A form posted from the public address came by that scheme and host, whatever a proxy made of them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        origin = request.headers.get("Origin")
        if origin and origin == addresses.configured():
            request.META["wsgi.url_scheme"], request.META["HTTP_HOST"] = urlsplit(origin)[:2]
        return handle(request)

    return middleware


def page_headers(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        response.setdefault("Content-Security-Policy", _POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
