"""CYB-2: on day 1, in initiative order, each alliance picks its landing zone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Choice, Decision, Field, Line, Message, Option, Place, Preview, Refusal, SeatId, say
from fanion.engine.parts.names import named, named_place_options
from fanion.rulesets.cybion.state import Phase, Turn, View, armies_of, choice_due


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase is Phase.LANDING:
        alliance = view.world.round.queue[0]
        yield Land(id=f"land/{alliance}", actors=(view.leader(alliance),), due=view.world.round.due, alliance=alliance)


def _free(view: View) -> list[str]:
    return [place for place, zone in view.world.zones.items() if not zone.flag]


@dataclass(kw_only=True)
class Land(Decision):
    rule: ClassVar = "CYB-2"
    on_map: ClassVar = True
    alliance: str

    def title(self, view: View) -> Message:
        return say("Pick the landing zone")

    def verb(self, view: View) -> Message:
        return say("Choose a table")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("It takes your flag, and one of your armies. The others start in space."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        taken = Refusal(say("An alliance lands on a zone that no other has picked."), self.rule)
        yield Place("zone", say("Landing zone"), named_place_options(_free(view)), lambda _: taken)
        armies = [Option(seat, named(seat)) for seat in armies_of(view, self.alliance)]
        shown = len(armies) > 1 and answer["zone"] is not None
        yield Choice("army", say("Who lands"), armies, initial=view.leader(self.alliance), shown=shown)

    def check(self, view: View, zone: str, army: SeatId) -> Preview:
        return Preview(
            say("{who:seat} lands on {place:place}", who=army, place=zone), confirm=say("Confirm the landing")
        )

    def resolve(self, turn: Turn, zone: str, army: SeatId) -> None:
        world = turn.world
        world.zones[zone].flag, world.alliances[self.alliance].landing = self.alliance, zone
        world.armies[army].place, world.armies[army].landed = zone, True
        world.round.queue.pop(0)
        world.round.due = choice_due(turn)
        turn.tell("landed", self.rule, who=army, other=self.alliance, place=zone)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, who=list(self.actors))
        self.resolve(turn, _free(turn)[0], turn.leader(self.alliance))
