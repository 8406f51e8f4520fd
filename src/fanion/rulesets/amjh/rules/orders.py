"""Phase 1: movement points (AMJ-5), spent under seal (AMJ-6, AMJ-7) or, after the variant, in the open (AMJ-11)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import ClassVar

from fanion.boards.hexes import position
from fanion.engine import (
    HOUR,
    Answer,
    Call,
    Choice,
    Decision,
    Envelopes,
    Field,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    SealedOrder,
    SeatId,
    Total,
    say,
    seat_only,
    seat_options,
    verbatim,
)
from fanion.rulesets.amjh.state import Phase, Round, Turn, View, army_id, choice_due
from fanion.rulesets.amjh.text.terms import army_name, locked_lines


def begin(turn: Turn) -> None:
    world = turn.world
    world.turn += 1
    movers = [seat for seat in world.round.next_queue or turn.playing if world.mobile(seat)]
    if world.round.next_queue:
        world.phase, world.round = Phase.OPEN_ORDERS, Round(queue=movers, due=choice_due(turn))
        for marker in world.markers.values():
            marker.came_from = None
        return turn.tell("turn.opened_openly", "AMJ-11", n=world.turn, order=list(movers))
    due = turn.now + turn.settings.orders_hours * HOUR
    envelopes = Envelopes(f"t{world.turn}/orders", due, {seat: _commander(turn, seat) for seat in movers})
    world.phase, world.round = Phase.ORDERS, Round(envelopes=envelopes)
    turn.tell("turn.opened_live" if turn.live else "turn.opened", "AMJ-6", n=world.turn, due=due)


def decisions(view: View) -> Iterator[Decision]:
    world, round = view.world, view.world.round
    if world.phase is Phase.ORDERS:
        yield from round.envelopes.decisions(SealedMoves)
    elif world.phase is Phase.OPEN_ORDERS:
        seat = round.queue[0]
        yield OpenMoves(
            id=f"t{world.turn}/orders/{seat}", actors=(_commander(view, seat),), due=round.due, covered=True, seat=seat
        )
    if view.settings.ally_orders and world.phase not in (Phase.VERDICT, Phase.ENDED):
        for seat in view.playing:
            if len(_team(view, seat)) > 1:
                yield Entrust(id=f"commander/{seat}", actors=(seat,), call=Call.MAY)


def reveal(turn: Turn) -> None:
    """Opens all sealed orders and carries them out. Only final positions count, so their order does not matter."""
    turn.tell("orders.revealed", "AMJ-6", n=turn.world.turn)
    for marker in turn.world.markers.values():
        marker.came_from = None
    for seat, order in turn.world.round.envelopes.open(turn).items():
        _carry_out(turn, seat, order)


def reopen(turn: Turn, seat: SeatId) -> None:
    """Voids a player's sealed orders after their armies have changed, and asks again if they can still move."""
    world, round = turn.world, turn.world.round
    moves = bool(world.mobile(seat))
    if world.phase is Phase.ORDERS:
        if seat in round.envelopes.closed and moves:
            turn.tell("orders.void", "AMJ-6", who=seat)
        discard(turn, seat)
        if moves:
            round.envelopes.authors[seat] = _commander(turn, seat)
    elif seat in round.queue and not moves:
        if round.queue[0] == seat:
            round.due = choice_due(turn)
        round.queue.remove(seat)


def discard(turn: Turn, seat: SeatId) -> None:
    """Takes that seat's envelope, empty or not, out of the round."""
    envelopes = turn.world.round.envelopes
    if author := envelopes.authors.pop(seat, None):
        turn.drawers[seat_only(author)].sealed.pop(f"{envelopes.id}/{seat}", None)
    if seat in envelopes.closed:
        envelopes.closed.remove(seat)


def reach(view: View, start: str, points: int) -> dict[str, int]:
    """Maps each sector that so many MP can reach to its price in MP."""
    routes = view.world.board.routes(start, points)
    return {end: len(route) - 1 for end, route in routes.items() if end == start or end not in view.world.carried}


def allowance(view: View, seat: SeatId) -> int:
    """Returns a player's MP for this turn (AMJ-5), with the extra points that they bought (AMJ-19)."""
    return view.settings.movement_points + view.drawers[view.allies_of(seat)].extra_moves.get(seat, 0)


def moves(view: View, seat: SeatId, order: Answer) -> dict[int, tuple[str, str]]:
    """Returns where each army stands and where it is sent, by number. An army with no order holds."""
    return {n: (start, order.get(f"army{n}") or start) for n, start in view.world.mobile(seat).items()}


def _commander(view: View, seat: SeatId) -> SeatId:
    return view.world.players[seat].commander or seat


def _team(view: View, seat: SeatId) -> list[SeatId]:
    return [ally for ally in view.playing if view.allied(seat, ally)]


def _in_mp(points: int) -> Message:
    return say("{n} MP", n=points)


def _fields(view: View, seat: SeatId, answer: Answer) -> Iterator[Field]:
    left = allowance(view, seat)
    for number, start in view.world.mobile(seat).items():
        prices = reach(view, start, left)
        options = [_destination(place, prices[place]) for place in sorted(prices, key=position)]
        name, too_far = f"army{number}", partial(_too_far, view, number, start, left)
        yield Place(name, army_name(number), options, too_far, token=army_id(seat, number), initial=start)
        left -= prices[answer[name] or start]


@lru_cache(4096)
def _destination(place: str, price: int) -> Option:
    if not price:
        return Option(place, say("Hold position"), shortcut=True)
    return Option(place, verbatim(place), price=_in_mp(price))


def _too_far(view: View, number: int, start: str, left: int, place: str) -> Refusal | None:
    if place not in view.world.board.terrain:
        return None
    if place in view.world.carried:
        return Refusal(say("{place} is locked until its battle is fought.", place=place), "AMJ-12")
    if not view.world.board.route(start, place):
        return Refusal(say("No way leads to {place}.", place=place), "AMJ-5")
    text = say(
        "{army} needs {n} MP to reach {place}, with no diagonals, and has {left} left.",
        army=army_name(number),
        n=view.world.board.steps(start, place),
        place=place,
        left=left,
    )
    return Refusal(text, "AMJ-5")


def _describe(view: View, seat: SeatId, order: Answer, confirm: Message) -> Preview:
    board, planned, lines = view.world.board, moves(view, seat, order), []
    routes = [board.route(*move) for move in planned.values()]
    for (number, (start, end)), route in zip(planned.items(), routes, strict=True):
        text = say("{army} moves from {start} to {end}", army=army_name(number), start=start, end=end)
        if start == end:
            text = say("{army} stays at {place}", army=army_name(number), place=start)
        lines.append(Line(text, _in_mp(len(route) - 1)))
    for end in dict.fromkeys(end for _, end in planned.values()):
        if enemies := [m.owner for m in view.world.markers_at(end) if not view.allied(seat, m.owner)]:
            text = say(
                "A battle at {place}, unless it is left by {who:seat}.", place=end, who=list(dict.fromkeys(enemies))
            )
            lines.append(Line(text, rule="AMJ-8", warning=True))
    total = Total(sum(len(route) - 1 for route in routes), allowance(view, seat), say("MP"))
    return Preview(None, lines, total, routes, confirm)


def _carry_out(turn: Turn, seat: SeatId, order: Answer) -> None:
    moved = {number: move for number, move in moves(turn, seat, order).items() if move[0] != move[1]}
    for number, (start, end) in moved.items():
        marker = turn.world.markers[army_id(seat, number)]
        marker.came_from, marker.place = start, end
        turn.tell("army.moved", "AMJ-5", who=seat, n=number, start=start, end=end)
    if not moved:
        turn.tell("armies.held", "AMJ-6", who=seat)


@dataclass(kw_only=True)
class SealedMoves(SealedOrder):
    rule: ClassVar = "AMJ-6"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        if self.seat not in self.actors:
            other = say("Change {who:seat}’s orders", who=self.seat)
            return other if self.is_in else say("Give {who:seat}’s orders", who=self.seat)
        return say("Change your orders") if self.is_in else say("Give your secret orders")

    def verb(self, view: View) -> Message:
        return say("Draw your moves")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("Movement points"), _in_mp(allowance(view, self.seat)), "AMJ-5"),
            Line(say("Nobody else sees them. You can change them until the last are in."), rule=self.rule),
            *locked_lines(view, self.seat),
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        return _fields(view, self.seat, answer)

    def check(self, view: View, **order: str) -> Preview:
        confirm = say("Seal, and reveal all") if self.is_last else say("Seal the orders")
        return _describe(view, self.seat, order, confirm)

    def resolve(self, turn: Turn, **order: str) -> None:
        super().resolve(turn, **order)
        for number, (start, end) in moves(turn, self.seat, order).items():
            key = "order.hold" if start == end else "order.move"
            turn.tell(key, self.rule, audience=self.audience, who=self.seat, n=number, start=start, end=end)


@dataclass(kw_only=True)
class OpenMoves(Decision):
    rule: ClassVar = "AMJ-11"
    on_map: ClassVar = True
    seat: SeatId

    def title(self, view: View) -> Message:
        return say("Move, in the open") if self.seat in self.actors else say("Give {who:seat}’s orders", who=self.seat)

    def verb(self, view: View) -> Message:
        return say("Draw your moves")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("Movement points"), _in_mp(allowance(view, self.seat)), "AMJ-5"),
            Line(say("This turn everyone sees your moves at once, and they are final."), rule=self.rule),
            *locked_lines(view, self.seat),
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        return _fields(view, self.seat, answer)

    def check(self, view: View, **order: str) -> Preview:
        return _describe(view, self.seat, order, say("Move now"))

    def resolve(self, turn: Turn, **order: str) -> None:
        _carry_out(turn, turn.world.round.queue.pop(0), order)
        turn.world.round.due = choice_due(turn)


@dataclass(kw_only=True)
class Entrust(Decision):
    rule: ClassVar = "AMJ-7"

    def title(self, view: View) -> Message:
        return say("Choose who gives your orders")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = seat_options(_team(view, self.actors[0]))
        yield Choice("commander", say("Your orders are given by"), options, initial=_commander(view, self.actors[0]))

    def check(self, view: View, commander: SeatId) -> Preview:
        text = say("Only {who:seat} will give and see your orders. Any that are already sealed stand.", who=commander)
        return Preview(lines=[Line(text, rule=self.rule)], confirm=say("Confirm"))

    def resolve(self, turn: Turn, commander: SeatId) -> None:
        seat, envelopes = self.actors[0], turn.world.round.envelopes
        turn.world.players[seat].commander = None if commander == seat else commander
        if turn.world.phase is Phase.ORDERS and seat in envelopes.awaited:
            envelopes.authors[seat] = commander
        key = "orders.taken_back" if commander == seat else "orders.entrusted"
        turn.tell(key, self.rule, who=seat, other=commander)
