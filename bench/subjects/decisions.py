"""random bots' decisions per second on one core, against catanatron's actions per second"""

from collections.abc import Iterator
from functools import partial
from itertools import count

from catanatron import Color, Game, RandomPlayer

from bench import playing
from bench.figures import Figure, at_least
from bench.samples import interleaved, rate
from fanion.engine.ruleset.installed import installed_rulesets

_ROUNDS = 5
_SECONDS = 0.5


def measure() -> Iterator[Figure]:
    for ruleset in installed_rulesets():
        works = {"ours": playing.decisions(ruleset), "theirs": _actions()}
        samples = interleaved({name: partial(rate, work, _SECONDS) for name, work in works.items()}, _ROUNDS)
        detail = f"{samples.median('ours'):,.0f}/s against {samples.median('theirs'):,.0f}/s"
        yield at_least(ruleset, samples.ratio("ours", "theirs"), 0.5, detail)


def _actions() -> Iterator[int]:
    for seed in count(1):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        yield len(game.state.actions)
