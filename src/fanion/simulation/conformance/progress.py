"""Checks that play never gets stuck."""

from random import Random

from fanion.engine import ORGANISER, Call
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots, StuckError
from fanion.simulation.conformance.playthroughs import HouseRules, moments, open_game


def bots_finish_with_nothing_stuck(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    for players in {ruleset.players[0], ruleset.usual_players, ruleset.players[-1]}:
        _finish(ruleset, settings, players, absent=0, seed=2)


def bots_finish_when_seats_stay_silent(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    for absent in (0.5, 1):
        _finish(ruleset, settings, ruleset.usual_players, absent, seed=3)


def everyone_agrees_on_what_is_waited_for(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """A decision that only a drawer shows could never lapse, and one id names one decision."""
    for game in moments(ruleset, settings):
        waiting = game.waiting()
        assert waiting or game.over or ruleset.play.waits_for_nobody, "Play is not over, and nothing is waited for."
        for actor in (*game.seats, ORGANISER):
            own = game.decisions(actor)
            assert len({decision.id for decision in own}) == len(own), f"{actor} has two decisions with one id."
            public = {decision.id for decision in waiting if actor in decision.actors}
            assert {decision.id for decision in own if decision.call is Call.MUST} == public, f"{actor} disagrees."


def _finish(ruleset: AnyRuleset, settings: HouseRules, players: int, absent: float, seed: int) -> None:
    """Has bots play to the end, from a seed that the other checks do not use."""
    game = open_game(ruleset, settings, players, seed)
    try:
        for _ in Bots(Random(seed), absent).play(game):
            pass
    except StuckError as error:
        raise AssertionError(
            f"Stuck with {len(game.seats)} players, seed {seed}, {absent:.0%} absent: {error}"
        ) from error
