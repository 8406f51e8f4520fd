"""AMJ-11: after a turn with no battle, the organiser may cancel logistics and call for open orders."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    SeatId,
    say,
    seat_options,
)
from fanion.rulesets.amjh.rules import ledger
from fanion.rulesets.amjh.state import Phase, Turn, View, choice_due


def begin(turn: Turn) -> None:
    world = turn.world
    world.phase, world.round.due = Phase.LULL, choice_due(turn)
    world.round.ruled = not (turn.settings.offer_variant and world.turn < turn.settings.turns)
    turn.tell("turn.quiet", "AMJ-11", n=world.turn)


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase is Phase.LULL:
        yield Variant(id=f"t{view.world.turn}/variant", actors=(ORGANISER,), due=view.world.round.due)


def levels_in_order(view: View) -> list[Fraction]:
    """Lists the success levels in the order of open moves: the lowest, and then the rest as the settings say."""
    lowest, *others = sorted(ledger.success(view.world.players[seat]) for seat in view.playing)
    return [lowest, *(others if view.settings.ascending else reversed(others))]


@dataclass(kw_only=True)
class Variant(Decision):
    rule: ClassVar = "AMJ-11"

    def title(self, view: View) -> Message:
        return say("No battle: apply the variant?")

    def verb(self, view: View) -> Message:
        return say("Decide")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("If you say nothing, the turn goes on as usual."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            Option("usual", say("Go on as usual"), note=say("Logistics, then secret orders")),
            Option("variant", say("Apply the variant"), note=say("No logistics, then open orders in sequence")),
        ]
        yield Choice("next", say("What comes next"), options, initial="usual")
        left = {seat: view.world.players[seat] for seat in view.playing}
        for place, level in enumerate(levels_in_order(view), 1):
            tied = [seat for seat, player in left.items() if ledger.success(player) == level]
            yield Choice(
                f"place{place}",
                say("Tie: who moves in place {n}", n=place),
                seat_options(tied),
                initial=tied[0],
                shown=answer["next"] == "variant" and len(tied) > 1,
            )
            del left[answer[f"place{place}"] or tied[0]]

    def check(self, view: View, next: str, **places: SeatId) -> Preview:
        if next == "usual":
            return Preview(lines=[Line(say("Logistics opens now."), rule=self.rule)], confirm=say("Go on as usual"))
        lines = [
            Line(say("Nobody gains or spends PR this turn, or reorganises."), rule=self.rule),
            Line(say("Order of the next moves: {order:seat}.", order=list(places.values()))),
        ]
        return Preview(lines=lines, confirm=say("Apply the variant"))

    def resolve(self, turn: Turn, next: str, **places: Any) -> None:
        turn.world.round.ruled = True
        if next == "variant":
            turn.world.round.next_queue = list(places.values())
        turn.tell(f"lull.{next}", self.rule)
