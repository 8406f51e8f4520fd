"""CAL-6, CAL-34: what to do for a player who is away."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import Answer, Call, Decision, Field, Flag, Line, Message, Preview, say, seat_only
from fanion.rulesets.callistrae.rules import initiative
from fanion.rulesets.callistrae.state import Phase, Presence, Turn, View


def decisions(view: View) -> Iterator[Decision]:
    seat = view.viewer.seat
    if not seat or seat_only(seat) not in view.drawers or view.public.over:
        return
    if view.world.players[seat].presence is not Presence.OUT:
        yield StandingOrders(id=f"orders/{seat}", actors=(seat,), call=Call.INVITED, audience=seat_only(seat))


@dataclass(kw_only=True)
class StandingOrders(Decision):
    rule: ClassVar = "CAL-34"

    def title(self, view: View) -> Message:
        return say("Set your standing orders")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("They are secret, and hold from turn to turn."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        drawer = view.drawers[self.audience]
        rolls = say("As each turn opens, so that you never miss a harvest.")
        yield Flag("roll_for_me", say("Roll my initiative for me"), help=rolls, initial=drawer.roll_for_me)
        evades = say(
            "If you have not answered within {n:# hour|# hours}. Otherwise you stand.", n=view.settings.choice_hours
        )
        yield Flag("evade_if_silent", say("Try to evade when intercepted"), help=evades, initial=drawer.evade_if_silent)
        maintains = say("If you have not confirmed your upkeep in time. Otherwise you keep your Pr.")
        yield Flag(
            "maintain_if_silent", say("Return my units to service"), help=maintains, initial=drawer.maintain_if_silent
        )

    def check(self, view: View, roll_for_me: bool, **if_silent: bool) -> Preview:
        lines = []
        if roll_for_me and self._owes_roll(view):
            lines.append(Line(say("This turn’s roll is made now."), rule="CAL-6"))
        return Preview(lines=lines, confirm=say("Save my orders"))

    def resolve(self, turn: Turn, roll_for_me: bool, evade_if_silent: bool, maintain_if_silent: bool) -> None:
        drawer = turn.drawers[self.audience]
        drawer.roll_for_me, drawer.evade_if_silent = roll_for_me, evade_if_silent
        drawer.maintain_if_silent = maintain_if_silent
        turn.tell("orders.set", self.rule, audience=self.audience)
        if self._owes_roll(turn) and turn.reveal(self.audience).roll_for_me:
            initiative.roll(turn, self.actors[0])

    def _owes_roll(self, view: View) -> bool:
        return view.world.phase is Phase.INITIATIVE and self.actors[0] in initiative.yet_to_roll(view.world)
