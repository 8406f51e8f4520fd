"""Phase 3, CAL-13 to CAL-15: players move in order, against the clock, or file their moves ahead."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    HOUR,
    Answer,
    Call,
    Decision,
    Field,
    Line,
    Message,
    Preview,
    Refusal,
    SeatId,
    say,
    seat_only,
    verbatim,
)
from fanion.rulesets.callistrae.rules import territory
from fanion.rulesets.callistrae.rules.battles import stages
from fanion.rulesets.callistrae.rules.movement import moves
from fanion.rulesets.callistrae.rules.upkeep import spending
from fanion.rulesets.callistrae.state import BEFORE_THE_MOVES, Filed, Force, Order, Phase, Turn, View
from fanion.rulesets.callistrae.text.terms import in_pr


def step(turn: Turn) -> bool:
    world, round = turn.world, turn.world.round
    if not round.queue:
        stages.begin(turn)
        return True
    seat = round.queue[0]
    if not round.called:
        round.called = True
        round.due = round.moves_due if turn.now < round.moves_due else turn.now + turn.settings.grace_hours * HOUR
    forces, filed = territory.free_to_move(world, seat), turn.drawers[seat_only(seat)].filed
    if force := next((force for force in forces if force.id in filed), None):
        _try_filed(turn, force, turn.reveal(seat_only(seat)).filed.pop(force.id))
        return True
    if forces:
        return False
    filed.clear()
    round.queue.pop(0)
    round.called = False
    return True


def decisions(view: View) -> Iterator[Decision]:
    world, round = view.world, view.world.round
    if world.phase not in (*BEFORE_THE_MOVES, Phase.MOVEMENT):
        return
    up = round.queue[0] if world.phase is Phase.MOVEMENT else None
    if up and not round.arrival:
        for force in territory.free_to_move(world, up):
            yield Move(id=f"t{world.turn}/move/{force.id}", actors=(up,), due=round.due, place=force.hex, force=force)
    seat = view.viewer.seat
    if seat and seat in (round.queue if up else round.rolls) and (seat != up or round.arrival):
        yield from _filings(view, seat)


def _filings(view: View, seat: SeatId) -> Iterator[Decision]:
    world, secret = view.world, seat_only(seat)
    if secret not in view.drawers:
        return
    for force in territory.free_to_move(world, seat):
        shared: dict[str, Any] = {"actors": (seat,), "audience": secret, "force": force}
        filed = view.drawers[secret].filed.get(force.id)
        call = Call.MAY if filed else Call.INVITED
        yield FileMove(id=f"t{world.turn}/file/{force.id}", call=call, place=force.hex, filed=filed, **shared)
        if filed:
            yield Unfile(id=f"t{world.turn}/unfile/{force.id}", call=Call.MAY, **shared)


@dataclass(kw_only=True)
class _Ordering(Decision):
    on_map: ClassVar = True
    force: Force

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        return moves.order_fields(view, self.force, answer)

    def _describe(self, view: View, order: Answer, confirm: Message) -> Preview:
        preview = moves.describe(view, moves.plan(view, self.force, Order(**order)))
        preview.confirm = confirm
        if spending.has_basket(view.world, self.force.owner):
            unspent = say("Your upkeep is still open. Keep enough Pr in it to pay for this move.")
            preview.lines.insert(0, Line(unspent, rule="CAL-34"))
        return preview


@dataclass(kw_only=True)
class Move(_Ordering):
    rule: ClassVar = "CAL-13"

    def title(self, view: View) -> Message:
        return say("Move {force}", force=self.force.name)

    def verb(self, view: View) -> Message:
        return say("Choose a hex")

    def brief(self, view: View) -> list[Line]:
        lines = [Line(say("Without an order it holds at {hex:place}.", hex=self.force.hex), rule="CAL-15")]
        if behind := view.world.round.queue[1:2]:
            lines.append(Line(say("{who:seat} moves after you.", who=behind)))
        return [
            *lines,
            Line(say("In stock"), in_pr(view.world.players[self.force.owner].pr)),
            Line(say("Airborne assaults left"), verbatim(self.force.airborne)),
        ]

    def check(self, view: View, **order: Any) -> Preview:
        return self._describe(view, order, say("Confirm the move"))

    def resolve(self, turn: Turn, **order: Any) -> None:
        moves.carry_out(turn, moves.plan(turn, self.force, Order(**order)))

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", "CAL-15", who=self.force.owner)
        self.resolve(turn, to=self.force.hex)


@dataclass(kw_only=True)
class FileMove(_Ordering):
    rule: ClassVar = "CAL-15"
    filed: Filed | None

    def title(self, view: View) -> Message:
        if self.filed:
            return say("Change the move filed for {force} (to {hex})", force=self.force.name, hex=self.filed.order.to)
        return say("File a move for {force}", force=self.force.name)

    def brief(self, view: View) -> list[Line]:
        return [Line(say("It stays secret, and is played when your place comes."), rule=self.rule)]

    def check(self, view: View, **order: Any) -> Preview:
        return self._describe(view, order, say("File this move"))

    def resolve(self, turn: Turn, **order: Any) -> None:
        plan = moves.plan(turn, self.force, Order(**order))
        turn.drawers[self.audience].filed[self.force.id] = Filed(plan.order, plan.price, list(plan.defenders))
        turn.tell("move.filed", self.rule, audience=self.audience, force=self.force.name, hex=plan.order.to)


@dataclass(kw_only=True)
class Unfile(Decision):
    rule: ClassVar = "CAL-15"
    force: Force

    def title(self, view: View) -> Message:
        return say("Withdraw the move filed for {force}", force=self.force.name)

    def resolve(self, turn: Turn) -> None:
        del turn.drawers[self.audience].filed[self.force.id]
        turn.tell("move.unfiled", self.rule, audience=self.audience, force=self.force.name)


def _try_filed(turn: Turn, force: Force, filed: Filed) -> None:
    """CAL-15: plays a filed move, unless it now costs more than was shown or leads to a battle that was not ordered."""
    try:
        plan = moves.plan(turn, force, filed.order)
    except Refusal:
        plan = None
    if plan and plan.price <= filed.price and set(plan.defenders) <= set(filed.defenders):
        return moves.carry_out(turn, plan)
    turn.tell("move.misfiled", "CAL-15", audience=seat_only(force.owner), force=force.name, hex=filed.order.to)
