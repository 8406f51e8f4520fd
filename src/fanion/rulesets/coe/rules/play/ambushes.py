"""COE-19: an enemy passes a marker, and the ambush may spring."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Call, Choice, Decision, Field, Line, Message, Option, Preview, SeatId, say, seat_only
from fanion.rulesets.coe.rules.play import arrivals
from fanion.rulesets.coe.rules.rolls import Faces, real_dice, throw
from fanion.rulesets.coe.state import SEATS, Token, Turn, View


def decisions(view: View) -> Iterator[Decision]:
    for seat in SEATS:
        army = view.world.armies[seat]
        if army.springing:
            yield Spring(
                id=f"ambush/{seat}/{army.springing}/spring", actors=(seat,), place=army.springing, covered=True
            )
            continue
        for zone in army.markers:
            yield PassBy(id=f"ambush/{seat}/{zone}", actors=SEATS, call=Call.MAY, place=zone, seat=seat, zone=zone)


@dataclass(kw_only=True)
class PassBy(Decision):
    rule: ClassVar = "COE-19"
    on_map: ClassVar = True
    shelf: ClassVar = "table"
    seat: SeatId
    zone: str

    def title(self, view: View) -> Message:
        return say("An enemy passes {who:seat}’s marker in {place:place}", who=self.seat, place=self.zone)

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield real_dice(1)

    def check(self, view: View, dice: Faces) -> Preview:
        text = say(
            "Within {near} cm of the piece. The marker goes, and on {n}+ the ambush may spring.",
            near=view.settings.ambush_range,
            n=view.settings.ambush_on,
        )
        return Preview(lines=[Line(text, rule=self.rule)], confirm=say("Roll"))

    def resolve(self, turn: Turn, dice: Faces) -> None:
        army = turn.world.armies[self.seat]
        army.markers.remove(self.zone)
        if throw(turn, self.id, 1, dice, by=self.seat)[0] >= turn.settings.ambush_on:
            army.springing = self.zone
        turn.tell("ambush.ready" if army.springing else "ambush.missed", self.rule, who=self.seat, place=self.zone)


@dataclass(kw_only=True)
class Spring(Decision):
    rule: ClassVar = "COE-19"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Spring your ambush in {place:place}?", place=self.place)

    def verb(self, view: View) -> Message:
        return say("Choose")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        names = [troop.name for troop in arrivals.under(view, self.actors[0], Token.AMBUSH).values()]
        options = [
            Option("shoot", say("Deploy and shoot"), note=say("In the piece, or touching it.")),
            Option("charge", say("Charge"), note=say("Against the passing unit’s side that is nearest the piece.")),
            Option("wait", say("Stay hidden"), note=say("A unit that never springs is no loss.")),
        ]
        yield Choice("act", say("{units}", units=names), options)

    def resolve(self, turn: Turn, act: str) -> None:
        seat, army = turn.actor, turn.world.armies[turn.actor]
        army.springing = None
        if act == "wait":
            return turn.tell("ambush.waited", self.rule, who=seat, place=self.place)
        turn.reveal(seat_only(seat))
        (unit,) = arrivals.under(turn, seat, Token.AMBUSH).values()
        unit.held, unit.token, army.markers = False, Token.AMBUSH, []
        turn.tell(f"ambush.{act}", self.rule, who=seat, unit=unit.name, place=self.place)
