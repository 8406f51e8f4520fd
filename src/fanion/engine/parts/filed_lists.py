"""A list that a player puts on record, under rules that do not govern lists. It is public, and blocks nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine.basics.messages import Message, say, verbatim
from fanion.engine.basics.previews import Line, Missing, Preview
from fanion.engine.basics.seats import SeatId
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.display.panels import Panel, UnitRow
from fanion.engine.forms.fields import Answer, Field, Group, Number, Text
from fanion.engine.forms.reading import Form
from fanion.engine.parts.army_lists import LONGEST_NAME, ArmyList

_MOST_UNITS = 100


@dataclass(frozen=True, slots=True)
class FiledList:
    """An army list that a player has put on record."""

    name: str
    units: list[tuple[str, int]]
    """Each unit's name and points."""

    @property
    def points(self) -> int:
        return sum(points for _, points in self.units)

    def panel(self, title: Message, seat: SeatId | None = None) -> Panel:
        rows = [
            UnitRow(verbatim(name), None, points, heading=verbatim(self.name) if self.name and not n else None)
            for n, (name, points) in enumerate(self.units)
        ]
        return Panel(title, units=rows, seat=seat, figure=say("{n} pts", n=self.points))


def _unit(row: Answer) -> Iterator[Field]:
    yield Text("name", say("Unit"), LONGEST_NAME)
    yield Number("points", say("Points"), 0, 99_999)


def _as_filed(name: str, units: list[Answer]) -> FiledList:
    return FiledList(name, [(row["name"], row["points"]) for row in units])


@dataclass(kw_only=True)
class FileList(Decision):
    """A player files or withdraws a list. A ruleset says where it is kept, with `keep`, and may add `remarks`."""

    basket: ClassVar = True

    call: Call = Call.MAY
    filed: FiledList | None
    """The list that the new one would replace."""
    usual: FiledList | None = None
    """The list to start from, if none is filed."""

    def keep(self, turn: AnyTurn, army: FiledList | None) -> None:
        raise NotImplementedError

    def remarks(self, view: AnyView, army: FiledList) -> list[Line]:
        return []

    def title(self, view: AnyView) -> Message:
        return say("Change your list") if self.filed else say("File your list")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("A list is optional, and everyone can read it. Remove every unit to withdraw it."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        start = self.filed or self.usual or FiledList("", [])
        rows = [{"name": name, "points": points} for name, points in start.units]
        yield Text("name", say("Name of the list"), LONGEST_NAME, initial=start.name, optional=True)
        yield Group("units", say("Units"), _unit, say("Add a unit"), _MOST_UNITS, initial=rows)

    def from_army_list(self, view: AnyView, army: ArmyList, so_far: Form) -> Answer:
        rows = [{"name": unit.label, "points": unit.whole_points} for unit in army.at_most(_MOST_UNITS)]
        return {"name": (army.name or army.faction)[:LONGEST_NAME] or so_far.answer["name"], "units": rows}

    def check(self, view: AnyView, name: str, units: list[Answer]) -> Preview:
        if not units and self.filed:
            return Preview(confirm=say("Withdraw the list"))
        if not units:
            raise Missing(say("Upload or paste a list, or add a unit."), field="units")
        army = _as_filed(name, units)
        total = Line(say("{n:# unit|# units}", n=len(units)), say("{n} pts", n=army.points))
        return Preview(lines=[total, *self.remarks(view, army)], confirm=say("File this list"))

    def resolve(self, turn: AnyTurn, name: str, units: list[Answer]) -> None:
        army = _as_filed(name, units)
        self.keep(turn, army if units else None)
        if units:
            turn.tell("list.filed", topic=self.battle, who=self.actors[0], n=len(units), points=army.points)
        else:
            turn.tell("list.withdrawn", topic=self.battle, who=self.actors[0])
