"""Reserves (COE-16) and the flank march (COE-18) test to arrive. A test turns their token face up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    SeatId,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.forms.fields import Point
from fanion.rulesets.coe.rules import geometry
from fanion.rulesets.coe.rules.rolls import Faces, passes, real_dice, to_pass
from fanion.rulesets.coe.state import FlankMarch, Kind, Order, Token, Troop, Turn, View, secrets
from fanion.rulesets.coe.text.terms import TOKENS

_FLANK = "flank"


def this_go(view: View) -> str:
    """Returns the prefix of ids in the present go, which is one player's half of a turn."""
    return f"t{view.world.turn}/{view.world.active}"


def token_of(view: View, key: str) -> Token | None:
    """Returns the token that a troop is held back under, if this viewer knows it."""
    troop = view.world.troops[key]
    return troop.token or secrets(view, troop.seat).tokens.get(key)


def under(view: View, seat: SeatId, *tokens: Token) -> dict[str, Troop]:
    """Returns a player's held-back troops that this viewer knows to be under one of these tokens."""
    return {k: t for k, t in view.world.troops.items() if t.held and t.seat == seat and token_of(view, k) in tokens}


def marchers(view: View, seat: SeatId) -> dict[str, Troop]:
    return under(view, seat, Token.LEFT, Token.RIGHT)


def flank_terms(troops: list[Troop], failures: int) -> list[tuple[Message, int]]:
    """Returns the terms of a flank march's test. Their sum is the most that passes on 2D6."""
    units = [troop for troop in troops if troop.is_unit]
    slow = any((unit.kind, unit.order, unit.drilled) == (Kind.INFANTRY, Order.CLOSE, False) for unit in units)
    return [
        (say("Lowest DL"), min(unit.dl for unit in units)),
        (say("Commander’s bonus"), sum(troop.bonus for troop in troops)),
        (say("Undrilled infantry in close order"), -slow),
        (say("Earlier failures"), -failures),
    ]


def flank_lines(view: View, seat: SeatId) -> list[Line]:
    (first, lowest), *rest = _terms(view, seat)
    lines = [
        Line(first, verbatim(lowest)),
        *(Line(term, verbatim(f"{n:+}".replace("-", "−"))) for term, n in rest if n),
    ]
    return [*lines, to_pass(sum(n for _, n in _terms(view, seat)), "COE-18")]


def flank_test_is_due(view: View) -> bool:
    flank = view.world.armies[view.world.active].flank
    return flank is not None and not flank.passed and flank.tested < view.world.go


def decisions(view: View) -> Iterator[Decision]:
    """Offers to call in held-back troops. It looks only at what is public, so that it reveals no token."""
    world, seat = view.world, view.world.active
    waiting = (t for t in world.troops.values() if t.held and t.seat == seat and t.tested != world.go)
    if flank_test_is_due(view):
        yield CallIn(id=f"{this_go(view)}/flank", actors=(seat,), forced=True)
    elif view.viewer.seat == seat and any(troop.token in (None, Token.RESERVE) for troop in waiting):
        yield CallIn(id=f"{this_go(view)}/call", actors=(seat,), call=Call.MAY, covered=True)


def bring_on_the_flank_march(turn: Turn) -> None:
    seat, flank = turn.world.active, turn.world.armies[turn.world.active].flank
    if flank and flank.passed and (arriving := list(marchers(turn, seat).values())):
        for troop in arriving:
            troop.held = False
        turn.tell(
            "flank.arrived",
            "COE-18",
            near=turn.settings.flank_spread,
            who=seat,
            troops=[troop.name for troop in arriving],
        )


def _terms(view: View, seat: SeatId) -> list[tuple[Message, int]]:
    flank = view.world.armies[seat].flank
    return flank_terms(list(marchers(view, seat).values()), flank.failures if flank else 0)


def _side(view: View, seat: SeatId) -> Token:
    return next(filter(None, (token_of(view, key) for key in marchers(view, seat))))


@dataclass(kw_only=True)
class CallIn(Decision):
    rule: ClassVar = "COE-16"
    on_map: ClassVar = True
    shelf: ClassVar = "table"
    forced: bool = False
    """True if the flank march has failed before, and must test again."""

    def title(self, view: View) -> Message:
        return say("Test for the flank march") if self.forced else say("Call in held-back troops")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        seat, options = self.actors[0], list(self.options(view))
        first = next((option.value for option in options if not option.barred), None)
        yield Choice("who", say("Troops"), options, initial=first, shown=not self.forced, optional=not first)
        marching = answer["who"] == _FLANK
        edge = geometry.flank_edge(view, _side(view, seat)) if marching else (0, 0, 0, 0)
        entry = say("Entry point")
        yield Point(
            "at", entry, [edge], initial=list(edge[2:]), symbol="entry", own=True, shown=marching, cites="COE-18"
        )
        testing = marching or (answer["who"] is not None and view.world.troops[answer["who"]].is_unit)
        yield real_dice(2, shown=testing)

    def options(self, view: View) -> Iterator[Option]:
        world, seat = view.world, self.actors[0]
        if marchers(view, seat) and (self.forced or not world.armies[seat].flank):
            first = view.settings.flank_from_turn
            early = Refusal(say("It may test from turn {n}.", n=first), "COE-18") if world.turn < first else None
            yield Option(_FLANK, TOKENS[_side(view, seat)], barred=early)
        if self.forced:
            return
        for key, troop in under(view, seat, Token.RESERVE).items():
            again = Refusal(say("It has tested this turn."), self.rule) if troop.tested == world.go else None
            yield Option(key, verbatim(troop.name), barred=again)

    def check(self, view: View, who: str | None, at: list[int], dice: Faces) -> Preview:
        if who is None:
            raise Refusal(say("None of your held-back troops can be called in now."), self.rule)
        if who == _FLANK:
            lines = flank_lines(view, self.actors[0])
            once = Line(say("This reveals it, and it must then test every turn."), warning=True)
            return Preview(lines=lines if self.forced else [*lines, once], confirm=say("Roll"))
        troop, edge = view.world.troops[who], Line(say("It enters by a table edge of your deployment zone."))
        if not troop.is_unit:
            return Preview(lines=[edge], confirm=say("Bring him on"))
        return Preview(lines=[to_pass(troop.dl, self.rule), edge], confirm=say("Roll"))

    def resolve(self, turn: Turn, who: str, at: list[int], dice: Faces) -> None:
        turn.reveal(seat_only(turn.actor))
        if who == _FLANK:
            return self._test_the_flank_march(turn, at, dice)
        troop = turn.world.troops[who]
        troop.token, troop.tested = Token.RESERVE, turn.world.go
        troop.held = troop.is_unit and not passes(turn, f"{this_go(turn)}/reserve/{who}", troop.dl, dice)
        key = "reserve.late" if troop.held else "reserve.arrived" if troop.is_unit else "reserve.joined"
        turn.tell(key, self.rule, who=turn.actor, unit=troop.name, n=troop.dl)

    def _test_the_flank_march(self, turn: Turn, at: list[int], dice: Faces) -> None:
        world, seat = turn.world, turn.actor
        side, troops, needed = _side(turn, seat), marchers(turn, seat), sum(n for _, n in _terms(turn, seat))
        for troop in troops.values():
            troop.token = side
        turn.tell(f"flank.{side}", "COE-18", who=seat, n=at[1], troops=[troop.name for troop in troops.values()])
        failures = earlier.failures if (earlier := world.armies[seat].flank) else 0
        passed = passes(turn, f"{this_go(turn)}/flank", needed, dice)
        world.armies[seat].flank = FlankMarch(geometry.seen_by(seat, at), world.go, failures + (not passed), passed)
        turn.tell("flank.passed" if passed else "flank.failed", "COE-18", who=seat, n=needed)
