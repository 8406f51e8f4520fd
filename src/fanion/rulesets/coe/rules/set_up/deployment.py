"""Deployment in five waves (COE-13), and the free move (COE-14)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Choices, Decision, Field, Line, Message, Option, Preview, SeatId, say, verbatim
from fanion.rulesets.coe.defaults import WAVES
from fanion.rulesets.coe.rules import turns
from fanion.rulesets.coe.rules.set_up.initiative import WhoStarts
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import CAVALRY, Kind, Order, Troop, Turn, View, other


def contents(settings: Settings) -> dict[int, Message]:
    """Names the kinds of troops in each wave that has any."""
    return {
        wave: say("{value}", value=[name for n, name in WAVES.items() if settings.waves[n - 1] == wave])
        for wave in sorted(set(settings.waves))
    }


def wave_of(view: View, troop: Troop) -> int:
    return view.settings.waves[_usual_wave(troop) - 1]


def _usual_wave(troop: Troop) -> int:
    if not troop.is_unit:
        return 5
    if troop.kind is Kind.ARTILLERY or (troop.kind, troop.order) == (Kind.INFANTRY, Order.SKIRMISH):
        return 1
    if troop.kind in (Kind.INFANTRY, *CAVALRY) and troop.order is Order.CLOSE:
        return 2
    return 4 if troop.kind in (Kind.LIGHT_CHARIOT, *CAVALRY) else 3


def in_wave(view: View, seat: SeatId, wave: int) -> list[str]:
    return [
        troop.name for troop in view.world.troops_of(seat).values() if not troop.held and wave_of(view, troop) == wave
    ]


def free_movers(view: View, seat: SeatId) -> dict[str, Troop]:
    if in_wave(view, other(seat), view.world.wave):
        return {}
    placed = {
        key: t for key, t in view.world.troops_of(seat).items() if not t.held and wave_of(view, t) <= view.world.wave
    }
    return {key: t for key, t in placed.items() if t.is_unit and t.kind is not Kind.ARTILLERY and not t.shifted}


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if world.deploys_first:
        yield Deploy(id=f"wave/{world.wave}/{world.queue[0]}", actors=(world.queue[0],))
    elif world.holder:
        yield WhoDeploysFirst(
            id="wave/starter", actors=(world.holder,), question=say("Who deploys first?"), cites="COE-13"
        )


def step(turn: Turn) -> bool:
    world, first = turn.world, turn.world.deploys_first
    if not first or world.queue:
        return False
    world.wave += 1
    if world.wave in WAVES:
        world.queue = [seat for seat in (first, other(first)) if in_wave(turn, seat, world.wave)]
    else:
        turns.begin(turn)
    return True


@dataclass(kw_only=True)
class WhoDeploysFirst(WhoStarts):
    def resolve(self, turn: Turn, who: SeatId) -> None:
        turn.world.deploys_first = who
        turn.tell("deployer.named", self.cites, who=turn.actor, other=who)


@dataclass(kw_only=True)
class Deploy(Decision):
    rule: ClassVar = "COE-13"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Deploy wave {n} of 5", n=view.world.wave)

    def verb(self, view: View) -> Message:
        return say("Deploy, and take your free move")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Set down: {troops}.", troops=in_wave(view, self.actors[0], view.world.wave)), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        movers = [Option(key, verbatim(troop.name)) for key, troop in free_movers(view, self.actors[0]).items()]
        why = say("Your opponent has nothing in this wave. Each unit gets this once.")
        label = say("Move {n} cm, free", n=view.settings.free_move)
        yield Choices("moved", label, movers, help=why, shown=bool(movers))

    def check(self, view: View, moved: list[str]) -> Preview:
        return Preview(confirm=say("They are on the table"))

    def resolve(self, turn: Turn, moved: list[str]) -> None:
        world, seat = turn.world, turn.world.queue.pop(0)
        turn.tell("wave.deployed", self.rule, who=seat, n=world.wave, troops=in_wave(turn, seat, world.wave))
        for key in moved:
            world.troops[key].shifted = True
        if names := [world.troops[key].name for key in moved]:
            turn.tell("wave.shifted", "COE-14", who=seat, troops=names, n=turn.settings.free_move)
