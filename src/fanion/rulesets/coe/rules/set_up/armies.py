"""COE-1: each player enters an army."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP
from typing import Any, ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Decision,
    Field,
    Flag,
    Group,
    Line,
    Message,
    Number,
    Option,
    Preview,
    SeatId,
    Section,
    Text,
    say,
    verbatim,
)
from fanion.engine.forms.reading import Form
from fanion.engine.parts.army_lists import ArmyList
from fanion.engine.parts.names import side_by_side
from fanion.rulesets.coe.rules import scoring
from fanion.rulesets.coe.state import CHARACTERS, SEATS, Army, Gun, Kind, Order, Troop, Turn, View
from fanion.rulesets.coe.text.terms import KINDS, ORDERS, figure

_MOST_UNITS = 60


def decisions(view: View) -> Iterator[Decision]:
    return (Muster(id=f"army/{seat}", actors=(seat,)) for seat in SEATS if seat not in view.world.armies)


def _character(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Name"), 40)
    yield Number("points", say("Points"), 0, 9999)
    yield Number("bonus", say("DL bonus"), 0, 6, initial=0)
    yield Text("traits", say("Traits"), 200, optional=True)


def _unit(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Unit"), 80)
    yield Number("points", say("Points"), 1, 9999)
    yield Number("models", say("Models"), 1, 999)
    yield Number("dl", say("DL"), 2, 12)
    kinds = [Option(kind, name) for kind, name in KINDS.items() if kind not in CHARACTERS]
    yield Choice("kind", say("Type"), kinds, initial=Kind.INFANTRY.value)
    artillery = answer["kind"] == Kind.ARTILLERY
    orders = [Option(order, name) for order, name in ORDERS.items()]
    yield Choice("order", say("Order"), orders, initial=Order.CLOSE.value, shown=not artillery)
    guns = [Option("cannon", say("Cannon")), Option("organ", say("Organ gun")), Option("other", say("Other engine"))]
    yield Choice("gun", say("It fires as"), guns, initial="cannon", shown=artillery)
    yield Flag("drilled", say("Drilled"))


def _troops(seat: SeatId, general: Answer, commanders: list[Answer], units: list[Answer]) -> dict[str, Troop]:
    troops = {f"{seat}-general": Troop(seat, kind=Kind.GENERAL, **general)}
    troops |= {f"{seat}-c{n}": Troop(seat, kind=Kind.COMMANDER, **row) for n, row in enumerate(commanders, 1)}
    for n, row in enumerate(units, 1):
        kind = Kind(row["kind"])
        order = None if kind is Kind.ARTILLERY else Order(row["order"])
        gun = Gun(row["gun"] == "organ", row["models"]) if kind is Kind.ARTILLERY and row["gun"] != "other" else None
        figures = {name: row[name] for name in ("points", "models", "dl", "drilled")}
        troops[f"{seat}-u{n}"] = Troop(seat, row["name"], kind, order=order, gun=gun, **figures)
    return troops


@dataclass(kw_only=True)
class Muster(Decision):
    rule: ClassVar = "COE-1"
    basket: ClassVar = True
    kept_as: ClassVar = "name"

    def title(self, view: View) -> Message:
        return say("Enter your army")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Your opponent will see it. It is kept for your next battles."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Text("name", say("Army"), 60)
        yield Number("sv", say("Strategy value (SV)"), 0, 6, initial=2)
        counted = say("The points of your characters count in the army’s total, for the initiative.")
        yield Section("general", say("General"), _character, help=counted)
        yield Group("commanders", say("Commanders"), _character, say("Add a commander"), most=8)
        yield Group("units", say("Units"), _unit, say("Add a unit"), most=_MOST_UNITS, least=1, initial=[{}])

    def check(self, view: View, name: str, sv: int, **lists: Any) -> Preview:
        troops = _troops(self.actors[0], **lists).values()
        points = sum(troop.points for troop in troops)
        rating = sum(scoring.worth(view.settings, troop) for troop in troops)
        lines = [
            Line(say("{n:# unit|# units}, and the characters", n=len(lists["units"])), say("{n} pts", n=points)),
            Line(say("Army rating"), figure(rating), "COE-28"),
        ]
        return Preview(lines=lines, confirm=say("Confirm the army"))

    def resolve(self, turn: Turn, name: str, sv: int, **lists: Any) -> None:
        world, seat = turn.world, turn.actor
        world.armies[seat] = Army(name, sv, turn.settings.mounted_scouts, sv)
        world.troops |= _troops(seat, **lists)
        turn.tell("army.entered", self.rule, who=seat, army=name, sv=sv, rating=scoring.rating(turn, seat) // 10)

    def from_army_list(self, view: View, army: ArmyList, so_far: Form) -> Answer:
        """Fills in names and points from a list, which says nothing of these rules' types, orders and DL."""
        units = [
            {
                "name": unit.custom_name or unit.name,
                "points": int(unit.points.to_integral_value(ROUND_HALF_UP)) if unit.priced else None,
            }
            for unit in army.units
        ]
        return {"name": army.name or army.faction or so_far.answer["name"], "units": units}


def describe(troop: Troop) -> Message:
    if not troop.is_unit:
        bonus = say("DL +{n}", n=troop.bonus)
        return side_by_side(bonus, verbatim(troop.traits)) if troop.traits else bonus
    line = say("{n:# model|# models} · DL {dl}", n=troop.models, dl=troop.dl)
    line = side_by_side(ORDERS[troop.order], line) if troop.order else line
    return side_by_side(line, say("Drilled")) if troop.drilled else line
