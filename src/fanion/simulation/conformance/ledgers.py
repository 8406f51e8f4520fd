"""Every change to a stock or score is an event with its sum."""

from collections import Counter

from fanion.engine import Game, View, Viewer
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.conformance.playthroughs import HouseRules, seeds, start


def ledgers_reconcile(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    for seed in seeds(ruleset):
        game, bots = start(ruleset, settings, seed)
        books = Counter(_balances(game))
        while not game.over:
            events = [event for outcome in bots.advance(game, bots.next_act(game)) for event in outcome.events]
            for event in events:
                for change in event.sums:
                    books[change.holder, change.account] += change.change
                    assert books[change.holder, change.account] == change.balance, f"{event.key} does not add up."
            assert books == Counter(_balances(game)), f"A figure changed with no sum in {[e.key for e in events]}."


def _balances(game: Game) -> dict[tuple[str, str], int]:
    return game.ruleset.balances(View(game.state.public, game.state.drawers, Viewer()))
