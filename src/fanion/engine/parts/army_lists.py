"""An army list as read from a file, before any ruleset has judged it."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol, runtime_checkable

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Refusal
from fanion.engine.core.state import AnyView
from fanion.engine.forms.fields import Answer
from fanion.engine.forms.reading import Form

LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class ListedUnit:
    """One unit of an army list, as the file gives it."""

    name: str
    """The unit's name in the game's catalogue."""
    points: Decimal
    category: str = ""
    custom_name: str = ""
    group: str = ""
    priced: bool = True
    """False where the file does not hold its points, which the player must give."""

    @property
    def label(self) -> str:
        """Returns what the player calls the unit: their own name for it, or else the catalogue's."""
        return (self.custom_name or self.name)[:LONGEST_NAME]

    @property
    def whole_points(self) -> int | None:
        return math.ceil(self.points) if self.priced else None


@dataclass(frozen=True, slots=True)
class ArmyList:
    """An army list that was read from a file or from pasted text."""

    name: str
    faction: str
    units: list[ListedUnit]
    warnings: list[Message] = field(default_factory=list)
    stated: Decimal | None = None
    """The total that the file itself states, if it states one."""

    @property
    def points(self) -> Decimal:
        return sum((unit.points for unit in self.units), Decimal())

    def at_most(self, most: int) -> list[ListedUnit]:
        """Returns the units, or raises a `Refusal` if there are more than `most`."""
        if len(self.units) > most:
            raise Refusal(say("This list is over the limit of {n} units.", n=most))
        return self.units


@runtime_checkable
class TakesArmyList(Protocol):
    """A decision that can be filled in from a file. Its page offers an upload, and a box to paste into."""

    def from_army_list(self, view: AnyView, army: ArmyList, so_far: Form) -> Answer:
        """Returns the fields that the list fills in. The player reviews them, so they need not be legal."""


@runtime_checkable
class ComparesArmyList(TakesArmyList, Protocol):
    """A decision whose list is a newer version of an army that the campaign already has."""

    def difference(self, view: AnyView, army: ArmyList, so_far: Form) -> list[Line]:
        """Says what becomes of each unit of the old army and of the new list."""
