"""A club's own campaign in memory, with loaded dice, and short ways to write its rules.

Unless a test says otherwise, four players play a league with no rounds, in which a win is 3 points and a draw 1. It
opens on Monday 5 January 2026 at noon. A die that no test has loaded shows 1.
"""

from contextlib import contextmanager
from pathlib import Path

import pytest

from fanion import ORGANISER, Refusal, testing
from fanion.engine import View, Viewer
from fanion.engine.basics.wording import Wording
from fanion.engine.display.sentences import apply_changes
from fanion.rulesets.homebrew import RULESET
from fanion.testing import LoadedDice

PLAYING_ORGANISER = Viewer("p1", organiser=True)
TEAMS = {"red": {"name": "Red", "colour": 5}, "blue": {"name": "Blue", "colour": 2}}
"""The odd seats are red, and the even ones blue."""
EVERY_FEATURE = Path(__file__).with_name("every_feature.toml")
ENGLISH, FRENCH = (Wording(language, RULESET.locale) for language in ("en", "fr"))


def counters(**others):
    """Returns the points, and other counters that are named after their ids."""
    return {key: {"name": key, **more} for key, more in ({"points": {"singular": "point"}} | others).items()}


def give(amount, counter="points", **more):
    return {"do": "give", "amount": amount, "counter": counter, **more}


def take(amount, counter="points", **more):
    return give(amount, counter, **more) | {"do": "take"}


def roll(table):
    return {"do": "roll", "table": table}


def when(event, *effects, only_if=(), name="Reward", **more):
    return {"name": name, "when": event, "effects": list(effects), "conditions": list(only_if), **more}


def row(low, high, text, *effects):
    return {"low": low, "high": high, "text": text, "effects": list(effects)}


def rounds(count=3, **usual):
    """Returns the settings of regular rounds, which the organiser ends unless they are given `days`."""
    return {"rounds_are": "regular", "round_count": count, "usual": usual}


def listed(*each):
    return {"rounds_are": "listed", "rounds": {f"r{n}": rules for n, rules in enumerate(each, 1)}}


@contextmanager
def refused(words):
    """Expects a refusal that says this, in English."""
    with pytest.raises(Refusal) as caught:
        yield
    assert words in ENGLISH(caught.value.message)


class Table(testing.Table):
    def __init__(self, players=4, *, journal=False, **settings):
        self.dice = LoadedDice()
        if isinstance(settings.get("rewards"), list):
            settings["rewards"] = {f"reward{n}": reward for n, reward in enumerate(settings["rewards"], 1)}
        super().__init__(RULESET, players, settings=settings, map_seed=1, dice=self.dice, journal=journal)

    @property
    def entry(self):
        return self.game.state.public.entry

    @property
    def settings(self):
        return self.game.view().settings

    def has(self, holder, counter="points"):
        state = self.game.state
        return RULESET.balances(View(state.public, state.drawers, Viewer())).get((holder, counter))

    def all_have(self, counter="points"):
        return [self.has(seat, counter) for seat in self.game.seats]

    def team_of(self, seat):
        return self.game.view().seats[seat].team

    def log(self, player, opponent, result="won", scores=(), **more):
        """The player logs a game, with their own result, and says that it is not one that is already there."""
        return self.answer(player, "log", opponent=opponent, result=result, another=True, **_scores(scores), **more)

    def confirm(self, player):
        return self.answer(player, "confirm", verdict="confirm")

    def play(self, player, opponent, result="won", scores=(), **more):
        self.log(player, opponent, result, scores, **more)
        self.confirm(opponent)

    def report(self, winner, loser, scores=()):
        """The two play the game that was arranged for them."""
        (match,) = [each for each in self.battles if set(each.seats) == {winner, loser}]
        first_won = winner in match.attackers
        figures = _scores(scores if first_won else scores[::-1])
        self.answer(winner, "report", on=match.id, result="won" if first_won else "lost", **figures)
        self.answer(loser, "confirm", on=match.id, verdict="confirm")

    def arrange(self, challenger, opponent, stake=0):
        self.answer(challenger, f"challenge/{challenger}", opponent=opponent, stake=stake)
        self.answer(opponent, "answer", agree="yes")

    def end_round(self):
        self.organise(f"round/{self.world.round.number}/end")

    def set(self, holder, figure, counter="points"):
        self.organise("ruling/counter", counter=counter, holder=holder, figure=figure)

    def draft(self, changes, by=ORGANISER):
        """Returns the answer that puts these changes in force. They are by dotted path, as the builder makes them."""
        view = self.game.view(by)
        draft = RULESET.builder.editable(view)
        apply_changes(draft, changes)
        return RULESET.builder.answer(view, draft)

    def change_rules(self, changes, by=ORGANISER):
        return self.answer(by, "organiser/rules", **self.draft(changes, by))

    def correct(self, about, **answer):
        self.keep(self.game.submit(ORGANISER, about, answer))

    def said(self, outcome, language="en"):
        """Returns what the journal says of one command."""
        return [self.words(RULESET.message(event), language) for event in outcome.events]

    def lines(self, preview):
        return [tuple(self.words(part) for part in (line.label, line.figure) if part) for line in preview.lines]

    def ledger(self, holder, counter="points"):
        """Returns each term since the opening, as its name and its figure."""
        sums = [each for event in self.events for each in event.sums]
        terms = [term for each in sums if (each.holder, each.account) == (holder, counter) for term in each.terms]
        return [(self.words(RULESET.phrase(key)), figure) for key, figure in terms]


def _scores(scores):
    return {f"score{n}": score for n, score in enumerate(scores, 1)}
