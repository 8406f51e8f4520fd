"""The harness for any ruleset's tests: a campaign in memory, loaded dice, and a check on refusals."""

from fanion.testing.dice import LoadedDice
from fanion.testing.table import Table, refused

__all__ = ["LoadedDice", "Table", "refused"]
