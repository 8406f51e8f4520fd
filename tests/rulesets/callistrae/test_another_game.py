import re
from random import Random

from fanion.engine import ORGANISER, new_game
from fanion.engine.ruleset.serialising import dump
from fanion.rulesets.callistrae import RULESET
from fanion.simulation.bots import Bots
from fanion.simulation.conformance.screens import everything_shown, worded

RENAMED = {
    "factions": [{"name": name, "missions": ["Cattle raid"]} for name in ("Gauls", "Romans")],
    "rulebook_missions": ["Ford"],
    "deployments": ["Three lines"],
    "random_missions": {21: "Hill fort"},
    "stratagems": [{"name": "Omen", "effect": "Roll a die again."}],
    "role_names": {
        "hq": "Chief",
        "troops": "Foot",
        "elites": "Guard",
        "fast_attack": "Horse",
        "heavy_support": "Engines",
        "transport": "Wagons",
    },
}


def names_in(value):
    if isinstance(value, str):
        return {value}
    return set().union(*map(names_in, value.values() if isinstance(value, dict) else value))


def test_once_its_tables_are_renamed_nothing_shows_the_old_names():
    originals = dump(RULESET.settings())
    old = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names_in([originals[key] for key in RENAMED])))
    game = new_game(RULESET, 3, seed=1, settings=RENAMED | {"chapter_turns": 4}, journal=False)
    book = RULESET.rulebook(game.view().settings)
    shown = [worded(book, game.wording(language)) for language in ("en", "fr")]
    for n, outcome in enumerate(Bots(Random(1)).play(game)):
        language = ("en", "fr")[n % 2]
        shown += [game.wording(language)(RULESET.message(event)) for event in outcome.events]
        shown.append(everything_shown(game, game.view([*game.seats, ORGANISER][n // 2 % 4]).viewer, language))
    text = repr(shown)
    assert all(name in text for name in ("Gauls", "Chief", "Omen"))
    assert set(old.findall(text)) == set()
