"""COE-20: the turns of the battle. Each player's half of a turn is called a go."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Decision, Message, Preview, say
from fanion.rulesets.coe.rules.play import arrivals
from fanion.rulesets.coe.state import SEATS, Phase, Turn, View, enter


def begin(turn: Turn) -> None:
    enter(turn, Phase.PLAY)
    _open_go(turn)


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    unsettled = (
        world.claims or arrivals.flank_test_is_due(view) or any(army.springing for army in world.armies.values())
    )
    if not unsettled:
        yield EndTurn(id=f"{arrivals.this_go(view)}/end", actors=(world.active,))


def _open_go(turn: Turn) -> None:
    world = turn.world
    world.throws = {}
    if world.active == world.first:
        turn.renew_seed()
    turn.tell("turn.opened", "COE-20", who=world.active, n=world.turn)
    arrivals.bring_on_the_flank_march(turn)


@dataclass(kw_only=True)
class EndTurn(Decision):
    rule: ClassVar = "COE-20"

    def title(self, view: View) -> Message:
        return say("Play turn {n}", n=view.world.turn)

    def check(self, view: View) -> Preview:
        return Preview(confirm=say("End my turn"))

    def resolve(self, turn: Turn) -> None:
        world = turn.world
        if world.go + 1 < 2 * turn.settings.turns:
            world.go += 1
            return _open_go(turn)
        turn.tell("turns.over", self.rule)
        enter(turn, Phase.CLAIMS, *(seat for seat in SEATS if not world.armies[seat].achieved))
