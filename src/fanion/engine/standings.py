"""Standings that follow from each player's figures."""

from collections.abc import Callable

from fanion.engine.displays import Standing
from fanion.engine.messages import say
from fanion.engine.seats import SeatId
from fanion.engine.state import AnyView


def ranked(view: AnyView, figures: Callable[[SeatId], dict[str, int]]) -> list[Standing]:
    """By the first figure, then the next. A tie is shared, and those who have left come last."""
    found = {seat: figures(seat) for seat in view.seats}
    marks = {seat: (not holder.retired, *found[seat].values()) for seat, holder in view.seats.items()}
    rows = [
        Standing(
            seat,
            1 + sum(mark > marks[seat] for mark in marks.values()),
            found[seat],
            say("Has left the campaign") if holder.retired else None,
        )
        for seat, holder in view.seats.items()
    ]
    return sorted(rows, key=lambda row: row.rank)
