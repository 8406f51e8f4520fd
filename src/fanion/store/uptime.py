"""Tracks since when the server has run without a break, so that a deadline that it slept through can wait."""

import time

from fanion.store import clock

_BREAK = 120
"""Seconds of silence from the background loop that mean the computer was asleep."""
LATE = 5 * 60
"""A deadline that is overdue by less than this fires, so that a quick restart stops nothing."""

_since: int | None = None
_beat = 0.0


def start() -> None:
    global _since, _beat
    _since, _beat = clock.now(), time.time()


def stop() -> None:
    global _since
    _since = None


def beat() -> None:
    global _since, _beat
    if _since is not None and time.time() - _beat > _BREAK:
        _since = clock.now()
    _beat = time.time()


def slept_through(deadline: int) -> bool:
    """Tells whether the server was down at a deadline. A page may be asked for on waking, before the loop notices."""
    beat()
    return _since is not None and deadline < _since - LATE
