"""The product's routes, and those that only the benchmarks serve."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import Context, Engine
from django.urls import path

from bench.web.server import peak_megabytes
from fanion.web.server import urls

_BARE = Engine().from_string("<!doctype html><title>Hello</title><p>Hello, {{ user.username }}.</p>")


@login_required
def bare(request: HttpRequest) -> HttpResponse:
    """The yardstick: the same middleware, a session, its user and a line of template."""
    return HttpResponse(_BARE.render(Context({"user": request.user})))


def peak(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(peak_megabytes()))


urlpatterns = [path("bench/bare", bare), path("bench/peak", peak), *urls.urlpatterns]
