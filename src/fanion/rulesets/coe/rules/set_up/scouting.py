"""Scouts are placed one by one (COE-6), and their patrols fight (COE-7)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Choice, Decision, Field, Line, Message, Option, Place, Preview, SeatId, say
from fanion.engine.parts.names import named_place_options
from fanion.rulesets.coe.rules.rolls import Faces, RollOff, dice_of, round_of, throw
from fanion.rulesets.coe.rules.set_up.initiative import who_starts
from fanion.rulesets.coe.state import SEATS, Phase, Turn, View, enter, higher, other


def to_place(view: View, seat: SeatId) -> int:
    return view.world.armies[seat].mounted_scouts + view.world.armies[seat].foot_scouts


def held_by(view: View, seat: SeatId) -> list[str]:
    return [name for name, zone in view.world.zones.items() if list(zone.scouts) == [seat]]


def contested(view: View) -> list[str]:
    return [name for name, zone in view.world.zones.items() if len(zone.scouts) > 1]


def patrol_winner(faces: list[list[int]], mounted: list[int]) -> SeatId | None:
    """Returns the player with the best die or else the more mounted scouts, or None if both are equal."""
    first, second = ((max(dice), riders) for dice, riders in zip(faces, mounted, strict=True))
    return higher(first, second)


def decisions(view: View) -> Iterator[Decision]:
    if not (placing := [seat for seat in view.world.queue or SEATS if to_place(view, seat)]):
        for zone in contested(view):
            yield Patrols(id=round_of(view, f"patrol/{zone}"), zone=zone, place=zone)
    elif view.world.queue or len(placing) == 1:
        yield PlaceScout(id=f"scout/{placing[0]}/{to_place(view, placing[0])}", actors=(placing[0],))
    else:
        yield who_starts(view, "scouts", say("Who places the first scout?"), "COE-6")


def step(turn: Turn) -> bool:
    if any(to_place(turn, seat) for seat in SEATS) or contested(turn):
        return False
    enter(turn, Phase.BATTLEFIELD)
    return True


@dataclass(kw_only=True)
class PlaceScout(Decision):
    rule: ClassVar = "COE-6"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Place a scout ({n} left)", n=to_place(view, self.actors[0]))

    def verb(self, view: View) -> Message:
        return say("Choose a zone")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Tap a zone. You will place the terrain in those that your scouts hold."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        army = view.world.armies[self.actors[0]]
        yield Place("zone", say("Zone"), named_place_options(view.world.zones))
        kinds = []
        if army.mounted_scouts:
            kinds.append(Option("mounted", say("Mounted ({n})", n=army.mounted_scouts), symbol="horse"))
        if army.foot_scouts:
            kinds.append(Option("foot", say("On foot ({n})", n=army.foot_scouts), symbol="foot"))
        yield Choice("kind", say("Scout"), kinds, initial=kinds[0].value)

    def check(self, view: View, zone: str, kind: str) -> Preview:
        return Preview(confirm=say("Send it to {place:place}", place=zone))

    def resolve(self, turn: Turn, zone: str, kind: str) -> None:
        world, seat, riding = turn.world, turn.actor, kind == "mounted"
        mounted, foot = world.zones[zone].scouts.get(seat, (0, 0))
        world.zones[zone].scouts[seat] = (mounted + riding, foot + (not riding))
        world.armies[seat].mounted_scouts -= riding
        world.armies[seat].foot_scouts -= not riding
        world.queue = [other(seat), seat]
        turn.tell(f"scout.{kind}", self.rule, who=seat, place=zone)


@dataclass(kw_only=True)
class Patrols(RollOff):
    rule: ClassVar = "COE-7"
    zone: str

    def title(self, view: View) -> Message:
        return say("The patrols fight in {place:place}", place=self.zone)

    def brief(self, view: View) -> list[Line]:
        return [Line(say("A die for each scout. The best die wins, and then the more mounted scouts."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        return (dice_of(seat, sum(view.world.zones[self.zone].scouts[seat])) for seat in SEATS)

    def resolve(self, turn: Turn, **dice: Faces) -> None:
        scouts = turn.world.zones[self.zone].scouts
        faces = [throw(turn, f"patrol/{self.zone}/{seat}", sum(scouts[seat]), dice[seat], by=seat) for seat in SEATS]
        winner = patrol_winner(faces, [scouts[seat][0] for seat in SEATS])
        best = sorted(map(max, faces))
        key = "patrol.tied" if not winner else "patrol.won" if best[0] < best[1] else "patrol.outridden"
        turn.tell(key, self.rule, who=winner, place=self.zone, a=best[1], b=best[0])
        if winner:
            del scouts[other(winner)]
