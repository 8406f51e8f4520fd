"""Parts for the strip of steps that shows how far a turn has got."""

from typing import Literal

from fanion.engine.basics.messages import Message, say


def progress_of(step: int, now: int) -> Literal["done", "now", "later"]:
    """Says where a step stands, from its index and that of the step under way."""
    if step == now:
        return "now"
    return "done" if step < now else "later"


def done_of(done: int, of: int) -> Message:
    """Returns a step's note of how many players have finished it."""
    return say("{done} of {of} done", done=done, of=of)
