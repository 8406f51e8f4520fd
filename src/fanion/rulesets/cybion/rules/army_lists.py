"""The lists of an army and of its contingent (CYB-5). No rule depends on them, or sets their size."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Call, Decision, Message, Panel, SeatId, say
from fanion.engine.parts.filed_lists import FiledList, FileList
from fanion.rulesets.cybion.state import Phase, TableBattle, Turn, View


def decisions(view: View) -> Iterator[Decision]:
    seat = view.viewer.seat
    if seat not in view.seats or view.public.over:
        return
    army = view.world.armies[seat]
    call = Call.INVITED if view.world.phase is Phase.CHECK_IN and not army.units else Call.MAY
    yield MainList(id=f"list/{seat}", actors=(seat,), call=call, filed=army.units)
    if army.units or army.contingent:
        yield ContingentList(id=f"contingent/{seat}", actors=(seat,), filed=army.contingent)


def of_army(view: View, seat: SeatId) -> list[Panel]:
    army = view.world.armies[seat]
    filed = ((say("Army list"), army.units), (say("Contingent"), army.contingent))
    return [each.panel(title) for title, each in filed if each]


def at_the_table(view: View, battle: TableBattle) -> list[Panel]:
    """Returns the lists that are in a battle. A finished battle shows none, since lists can change afterwards."""
    armies, fighters = view.world.armies, [*battle.attackers, *battle.defenders]
    filed = [(say("Army list"), seat, armies[seat].units) for seat in fighters]
    filed += [
        (say("Contingent"), seat, armies[seat].contingent) for seat in (*battle.reinforced, battle.lender) if seat
    ]
    return [each.panel(title, seat) for title, seat, each in filed if each and not battle.decided]


@dataclass(kw_only=True)
class MainList(FileList):
    shelf: ClassVar = "own page"

    def keep(self, turn: Turn, army: FiledList | None) -> None:
        turn.world.armies[self.actors[0]].units = army


@dataclass(kw_only=True)
class ContingentList(FileList):
    shelf: ClassVar = "own page"

    def title(self, view: View) -> Message:
        return say("Change your contingent") if self.filed else say("File your contingent")

    def keep(self, turn: Turn, army: FiledList | None) -> None:
        turn.world.armies[self.actors[0]].contingent = army
