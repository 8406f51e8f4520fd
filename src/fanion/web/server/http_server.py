"""The HTTP server, which runs the background jobs beside it."""

import socket
from contextlib import ExitStack

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.server import create_server

from fanion.store.operations import background_loop, database_schema, lab_trials
from fanion.web.notices.sending import send_due

_CONNECTIONS = 480
"""The most connections at once. Each phone keeps one open, and Windows cannot watch more than 512."""
_LARGEST_REQUEST = 170 * 1024 * 1024
"""The size in bytes of a report with as many photos as are allowed, each as large as is allowed."""


def _bound_sockets(host: str, port: int) -> list[socket.socket]:
    """Takes the port on each of the host's addresses, or raises an `OSError` if another program has it.

    Waitress would ask for `SO_REUSEADDR`, which on Windows lets a second server share the port.
    """
    sockets = []
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    with ExitStack() as on_failure:
        for family, kind, protocol, _, address in dict.fromkeys(found):
            listener = on_failure.enter_context(socket.socket(family, kind, protocol))
            listener.setsockopt(socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1)
            if family == socket.AF_INET6:
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            listener.bind(address)
            sockets.append(listener)
        on_failure.pop_all()
    return sockets


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.http = create_server(
            WSGIHandler(),
            sockets=_bound_sockets(host, port),
            threads=8,
            connection_limit=_CONNECTIONS,
            max_request_body_size=_LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # `middleware.forwarded` judges them.
            ident="Fanion",
        )

    def run(self) -> None:
        """Serves until it is interrupted."""
        jobs = {"outbox": send_due, "lab": lab_trials.run_next, "key": database_schema.adopt_secret_key}
        if settings.FANION_SPARE_COPY:
            jobs["copies"] = settings.FANION_SPARE_COPY.refresh
        if settings.FANION_BACKUP_FOLDER:
            jobs["backups"] = settings.FANION_BACKUP_FOLDER.back_up_daily
        with background_loop.running(**jobs):
            self.http.run()
