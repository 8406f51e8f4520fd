"""Every figure and table that a club may change."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from fanion.engine import Field, Flag, Number, say
from fanion.engine.settings import Amount, Face, Positive, no_unknown_keys
from fanion.rulesets.coe import tables
from fanion.rulesets.coe.tables import Climate, Piece

_Few = Annotated[int, pydantic.Field(ge=0, le=6, strict=True)]


@no_unknown_keys
@dataclass(slots=True)
class Settings:
    turns: Annotated[int, pydantic.Field(ge=1, le=20, strict=True)] = 6
    winter_along_long_edge: bool = False
    latecomers_flee: bool = False
    pieces: dict[str, Piece] = field(default_factory=tables.pieces)
    climates: Annotated[dict[str, Climate], pydantic.Field(min_length=1)] = field(default_factory=tables.climates)
    mounted_scouts: _Few = 3

    free_move: Amount = 10
    flank_step: Positive = 30
    ambush_on: Face = 4
    cannon_range: Positive = 90

    general_vp: Amount = 25
    commander_vp: Amount = 10
    baggage_vp: Amount = 20
    objective_vp: Amount = 50
    break_percent: Annotated[int, pydantic.Field(ge=1, le=100, strict=True)] = 50

    def __post_init__(self) -> None:
        if odd := [name for name in (*self.pieces, *self.climates) if not name.isidentifier() or name[0] == "_"]:
            raise ValueError(f"“{odd[0]}”: name a piece or climate with letters and digits alone")
        for name, climate in self.climates.items():
            if unknown := [kind for kind in (climate.compulsory, *climate.others) if kind not in self.pieces]:
                raise ValueError(f"climates.{name}: there is no piece named “{unknown[0]}”")
            if self.pieces[climate.compulsory].linear:
                raise ValueError(f"climates.{name}: the compulsory piece cannot be a river or road")


def set_up(usual: Settings) -> Iterator[Field]:
    yield Number("turns", say("Turns"), 1, 20, initial=usual.turns)
    winter = say("In winter, deploy along the long edge")
    yield Flag("winter_along_long_edge", winter, initial=usual.winter_along_long_edge)
    yield Flag("latecomers_flee", say("Troops that never arrive count as fled"), initial=usual.latecomers_flee)
