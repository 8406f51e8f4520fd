"""The product's server, with a meter round each request and two routes more. It prints its port."""

import argparse
import json
import resource
import signal
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

from django.db import connection
from django.db.backends.signals import connection_created
from django.http import HttpRequest, HttpResponse

from bench.web import meters
from fanion.web.server import django_settings, installation


def metered(handle: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Counting takes time, so it is done only on demand."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.thread_time()
        with meters.counting() if "HTTP_BENCH_COUNT" in request.META else nullcontext() as work:
            response = handle(request)
        response["Bench-Cpu"] = str(time.thread_time() - started)
        if work:
            response["Bench-Work"] = json.dumps(asdict(work))
        return response

    return middleware


def peak_megabytes() -> float:
    """On Linux, `getrusage` starts from the size of the process that started this one."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _skip_fsync(**signalled: object) -> None:
    connection.connection.execute("PRAGMA synchronous=OFF")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-fsync", action="store_true")
    chosen = parser.parse_args()
    if chosen.no_fsync:
        connection_created.connect(_skip_fsync)
    middleware = ["bench.web.server.metered", *django_settings.MIDDLEWARE]
    installation.start(chosen.data, ROOT_URLCONF="bench.web.urls", MIDDLEWARE=middleware)
    from fanion.web.server.http_server import Server

    server = Server("127.0.0.1", 0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(server.http.effective_port, flush=True)  # type: ignore[union-attr]
    server.run()


if __name__ == "__main__":
    main()
