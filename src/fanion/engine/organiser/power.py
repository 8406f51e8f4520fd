"""The base of the decisions that the organiser has in every ruleset."""

from dataclasses import dataclass
from typing import ClassVar

from fanion.engine.basics.seats import ORGANISER, SeatId
from fanion.engine.core.decisions import Call, Decision, Shelf
from fanion.engine.ruleset.desk import Desk
from fanion.engine.ruleset.interface import AnyRuleset


@dataclass(kw_only=True)
class Power(Decision):
    """A decision that the organiser has in every ruleset."""

    shelf: ClassVar[Shelf] = "desk"
    actors: tuple[SeatId, ...] = (ORGANISER,)
    call: Call = Call.MAY
    ruleset: AnyRuleset

    @property
    def desk(self) -> Desk:
        assert self.ruleset.desk
        return self.ruleset.desk
