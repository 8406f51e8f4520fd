import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from fanion.web.server import http_server
from tests.processes import serving

EXCLUSIVE = ~socket.SO_REUSEADDR


@pytest.fixture
def windows(monkeypatch):
    """Gives sockets the options of Windows, where `SO_REUSEADDR` shares a port as `SO_REUSEPORT` does here."""
    asked = []

    class Socket(socket.socket):
        def setsockopt(self, level, option, value):
            if level == socket.SOL_SOCKET and not self.getsockname()[1]:
                asked.append(option)
                if option == socket.SO_REUSEADDR:
                    super().setsockopt(level, socket.SO_REUSEPORT, value)

    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", EXCLUSIVE, raising=False)
    monkeypatch.setattr(socket, "socket", Socket)
    return asked


def test_on_windows_a_second_server_cannot_share_the_port(windows):
    first = http_server.Server("127.0.0.1", 0).http
    try:
        assert windows == [EXCLUSIVE]
        with pytest.raises(OSError, match="in use"):
            http_server.Server("127.0.0.1", int(first.effective_port))
    finally:
        first.close()
        first.task_dispatcher.shutdown()


def test_idle_connections_give_way_to_new_ones(tmp_path):
    with serving("serve", "--data", str(tmp_path)) as (address, _), ExitStack() as phones:
        for _ in range(600):
            link = phones.enter_context(closing(HTTPConnection(address.removeprefix("http://"), timeout=20)))
            link.request("GET", "/healthz")
            assert link.getresponse().read() == b"ok"
