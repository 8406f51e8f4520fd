"""Keeps slow requests to a few of the server's threads, and knows how far each has got.

A request is not known to be slow until it reports a long job. Outside a request, reports do nothing.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from fanion.engine import Message, Refusal, say

T = TypeVar("T")
MOST_ADMITTED = 4
"""How many slow requests may be running or waiting to. The server has this many extra threads for them."""
LONG = 200
"""From how many steps a job is slow. A step is about a millisecond's work, such as one entry of a journal."""
_RUNNING = threading.BoundedSemaphore(2)
_LOCK = threading.Lock()


class Busy(Refusal):
    """The request has changed nothing, and can be sent again shortly."""


@dataclass(eq=False)
class Job:
    """One request's slow work."""

    browser: str
    doing: Message | None = None
    done: int = 0
    total: int = 0
    running: bool = False
    is_preview: bool = False
    outdated: bool = False
    """True if it is a preview of a form that has been edited again since."""


_admitted: list[Job] = []
_current = ContextVar[Job | None]("job", default=None)


@contextmanager
def watching(browser: str) -> Iterator[None]:
    """Surrounds a request from that browser."""
    job = Job(browser)
    token = _current.set(job)
    try:
        yield
    finally:
        _current.reset(token)
        if job.running:
            _RUNNING.release()
        with _LOCK:
            if job in _admitted:
                _admitted.remove(job)


def report(doing: Message, done: int = 0, total: int = LONG) -> None:
    """Notes the request's progress. The first report of a long job waits for its turn, or raises `Busy`."""
    job = _current.get()
    if job is None or total < LONG:
        return
    if job.outdated:
        raise Busy(say("This form has been changed in another tab. Try again."))
    if not job.running:
        _wait_for_a_turn(job)
    job.doing, job.done, job.total = doing, done, total


def counted(doing: Message, steps: Iterable[T], total: int) -> Iterator[T]:
    """Yields the steps, and reports each."""
    for done, step in enumerate(steps):
        report(doing, done, total)
        yield step


def replace_earlier_previews() -> None:
    """Marks this request as a preview, and stops those that its browser asked for before."""
    if job := _current.get():
        job.is_preview = True
        for earlier in jobs_of(job.browser):
            earlier.outdated = earlier.is_preview and earlier is not job


def jobs_of(browser: str) -> list[Job]:
    with _LOCK:
        return [job for job in _admitted if browser and job.browser == browser]


def _wait_for_a_turn(job: Job) -> None:
    with _LOCK:
        if len(_admitted) >= MOST_ADMITTED:
            raise Busy(say("The server is busy with other long jobs. Nothing was lost: try again in a minute."))
        job.doing = say("Waiting for another long job")
        _admitted.append(job)
    _RUNNING.acquire()
    job.running = True
