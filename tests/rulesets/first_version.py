"""Opens a state as the first release would have stored it, to test a ruleset's upgrade to version 2."""

from fanion.engine import PUBLIC
from fanion.engine.ruleset.upgrades import upgrade_state


def upgraded(game, to_version_1):
    """Returns the game once `to_version_1` has edited its stored parts and the ruleset's upgrades have run."""
    document = game.save()
    drawers = [part for audience, part in document.items() if audience != PUBLIC]
    to_version_1(document[PUBLIC], drawers)
    return game.at(upgrade_state(game.ruleset.upgrades, document))
