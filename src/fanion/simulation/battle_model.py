"""The model that stands in for real tables: who turns up, and who wins."""

import math
from dataclasses import dataclass
from random import Random

from fanion.engine import Battle, Bout, Ending, Game, View
from fanion.engine.basics.seats import SPECTATOR


@dataclass(frozen=True, slots=True)
class Model:
    """The assumptions from which battles are drawn. Each figure is a percentage."""

    points_edge: int = 85
    """How often an army beats one of half its points, between equal players."""
    skill_edge: int = 60
    """How often a good player, one standard deviation up, beats an average one with the same points."""
    no_shows: int = 5
    """The share of battles that one side, at random, does not come to."""

    def log_odds(self, points: tuple[int, int], skill: float) -> float:
        """Returns the log odds that the attacker wins, who is better by `skill` standard deviations."""
        doublings = math.log2(max(1, points[0]) / max(1, points[1]))
        return _logit(self.points_edge / 100) * doublings + _logit(self.skill_edge / 100) * skill


class Tables:
    """Draws one campaign's battles from the seed and each battle's id, so that two sets of rules share the draws."""

    def __init__(self, model: Model, seed: str) -> None:
        self._model, self._seed = model, seed
        self._bouts: dict[str, Bout] = {}
        self._skills: dict[str, float] = {}

    def no_show(self, battle: Battle) -> Ending | None:
        rng = Random(f"{self._seed}/{battle.id}/presence")
        absent = rng.random() < self._model.no_shows / 100
        return rng.choice([Ending.ATTACKER_ABSENT, Ending.DEFENDER_ABSENT]) if absent else None

    def bout(self, game: Game, battle: Battle | None) -> Bout:
        """Draws how a battle goes. Unlike a bot, it knows the armies that a seat may not see."""
        about, lab = battle.id if battle else "", game.ruleset.lab
        key = about if battle or not lab.turn else f"t{lab.turn(game.view())}"
        if key not in self._bouts:
            sides = (battle.attackers, battle.defenders) if battle else (game.seats[:1], game.seats[1:])
            attack, defence = (sum(map(self._skill, side)) / max(1, len(side)) for side in sides)
            points = lab.points(View(game.state.public, game.state.drawers, SPECTATOR), battle)
            luck = _logit(self.chance(f"{about}/luck").uniform(1e-9, 1 - 1e-9))
            self._bouts[key] = Bout(math.tanh((self._model.log_odds(points, attack - defence) + luck) / 2))
        return self._bouts[key]

    def chance(self, about: str) -> Random:
        """Returns a generator that gives the same numbers each time that it is asked for."""
        return Random(f"{self._seed}/{about}")

    def _skill(self, seat: str) -> float:
        if seat not in self._skills:
            self._skills[seat] = Random(f"{self._seed}/{seat}/skill").gauss()
        return self._skills[seat]


def _logit(share: float) -> float:
    return math.log(share / (1 - share))
