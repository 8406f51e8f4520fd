"""Nothing gets stuck."""

from random import Random

from fanion.engine import ORGANISER, Call, new_game
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots, StuckError
from fanion.simulation.conformance.playthroughs import moments


def bots_finish_with_nothing_stuck(ruleset: AnyRuleset) -> None:
    for players in {ruleset.players[0], ruleset.usual_players, ruleset.players[-1]}:
        _finish(ruleset, players, absent=0, seed=2)


def bots_finish_when_seats_stay_silent(ruleset: AnyRuleset) -> None:
    for absent in (0.5, 1):
        _finish(ruleset, ruleset.usual_players, absent, seed=3)


def everyone_agrees_on_what_is_waited_for(ruleset: AnyRuleset) -> None:
    """A decision that only a drawer shows could never lapse, and one id names one decision."""
    for game in moments(ruleset):
        waiting = game.waiting()
        assert waiting or game.over, "Play is not over, and nothing is waited for."
        for actor in (*game.seats, ORGANISER):
            own = game.decisions(actor)
            assert len({decision.id for decision in own}) == len(own), f"{actor} has two decisions with one id."
            public = {decision.id for decision in waiting if actor in decision.actors}
            assert {decision.id for decision in own if decision.call is Call.MUST} == public, f"{actor} disagrees."


def _finish(ruleset: AnyRuleset, players: int, absent: float, seed: int) -> None:
    """With a seed that the other checks do not play."""
    game = new_game(ruleset, players, seed=seed, journal=False)
    try:
        for _ in Bots(Random(seed), absent).play(game):
            pass
    except StuckError as error:
        raise AssertionError(f"Stuck with {players} players, seed {seed}, {absent:.0%} absent: {error}") from error
