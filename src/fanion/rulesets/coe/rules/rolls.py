"""Rolls, tests and roll-offs. Fanion makes every roll, unless real dice are typed in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import PUBLIC, Answer, Audience, Decision, Field, Line, Message, Preview, RealDice, SeatId, say
from fanion.rulesets.coe.state import SEATS, Turn, View, higher

Faces = list[int] | None
_MOST_STRUCK = 50


def real_dice(count: int, name: str = "dice", label: Message | None = None, *, shown: bool = True) -> RealDice:
    return RealDice(name, label or say("Real dice"), count, optional=True, shown=shown and count > 0)


def dice_of(seat: SeatId, count: int = 1) -> RealDice:
    return real_dice(count, seat, say("{who:seat}’s real dice", who=seat))


def round_of(view: View, about: str) -> str:
    """Returns the id of the next roll-off for something."""
    return f"{about}/{len(view.world.throws.get(f'{about}/{SEATS[0]}', ())) + 1}"


def throw(
    turn: Turn,
    about: str,
    count: int,
    real: Faces,
    audience: Audience = PUBLIC,
    marks: tuple[str, ...] = (),
    by: SeatId | None = None,
) -> list[int]:
    """Rolls dice under the first attempt number that is free.

    A roll that is replayed after a take-back keeps its own.
    """
    used = turn.world.throws.setdefault(about, [])
    free = [n for n in range(1, max(used, default=0) + _MOST_STRUCK) if n not in used]
    attempt = next((n for n in free if f"{about}/{n}" in turn.outcome.rolled_before), free[0])
    used.append(attempt)
    return turn.roll_many(f"{about}/{attempt}", count, audience=audience, real=real, marks=marks, by=by or turn.actor)


def passes(turn: Turn, about: str, needed: int, real: Faces) -> bool:
    """COE-16: rolls a test, which passes if 2D6 come to `needed` or less."""
    return sum(throw(turn, about, 2, real)) <= needed


def to_pass(most: int, rule: str | None) -> Line:
    return Line(say("To pass, on 2D6"), say("{n} or less", n=most), rule)


def roll_off(turn: Turn, about: str, real: dict[str, Faces], bonus: tuple[int, int] = (0, 0)) -> SeatId | None:
    """Rolls a die for each player, and returns the winner, or None on a tie."""
    first, second = (
        throw(turn, f"{about}/{seat}", 1, real[seat], by=seat)[0] + bonus[n] for n, seat in enumerate(SEATS)
    )
    return higher(first, second)


@dataclass(kw_only=True)
class RollOff(Decision):
    """The base of a roll-off, in which either player rolls for both."""

    on_map: ClassVar = True
    actors: tuple[SeatId, ...] = SEATS

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield from map(dice_of, SEATS)

    def check(self, view: View, **dice: Faces) -> Preview:
        return Preview(confirm=say("Roll for both"))
