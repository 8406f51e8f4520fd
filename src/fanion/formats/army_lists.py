"""An army list as read from a file, before any ruleset has judged it."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol, runtime_checkable

from fanion.engine import Answer, Message
from fanion.engine.forms import Form
from fanion.engine.state import AnyView


@dataclass(frozen=True, slots=True)
class ListedUnit:
    name: str
    """The catalogue's."""
    points: Decimal
    category: str = ""
    custom_name: str = ""
    group: str = ""
    priced: bool = True
    """False where the file does not hold its points, which the player must give."""


@dataclass(frozen=True, slots=True)
class ArmyList:
    name: str
    faction: str
    units: list[ListedUnit]
    warnings: list[Message] = field(default_factory=list)
    stated: Decimal | None = None
    """The file's own total."""

    @property
    def points(self) -> Decimal:
        return sum((unit.points for unit in self.units), Decimal())


@runtime_checkable
class TakesArmyList(Protocol):
    """A decision that can be filled in from a file. Its page offers an upload, and a box to paste into."""

    def from_army_list(self, view: AnyView, army: ArmyList, so_far: Form) -> Answer:
        """The fields that it fills in, for the player to review: they need not be legal."""
