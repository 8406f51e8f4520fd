"""Ranks players or teams, and builds standings from their figures."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from fanion.engine.basics.messages import say
from fanion.engine.basics.seats import SeatId
from fanion.engine.core.state import AnyView
from fanion.engine.display.standings import Standing

K = TypeVar("K")


def ranks_by(marks: Mapping[K, Any]) -> dict[K, int]:
    """Returns the rank of each, 1 for the highest mark. Equal marks share a rank, and the next is skipped."""
    ascending = sorted(marks.values())
    return {name: 1 + len(ascending) - bisect_right(ascending, mark) for name, mark in marks.items()}


def first_placed(ranks: Mapping[K, int]) -> list[K]:
    """Lists those who hold or share first place."""
    return [name for name, rank in ranks.items() if rank == 1]


def in_rank_order(rows: Iterable[Standing]) -> list[Standing]:
    """Sorts the rows of the standings, the best first. Rows of one rank keep their order."""
    return sorted(rows, key=lambda row: row.rank)


def ranked(view: AnyView, figures: Callable[[SeatId], dict[str, int]]) -> list[Standing]:
    """Ranks the seats by their first figure, then the next. A tie is shared, and those who have left come last."""
    found = {seat: figures(seat) for seat in view.seats}
    ranks = ranks_by({seat: (not holder.retired, *found[seat].values()) for seat, holder in view.seats.items()})
    return in_rank_order(
        Standing(seat, ranks[seat], found[seat], say("Has left the campaign") if holder.retired else None)
        for seat, holder in view.seats.items()
    )
