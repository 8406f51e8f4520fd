"""A club's own campaign in the store, with the fixed cast of `tests.club`."""

from fanion.engine import Viewer
from fanion.engine.ruleset.installed import find_ruleset
from fanion.store.campaigns import write_path
from tests.club import Club

HOMEBREW = find_ruleset("homebrew")


def template(name):
    return HOMEBREW.builder.templates()[name].settings


class League(Club):
    @classmethod
    def start(cls, settings=None, *, players=4, name="Ligue des Brumes", **options):
        return cls.found(name, "homebrew", players=players, claimed=min(4, players), settings=settings, **options)

    def log(self, seat, opponent, result="won", scores=(), **answer):
        """Logs a game, and returns its id."""
        answer |= {f"score{n}": score for n, score in enumerate(scores, 1)}
        return f"game/{self.play(seat, 'log', opponent=opponent, result=result, another=True, **answer)}"

    def played(self, seat, opponent, result="won", scores=(), **answer):
        game = self.log(seat, opponent, result, scores, **answer)
        write_path.submit(self.campaign, Viewer.of(opponent), f"{game}/confirm/1", {})
        return game

    def figures(self, account="points"):
        return {row.seat: row.figures[account] for row in self.game.standings()}
