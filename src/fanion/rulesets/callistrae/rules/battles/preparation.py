"""Before the game: units are committed (CAL-21), the scenario is rolled (CAL-27), stratagems are drawn (CAL-26)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Choices,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    Refusal,
    Stage,
    say,
    seat_only,
    verbatim,
)
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.rules.battles import results, scenarios
from fanion.rulesets.callistrae.state import Encounter, Side, Turn, View, battle_due, choice_due
from fanion.rulesets.callistrae.text.terms import in_points


def least_to_commit(battle: Encounter) -> int:
    """CAL-21: returns the points that each side must field, which are those of the weaker side's fit units.

    Committing never takes a side under this figure, so it is the same before and after.
    """
    return min(armies.points(side.units) for side in battle.sides)


def step(turn: Turn, battle: Encounter) -> bool:
    if empty := next((side for side in (battle.defender, battle.attacker) if not side.units), None):
        results.walkover(turn, battle, empty)
        return True
    for side in battle.sides:
        if not side.committed and not _has_a_choice(battle, side):
            _commit(turn, battle, side, [unit.id for unit in side.units])
    if not all(side.committed for side in battle.sides):
        return False
    if not battle.scenarios:
        battle.scenarios = [scenarios.roll(turn, battle, attempt) for attempt in range(1, 3 if battle.flight else 2)]
        battle.due = choice_due(turn)
    if battle.scenarios[0] != battle.scenarios[-1]:
        return False
    del battle.scenarios[1:]
    _draw_stratagems(turn, battle)
    battle.stage = Stage.PLAYING
    battle.due = battle_due(turn)
    return True


def decisions(view: View, battle: Encounter) -> Iterator[Decision]:
    if battle.stage is not Stage.PREPARING:
        return
    for side in battle.sides:
        if not side.committed:
            about = f"{battle.id}/commit/{side.seat}"
            yield Commit(id=about, actors=(side.seat,), due=battle.due, battle=battle.id, fight=battle, side=side)
    if battle.scenarios:
        attacker = (battle.attacker.seat,)
        yield KeepScenario(id=f"{battle.id}/scenario", actors=attacker, due=battle.due, battle=battle.id, fight=battle)


@dataclass(kw_only=True)
class Commit(Decision):
    rule: ClassVar = "CAL-21"
    fight: Encounter
    side: Side

    def title(self, view: View) -> Message:
        return say("Commit your units at {hex}", hex=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Pick the units")

    def brief(self, view: View) -> list[Line]:
        least = Line(say("You must field at least"), in_points(least_to_commit(self.fight)), self.rule)
        return [Line(say("If you say nothing, all your fit units fight.")), least]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [results.fighter_option(view.settings, unit) for unit in self.side.units]
        yield Choices("units", say("Units that fight"), options, initial=[unit.id for unit in self.side.units])

    def check(self, view: View, units: list[str]) -> Preview:
        fielded, least = armies.points(u for u in self.side.units if u.id in units), least_to_commit(self.fight)
        if fielded < least:
            raise Refusal(
                say("That is {n} points, and you must field at least {least}.", n=fielded, least=least), self.rule
            )
        return Preview(lines=[Line(say("You field"), in_points(fielded))], confirm=say("Commit these units"))

    def resolve(self, turn: Turn, units: list[str]) -> None:
        _commit(turn, self.fight, self.side, units)


@dataclass(kw_only=True)
class KeepScenario(Decision):
    """CAL-27: an airborne attacker keeps one of two scenarios. The second roll costs nothing, so it is always made."""

    rule: ClassVar = "CAL-27"
    fight: Encounter

    def title(self, view: View) -> Message:
        return say("Choose the scenario at {hex}", hex=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("See both rolls")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("An airborne attacker rolls twice, and keeps either result."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            Option(name, verbatim(scenario.mission), note=scenarios.conditions(scenario))
            for name, scenario in zip(("first", "second"), self.fight.scenarios, strict=True)
        ]
        yield Choice("keep", say("Scenario"), options, initial="first")

    def check(self, view: View, keep: str) -> Preview:
        return Preview(confirm=say("Keep this scenario"))

    def resolve(self, turn: Turn, keep: str) -> None:
        kept = self.fight.scenarios[keep == "second"]
        self.fight.scenarios = [kept]
        turn.tell("scenario.kept", self.rule, topic=self.battle, who=self.actors[0], mission=kept.mission)


def _has_a_choice(battle: Encounter, side: Side) -> bool:
    return armies.points(side.units) - min(unit.points for unit in side.units) >= least_to_commit(battle)


def _commit(turn: Turn, battle: Encounter, side: Side, units: list[str]) -> None:
    side.units, side.committed = [unit for unit in side.units if unit.id in units], True
    fielded = armies.points(side.units)
    turn.tell("battle.committed", "CAL-21", topic=battle.id, who=side.seat, points=fielded, hex=battle.place)


def _draw_stratagems(turn: Turn, battle: Encounter) -> None:
    """Draws each side's stratagem from a whole deck, so that a player's card says nothing of the other's."""
    deck = turn.settings.stratagems
    if not deck:
        return
    for side in battle.sides:
        secret = seat_only(side.seat)
        card = deck[turn.roll(f"{battle.id}/stratagem/{side.seat}", sides=len(deck), audience=secret) - 1]
        turn.drawers[secret].stratagems[battle.id] = card
        turn.tell("stratagem.drawn", "CAL-26", audience=secret, topic=battle.id, name=card.name)
