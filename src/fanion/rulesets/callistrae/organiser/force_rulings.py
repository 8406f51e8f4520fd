"""CAL-37: forces and their units, set by hand. Nothing is paid, and the chart only warns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, ClassVar

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Choice,
    Field,
    Flag,
    Group,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.parts.rulings import change, figure_field, player_field, ruling_preview
from fanion.rulesets.callistrae.organiser.rulings import ByHand, hex_field, locked
from fanion.rulesets.callistrae.rules import armies, muster, territory
from fanion.rulesets.callistrae.rules.upkeep import prices
from fanion.rulesets.callistrae.settings import Settings, Work
from fanion.rulesets.callistrae.state import Force, Kind, Phase, Presence, Turn, Unit, View, World
from fanion.rulesets.callistrae.text.terms import in_points

_STATES = {"fit": say("Fit"), "out": say("Out of action"), "removed": say("Removed")}


def offered(view: View) -> Iterator[Ruling]:
    yield AddForce(id="ruling/force")
    if view.world.forces:
        yield MoveForce(id="ruling/position")
        yield SetUnits(id="ruling/units")
        yield RemoveForce(id="ruling/removal")


def _force_option(world: World, force: Force, barred: Refusal | None = None) -> Option:
    label = say("{who:seat} · {force}", who=force.owner, force=force.name)
    return Option(
        force.id, label, note=verbatim(force.hex), seat=force.owner, barred=locked(world, force.hex) or barred
    )


def _unit_fields(settings: Settings, row: Answer) -> Iterator[Field]:
    yield from armies.unit_fields(settings, row)
    yield Flag("out", _STATES["out"])


def _new_units(force_id: str, present: list[Unit], rows: list[Answer]) -> list[Unit]:
    used = {unit.id for unit in present}
    ids = (unit_id for n in count(1) if (unit_id := f"{force_id}-h{n}") not in used)
    return [replace(armies.new_unit(next(ids), row), fit=not row["out"]) for row in rows]


def _described(unit: Unit) -> Message:
    return say("{n} pts", n=unit.points) if unit.fit else say("{n} pts, out of action", n=unit.points)


def _chart_warnings(view: View, name: str, units: list[Unit]) -> list[Line]:
    fault = armies.over_the_chart(view.settings, verbatim(name), [unit.role for unit in units])
    return [Line(fault.message, rule=fault.rule, warning=True)] if fault else []


def _why_not_there(world: World, seat: SeatId | None, place: Hex) -> Refusal | None:
    if refusal := locked(world, place):
        return refusal
    if seat and territory.defenders(world, seat, place):
        return Refusal(say("{hex} is not free: an enemy holds it.", hex=place), "CAL-18")
    return None


def _withdraw_filed_move(turn: Turn, force: Force) -> None:
    """Withdraws any move filed for a force. Its player is told even if there is none, to keep that secret."""
    if turn.world.phase is not Phase.PAPER:
        turn.drawers[seat_only(force.owner)].filed.pop(force.id, None)
        turn.tell("ruling.unfiled", "CAL-15", audience=seat_only(force.owner), force=force.name)


def _end_the_swap(world: World, force: Force) -> None:
    """Ends a player's right to swap their stand-in list, once the organiser has ruled on that force."""
    if force is world.forces_of(force.owner)[0]:
        world.players[force.owner].stand_in = False


@dataclass(kw_only=True)
class AddForce(ByHand):
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Add a force")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world, settings = view.world, view.settings
        yield player_field(view.playing)
        seat = answer["seat"]
        camps = not seat or any(not _why_no_fad(world, seat, place) for place in world.hexes_of(seat))
        no_camp = None if camps else Refusal(say("They have no outpost that could take a FAD."), "CAL-12")
        kinds = [
            Option(Kind.FAC.value, say("FAC, a conquest force")),
            Option(Kind.FAD.value, say("FAD, in an outpost"), barred=no_camp),
        ]
        yield Choice("kind", say("Kind of force"), kinds, initial=Kind.FAC.value)
        mobile = answer["kind"] != Kind.FAD
        why_not = _why_no_fad if seat and not mobile else _why_not_there
        yield hex_field(view, "hex", say("Hex"), partial(why_not, world, seat))
        left = settings.airborne_assaults
        yield Number("airborne", say("Airborne assaults left"), 0, max(99, left), initial=left, shown=mobile)
        if mobile and not world.forces_of(seat):
            yield Flag("own_list", say("The player brings the list"), initial=True)
        if answer.get("own_list"):
            yield Number("points", say("Points, at most"), 1, 99_999, 50, initial=settings.starting_points)
        else:
            yield Group(
                "units",
                say("Units"),
                partial(_unit_fields, view.settings),
                say("Add a unit"),
                30,
                least=1,
                initial=[{}],
            )

    def check(self, view: View, seat: SeatId, kind: str, hex: Hex, **army: Any) -> Preview:
        world = view.world
        if not army.get("own_list"):
            units = _new_units("", [], army["units"])
            lines = [Line(verbatim(unit.name), _described(unit)) for unit in units] + _chart_warnings(view, kind, units)
        elif brought := world.players[seat].army:
            lines = [Line(say("The list that they have brought"), in_points(armies.points(brought)))]
        else:
            lines = [Line(say("A stand-in list"), in_points(army["points"]))]
        if army.get("own_list"):
            lines.append(
                Line(say("They may swap it until it fights or grows, for up to"), in_points(army["points"]), "CAL-1")
            )
        if world.players[seat].presence is Presence.OUT:
            lines.append(Line(say("They are back in the chapter, from the next roll for initiative."), warning=True))
        if world.control.get(hex) != seat:
            lines.append(Line(say("This does not give them control of {hex}.", hex=hex)))
        return ruling_preview(lines, say("A {kind} for {who:seat} at {hex}", kind=kind, who=seat, hex=hex), marks=[hex])

    def resolve(self, turn: Turn, seat: SeatId, kind: str, hex: Hex, airborne: int, **army: Any) -> None:
        world, player = turn.world, turn.world.players[seat]
        ids = (f"{seat}-t{world.turn}-{kind}{n}" for n in count(1))
        force_id = next(each for each in ids if each not in world.forces and each not in world.round.moved)
        if not army.get("own_list"):
            units = _new_units(force_id, [], army["units"])
            player.stand_in &= bool(world.forces_of(seat))
        elif player.army:
            units, player.stand_in, player.allowance = player.army, True, army["points"]
        else:
            units = muster.stand_in_list(turn, seat, army["points"])
        force = armies.raise_force(turn, force_id, seat, Kind(kind), hex, units)
        force.airborne = airborne if force.kind is Kind.FAC else 0
        player.presence, player.army = Presence.PLAYING, []
        turn.tell("ruling.raised", self.rule, who=seat, force=force.name, hex=hex, points=armies.points(units))


def _why_no_fad(world: World, seat: SeatId, place: Hex) -> Refusal | None:
    if world.control.get(place) != seat or not world.has(place, Work.OUTPOST):
        return Refusal(say("{hex} is not one of their outposts.", hex=place), "CAL-12")
    return locked(world, place) or prices.why_no_force(world, seat, Kind.FAD, [], place)


@dataclass(kw_only=True)
class MoveForce(ByHand):
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Move a force by hand")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world = view.world
        facs = [_force_option(world, force) for force in world.forces.values() if force.kind is Kind.FAC]
        yield Choice("force", say("Which FAC"), facs)
        force = world.forces.get(answer["force"])

        def why_not(place: Hex) -> Refusal | None:
            if force and place == force.hex:
                return Refusal(say("It already stands at {hex}.", hex=place), self.rule)
            return _why_not_there(world, force.owner if force else None, place)

        yield hex_field(view, "to", say("Destination"), why_not)

    def check(self, view: View, force: str, to: Hex) -> Preview:
        moved = view.world.forces[force]
        lines = [
            Line(_force_option(view.world, moved).label, change(moved.hex, to)),
            Line(say("No hex changes hands, and this does not count as its move.")),
        ]
        return replace(ruling_preview(lines), paths=[(moved.hex, to)])

    def resolve(self, turn: Turn, force: str, to: Hex) -> None:
        moved = turn.world.forces[force]
        turn.tell("ruling.moved", self.rule, who=moved.owner, force=moved.name, origin=moved.hex, hex=to)
        armies.put(turn.world, moved, to)
        moved.came_from = None
        _withdraw_filed_move(turn, moved)


@dataclass(kw_only=True)
class RemoveForce(ByHand):
    def title(self, view: View) -> Message:
        return say("Remove a force")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world, options = view.world, []
        last = Refusal(say("It is their last force. Add another first, or retire the seat."), "CAL-29")
        for force in world.forces.values():
            needed = world.phase is not Phase.PAPER and len(world.forces_of(force.owner)) == 1
            options.append(_force_option(world, force, last if needed else None))
        yield Choice("force", say("Which force"), options)

    def check(self, view: View, force: str) -> Preview:
        removed = view.world.forces[force]
        figure = change(in_points(armies.points(removed.units)), _STATES["removed"])
        return ruling_preview([Line(_force_option(view.world, removed).label, figure)])

    def resolve(self, turn: Turn, force: str) -> None:
        world, removed = turn.world, turn.world.forces[force]
        turn.tell("ruling.removed", self.rule, who=removed.owner, force=removed.name, hex=removed.hex)
        _withdraw_filed_move(turn, removed)
        _end_the_swap(world, removed)
        del world.forces[force]
        if not world.forces_of(removed.owner):
            world.put_out(removed.owner)


@dataclass(kw_only=True)
class SetUnits(ByHand):
    basket: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Change a force’s units")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world = view.world
        yield Choice("force", say("Which force"), [_force_option(world, force) for force in world.forces.values()])
        force = world.forces.get(answer["force"])
        rows = partial(_change_fields, view.settings, force.units if force else [])
        yield Group("changes", say("Units to change"), rows, say("Change a unit"), 30, shown=force is not None)
        yield Group("added", say("New units"), partial(_unit_fields, view.settings), say("Add a unit"), 30)
        if not force or force.kind is Kind.FAC:
            yield figure_field("airborne", say("Airborne assaults left"), force.airborne if force else None, 0, 99)

    def check(
        self, view: View, force: str, changes: list[Answer], added: list[Answer], airborne: int | None = None
    ) -> Preview:
        before = view.world.forces[force]
        units = _relisted(before, changes, added)
        if not units:
            raise Refusal(say("No unit would be left: remove the force instead."), self.rule)
        lines = [
            Line(
                verbatim(unit.name),
                change(_described(old) if old else say("None"), _described(new) if new else _STATES["removed"]),
            )
            for unit, old, new in _differences(before.units, units)
        ]
        if lines:
            lines += _chart_warnings(view, before.name, units)
        if airborne not in (None, before.airborne):
            lines.append(Line(say("Airborne assaults left"), change(before.airborne, airborne)))
        return ruling_preview(lines, _force_option(view.world, before).label)

    def resolve(
        self, turn: Turn, force: str, changes: list[Answer], added: list[Answer], airborne: int | None = None
    ) -> None:
        changed = turn.world.forces[force]
        units = _relisted(changed, changes, added)
        tell = partial(turn.tell, who=changed.owner, force=changed.name)
        for unit, old, new in _differences(changed.units, units):
            key = "added" if new else "removed"
            if old and new:
                key = "fit" if new.fit else "out"
            tell(f"ruling.unit_{key}", self.rule, unit=unit.name, points=unit.points)
            _end_the_swap(turn.world, changed)
        changed.units = units
        if airborne is not None and airborne != changed.airborne:
            tell("ruling.airborne", self.rule, old=changed.airborne, new=airborne)
            changed.airborne = airborne


def _change_fields(settings: Settings, units: list[Unit], row: Answer) -> Iterator[Field]:
    yield Choice("unit", say("Unit"), [armies.unit_option(settings, unit) for unit in units])
    yield Choice("state", say("State"), [Option(state, label) for state, label in _STATES.items()], optional=True)
    yield Number("points", say("Points"), 1, armies.MOST_UNIT_POINTS, optional=True, shown=row["state"] != "removed")


def _relisted(force: Force, changes: list[Answer], added: list[Answer]) -> list[Unit]:
    units = {unit.id: unit for unit in force.units}
    for row in changes:
        if (unit := units.get(row["unit"])) and row["state"] == "removed":
            del units[unit.id]
        elif unit:
            fit = row["state"] == "fit" if row["state"] else unit.fit
            units[unit.id] = replace(unit, fit=fit, points=row["points"] or unit.points)
    return [*units.values(), *_new_units(force.id, force.units, added)]


def _differences(before: list[Unit], after: list[Unit]) -> list[tuple[Unit, Unit | None, Unit | None]]:
    """Lists each unit that differs: its latest form, and then what it was and what it is, or None."""
    old, new = ({unit.id: unit for unit in units} for units in (before, after))
    return [(unit, old.get(key), new.get(key)) for key, unit in (old | new).items() if old.get(key) != new.get(key)]
