"""CAL-18: a diplomatic accord takes both players' consent, and either may end it during upkeep."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Call, Choice, Decision, Field, Line, Message, Option, Preview, Refusal, SeatId, say
from fanion.engine.parts.names import named
from fanion.rulesets.callistrae.rules import territory
from fanion.rulesets.callistrae.rules.upkeep import spending
from fanion.rulesets.callistrae.state import Phase, Presence, Turn, View, World

_MEANING = Line(say("Allies share hexes without fighting, and do not buy each other’s."), rule="CAL-18")


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if world.phase in (Phase.MUSTER, Phase.LANDING, Phase.ENDED):
        return
    for sender, seat in world.offers:
        yield AnswerOffer(id=f"accord/{sender}/{seat}", actors=(seat,), call=Call.INVITED, sender=sender)
    if (own := view.viewer.seat) in world.players and world.players[own].presence is Presence.PLAYING:
        yield Diplomacy(id=f"diplomacy/{own}", actors=(own,), call=Call.MAY)


def _facing(world: World, seat: SeatId, other: SeatId) -> Refusal | None:
    """Refuses an accord between two players who have a battle pending, since it does not undo an attack."""
    battles = [(clash.attacker, *clash.defenders) for clash in world.round.clashes.values()]
    if arrival := world.round.arrival:
        mover = world.forces[arrival.force]
        battles.append((mover.owner, *territory.defenders(world, mover.owner, mover.hex)))
    if any(seat in players and other in players for players in battles):
        return Refusal(say("Your battle with {who:seat} must be fought first.", who=other), "CAL-18")
    return None


@dataclass(kw_only=True)
class Diplomacy(Decision):
    rule: ClassVar = "CAL-18"

    def title(self, view: View) -> Message:
        return say("Offer or end an accord")

    def brief(self, view: View) -> list[Line]:
        return [_MEANING]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        others = [seat for seat in view.world.seats(Presence.PLAYING) if seat != self.actors[0]]
        yield Choice("other", say("With whom"), [self._option(view.world, other) for other in others])

    def check(self, view: View, other: SeatId) -> Preview:
        world = view.world
        lines = []
        if not world.hostile(self.actors[0], other):
            lines = [Line(say("Forces still together after this turn’s moves will fight."), rule=self.rule)]
        return Preview(self._option(world, other).note, lines, confirm=say("Confirm"))

    def resolve(self, turn: Turn, other: SeatId) -> None:
        world, seat = turn.world, self.actors[0]
        if not world.hostile(seat, other):
            world.accords = [pair for pair in world.accords if sorted(pair) != sorted((seat, other))]
            key = "accord.ended"
        elif (seat, other) in world.offers:
            world.offers.remove((seat, other))
            key = "accord.withdrawn"
        else:
            world.offers.append((seat, other))
            key = "accord.offered"
        turn.tell(key, self.rule, who=seat, other=other)

    def _option(self, world: World, other: SeatId) -> Option:
        seat, barred = self.actors[0], None
        if not world.hostile(seat, other):
            action = say("End the accord")
            if not spending.is_open(world, seat):
                barred = Refusal(
                    say("An accord is ended during your upkeep, between your roll and the first move."), self.rule
                )
        elif (seat, other) in world.offers:
            action = say("Withdraw your offer")
        else:
            action = say("Offer an accord")
            if (other, seat) in world.offers:
                barred = Refusal(say("{who:seat} has already made you an offer: answer it.", who=other), self.rule)
        return Option(other, named(other), note=action, seat=other, barred=barred)


@dataclass(kw_only=True)
class AnswerOffer(Decision):
    rule: ClassVar = "CAL-18"
    sender: SeatId

    def title(self, view: View) -> Message:
        return say("{who:seat} offers you an accord", who=self.sender)

    def brief(self, view: View) -> list[Line]:
        return [_MEANING]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        accept = Option("accept", say("Accept"), barred=_facing(view.world, self.actors[0], self.sender))
        yield Choice("reply", say("Your answer"), [accept, Option("decline", say("Decline"))])

    def resolve(self, turn: Turn, reply: str) -> None:
        pair = (self.sender, self.actors[0])
        turn.world.offers.remove(pair)
        if reply == "accept":
            turn.world.accords.append(pair)
        turn.tell("accord.agreed" if reply == "accept" else "accord.declined", self.rule, who=pair[1], other=pair[0])
