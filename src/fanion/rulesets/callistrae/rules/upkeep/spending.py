"""Phase 2, CAL-8 to CAL-12: one basket of maintenance, development and works."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Call,
    Choice,
    Choices,
    Decision,
    Field,
    Group,
    Line,
    Message,
    Number,
    Option,
    Place,
    Preview,
    Refusal,
    SeatId,
    Text,
    Total,
    place_options,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.forms.reading import Form
from fanion.engine.parts.army_lists import ArmyList
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.rules.upkeep import updated_lists
from fanion.rulesets.callistrae.rules.upkeep.prices import Basket, why_no_force, why_no_work
from fanion.rulesets.callistrae.rules.upkeep.updated_lists import MOST_RECRUITS, MOST_UPGRADES
from fanion.rulesets.callistrae.settings import Work
from fanion.rulesets.callistrae.state import BEFORE_THE_MOVES, Kind, Phase, Turn, View, World
from fanion.rulesets.callistrae.text.terms import PR, WORKS, in_points, in_pr

_NO_CAMP = {
    Kind.FAC: (say("A new FAC needs one of your hexes with no force on it."), "CAL-10"),
    Kind.FAD: (say("A FAD needs one of your outposts with no FAD in it. You can build one in this basket."), "CAL-12"),
}


def is_open(world: World, seat: SeatId) -> bool:
    """CAL-13: tells whether a player is in their upkeep phase, which runs from their harvest until movement opens."""
    return world.phase in BEFORE_THE_MOVES and seat in world.round.rolls


def has_basket(world: World, seat: SeatId) -> bool:
    """CAL-34: tells whether a player is asked for their upkeep. Nobody is who has nothing to spend."""
    return seat not in world.round.upkept and is_open(world, seat) and world.players[seat].pr > 0


def step(turn: Turn) -> bool:
    """CAL-13: opens movement once every upkeep is closed."""
    world = turn.world
    if any(has_basket(world, seat) for seat in world.round.rolls):
        return False
    world.phase = Phase.MOVEMENT
    return True


def decisions(view: View) -> Iterator[Decision]:
    """Yields each open upkeep. It has no deadline, and holds nobody up, until the last initiative roll is in."""
    world = view.world
    call, due = (Call.SHOULD, None) if world.phase is Phase.INITIATIVE else (Call.MUST, world.round.due)
    for seat in world.round.rolls:
        if has_basket(world, seat):
            yield Upkeep(id=f"t{world.turn}/upkeep/{seat}", actors=(seat,), call=call, due=due)


@dataclass(kw_only=True)
class Upkeep(Decision):
    rule: ClassVar = "CAL-8"
    basket: ClassVar = True

    @property
    def seat(self) -> SeatId:
        return self.actors[0]

    def title(self, view: View) -> Message:
        return say("See to your upkeep")

    def verb(self, view: View) -> Message:
        return say("Open the basket")

    def brief(self, view: View) -> list[Line]:
        lines = [
            Line(say("Moves begin once every upkeep is closed. Pr that you keep can buy hexes."), rule="CAL-13"),
            Line(say("In stock"), in_pr(view.world.players[self.seat].pr)),
        ]
        out = sum(not unit.fit for force in view.world.forces_of(self.seat) for unit in force.units)
        return lines + ([Line(say("Units out of action"), verbatim(out))] if out else [])

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        settings = view.settings
        units = [unit for force in view.world.forces_of(self.seat) for unit in force.units]
        out = [armies.unit_option(settings, unit, in_pr(settings.maintenance_price)) for unit in units if not unit.fit]
        rate = say("1 Pr for every {n} points begun.", n=settings.points_per_pr)
        yield Choices("repairs", say("Maintenance"), out, help=say("Return a unit to service."), shown=bool(out))
        yield Group(
            "recruits", say("New units"), partial(self._recruit, view), say("Buy a unit"), MOST_RECRUITS, help=rate
        )
        least = say(
            "Equipment, options or more models, for at least {n} Pr. In a swap, the points given up leave the unit, "
            "and are not refunded.",
            n=settings.least_upgrade_price,
        )
        yield Group(
            "upgrades", say("Upgrades"), partial(self._upgrade, view), say("Upgrade a unit"), MOST_UPGRADES, help=least
        )
        yield Group("works", say("Works"), partial(self._work, view), say("Build on a hex"), 40)
        yield Group("forces", say("New forces"), partial(self._force, view, answer), say("Raise a force"), 5)

    def from_army_list(self, view: View, army: ArmyList, so_far: Form) -> Answer:
        return updated_lists.compare(view, self.seat, army, so_far.answer["forces"]).basket(view)

    def difference(self, view: View, army: ArmyList, so_far: Form) -> list[Line]:
        return updated_lists.compare(view, self.seat, army, so_far.answer["forces"]).lines(view)

    def check(self, view: View, **answer: Any) -> Preview:
        basket = Basket(self.seat, **answer)
        lines, price = basket.itemise(view)
        total = Total(price, view.world.players[self.seat].pr, PR)
        confirm = say("Confirm the upkeep") if lines else say("Spend nothing this turn")
        preview = Preview(say("Your basket"), lines, total, confirm=confirm)
        refusal = basket.fault(view)
        if not refusal and total.price > total.budget:
            refusal = Refusal(
                say("That costs {price} Pr, and you have {stock}.", price=price, stock=total.budget), "CAL-8"
            )
        if refusal:
            refusal.preview = preview
            raise refusal
        return preview

    def resolve(self, turn: Turn, **answer: Any) -> None:
        turn.world.round.upkept.append(self.seat)
        Basket(self.seat, **answer).deliver(turn)

    def lapse(self, turn: Turn) -> None:
        """CAL-34: pays for the maintenance that a silent player can afford, unless their standing order forbids it."""
        turn.tell("deadline.missed", "CAL-34", who=self.seat)
        repairs = _affordable_repairs(turn, self.seat)
        if repairs and not turn.reveal(seat_only(self.seat)).maintain_if_silent:
            repairs = []
        self.resolve(turn, **self.form(turn, {"repairs": repairs}).answer)

    def _recruit(self, view: View, row: Answer) -> Iterator[Field]:
        yield from armies.unit_fields(view.settings, row)
        forces = view.world.forces_of(self.seat)
        options = [Option(force.id, say("{force} at {hex}", force=force.name, hex=force.hex)) for force in forces]
        yield Choice("force", say("Joins"), options, initial=forces[0].id, shown=len(forces) > 1)

    def _upgrade(self, view: View, row: Answer) -> Iterator[Field]:
        options = [
            Option(
                unit.id,
                say("{force} · {n}. {unit}", force=force.name, n=n, unit=unit.name),
                price=in_points(unit.points),
            )
            for force in view.world.forces_of(self.seat)
            for n, unit in enumerate(force.units, 1)
        ]
        yield Choice("unit", say("Unit"), options)
        yield Text("what", say("What it gains"))
        yield Number("points", say("Points"), 0, armies.MOST_UNIT_POINTS)
        yield Number("removed", say("Given up"), 0, armies.MOST_UNIT_POINTS, initial=0, optional=True)

    def _work(self, view: View, row: Answer) -> Iterator[Field]:
        options = [Option(work.value, name, price=in_pr(view.settings.price_of(work))) for work, name in WORKS.items()]
        yield Choice("kind", say("What to build"), options, initial=Work.MINEFIELD.value)
        why_not = partial(why_no_work, view.world, self.seat, Work(row["kind"] or Work.MINEFIELD))
        yield self._site(view, why_not, Refusal(say("None of your hexes can take this."), "CAL-12"))

    def _force(self, view: View, basket: Answer, row: Answer) -> Iterator[Field]:
        options = [
            Option(Kind.FAC.value, say("FAC, a conquest force")),
            Option(Kind.FAD.value, say("FAD, in an outpost")),
        ]
        yield Choice("kind", say("Kind of force"), options)
        kind = Kind(row["kind"] or Kind.FAC)
        why_not = partial(why_no_force, view.world, self.seat, kind, basket["works"])
        yield self._site(view, why_not, Refusal(*_NO_CAMP[kind]), shown=bool(row["kind"]))
        required = [{"role": role.value} for role in armies.required_roles(view.settings, kind)]
        yield Group(
            "units",
            say("Units"),
            partial(armies.unit_fields, view.settings),
            say("Add a unit"),
            30,
            initial=required if row["kind"] else None,
            shown=bool(row["kind"]),
        )

    def _site(
        self, view: View, why_not: Callable[[Hex], Refusal | None], nowhere: Refusal, *, shown: bool = True
    ) -> Place:
        sites = place_options(place for place in view.world.hexes_of(self.seat) if not why_not(place))
        board = view.world.board.terrain
        return Place(
            "hex",
            say("Hex"),
            sites,
            lambda place: why_not(Hex(place)) if place in board else None,
            nowhere,
            shown=shown,
        )


def _affordable_repairs(view: View, seat: SeatId) -> list[str]:
    """Returns the ids of the units out of action that the player's stock pays for, the costliest first."""
    out = [unit for force in view.world.forces_of(seat) for unit in force.units if not unit.fit]
    price = view.settings.maintenance_price
    count = view.world.players[seat].pr // price if price else len(out)
    return [unit.id for unit in sorted(out, key=lambda unit: -unit.points)[:count]]
