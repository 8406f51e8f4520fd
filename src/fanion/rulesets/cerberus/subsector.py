"""A sub-sector as an organiser writes it, in a settings file: systems, their planets, and the objectives on those."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

import pydantic

from fanion.boards.hexes import disc
from fanion.engine import Phrase
from fanion.engine.basics.messages import Mark
from fanion.engine.settings.declaring import Positive
from fanion.rulesets.cerberus.defaults import Kind, Worth

HexName = Annotated[str, pydantic.Field(pattern="^[A-L]([1-9]|1[0-2])$")]
Name = Annotated[
    dict[str, Annotated[str, pydantic.Field(pattern=r"\S", max_length=40)]],
    pydantic.Field(min_length=1),
    Mark("phrase"),
]
Look = Literal["verdant", "ocean", "desert", "ice", "lava", "caverns", "storm"]

_RADII = {"small": 1, "medium": 2, "large": 3}


class Environment(StrEnum):
    FROST = "frost"
    CORAG = "corag"
    ACHERON = "acheron"


@dataclass(slots=True)
class Spot:
    """An objective. What it leaves out comes from the usual one of its kind; a mystery with no kind is drawn."""

    hex: HexName
    kind: Kind | None = None
    name: Name | None = None
    pc: Worth | None = None
    bonus: Phrase | None = None
    mystery: bool = False
    neutral: bool = False

    def __post_init__(self) -> None:
        if not self.kind and not self.mystery:
            raise ValueError(f"the objective at {self.hex} needs a kind, or mystery = true")


@dataclass(slots=True)
class PlanetChart:
    name: Name
    level: Worth
    size: Literal["small", "medium", "large"] = "small"
    hexes: list[HexName] = field(default_factory=list)
    """Its hexes, for a planet of any shape. If they are given, `size` is ignored."""
    majority: Positive | None = None
    look: Look = "verdant"
    environment: Environment | None = None
    rules: Phrase | None = None
    objectives: list[Spot] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.hexes = list(dict.fromkeys(self.hexes)) or list(disc(_RADII[self.size]))
        spots = [spot.hex for spot in self.objectives]
        if stray := [cell for cell in spots if cell not in self.hexes or spots.count(cell) > 1]:
            raise ValueError(f"{stray[0]} is not a hex of this planet, or has two objectives")
        if self.majority and not len(self.hexes) / 2 < self.majority <= len(self.hexes):
            raise ValueError(
                f"majority must be more than half of the planet's {len(self.hexes)} hexes, and at most all"
            )


@dataclass(slots=True)
class System:
    name: Name
    act: Positive
    planets: Annotated[list[PlanetChart], pydantic.Field(min_length=1, max_length=6)]
