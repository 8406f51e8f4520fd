"""Applies the rate limits to requests, and answers those who have tried too often. The store does the counting."""

import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from fanion.store.people import rate_limits
from fanion.store.people.rate_limits import TooMany
from fanion.web.site.rendering import page


def address(request: HttpRequest) -> str:
    """Returns the address that a request counts against. An IPv6 subscriber has a whole /64."""
    given: str = request.META.get("REMOTE_ADDR", "")
    try:
        number = ipaddress.ip_address(given)
    except ValueError:
        return given
    if isinstance(number, ipaddress.IPv6Address):
        return str(number.ipv4_mapped or ipaddress.IPv6Network((int(number), 64), strict=False))
    return given


@contextmanager
def guessing(request: HttpRequest, code: str) -> Iterator[None]:
    """Counts a 404 inside it as a wrong code. Past the limit a right one is refused too, or guessing would go on."""
    allowance = rate_limits.WRONG_CODES.of(address(request))
    rate_limits.check(allowance)
    try:
        yield
    except Http404:
        rate_limits.spend(allowance, on=code)
        raise


def opened_by_code(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Limits guesses at a page with a code in its path. The waiting page can resend the form, passwords aside."""

    @wraps(view)
    def guarded(request: HttpRequest, **args: Any) -> HttpResponse:
        try:
            with guessing(request, request.path):
                return view(request, **args)
        except TooMany as error:
            typed = {name: value for name, value in request.POST.items() if "password" not in name}
            return with_wait(page(request, "too_many_requests.html", error=error, typed=typed), error)

    return guarded


def with_wait(response: HttpResponse, error: Exception | None) -> HttpResponse:
    """Turns the response into a 429 if the error is a rate limit."""
    if isinstance(error, TooMany):
        response.status_code, response["Retry-After"] = 429, str(error.seconds)
    return response
