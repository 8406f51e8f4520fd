"""Tests at the table: skirmishers that are charged through (COE-21), morale, panic (COE-26) and ground (COE-27)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Flag,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    say,
    verbatim,
)
from fanion.rulesets.coe.defaults import GROUNDS, Ground
from fanion.rulesets.coe.rules import scoring
from fanion.rulesets.coe.rules.play.arrivals import this_go
from fanion.rulesets.coe.rules.rolls import Faces, passes, real_dice, throw, to_pass
from fanion.rulesets.coe.state import CAVALRY, CHARIOTS, SEATS, Harm, Order, Troop, Turn, View
from fanion.rulesets.coe.text.terms import whose


def dice_lost(troop: Troop, ground: Ground, *, charging: bool) -> int:
    """Returns how many D6 that ground takes off a troop's move."""
    if ground is Ground.DIFFICULT:
        return charging + 2 * (troop.kind in CHARIOTS)
    slowed = troop.kind in CAVALRY or troop.order is not Order.SKIRMISH
    return (1 + charging) * slowed if ground is Ground.VERY_DIFFICULT else 0


def wrecks(troop: Troop, ground: Ground) -> bool:
    return ground is Ground.VERY_DIFFICULT and troop.kind in CHARIOTS


def decisions(view: View) -> Iterator[Decision]:
    shared: dict[str, Any] = {"actors": SEATS, "call": Call.MAY}
    about = f"{this_go(view)}/test"
    for name, test in (("ground", CrossGround), ("panic", Panic), ("reform", Reform)):
        if any(_takers(view, test.concerns)):
            yield test(id=f"{about}/{name}", **shared)
    yield Morale(id=f"{about}/morale", **shared)


def _takers(view: View, concerns: Callable[[Troop], bool]) -> Iterator[str]:
    return (key for key, troop in view.world.troops.items() if concerns(troop) and troop.on_table)


def _units(view: View, concerns: Callable[[Troop], bool]) -> list[Option]:
    """Returns an option for each unit that a test concerns, those of the player whose turn it is first."""
    troops, active = view.world.troops, view.world.active
    keys = sorted(_takers(view, concerns), key=lambda key: troops[key].seat != active)
    return [Option(key, whose(troops[key]), seat=troops[key].seat) for key in keys]


@dataclass(kw_only=True)
class _UnitTest(Decision):
    shelf: ClassVar = "table"
    event: ClassVar[str]

    @staticmethod
    def concerns(troop: Troop) -> bool:
        raise NotImplementedError

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        units = _units(view, self.concerns)
        yield Choice("unit", say("Unit"), units, initial=units[0].value if len(units) == 1 else None)
        yield real_dice(2)

    def check(self, view: View, unit: str, dice: Faces) -> Preview:
        return Preview(lines=[to_pass(view.world.troops[unit].dl, self.rule)], confirm=say("Roll"))

    def resolve(self, turn: Turn, unit: str, dice: Faces) -> None:
        troop = turn.world.troops[unit]
        outcome = "passed" if passes(turn, f"{self.id}/{unit}", troop.dl, dice) else "failed"
        turn.tell(f"{self.event}.{outcome}", self.rule, who=troop.seat, unit=troop.name, n=troop.dl)


@dataclass(kw_only=True)
class Panic(_UnitTest):
    rule: ClassVar = "COE-26"
    event: ClassVar = "panic"

    @staticmethod
    def concerns(troop: Troop) -> bool:
        return troop.kind in CAVALRY and not troop.drilled

    def title(self, view: View) -> Message:
        return say("Cavalry panic")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say(
                    "Within {n} cm of artillery or arquebus fire. Drilled cavalry does not test.",
                    n=view.settings.panic_range,
                ),
                rule=self.rule,
            )
        ]


@dataclass(kw_only=True)
class Reform(_UnitTest):
    rule: ClassVar = "COE-21"
    event: ClassVar = "reform"

    @staticmethod
    def concerns(troop: Troop) -> bool:
        return troop.order is Order.SKIRMISH

    def title(self, view: View) -> Message:
        return say("Skirmishers re-form")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Formed friends have charged through them. They re-form behind, or rout."), rule=self.rule)]


@dataclass(kw_only=True)
class Morale(Decision):
    rule: ClassVar = "COE-23"
    on_map: ClassVar = True
    shelf: ClassVar = "table"

    def title(self, view: View) -> Message:
        return say("Morale test")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Number("ml", say("ML, with its modifiers"), 0, 14, initial=7)
        yield real_dice(2)

    def check(self, view: View, ml: int, dice: Faces) -> Preview:
        return Preview(lines=[to_pass(ml, self.rule)], confirm=say("Roll"))

    def resolve(self, turn: Turn, ml: int, dice: Faces) -> None:
        turn.tell("morale.passed" if passes(turn, self.id, ml, dice) else "morale.failed", self.rule, n=ml)


@dataclass(kw_only=True)
class CrossGround(Decision):
    rule: ClassVar = "COE-27"
    shelf: ClassVar = "table"

    @staticmethod
    def concerns(troop: Troop) -> bool:
        return troop.is_unit

    def title(self, view: View) -> Message:
        return say("Cross rough ground")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("unit", say("Unit"), _units(view, self.concerns))
        rough = [Option(ground, GROUNDS[ground]) for ground in (Ground.DIFFICULT, Ground.VERY_DIFFICULT)]
        yield Choice("ground", say("Ground"), rough, initial=Ground.DIFFICULT.value)
        yield Flag("charging", say("It is charging"))
        troop, ground = view.world.troops.get(answer["unit"]), Ground(answer["ground"] or Ground.CLEAR)
        rolling = troop is not None and not wrecks(troop, ground)
        lost = dice_lost(troop, ground, charging=answer["charging"]) if troop and rolling else 0
        yield Flag("armoured", say("It is entering, with a save of 3+ or better"), needed=rolling and not lost)
        yield real_dice(lost, "slowing", say("Real dice for the distance lost"))
        yield real_dice(2, "test", say("Real dice for the DL test"), shown=rolling and answer["armoured"])

    def check(self, view: View, unit: str, ground: str, charging: bool, armoured: bool, **dice: Faces) -> Preview:
        troop = view.world.troops[unit]
        if wrecks(troop, Ground(ground)):
            line = Line(say("Chariots that enter it are destroyed."), rule=self.rule, warning=True)
            return Preview(lines=[line, *scoring.outlook(view, troop, Harm.GONE)], confirm=say("Destroy them"))
        lost = dice_lost(troop, Ground(ground), charging=charging)
        if not lost and not armoured:
            raise Refusal(say("Nothing to roll: it loses no distance there, and takes no test."), self.rule)
        lines = [Line(say("Off its move"), verbatim(f"−{lost}D6"), self.rule)] if lost else []
        if armoured:
            lines.append(to_pass(troop.dl, self.rule))
        return Preview(lines=lines, confirm=say("Roll"))

    def resolve(self, turn: Turn, unit: str, ground: str, charging: bool, armoured: bool, **dice: Faces) -> None:
        troop = turn.world.troops[unit]
        told: Answer = {"who": troop.seat, "unit": troop.name}
        if wrecks(troop, Ground(ground)):
            turn.tell("ground.wrecked", self.rule, **told)
            scoring.inflict(turn, troop, Harm.GONE)
            return scoring.ask_to_confirm(turn)
        if lost := dice_lost(troop, Ground(ground), charging=charging):
            faces = throw(turn, f"{self.id}/{unit}", lost, dice["slowing"])
            turn.tell("ground.slowed", self.rule, n=sum(faces), **told)
        if armoured:
            passed = passes(turn, f"{self.id}/{unit}/dl", troop.dl, dice["test"])
            turn.tell("ground.passed" if passed else "ground.failed", self.rule, n=troop.dl, **told)
