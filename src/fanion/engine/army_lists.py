"""An army list as read from a file, before any ruleset has judged it."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol, runtime_checkable

from fanion.engine.fields import Answer
from fanion.engine.forms import Form
from fanion.engine.messages import Message, say
from fanion.engine.previews import Line, Refusal
from fanion.engine.state import AnyView

LONGEST_NAME = 80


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

    @property
    def label(self) -> str:
        """What its player calls it."""
        return (self.custom_name or self.name)[:LONGEST_NAME]

    @property
    def whole_points(self) -> int | None:
        return math.ceil(self.points) if self.priced else None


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

    def at_most(self, most: int) -> list[ListedUnit]:
        if len(self.units) > most:
            raise Refusal(say("This list is over the limit of {n} units.", n=most))
        return self.units


@runtime_checkable
class TakesArmyList(Protocol):
    """A decision that can be filled in from a file. Its page offers an upload, and a box to paste into."""

    def from_army_list(self, view: AnyView, army: ArmyList, so_far: Form) -> Answer:
        """The fields that it fills in, for the player to review: they need not be legal."""


@runtime_checkable
class ComparesArmyList(TakesArmyList, Protocol):
    """Its list is a newer state of an army that the campaign already has."""

    def difference(self, view: AnyView, army: ArmyList, so_far: Form) -> list[Line]:
        """What becomes of each unit of either."""
