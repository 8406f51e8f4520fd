"""HOM-3 and 14: a choice that a reward opens. It holds up nobody else, and lapses to its first option."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fanion.engine import (
    ORGANISER,
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Phrase,
    Preview,
    say,
    verbatim,
)
from fanion.rulesets.homebrew.rules import counters
from fanion.rulesets.homebrew.rules.rewards.reckoning import Cause, Reckoning
from fanion.rulesets.homebrew.rules.rewards.takings import as_lines
from fanion.rulesets.homebrew.settings import Effect
from fanion.rulesets.homebrew.state import OpenChoice, Turn, View
from fanion.rulesets.homebrew.text.effects import effects_sentence
from fanion.rulesets.homebrew.text.journal import in_every_language, term_name


def decisions(view: View) -> Iterator[Decision]:
    """A team's choice is any of its players', and one that has no player falls to the organiser."""
    for key, choice in view.world.choices.items():
        actors = tuple(counters.players_in(view, choice.occasion.holder)) or (ORGANISER,)
        yield Choose(id=f"choice/{key}", actors=actors, due=choice.due, key=key, choice=choice)


def take_defaults(turn: Turn) -> bool:
    """Lets the oldest open choice lapse, and says whether there was one."""
    for decision in decisions(turn):
        assert isinstance(decision, Choose)
        decision.resolve(turn, "1")
        return True
    return False


@dataclass(kw_only=True)
class Choose(Decision):
    key: str
    choice: OpenChoice

    def title(self, view: View) -> Message:
        return say("Choose your reward: {name}", name=term_name(self.choice.source))

    def verb(self, view: View) -> Message:
        return say("Choose")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("If you say nothing, you get the first."))]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = []
        for n, (text, effects) in enumerate(self._options(view), 1):
            what = effects_sentence(view.settings, effects)
            note = what if text and effects else None
            options.append(Option(str(n), verbatim(text) if text else what, note=note))
        yield Choice("option", say("Your choice"), options, initial="1")

    def check(self, view: View, option: str) -> Preview:
        shares = self._reckoned(Reckoning(view), option).shares()
        return Preview(lines=as_lines(shares), shares=shares, confirm=say("Take this"))

    def resolve(self, turn: Turn, option: str) -> None:
        text, effects = self._options(turn)[int(option) - 1]
        chosen = text or in_every_language(effects_sentence(turn.settings, effects))
        turn.tell("choice.made", who=self.choice.occasion.holder, name=self.choice.source, text=chosen)
        del turn.world.choices[self.key]
        self._reckoned(Reckoning.of(turn), option).apply(turn)

    def _options(self, view: View) -> list[tuple[Phrase | None, Sequence[Effect]]]:
        if table := view.settings.tables.get(self.choice.table):
            return [(row.text, row.effects) for row in table.rows]
        return [(None, [option]) for option in self.choice.options] or [(None, [])]

    def _reckoned(self, reckoning: Reckoning, option: str) -> Reckoning:
        _, effects = self._options(reckoning.view)[int(option) - 1]
        reckoning.do(effects, Cause(self.choice.occasion, self.choice.source, f"{self.key}/chosen"))
        return reckoning
