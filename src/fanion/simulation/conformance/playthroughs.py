"""The campaigns that the checks look at."""

import json
from collections.abc import Iterator
from random import Random

from fanion.engine import ORGANISER, Game, Viewer, new_game
from fanion.engine.core.dice import Dice
from fanion.engine.history.journal import Journal
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots

_CROWD = 12
"""The most seats in these campaigns. `progress` plays the full number."""
_MOST_VIEWERS = 6


def seeds(ruleset: AnyRuleset) -> range:
    """A campaign under rules made for a crowd meets as many cases as several others."""
    return range(1 if ruleset.players[-1] > _CROWD else 2)


def start(ruleset: AnyRuleset, seed: int, *, journal: bool = False) -> tuple[Game, Bots]:
    """A campaign with the odd absence and a meddling organiser, so that deadlines and rulings come up too."""
    players = max(ruleset.players[0], min(ruleset.usual_players, _CROWD))
    return new_game(ruleset, players, seed=seed, journal=journal), Bots(Random(seed), absent=0.1, meddling=0.01)


def moments(ruleset: AnyRuleset) -> Iterator[Game]:
    """Each state of a few campaigns. The game is played on between yields."""
    for seed in seeds(ruleset):
        game, bots = start(ruleset, seed)
        yield game
        for _ in bots.play(game):
            yield game


def fork(game: Game, *, dice: Dice | None = None, journal: bool = False) -> Game:
    """A copy that has been through the stored form."""
    saved = game.save()
    record = Journal(document=saved) if journal else None
    return Game.load(game.ruleset, json.loads(json.dumps(saved)), dice or game.dice, record)


def viewers(game: Game) -> list[Viewer]:
    """A spectator, a referee, each seat or a spread of them, and an organiser who plays or a shared phone."""
    seats = game.seats[:: -(-len(game.seats) // _MOST_VIEWERS)]
    play = game.ruleset.play
    last = Viewer(game.seats[0], organiser=play.has_organiser, covered=play.shares_phones)
    return [Viewer(), Viewer.of(ORGANISER), *map(Viewer, seats), last]
