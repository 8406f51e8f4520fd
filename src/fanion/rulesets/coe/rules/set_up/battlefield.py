"""Terrain goes into the scouted zones (COE-8) and then the others (COE-9). The initiative may change (COE-10)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import Answer, Choice, Decision, Field, Flag, Line, Message, Option, Place, Preview, SeatId, say
from fanion.engine.forms.fields import Point
from fanion.engine.parts.names import named_place_options
from fanion.rulesets.coe.rules import geometry
from fanion.rulesets.coe.rules.rolls import Faces, dice_of, roll_off
from fanion.rulesets.coe.rules.set_up.initiative import WhoStarts, who_starts
from fanion.rulesets.coe.rules.set_up.scouting import held_by
from fanion.rulesets.coe.state import SEATS, Phase, Turn, View, Wilderness, enter, higher, other
from fanion.rulesets.coe.text.terms import bearings, piece_name, piece_note

_EMPTY = "_empty"


def decisions(view: View) -> Iterator[Decision]:
    world, wild = view.world, view.world.wilderness
    assert world.holder
    placing = [seat for seat in world.queue or SEATS if _open_zones(view, seat)]
    unscouted = [name for name, zone in world.zones.items() if not zone.settled]
    if len(placing) > 1 and not world.queue:
        yield who_starts(view, "terrain", say("Who places the first piece?"), "COE-8")
    elif placing:
        zones = _open_zones(view, placing[0])
        yield PlacePiece(id=f"piece/{placing[0]}/{len(zones)}", actors=(placing[0],), zones=zones)
    elif wild and wild.piece:
        yield PlacePiece(
            id=f"wild/{wild.zone}/place", actors=(other(wild.picker),), zones=[wild.zone], piece=wild.piece
        )
    elif wild:
        yield PickPiece(id=f"wild/{wild.zone}/pick", actors=(wild.picker,), place=wild.zone)
    elif unscouted:
        yield RollForZone(id=f"wild/{len(unscouted)}", actors=(world.holder,), zones=unscouted)
    else:
        yield WhoPlaysFirst(id="first", actors=(world.holder,), question=say("Who plays first?"), cites="COE-10")


def _open_zones(view: View, seat: SeatId) -> list[str]:
    return [zone for zone in held_by(view, seat) if not view.world.zones[zone].settled]


def _settle(turn: Turn, zone: str) -> None:
    world = turn.world
    world.zones[zone].settled, world.wilderness = True, None
    if all(zone.settled for zone in world.zones.values()):
        first, second = (len(held_by(turn, seat)) for seat in SEATS)
        world.holder = higher(first, second) or world.holder
        turn.tell("initiative.earned", "COE-10", who=world.holder, a=max(first, second), b=min(first, second))


def _pieces(view: View) -> list[Option]:
    kinds = dict.fromkeys(view.world.pieces)
    return [Option(kind, piece_name(view, kind), symbol=view.settings.pieces[kind].look) for kind in kinds]


@dataclass(kw_only=True)
class PlacePiece(Decision):
    rule: ClassVar = "COE-8"
    on_map: ClassVar = True
    zones: list[str]
    piece: str | None = None
    """The piece to place, if the opponent has picked it."""

    @property
    def _rule(self) -> str:
        return "COE-9" if self.piece else self.rule

    def title(self, view: View) -> Message:
        if len(self.zones) > 1:
            return say("Place terrain in one of your zones")
        return say("Place terrain in {place:place}", place=self.zones[0])

    def verb(self, view: View) -> Message:
        return say("Place it")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Tap or drag: its centre stays in the zone."), rule=self._rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [option for option in _pieces(view) if self.piece in (None, option.value)]
        options += [] if self.piece else [Option(_EMPTY, say("Leave empty"), symbol="nothing")]
        yield Choice("piece", say("Piece"), options, initial=options[0].value, shown=not self.piece)
        piece = view.settings.pieces.get(answer["piece"])
        yield Flag("turned", say("Run it from near to far"), shown=bool(piece and piece.linear))
        # A centre on the line between two zones would belong to neither.
        boxes = [geometry.zone_box(self.actors[0], zone, margin=1) for zone in self.zones]
        look = piece.look if piece else "nothing"
        yield Point(
            "at",
            say("Centre"),
            boxes,
            initial=geometry.middle(boxes[0]),
            symbol=look,
            turned=answer["turned"],
            cites=self._rule,
        )

    def check(self, view: View, piece: str, turned: bool, at: list[int]) -> Preview:
        zone = geometry.zone_at(geometry.seen_by(self.actors[0], at))
        if piece == _EMPTY:
            return Preview(confirm=say("Leave {place:place} empty", place=zone))
        line = Line(say("{first}: {second}.", first=piece_note(view, piece), second=bearings(at)), rule="COE-27")
        return Preview(lines=[line], confirm=say("Place it in {place:place}", place=zone))

    def resolve(self, turn: Turn, piece: str, turned: bool, at: list[int]) -> None:
        world, centre = turn.world, geometry.seen_by(turn.actor, at)
        name, rule = geometry.zone_at(centre), self._rule
        if piece == _EMPTY:
            turn.tell("zone.emptied", rule, who=turn.actor, place=name)
        else:
            world.pieces.remove(piece)
            zone, placed = world.zones[name], turn.settings.pieces[piece]
            zone.piece, zone.centre, zone.turned = piece, centre, turned and placed.linear
            turn.tell("piece.placed", rule, who=turn.actor, place=name, piece=placed.name)
        world.queue = [other(turn.actor), turn.actor]
        _settle(turn, name)


@dataclass(kw_only=True)
class RollForZone(Decision):
    rule: ClassVar = "COE-9"
    on_map: ClassVar = True
    zones: list[str]

    def title(self, view: View) -> Message:
        if len(self.zones) > 1:
            return say("Roll off for a zone with no scouts")
        return say("Roll off for {place:place}", place=self.zones[0])

    def verb(self, view: View) -> Message:
        return say("Choose a zone")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("The higher die picks the piece, and the lower places it. A tie leaves it empty."), rule=self.rule)
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = named_place_options(self.zones)
        yield Place("zone", say("Zone"), options, initial=self.zones[0], shown=len(options) > 1)
        yield from map(dice_of, SEATS)

    def check(self, view: View, **answer: Any) -> Preview:
        return Preview(confirm=say("Roll for both"))

    def resolve(self, turn: Turn, zone: str, **dice: Faces) -> None:
        world, winner = turn.world, roll_off(turn, f"wild/{zone}", dice)
        turn.tell("wild.won" if winner else "wild.tied", self.rule, who=winner, place=zone)
        if winner:
            world.wilderness = Wilderness(zone, winner, world.pieces[0] if len(set(world.pieces)) == 1 else None)
        else:
            _settle(turn, zone)


@dataclass(kw_only=True)
class PickPiece(Decision):
    rule: ClassVar = "COE-9"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Pick the piece for {place:place}", place=self.place)

    def verb(self, view: View) -> Message:
        return say("Choose")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("piece", say("Piece"), _pieces(view), initial=view.world.pieces[0])

    def check(self, view: View, piece: str) -> Preview:
        return Preview(lines=[Line(piece_note(view, piece), rule="COE-27")], confirm=say("Hand it to your opponent"))

    def resolve(self, turn: Turn, piece: str) -> None:
        assert turn.world.wilderness
        turn.world.wilderness.piece = piece
        turn.tell("wild.picked", self.rule, who=turn.actor, place=self.place, piece=turn.settings.pieces[piece].name)


@dataclass(kw_only=True)
class WhoPlaysFirst(WhoStarts):
    def resolve(self, turn: Turn, who: SeatId) -> None:
        turn.world.first = who
        turn.tell("first.named", self.cites, who=turn.actor, other=who)
        enter(turn, Phase.BAGGAGE)
