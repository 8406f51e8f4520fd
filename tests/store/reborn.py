"""A server that is born again whenever it is killed, and prints each life's process id.

It forks, so that a life does not wait for imports and first uses. Each life opens the database afresh.
"""

import gc
import os
import sys
from pathlib import Path

from fanion.web.server import installation

if __name__ == "__main__":
    installation.start(Path(sys.argv[1]))
    from django.db import connection, transaction
    from django.test import Client

    from fanion.web.server.http_server import Server
    from tests.store.crowds import Script

    with transaction.atomic():
        warming = Script.found()
        seat, decision, answer = warming.commands[0]
        url, headers = (
            f"/api/v1/campaigns/{warming.campaign}/answers",
            {"Authorization": f"Bearer {warming.tokens[seat]}"},
        )
        assert (
            Client()
            .post(url, {"decision": decision, "answer": answer}, "application/json", headers=headers)
            .json()["entry"]
        )
        transaction.set_rollback(True)
    gc.freeze()
    connection.close()
    while sys.stdin.readline():
        if not (life := os.fork()):
            server = Server("127.0.0.1", int(sys.argv[2]))
            print(os.getpid(), flush=True)
            server.run()
        os.waitpid(life, 0)
