"""Standings that follow from each player's figures."""

from collections.abc import Callable

from fanion.engine.basics.messages import say
from fanion.engine.basics.seats import SeatId
from fanion.engine.core.state import AnyView
from fanion.engine.display.standings import Standing


def ranked(view: AnyView, figures: Callable[[SeatId], dict[str, int]]) -> list[Standing]:
    """Ranks the seats by their first figure, then the next. A tie is shared, and those who have left come last."""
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
