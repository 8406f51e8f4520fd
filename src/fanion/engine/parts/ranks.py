"""Ranks players or teams by any marks that can be compared, where `ranking.ranked` would not do."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from fanion.engine.display.standings import Standing

K = TypeVar("K")


def ranks_by(marks: Mapping[K, Any]) -> dict[K, int]:
    """Returns the rank of each, 1 for the highest mark. Equal marks share a rank, and the next is skipped."""
    return {name: 1 + sum(other > mark for other in marks.values()) for name, mark in marks.items()}


def first_placed(ranks: Mapping[K, int]) -> list[K]:
    """Lists those who hold or share first place."""
    return [name for name, rank in ranks.items() if rank == 1]


def in_rank_order(rows: Iterable[Standing]) -> list[Standing]:
    """Sorts the rows of the standings, the best first. Rows of one rank keep their order."""
    return sorted(rows, key=lambda row: row.rank)
