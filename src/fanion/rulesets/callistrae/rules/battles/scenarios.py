"""CAL-22 to CAL-25: rolling a battle's scenario."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from fanion.engine import Message, Phrase, say
from fanion.rulesets.callistrae.rules import factions
from fanion.rulesets.callistrae.state import Encounter, Scenario, Turn


def roll(turn: Turn, battle: Encounter, attempt: int) -> Scenario:
    return _Roller(turn, battle, f"{battle.id}/scenario-{attempt}").scenario()


def conditions(scenario: Scenario) -> Message:
    if scenario.deployment is None:
        return say("Deployment and night are the mission’s own.")
    return say("{deployment}. Night falls on turn {n}.", deployment=scenario.deployment, n=scenario.night)


@dataclass(frozen=True, slots=True)
class _Roller:
    turn: Turn
    battle: Encounter
    purpose: str

    def scenario(self) -> Scenario:
        """CAL-22: rolls for the kind of mission, and then for the mission itself."""
        face, settings = self.turn.roll(f"{self.purpose}/method"), self.turn.settings
        if face <= settings.rulebook_up_to:
            self._tell("scenario.rulebook_method", "CAL-22")
            return self._from_rulebook()
        if face <= settings.thematic_up_to:
            self._tell("scenario.thematic_method", "CAL-22")
            return self._thematic()
        self._tell("scenario.random_method", "CAL-22")
        return self._d66("random", "CAL-24") or self._thematic()

    def _from_rulebook(self) -> Scenario:
        """CAL-23: rolls a rulebook mission, its deployment and the turn on which night falls."""
        settings = self.turn.settings
        mission = self._pick("mission", settings.rulebook_missions)
        self._tell("scenario.mission", "CAL-23", mission=mission)
        deployment = self._pick("deployment", settings.deployments)
        self._tell("scenario.deployment", "CAL-23", deployment=deployment)
        night = self.turn.roll(f"{self.purpose}/night") + settings.night_bonus
        self._tell("scenario.night", "CAL-23", bonus=settings.night_bonus, turn=night)
        return Scenario(mission, "CAL-23", deployment, night)

    def _thematic(self) -> Scenario:
        """CAL-25: rolls on the attacker's faction table. A faction with none rolls D66 until it gets a mission."""
        faction = self.turn.world.players[self.battle.attacker.seat].faction
        if table := factions.missions_of(self.turn.settings.factions, faction):
            mission = self._pick("theme", table)
            self._tell("scenario.mission", "CAL-25", mission=mission)
            return Scenario(mission, "CAL-25")
        return next(filter(None, (self._d66(f"no-table-{n}", "CAL-25") for n in count(1))))

    def _d66(self, name: str, rule: str) -> Scenario | None:
        """CAL-24: rolls on the table of random missions, or returns None for a result that names none."""
        tens, ones = self.turn.roll_many(f"{self.purpose}/{name}", 2)
        mission = self.turn.settings.random_missions.get(10 * tens + ones)
        if mission is None:
            self._tell("scenario.no_mission", rule)
            return None
        self._tell("scenario.mission", rule, mission=mission)
        return Scenario(mission, rule)

    def _pick(self, name: str, table: list[Phrase]) -> Phrase:
        return table[self.turn.roll(f"{self.purpose}/{name}", sides=len(table)) - 1]

    def _tell(self, key: str, rule: str, **args: Any) -> None:
        self.turn.tell(key, rule, topic=self.battle.id, **args)
