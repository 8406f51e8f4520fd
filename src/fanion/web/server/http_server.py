"""The web server, with the clock and the outbox beside it."""

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.server import create_server

from fanion.store.operations import background_loop, database_schema, lab_trials
from fanion.web.notices.sending import send_due

_CONNECTIONS = 480
"""Each phone keeps one open. Windows cannot watch more than 512."""
_LARGEST_REQUEST = 170 * 1024 * 1024
"""A report with as many photos as are allowed, each as large as is allowed."""


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.http = create_server(
            WSGIHandler(),
            host=host,
            port=port,
            threads=8,
            connection_limit=_CONNECTIONS,
            max_request_body_size=_LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # `middleware.forwarded` judges them.
            ident="Fanion",
        )

    def run(self) -> None:
        """Until interrupted."""
        jobs = {"outbox": send_due, "lab": lab_trials.run_next, "key": database_schema.adopt_secret_key}
        jobs |= {"copies": settings.FANION_COPIER.refresh} if settings.FANION_COPIER else {}
        jobs |= {"backups": settings.FANION_SHELF.keep_daily} if settings.FANION_SHELF else {}
        with background_loop.running(**jobs):
            self.http.run()
