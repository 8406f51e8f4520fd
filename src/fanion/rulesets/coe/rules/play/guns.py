"""Cannon (COE-23) and organ guns (COE-24), and their misfires (COE-25)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Call, Decision, Field, Line, Message, Number, Preview, RealDice, say
from fanion.rulesets.coe.rules import scoring
from fanion.rulesets.coe.rules.play.arrivals import this_go
from fanion.rulesets.coe.rules.rolls import Faces, real_dice, throw
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import Gun, Harm, Troop, Turn, View

MISFIRE = 6
"""The face of the artillery die that is a misfire. The others count double: 2, 4, 6, 8 and 10."""
_MARKS = ("2", "4", "6", "8", "10", "✸")


def cannon_cm(settings: Settings, face: int) -> int:
    return 0 if face == MISFIRE else settings.cannon_step * face


def why_silent(view: View, troop: Troop, gun: Gun) -> Message | None:
    """Says why a gun cannot fire now, or returns None if it can."""
    go, own = view.world.go, troop.seat == view.world.active
    if troop.harm is Harm.GONE:
        return say("Destroyed")
    if troop.harm is Harm.BROKEN:
        return say("Broken, still on the table")
    if troop.held:
        return say("Held back")
    if gun.damp_until is not None and go <= gun.damp_until:
        return say("Damp powder until after turn {n}", n=gun.damp_until // 2 + 1)
    if gun.fired == go or (not own and gun.fired == go - 1):
        return say("Has fired")
    return None if own or gun.organ else say("Fires in its own turn")


def decisions(view: View) -> Iterator[Decision]:
    for key, troop in view.world.troops.items():
        if troop.gun and troop.seat == view.viewer.seat and not why_silent(view, troop, troop.gun):
            yield Fire(
                id=f"{this_go(view)}/fire/{key}", actors=(troop.seat,), call=Call.MAY, troop=troop, gun=troop.gun
            )


def _artillery_die(name: str, label: Message, *, shown: bool = True) -> RealDice:
    return RealDice(name, label, 1, marks=_MARKS, optional=True, shown=shown, help=say("✸ is a misfire."))


@dataclass(kw_only=True)
class Fire(Decision):
    rule: ClassVar = "COE-23"
    on_map: ClassVar = True
    shelf: ClassVar = "table"
    troop: Troop
    gun: Gun

    def title(self, view: View) -> Message:
        if self.troop.seat == view.world.active:
            return say("Fire: {unit}", unit=self.troop.name)
        return say("Fire at a charger: {unit}", unit=self.troop.name)

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        most = view.settings.cannon_range
        yield Number(
            "called", say("Range called, in cm"), 1, most, initial=min(50, most), step=5, shown=not self.gun.organ
        )
        yield _artillery_die("shot", say("Real artillery die"))
        misfired = answer["shot"] == [MISFIRE]
        bounces = bool(answer["shot"]) and not misfired and not self.gun.organ
        yield _artillery_die("bounce", say("Real die for the bounce"), shown=bounces)
        yield real_dice(1, "mishap", say("Real die for the misfire"), shown=misfired)

    def check(self, view: View, called: int, **dice: Faces) -> Preview:
        lines = [
            Line(say("It has not moved, and fires straight ahead."), rule="COE-24" if self.gun.organ else self.rule)
        ]
        if not self.gun.organ:
            nearest, furthest = (called + cannon_cm(view.settings, face) for face in (1, 5))
            lines.append(Line(say("The ball lands at"), say("{a} to {b} cm", a=nearest, b=furthest)))
        return Preview(lines=lines, confirm=say("Fire"))

    def resolve(self, turn: Turn, called: int, shot: Faces, bounce: Faces, mishap: Faces) -> None:
        self.gun.fired = turn.world.go
        (face,) = throw(turn, self.id, 1, shot, marks=_MARKS)
        told: Answer = {"who": self.troop.seat, "unit": self.troop.name}
        settings = turn.settings
        if face == MISFIRE:
            turn.tell("gun.misfired", "COE-25", **told)
            return self._misfire(turn, throw(turn, f"{self.id}/misfire", 1, mishap)[0], told)
        if self.gun.organ:
            times = settings.organ_step
            return turn.tell("organ.fired", "COE-24", die=2 * face, times=times, n=2 * face * times, **told)
        told |= {"times": 5 * settings.cannon_step, "kill": settings.cannon_kills_on}
        lands = called + cannon_cm(settings, face)
        turn.tell("cannon.fired", self.rule, called=called, die=2 * face, n=lands, **told)
        (face,) = throw(turn, f"{self.id}/bounce", 1, bounce, marks=_MARKS)
        key = "cannon.stuck" if face == MISFIRE else "cannon.bounced"
        turn.tell(key, self.rule, die=2 * face, start=lands, end=lands + cannon_cm(settings, face), **told)

    def _misfire(self, turn: Turn, face: int, told: Answer) -> None:
        gun, go = self.gun, turn.world.go
        mishap = 1 + sum(face > most for most in turn.settings.misfire_up_to)
        turn.tell(f"misfire.{mishap}", "COE-25", **told)
        if mishap <= 2:
            gun.crew = 0 if mishap == 1 else gun.crew - 1
            harm = Harm.GONE if not gun.crew else Harm.HALVED if 2 * gun.crew < self.troop.models else Harm.NONE
            scoring.inflict(turn, self.troop, harm)
            scoring.ask_to_confirm(turn)
        elif mishap == 3:
            gun.damp_until = go + (2 if self.troop.seat == turn.world.active else 1)
