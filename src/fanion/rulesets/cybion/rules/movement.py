"""CYB-3: in their alliance's turn a player moves their own army, and the captain may move them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import ClassVar

from fanion.engine import (
    Answer,
    Call,
    Decision,
    Field,
    Flag,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    SeatId,
    say,
    verbatim,
)
from fanion.engine.parts.names import named, place_name
from fanion.rulesets.cybion.rules import depots, routes
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import SPACE, Phase, Turn, View, alliances_at, armies_of, concerns
from fanion.rulesets.cybion.text.terms import in_pr


def moving(view: View) -> str | None:
    """Returns the alliance whose turn it is to move, if any."""
    round = view.world.round
    return round.queue[0] if view.world.phase is Phase.PLAY and round.queue and not round.paused else None


def movers(view: View, seats: Iterable[SeatId]) -> Iterator[SeatId]:
    """Yields those of these armies that have yet to move, and could."""
    return routes.able_to_move(view, (seat for seat in seats if seat not in view.world.round.moved))


def decisions(view: View) -> Iterator[Decision]:
    if not (alliance := moving(view)) or not concerns(view, alliance):
        return
    world, seats, captain = view.world, list(movers(view, armies_of(view, alliance))), view.leader(alliance)
    about = f"d{world.day}/r{world.round.number}/move"
    for seat in seats:
        yield Move(id=f"{about}/{seat}", actors=(seat,), due=world.round.due, place=world.armies[seat].place, seat=seat)
    if seats and seats != [captain]:
        call = Call.INVITED if captain in seats else Call.SHOULD
        yield MoveAll(id=f"{about}/{alliance}", actors=(captain,), call=call, due=world.round.due, seats=seats)


def arrival_pr(view: View, alliance: str, place: str) -> int:
    """CYB-9: returns the PR that an alliance gains by arriving alone on a zone."""
    zone = view.world.zones[place]
    pays = zone.flag != alliance or view.settings.own_zones_pay
    return zone.right * view.settings.arrival_percent // 100 if pays else 0


@lru_cache(maxsize=1024)
def _option(place: str, battle: bool, gain: int) -> Option:
    price = say("+{n} PR", n=gain) if gain else None
    return Option(place, place_name(place), price=price, battle=battle, shortcut=place == SPACE)


def _field(view: View, seat: SeatId, name: str, plan: routes.Plan, *, several: bool) -> Place:
    here, alliance = view.world.armies[seat].place, view.team_of(seat)
    options = [Option(here, say("Stay"), shortcut=True)]
    for place, there in routes.destinations(view, seat, plan).items():
        battle = place != SPACE and not {alliance}.issuperset(map(view.team_of, there))
        options.append(_option(place, battle, 0 if place == SPACE or battle else arrival_pr(view, alliance, place)))
    return Place(
        name,
        named(seat) if several else say("Destination"),
        options,
        partial(_why_not, view, seat, dict(plan)),
        token=seat,
        initial=here if several else None,
    )


def _why_not(view: View, seat: SeatId, plan: routes.Plan, place: str) -> Refusal | None:
    return routes.why_not(view, seat, place, plan) if place == SPACE or place in view.world.zones else None


def _outlook(view: View, seat: SeatId, place: str) -> list[Line]:
    alliance = view.team_of(seat)
    if place == SPACE or place == view.world.armies[seat].place:
        return []
    if enemies := [other for other in view.world.at(place) if not view.allied(seat, other)]:
        return [Line(say("A battle against {who:seat}, as the attacker.", who=enemies), rule="CYB-4", warning=True)]
    lines = []
    if gain := arrival_pr(view, alliance, place):
        lines.append(Line(say("If no enemy joins you: the zone, and"), in_pr(gain), "CYB-9"))
    if lying := holders.count(view, holders.ground(place)):
        lines.append(Line(say("Capsules lying there"), verbatim(lying), "CYB-9"))
    return lines


def _go(turn: Turn, seat: SeatId, place: str) -> None:
    world, army, start = turn.world, turn.world.armies[seat], turn.world.armies[seat].place
    world.round.moved.append(seat)
    if place == start:
        return turn.tell("army.stayed", "CYB-3", who=seat, place=place)
    army.place, army.landed, army.retreated = place, True, False
    depots.after_leaving(turn, start)
    if zone := world.zones.get(place):
        world.round.arrivals.append(seat)
        if len(alliances_at(turn, place)) > 1 and not zone.intruder:
            zone.intruder, zone.settled, zone.raidable = turn.team_of(seat), None, False
    key = "army.rose" if place == SPACE else "army.descended" if start == SPACE else "army.marched"
    turn.tell(key, "CYB-3", who=seat, start=start, place=place)


@dataclass(kw_only=True)
class Move(Decision):
    rule: ClassVar = "CYB-3"
    on_map: ClassVar = True
    seat: SeatId

    @property
    def has_default(self) -> bool:
        """A move can lapse even in a round with no clock, so that the referees can force play on."""
        return True

    def title(self, view: View) -> Message:
        return say("Move {who:seat}’s army", who=self.seat) if self.behalf else say("Move your army")

    def subject(self, view: View) -> Message:
        return say("Move {who:seat}’s army", who=self.seat)

    def verb(self, view: View) -> Message:
        return say("Choose a table")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("Along a road, up to space, or down to any zone. If you say nothing, you stay."), rule=self.rule)
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _field(view, self.seat, "to", {}, several=False)

    def check(self, view: View, to: str) -> Preview:
        here = view.world.armies[self.seat].place
        title = say("Stay") if to == here else say("{start:place} → {place:place}", start=here, place=to)
        return Preview(
            title,
            _outlook(view, self.seat, to),
            paths=[] if to == here else [(here, to)],
            confirm=say("Confirm the move"),
        )

    def resolve(self, turn: Turn, to: str) -> None:
        _go(turn, self.seat, to)

    def lapse(self, turn: Turn) -> None:
        turn.world.round.moved.append(self.seat)
        turn.tell("deadline.missed", self.rule, who=self.seat)


@dataclass(kw_only=True)
class MoveAll(Decision):
    rule: ClassVar = "CYB-3"
    on_map: ClassVar = True
    seats: list[SeatId]

    def title(self, view: View) -> Message:
        return say("Move the whole alliance")

    def verb(self, view: View) -> Message:
        return say("Move {n:# army|# armies}", n=len(self.seats))

    def brief(self, view: View) -> list[Line]:
        return [Line(say("The armies that have yet to move. Those that you leave alone stay."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        # An army may take the place of one that comes later in the form, so `check` judges the whole plan.
        plan = dict.fromkeys(self.seats, SPACE)
        for seat in self.seats:
            yield _field(view, seat, seat, plan, several=True)
            plan[seat] = answer[seat] or view.world.armies[seat].place
        moving = sum(plan[seat] != view.world.armies[seat].place for seat in self.seats)
        yield Flag("others_free", say("Let the others move by themselves"), shown=0 < moving < len(self.seats))

    def check(self, view: View, others_free: bool, **plan: str) -> Preview:
        moves = self._moves(view, plan)
        for seat, to in moves.items():
            if refusal := routes.why_not(view, seat, to, {other: plan[other] for other in self.seats if other != seat}):
                raise refusal
        lines = [
            Line(named(seat), place_name(to), warning=any(line.warning for line in _outlook(view, seat, to)))
            for seat, to in moves.items()
        ]
        confirm = say("Confirm the moves") if lines else say("Everyone stays")
        return Preview(
            lines=lines, paths=[(view.world.armies[s].place, to) for s, to in moves.items()], confirm=confirm
        )

    def resolve(self, turn: Turn, others_free: bool, **plan: str) -> None:
        moving = list(self._moves(turn, plan))
        settled = moving if others_free and moving else self.seats
        for seat in settled:
            _go(turn, seat, plan[seat])

    def _moves(self, view: View, plan: dict[str, str]) -> dict[SeatId, str]:
        return {seat: plan[seat] for seat in self.seats if plan[seat] != view.world.armies[seat].place}
