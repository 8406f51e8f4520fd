"""Parts for a ruleset in which players hold hexes. `holders` says who holds each; the others are neutral."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from fanion.engine.basics.events import Sum
from fanion.engine.basics.messages import Message, say, verbatim
from fanion.engine.basics.previews import Line, Preview
from fanion.engine.basics.seats import SeatId
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Choice, Field, Option, Place, place_options, seat_options
from fanion.engine.ruleset.desk import Ruling

P = TypeVar("P", bound=str)
_NEUTRAL = "neutral"


def hand_over(holders: dict[P, SeatId], place: P, seat: SeatId | None) -> list[Sum]:
    """Gives a place to a seat, or to nobody. Returns the sums of the account `hexes`, for the event that tells it."""
    former = holders.get(place)
    if former == seat:
        return []
    if seat:
        holders[place] = seat
    else:
        del holders[place]
    changes = ((seat, ("term.gained", 1)), (former, ("term.lost", -1)))
    return [Sum(who, "hexes", [term], [*holders.values()].count(who)) for who, term in changes if who]


@dataclass(kw_only=True)
class SetHolder(Ruling):
    """The ruling that gives one of the places to a player, or makes it neutral."""

    on_map: ClassVar = True
    id: str = "ruling/holder"
    places: Iterable[str]
    holders: dict[Any, SeatId]
    """The world's own dictionary, which the ruling changes."""

    def title(self, view: AnyView) -> Message:
        return say("Set who holds a hex")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield Place("hex", say("Hex"), place_options(self.places))
        former = self.holders.get(answer["hex"], _NEUTRAL) if answer["hex"] else None
        options = [*seat_options(view.playing), Option(_NEUTRAL, say("Nobody"))]
        yield Choice("holder", say("Controlled by"), [option for option in options if option.value != former])

    def check(self, view: AnyView, hex: str, holder: str) -> Preview:
        former = self.holders.get(hex, _NEUTRAL)
        old, new = (say("Neutral") if who == _NEUTRAL else say("{who:seat}", who=who) for who in (former, holder))
        return Preview(lines=[Line(verbatim(hex), say("{a} → {b}", a=old, b=new))], confirm=say("Make the ruling"))

    def resolve(self, turn: AnyTurn, hex: str, holder: str) -> None:
        seat = None if holder == _NEUTRAL else SeatId(holder)
        sums = hand_over(self.holders, hex, seat)
        turn.tell("ruling.control" if seat else "ruling.neutral", sums=sums, who=seat, hexes=[hex])
