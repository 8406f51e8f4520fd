"""Opens the campaigns that the checks look at."""

import json
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from fanion.engine import ORGANISER, Game, Refusal, Viewer, new_game
from fanion.engine.core.dice import Dice
from fanion.engine.history.journal import Journal
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots

_CROWD = 12
"""The most seats in these campaigns. `progress` plays the full number."""
_MOST_VIEWERS = 6

HouseRules = dict[str, Any] | None
"""The settings that differ from the defaults, as `new_game` takes them."""


def seeds(ruleset: AnyRuleset) -> range:
    """Returns the seeds to play. A campaign under rules made for a crowd meets as many cases as several others."""
    return range(1 if ruleset.players[-1] > _CROWD else 2)


def open_game(ruleset: AnyRuleset, settings: HouseRules, players: int, seed: int, *, journal: bool = False) -> Game:
    """Opens a campaign. House rules may fix the teams, so it takes the nearest number of players that they allow."""
    others = sorted(ruleset.players, key=lambda count: abs(count - players)) if settings else []
    for count in others:
        with suppress(Refusal):
            return new_game(ruleset, count, seed=seed, settings=settings, journal=journal)
    return new_game(ruleset, players, seed=seed, settings=settings, journal=journal)


def start(ruleset: AnyRuleset, settings: HouseRules, seed: int, *, journal: bool = False) -> tuple[Game, Bots]:
    """Opens a campaign whose bots are sometimes absent or meddle, so that deadlines and rulings come up too."""
    players = max(ruleset.players[0], min(ruleset.usual_players, _CROWD))
    return open_game(ruleset, settings, players, seed, journal=journal), Bots(Random(seed), absent=0.1, meddling=0.01)


def moments(ruleset: AnyRuleset, settings: HouseRules) -> Iterator[Game]:
    """Yields each state of a few campaigns. The game is played on between yields."""
    for seed in seeds(ruleset):
        game, bots = start(ruleset, settings, seed)
        yield game
        for _ in bots.play(game):
            yield game


def fork(game: Game, *, dice: Dice | None = None, journal: bool = False) -> Game:
    """Returns a copy of the game that has been saved and loaded."""
    saved = game.save()
    record = Journal(document=saved) if journal else None
    return Game.load(game.ruleset, json.loads(json.dumps(saved)), dice or game.dice, record)


def viewers(game: Game) -> list[Viewer]:
    """Lists a spectator, a referee, a spread of seats, and an organiser who plays or a shared phone."""
    seats = game.seats[:: -(-len(game.seats) // _MOST_VIEWERS)]
    play = game.ruleset.play
    last = Viewer(game.seats[0], organiser=play.has_organiser, covered=play.shares_phones)
    return [Viewer(), Viewer.of(ORGANISER), *map(Viewer, seats), last]
