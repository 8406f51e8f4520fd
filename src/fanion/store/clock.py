"""The only place that reads the time."""

import time


def now() -> int:
    return int(time.time())
