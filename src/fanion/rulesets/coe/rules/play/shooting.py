"""Wounds and saves for slings (COE-22), cannonballs (COE-23) and organ guns (COE-24). To hit is the base game's."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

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
    say,
    verbatim,
)
from fanion.rulesets.coe.rules.play.arrivals import this_go
from fanion.rulesets.coe.rules.rolls import Faces, real_dice, throw
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import SEATS, Turn, View

NO_SAVE = 7
_MOST_HITS = 60


class Weapon(StrEnum):
    SLING = "sling"
    CANNON = "cannon"
    ORGAN = "organ"


_RULES = {Weapon.SLING: "COE-22", Weapon.CANNON: "COE-23", Weapon.ORGAN: "COE-24"}
_TITLES = {
    Weapon.SLING: say("Sling volley"),
    Weapon.CANNON: say("Cannonball hits"),
    Weapon.ORGAN: say("Organ gun hits"),
}


def targets(settings: Settings, weapon: Weapon, save: int, *, twice: bool) -> tuple[int, int]:
    """Returns the least roll that wounds, and the least roll that saves."""
    if weapon is Weapon.CANNON:
        return settings.cannon_kills_on, NO_SAVE
    if weapon is Weapon.ORGAN:
        return settings.organ_kills_on, min(NO_SAVE, save + 1)
    return settings.sling_wounds_on[twice], max(3, save - 1) if twice else save


def decisions(view: View) -> Iterator[Decision]:
    guns = [troop.gun for troop in view.world.troops.values() if troop.gun and troop.gun.fired == view.world.go]
    for weapon in dict.fromkeys([*(Weapon.ORGAN if gun.organ else Weapon.CANNON for gun in guns), Weapon.SLING]):
        yield Volley(id=f"{this_go(view)}/hits/{weapon}", actors=SEATS, call=Call.MAY, weapon=weapon)


def _on(least: int) -> Message:
    return say("No save") if least == NO_SAVE else verbatim(f"{least}+")


@dataclass(kw_only=True)
class Volley(Decision):
    rule: ClassVar = "COE-22"
    shelf: ClassVar = "table"
    weapon: Weapon

    def title(self, view: View) -> Message:
        return _TITLES[self.weapon]

    def brief(self, view: View) -> list[Line]:
        text = {
            Weapon.SLING: say(
                "Slings reach {n} cm. Roll to hit as usual, and enter the hits.", n=view.settings.sling_range
            ),
            Weapon.CANNON: say("Count the models along the bounce. Hills and very difficult ground stop the ball."),
            Weapon.ORGAN: say("Count the models under the template."),
        }
        return [Line(text[self.weapon], rule=_RULES[self.weapon])]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        when = say("Only if stationary, and at short range.")
        yield Flag("twice", say("They shot twice"), help=when, shown=self.weapon is Weapon.SLING)
        yield Number("hits", say("Hits"), 1, _MOST_HITS, initial=1)
        saves = [Option(str(least), _on(least)) for least in range(NO_SAVE, 1, -1)]
        yield Choice(
            "save", say("The target’s save"), saves, initial=str(NO_SAVE), shown=self.weapon is not Weapon.CANNON
        )
        yield real_dice(answer["hits"] or 0, "wounds", say("Real dice to wound"))
        wound, save = targets(view.settings, self.weapon, int(answer["save"] or NO_SAVE), twice=answer["twice"])
        wounds = sum(face >= wound for face in answer["wounds"] or ())
        yield real_dice(wounds, "saves", say("Real dice to save"), shown=save != NO_SAVE)

    def check(self, view: View, twice: bool, hits: int, save: str, **dice: Faces) -> Preview:
        wound, saved = targets(view.settings, self.weapon, int(save), twice=twice)
        lines = [Line(say("To wound"), _on(wound), _RULES[self.weapon]), Line(say("To save"), _on(saved))]
        return Preview(lines=lines, confirm=say("Roll"))

    def resolve(self, turn: Turn, twice: bool, hits: int, save: str, wounds: Faces, saves: Faces) -> None:
        rule = _RULES[self.weapon]
        wound, saved = targets(turn.settings, self.weapon, int(save), twice=twice)
        dead = sum(face >= wound for face in throw(turn, self.id, hits, wounds))
        turn.tell(f"wounds.{self.weapon}", rule, on=wound, n=dead)
        if dead and saved != NO_SAVE:
            dead = sum(face < saved for face in throw(turn, f"{self.id}/saves", dead, saves))
            turn.tell("wounds.saved", rule, on=saved, n=dead)
        if self.weapon is Weapon.CANNON and dead >= turn.settings.shaken_by:
            turn.tell("cannon.shook", rule, n=turn.settings.shaken_by)
