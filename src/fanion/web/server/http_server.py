"""The HTTP server, which runs the background jobs beside it."""

import gc
import socket
import sys
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from fanion.store import slow_work
from fanion.store.campaigns import unfinished
from fanion.store.operations import background_loop, database_schema, lab_trials
from fanion.web.notices.sending import send_due

_CONNECTIONS = 480
"""The most connections at once. Each phone keeps one open, and Windows cannot watch more than 512."""
_KEPT_FREE = 40
_THREADS = 4
"""The threads that slow work can never take. More would only take turns at the interpreter, at a cost."""
_THREAD_TURN = 0.001
"""For how many seconds a thread keeps the interpreter. A quick request waits this long for a slow one at each query."""
_LARGEST_REQUEST = 170 * 1024 * 1024
"""The size in bytes of the largest archive or backup that a browser may send, with room for its form."""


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


class _Connection(HTTPChannel):
    """A client's connection. When few are left, a new one closes those that have been idle the longest."""

    def __init__(self, server: Any, sock: socket.socket, addr: Any, adj: Any, map: Any = None) -> None:
        if (too_many := len(map) - (_CONNECTIONS - _KEPT_FREE)) > 0:
            idle = [each for each in map.values() if isinstance(each, _Connection) and each.is_idle()]
            for connection in sorted(idle, key=lambda each: each.last_activity)[:too_many]:
                connection.will_close = True
        super().__init__(server, sock, addr, adj, map)

    def is_idle(self) -> bool:
        """Tells whether no request is being served or answered. One that is being sent has recent activity."""
        return not (self.requests or self.total_outbufs_len)


class Server:
    def __init__(self, host: str, port: int) -> None:
        dispatchers: dict[int, Any] = {}
        self.http = create_server(
            WSGIHandler(),
            sockets=_bound_sockets(host, port),
            threads=_THREADS + slow_work.MOST_ADMITTED,
            connection_limit=_CONNECTIONS,
            max_request_body_size=_LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # `middleware.forwarded` judges them.
            ident="Fanion",
            map=dispatchers,
        )
        for listener in list(dispatchers.values()):
            if isinstance(listener, BaseWSGIServer):
                listener.channel_class = _Connection

    def run(self) -> None:
        """Serves until it is interrupted."""
        sys.setswitchinterval(_THREAD_TURN)
        # A full collection stops every thread for as long as it takes to walk through a long correction's objects.
        gc.freeze()
        gc.set_threshold(10_000, 10, 30)
        jobs = {"outbox": send_due, "lab": lab_trials.run_next, "key": database_schema.adopt_secret_key}
        jobs["leftovers"] = unfinished.discard_abandoned
        if settings.FANION_SPARE_COPY:
            jobs["copies"] = settings.FANION_SPARE_COPY.refresh
        if settings.FANION_BACKUP_FOLDER:
            jobs["backups"] = settings.FANION_BACKUP_FOLDER.back_up_daily
        with background_loop.running(**jobs):
            self.http.run()
