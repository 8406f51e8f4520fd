"""Opens a stored campaign for reading. No rule runs, and nothing is written."""

import json
from functools import partial

from fanion.engine import Game
from fanion.engine.basics.wording import Wording
from fanion.engine.core.dice import SeededDice
from fanion.engine.ruleset.installed import find_ruleset
from fanion.store.campaigns import journal
from fanion.store.models import Campaign


def open_game(campaign: Campaign) -> Game:
    dice = SeededDice(campaign.dice_key, campaign.inherited_seeds)
    game = Game.load(find_ruleset(campaign.ruleset), json.loads(campaign.snapshot), dice)
    game.earlier = partial(journal.entries, campaign, campaign.version)
    return game


def wording(campaign: Campaign, game: Game, language: str) -> Wording:
    """Returns the campaign's wording, which knows its players' names and the words that they are quoted for."""

    def cited(code: str) -> str:
        return campaign.notes.filter(code=code).values_list("text", flat=True).first() or "…"

    return game.wording(language, dict(campaign.seats.values_list("code", "name")), cited)
