"""What history needs of a game. `engine.game.Game` provides it, and sits above this folder."""

from typing import Any, Protocol

from fanion.engine.basics.seats import SPECTATOR, SeatId, Viewer
from fanion.engine.core.decisions import Decision
from fanion.engine.core.dice import Dice
from fanion.engine.core.state import AnyView, State
from fanion.engine.core.turn import Command, Outcome
from fanion.engine.forms.fields import Answer
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.upgrades import Document


class Replayable(Protocol):
    ruleset: AnyRuleset
    state: State[Any, Any, Any]
    dice: Dice
    present: int

    @property
    def seats(self) -> list[SeatId]: ...

    @property
    def over(self) -> bool: ...

    def at(self, document: Document, *, just_saved: bool = False) -> "Replayable": ...

    def save(self) -> Document: ...

    def view(self, who: Viewer | str = SPECTATOR) -> AnyView: ...

    def waiting_with_defaults(self) -> list[Decision]: ...

    def asked_by(self, command: Command) -> Decision | None: ...

    def replay(
        self,
        command: Command,
        *,
        amendment: Answer | None = None,
        rolled_before: frozenset[str] = frozenset(),
        seeds: tuple[int, int] | None = None,
    ) -> Outcome: ...
