"""CAL-8 to CAL-12: what an upkeep basket costs, whether it is legal, and its delivery."""

from collections.abc import Iterator
from dataclasses import dataclass

from fanion.boards.hexes import Hex
from fanion.engine import Answer, Line, Message, Refusal, SeatId, say, verbatim
from fanion.rulesets.callistrae.rules import armies, ledger, territory
from fanion.rulesets.callistrae.settings import Work
from fanion.rulesets.callistrae.state import Force, Kind, Turn, Unit, View, World
from fanion.rulesets.callistrae.text.terms import WORKS, in_pr

_RULE_OF = {Kind.FAC: "CAL-10", Kind.FAD: "CAL-12"}


def _why_not_here(world: World, seat: SeatId, place: Hex, rule: str) -> Refusal | None:
    if world.control.get(place) != seat:
        return Refusal(say("You do not control {hex}.", hex=place), rule)
    if territory.enemy_forces(world, seat, place):
        return Refusal(say("An enemy stands at {hex}.", hex=place), rule)
    return None


def why_no_work(world: World, seat: SeatId, work: Work, place: Hex) -> Refusal | None:
    if refusal := _why_not_here(world, seat, place, "CAL-12"):
        return refusal
    return _built_twice(work, place) if world.has(place, work) else None


def why_no_force(world: World, seat: SeatId, kind: Kind, works: list[Answer], place: Hex) -> Refusal | None:
    """Says why a force cannot be raised on a hex. `works` are in the same basket: a FAD may use a new outpost."""
    if refusal := _why_not_here(world, seat, place, _RULE_OF[kind]):
        return refusal
    if any(kind in (Kind.FAC, force.kind) for force in world.forces_at(place)):
        return _occupied(kind, place)
    if kind is Kind.FAD and not world.has(place, Work.OUTPOST) and {"kind": Work.OUTPOST, "hex": place} not in works:
        return Refusal(say("{hex} has no outpost to raise a FAD in.", hex=place), "CAL-12")
    return None


def _built_twice(work: Work, place: Hex) -> Refusal:
    return Refusal(say("{hex} can hold this only once: {work}.", hex=place, work=WORKS[work]), "CAL-12")


def _occupied(kind: Kind, place: Hex) -> Refusal:
    return Refusal(say("A force already occupies {hex}.", hex=place), _RULE_OF[kind])


def _net_points(upgrade: Answer) -> int:
    """CAL-9: returns the points that an upgrade adds. Swapped-out equipment lowers them, but not the price."""
    return int(upgrade["points"] - (upgrade["removed"] or 0))


@dataclass(frozen=True, slots=True)
class Basket:
    seat: SeatId
    repairs: list[str]
    recruits: list[Answer]
    upgrades: list[Answer]
    works: list[Answer]
    forces: list[Answer]

    def itemise(self, view: View) -> tuple[list[Line], int]:
        items = list(self._items(view))
        return [Line(label, in_pr(price), rule) for label, price, rule in items], sum(price for _, price, _ in items)

    def fault(self, view: View) -> Refusal | None:
        return next(filter(None, self._faults(view)), None)

    def deliver(self, turn: Turn) -> None:
        world, settings, seat = turn.world, turn.settings, self.seat
        units, stamp = self._units(world), f"{seat}-t{world.turn}"
        if not (self.repairs or self.recruits or self.upgrades or self.works or self.forces):
            turn.tell("upkeep.saved", "CAL-8", who=seat)
        if self.recruits or self.upgrades or self.forces:
            world.players[seat].stand_in = False
        for unit_id in self.repairs:
            units[unit_id].fit = True
            sums = ledger.pay(world, seat, [("term.maintenance", settings.maintenance_price)])
            turn.tell("upkeep.repaired", "CAL-11", sums=sums, who=seat, unit=units[unit_id].name)
        for n, row in enumerate(self.recruits, 1):
            self._recruit(turn, world.forces[row["force"]], armies.new_unit(f"{stamp}-u{n}", row))
        for row in self.upgrades:
            self._upgrade(turn, units[row["unit"]], row)
        for row in self.works:
            work = Work(row["kind"])
            world.works.setdefault(row["hex"], []).append(work)
            sums = ledger.pay(world, seat, [("term.works", settings.price_of(work))])
            turn.tell(f"upkeep.{work}", "CAL-12", sums=sums, who=seat, hex=row["hex"])
        for row in self.forces:
            kind = Kind(row["kind"])
            force = armies.raise_force(turn, f"{stamp}-{row['hex']}", seat, kind, row["hex"], [])
            turn.tell("upkeep.raised", _RULE_OF[kind], who=seat, force=force.name, hex=force.hex)
            for n, unit_row in enumerate(row["units"], 1):
                self._recruit(turn, force, armies.new_unit(f"{force.id}-u{n}", unit_row))

    def _recruit(self, turn: Turn, force: Force, unit: Unit) -> None:
        force.units.append(unit)
        sums = ledger.pay(turn.world, self.seat, [("term.development", armies.price_in_pr(turn.settings, unit.points))])
        turn.tell(
            "upkeep.recruited", "CAL-8", sums=sums, who=self.seat, unit=unit.name, points=unit.points, force=force.name
        )

    def _upgrade(self, turn: Turn, unit: Unit, row: Answer) -> None:
        unit.points += _net_points(row)
        unit.upgrades.append(row["what"])
        price = armies.upgrade_price(turn.settings, row["points"])
        sums = ledger.pay(turn.world, self.seat, [("term.development", price)])
        told = {"who": self.seat, "unit": unit.name, "what": row["what"], "points": row["points"]}
        if row["removed"]:
            turn.tell("upkeep.swapped", "CAL-9", sums=sums, removed=row["removed"], **told)
        else:
            turn.tell("upkeep.upgraded", "CAL-9", sums=sums, **told)

    def _units(self, world: World) -> dict[str, Unit]:
        return {unit.id: unit for force in world.forces_of(self.seat) for unit in force.units}

    def _items(self, view: View) -> Iterator[tuple[Message, int, str]]:
        settings, units = view.settings, self._units(view.world)
        for unit_id in self.repairs:
            yield say("Return {unit} to service", unit=units[unit_id].name), settings.maintenance_price, "CAL-11"
        for row in self.recruits:
            yield say("{name}, {points} pts", **row), armies.price_in_pr(settings, row["points"]), "CAL-8"
        for row in self.upgrades:
            name = units[row["unit"]].name
            label = say("{name}: {what}, +{points} pts", name=name, **row)
            if row["removed"]:
                label = say("{name}: {what}, +{points} − {removed} pts", name=name, **row)
            yield label, armies.upgrade_price(settings, row["points"]), "CAL-9"
        for row in self.works:
            work = Work(row["kind"])
            yield say("{work} at {hex}", work=WORKS[work], **row), settings.price_of(work), "CAL-12"
        for row in self.forces:
            for unit in row["units"]:
                label = say("New {kind} at {hex}: {name}, {points} pts", kind=row["kind"], hex=row["hex"], **unit)
                yield label, armies.price_in_pr(settings, unit["points"]), _RULE_OF[Kind(row["kind"])]

    def _faults(self, view: View) -> Iterator[Refusal | None]:
        settings = view.settings
        for force in view.world.forces_of(self.seat):
            if joining := [row["role"] for row in self.recruits if row["force"] == force.id]:
                yield armies.over_the_chart(settings, verbatim(force.name), [*(u.role for u in force.units), *joining])
        for unit in self._units(view.world).values():
            if unit.points + sum(_net_points(row) for row in self.upgrades if row["unit"] == unit.id) < 1:
                text = say("{name} would have no points left: it swaps out too many.", name=unit.name)
                yield Refusal(text, "CAL-9")
        for n, row in enumerate(self.works):
            if row in self.works[:n]:
                yield _built_twice(Work(row["kind"]), row["hex"])
        for n, row in enumerate(self.forces):
            kind, roles = Kind(row["kind"]), [unit["role"] for unit in row["units"]]
            if any(earlier["hex"] == row["hex"] for earlier in self.forces[:n]):
                yield _occupied(kind, row["hex"])
            yield armies.short_of_units(settings, kind, roles, _RULE_OF[kind])
            yield armies.over_the_chart(settings, say("The new {kind}", kind=kind.value), roles)
