"""The `fanion` command, in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from tests.services import free_port

FANION = [os.environ["FANION_COMMAND"]] if "FANION_COMMAND" in os.environ else [sys.executable, "-m", "fanion"]
"""CI names the one that it installed from the wheel."""
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
}


def run(*args, env=ENVIRONMENT, **options):
    return subprocess.run([*FANION, *args], capture_output=True, encoding="utf-8", env=env, timeout=120, **options)


def fetch(url, language="en"):
    request = Request(url, headers={"Accept-Language": language})
    return build_opener(ProxyHandler({})).open(request, timeout=30).read().decode()


@contextmanager
def serving(*args, env=ENVIRONMENT):
    """Yields the server's address and its output, once it has begun to speak."""
    port = free_port()
    command = [*FANION, *args, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as server:
        try:
            assert str(port) in server.stdout.readline()
            yield f"http://127.0.0.1:{port}", server.stdout
        finally:
            server.terminate()
