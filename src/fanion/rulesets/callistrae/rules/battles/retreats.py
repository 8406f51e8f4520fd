"""CAL-29, CAL-30: where a beaten force goes, if it can go anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Decision,
    Field,
    Line,
    Message,
    Place,
    Preview,
    Refusal,
    SeatId,
    place_options,
    say,
)
from fanion.rulesets.callistrae.rules import armies, ledger, territory
from fanion.rulesets.callistrae.state import Encounter, Force, Kind, Side, Turn, View, World, choice_due


@dataclass(frozen=True, slots=True)
class Refuge:
    """The hexes that a beaten force may retreat to, and who picks one. If there is none, the force is destroyed."""

    hexes: list[Hex]
    chooser: SeatId
    rule: str


def refuge(view: View, battle: Encounter, force: Force, winner: SeatId) -> Refuge:
    world, seat, flight = view.world, force.owner, battle.flight
    if force.kind is Kind.FAD:
        return Refuge([], seat, "CAL-29")
    own = [place for place in world.hexes_of(seat) if place != battle.hex and territory.is_free(world, seat, place)]
    if flight and flight.force == force.id:
        holder = world.control.get(flight.origin)
        conquered = holder != flight.origin_owner and world.hostile(seat, holder)
        back = not conquered and territory.is_free(world, seat, flight.origin)
        return Refuge([flight.origin] if back else own, seat, "CAL-30")
    near = [
        place
        for place in world.board.neighbours(battle.hex)
        if territory.is_free(world, seat, place) and not world.hostile(seat, world.control.get(place))
    ]
    if flight and seat == battle.defender.seat:
        if not near and view.settings.encircled_from_the_air:
            return Refuge([], seat, "CAL-30")
        return Refuge(own, seat, "CAL-30") if own else Refuge(near, winner, "CAL-30")
    home = [place for place in near if place in own]
    return Refuge(home, seat, "CAL-29") if home else Refuge(near, winner, "CAL-29")


def outlook(view: View, battle: Encounter, winner: Side, loser: Side, *, fought: bool = True) -> list[Line]:
    """Says what would become of the loser's forces, as the map stands."""
    lines = []
    for force in forces_of_side(view.world, battle, loser):
        if fought and battle.flight and battle.flight.force == force.id:
            text = say("Each fit unit flying back is out of action on {n}+.", n=view.settings.airborne_loss_on)
            lines.append(Line(text, rule="CAL-30"))
        way = refuge(view, battle, force, winner.seat)
        if not way.hexes:
            text = say("{who:seat} loses {force} for good.", who=loser.seat, force=force.name)
        elif len(way.hexes) == 1:
            text = say("{who:seat} pulls {force} back to {hex}.", who=loser.seat, force=force.name, hex=way.hexes[0])
        else:
            text = say(
                "{who:seat} retreats with {force}; {chooser:seat} picks the hex.",
                who=loser.seat,
                force=force.name,
                chooser=way.chooser,
            )
        lines.append(Line(text, rule=way.rule))
    return lines


def roll_for_unit(
    turn: Turn, battle: Encounter, side: Side, unit_id: str, rule: str, *, out_on: range, real: int | None = None
) -> None:
    """Rolls to see whether a unit is out of action (CAL-30 to CAL-32). A garrison is in no force, and rolls none."""
    for unit in (u for force in forces_of_side(turn.world, battle, side) for u in force.units if u.id == unit_id):
        (face,) = turn.roll_many(f"{battle.id}/{rule}/{unit.id}", 1, real=[real] if real else None, by=side.seat)
        unit.fit = face not in out_on
        turn.tell("unit.fit" if unit.fit else "unit.out", rule, topic=battle.id, who=side.seat, unit=unit.name)


def begin(turn: Turn, battle: Encounter, loser: Side, *, fought: bool = True) -> None:
    forces = forces_of_side(turn.world, battle, loser)
    for force in forces:
        if fought and battle.flight and battle.flight.force == force.id:
            for unit in force.fit_units:
                roll_for_unit(turn, battle, loser, unit.id, "CAL-30", out_on=range(turn.settings.airborne_loss_on, 7))
    battle.retreats = [force.id for force in forces]
    battle.due = choice_due(turn)


def step(turn: Turn, battle: Encounter) -> bool:
    force, way = _next_to_leave(turn, battle)
    if len(way.hexes) > 1:
        return False
    _leave_unasked(turn, battle, force, way)
    return True


def finish(turn: Turn, battle: Encounter) -> None:
    """Settles every retreat that is still open, without asking."""
    while battle.retreats:
        _leave_unasked(turn, battle, *_next_to_leave(turn, battle))


def decisions(view: View, battle: Encounter) -> Iterator[Decision]:
    if battle.retreats:
        force, way = _next_to_leave(view, battle)
        about = f"{battle.id}/retreat/{force.id}"
        yield Retreat(
            id=about, actors=(way.chooser,), due=battle.due, place=battle.place, fight=battle, force=force, way=way
        )


@dataclass(kw_only=True)
class Retreat(Decision):
    rule: ClassVar = "CAL-29"
    on_map: ClassVar = True
    fight: Encounter
    force: Force
    way: Refuge

    def title(self, view: View) -> Message:
        if self.way.chooser == self.force.owner:
            return say("Pull {force} back from {hex}", force=self.force.name, hex=self.place)
        return say("Choose where {who:seat} retreats from {hex}", who=self.force.owner, hex=self.place)

    def verb(self, view: View) -> Message:
        return say("Choose a hex")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("If you say nothing, it goes to {hex:place}.", hex=self.way.hexes[0]), rule="CAL-34")]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = place_options(self.way.hexes)
        yield Place("to", say("Destination"), options, lambda place: self._why_not(view.world, Hex(place)))

    def check(self, view: View, to: Hex) -> Preview:
        return Preview(
            say("Retreat to {hex}", hex=to), paths=[(self.force.hex, to)], confirm=say("Confirm the retreat")
        )

    def resolve(self, turn: Turn, to: Hex) -> None:
        _fall_back(turn, self.fight, self.force, to, self.way.rule)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", "CAL-34", topic=self.fight.id, who=self.actors[0])
        self.resolve(turn, self.way.hexes[0])

    def _why_not(self, world: World, place: Hex) -> Refusal | None:
        if place not in world.board.terrain:
            return None
        if not territory.is_free(world, self.force.owner, place):
            return Refusal(say("{hex} is not free: an enemy holds it.", hex=place), self.way.rule)
        if self.way.chooser != self.force.owner:
            return Refusal(say("The retreat goes to an adjacent hex that no enemy of theirs controls."), self.way.rule)
        if self.way.rule == "CAL-30":
            return Refusal(say("You do not control {hex}.", hex=place), self.way.rule)
        return Refusal(say("The retreat goes to an adjacent hex that you control."), self.way.rule)


def forces_of_side(world: World, battle: Encounter, side: Side) -> list[Force]:
    return [force for force in world.forces_at(battle.hex) if force.owner == side.seat]


def _next_to_leave(view: View, battle: Encounter) -> tuple[Force, Refuge]:
    force = view.world.forces[battle.retreats[0]]
    return force, refuge(view, battle, force, battle.winners[0])


def _leave_unasked(turn: Turn, battle: Encounter, force: Force, way: Refuge) -> None:
    if way.hexes:
        _fall_back(turn, battle, force, way.hexes[0], way.rule)
    else:
        battle.retreats.pop(0)
        destroy(turn, battle, force, way.rule)


def _fall_back(turn: Turn, battle: Encounter, force: Force, place: Hex, rule: str) -> None:
    battle.retreats.pop(0)
    battle.due = choice_due(turn)
    pull_back(turn, battle, force, place, rule)


def pull_back(turn: Turn, battle: Encounter, force: Force, place: Hex, rule: str) -> None:
    armies.put(turn.world, force, place)
    turn.tell(
        "force.retreated", rule, topic=battle.id, who=force.owner, force=force.name, origin=battle.place, hex=place
    )


def destroy(turn: Turn, battle: Encounter, force: Force, rule: str) -> None:
    world, seat = turn.world, force.owner
    del world.forces[force.id]
    turn.tell("force.destroyed", rule, topic=battle.id, who=seat, force=force.name, hex=battle.place)
    if not world.forces_of(seat):
        world.put_out(seat)
        turn.tell("player.out", "CAL-29", topic=battle.id, sums=ledger.release_hexes(world, seat), who=seat)
