"""COE-11: the baggage, which is the rally point."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Decision, Field, Line, Message, Preview, say
from fanion.engine.forms.fields import Point
from fanion.rulesets.coe.rules import geometry
from fanion.rulesets.coe.rules.set_up.initiative import who_starts
from fanion.rulesets.coe.state import SEATS, Phase, Turn, View, enter
from fanion.rulesets.coe.text.terms import bearings


def decisions(view: View) -> Iterator[Decision]:
    if queue := view.world.queue:
        yield PlaceBaggage(id=f"baggage/{queue[0]}", actors=(queue[0],))
    else:
        yield who_starts(view, "baggage", say("Who places their baggage first?"), "COE-11")


@dataclass(kw_only=True)
class PlaceBaggage(Decision):
    rule: ClassVar = "COE-11"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Place your baggage")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("It is your rally point, and touches a table edge in your deployment zone."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        edges = geometry.table_edges(view)
        yield Point(
            "at", say("Baggage"), edges, initial=geometry.middle(edges[0]), symbol="baggage", own=True, cites=self.rule
        )

    def check(self, view: View, at: list[int]) -> Preview:
        return Preview(
            lines=[Line(say("{first}: {second}.", first=say("Baggage"), second=bearings(at)), rule=self.rule)],
            confirm=say("Place the baggage"),
        )

    def resolve(self, turn: Turn, at: list[int]) -> None:
        world = turn.world
        world.armies[turn.actor].baggage = geometry.seen_by(turn.actor, at)
        turn.tell("baggage.placed", self.rule, who=world.queue.pop(0))
        if not world.queue:
            enter(turn, Phase.OBJECTIVES, *SEATS)
