"""COE-12: the secret objectives, and how each is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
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
    seat_only,
    verbatim,
)
from fanion.rulesets.coe.defaults import OBJECTIVES
from fanion.rulesets.coe.rules.rolls import Faces, real_dice, throw
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import SEATS, Harm, Phase, Turn, View, enter, other, secrets

_JUDGED_TEXTS = {
    2: say("Destroy the two costliest enemy units, or rout them off the table."),
    4: say("Loot the enemy’s baggage with a formed, unspent unit."),
    7: say("Kill every enemy character."),
}
COSTLIEST, HOSTAGES, CHARACTERS = 2, 4, 7
JUDGED = (COSTLIEST, HOSTAGES, CHARACTERS)
"""The objectives that Fanion judges from the losses. Players claim the others."""
AT_THE_END = (6, 8)
"""The objectives that can be claimed only after the last turn."""


def known(view: View, seat: SeatId) -> int | None:
    return view.world.armies[seat].objective or secrets(view, seat).objective


def met_by_losses(view: View, seat: SeatId) -> bool:
    """Tells whether the enemy's losses fulfil a player's objective, as far as this viewer knows it."""
    return losses_meet(view, seat, known(view, seat))


def losses_meet(view: View, seat: SeatId, objective: int | None) -> bool:
    """Tells whether the enemy's losses would fulfil that objective. A broken unit on the table does not count."""
    enemy = other(seat)
    if objective == COSTLIEST:
        units = view.world.units_of(enemy)
        costliest = sorted((unit.points for unit in units), reverse=True)[:2]
        return sorted((unit.points for unit in units if unit.harm is Harm.GONE), reverse=True)[:2] == costliest
    if objective == CHARACTERS:
        return all(troop.harm is Harm.GONE for troop in view.world.troops_of(enemy).values() if not troop.is_unit)
    return objective == HOSTAGES and view.world.armies[enemy].looted


def how_it_scores(objective: int) -> Message:
    if objective in JUDGED:
        return say("Fanion judges it from the losses, and keeps it secret until the verdict.")
    if objective in AT_THE_END:
        return say("Claim it after the last turn.")
    return say("Claim it as soon as it is met. That reveals it.")


def terms(settings: Settings, objective: int) -> Message:
    return _JUDGED_TEXTS.get(objective) or verbatim(settings.claimed_objectives[objective])


def lines(settings: Settings, objective: int) -> list[Line]:
    return [Line(terms(settings, objective), rule="COE-12"), Line(how_it_scores(objective))]


def decisions(view: View) -> Iterator[Decision]:
    """Has each player roll an objective and then confirm it. All confirm, since having had a choice is a secret too."""
    for seat in view.world.queue:
        kind, act = (KeepObjective, "keep") if view.world.armies[seat].objective_rolled else (RollObjective, "roll")
        yield kind(id=f"objective/{seat}/{act}", actors=(seat,), audience=seat_only(seat))


@dataclass(kw_only=True)
class RollObjective(Decision):
    rule: ClassVar = "COE-12"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Roll your secret objective")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("2D6, in secret. On 11 or 12 you choose."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield real_dice(2)

    def check(self, view: View, dice: Faces) -> Preview:
        return Preview(confirm=say("Roll in secret"))

    def resolve(self, turn: Turn, dice: Faces) -> None:
        seat = turn.actor
        turn.world.armies[seat].objective_rolled = True
        turn.tell("objective.rolling", self.rule, who=seat)
        secrets(turn, seat).rolled = sum(throw(turn, f"objective/{seat}", 2, dice, self.audience))
        turn.tell("objective.rolled", self.rule, audience=self.audience, who=seat)


@dataclass(kw_only=True)
class KeepObjective(Decision):
    rule: ClassVar = "COE-12"

    def title(self, view: View) -> Message:
        return say("Read your secret objective")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        rolled = secrets(view, self.actors[0]).rolled
        offered = [rolled] if rolled in OBJECTIVES else list(OBJECTIVES)
        options = [Option(str(n), OBJECTIVES[n], note=terms(view.settings, n)) for n in offered]
        label = say("You rolled {n}", n=rolled) if rolled in OBJECTIVES else say("You may choose")
        yield Choice("objective", label, options, initial=str(rolled) if rolled in OBJECTIVES else None)

    def check(self, view: View, objective: str) -> Preview:
        line = Line(how_it_scores(int(objective)), say("{n} VP", n=view.settings.objective_vp), "COE-29")
        return Preview(OBJECTIVES[int(objective)], [line], confirm=say("Keep it secret"))

    def resolve(self, turn: Turn, objective: str) -> None:
        secrets(turn, turn.actor).objective = int(objective)
        turn.world.queue.remove(turn.actor)
        turn.tell("objective.kept", self.rule, who=turn.actor)
        if not turn.world.queue:
            enter(turn, Phase.TOKENS, *SEATS)
