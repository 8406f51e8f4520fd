"""The trial game beside the builder: a made-up report, and what the draft's rules would give for it."""

from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from fanion.engine.basics.previews import Share
from fanion.engine.display.sentences import Sentence
from fanion.engine.forms.reading import Form, fill
from fanion.web.builder.reading import Reading
from fanion.web.forms import posted
from fanion.web.site.access import Visit
from fanion.web.site.html_wording import HtmlWording
from fanion.web.site.rendering import fragment

SIDES = {"p1": 1, "p2": 2}


@dataclass(frozen=True, slots=True)
class TrialGame:
    form: Form
    shares: list[Share]

    def given_by(self, sentence: Sentence) -> list[tuple[int, int]]:
        """Returns each side that the sentence gives anything to, with how much."""
        terms = [(share.holder, term) for share in self.shares for gain in share.gains for term in gain.terms]
        return [
            (SIDES[holder], term.low) for holder, term in terms if term.source == sentence.source and holder in SIDES
        ]


def play(reading: Reading, given: posted.Posted, seed: int) -> TrialGame:
    form = fill(partial(reading.builder.trial_fields, reading.settings), given, posted.read)
    return TrialGame(form, reading.builder.trial(reading.settings, form.answer, seed))


def panel(visit: Visit, reading: Reading, trial: TrialGame, in_hand: Sentence | None) -> Markup:
    """Renders the trial under the draft's own names. The terms of the sentence `in_hand` are lit."""
    text = replace(
        visit.game.wording(visit.text.language, visit.text.names), titles=reading.builder.names(reading.settings)
    )
    numbered = (pair for chapter in reading.chapters for pair in enumerate(chapter.sentences, 1))
    return fragment(
        "parts/trial_game.html",
        text,
        HtmlWording(**vars(text)),
        trial=trial,
        numbers={sentence.source: n for n, sentence in numbered if sentence.source},
        lit=in_hand.source if in_hand else None,
        sides=SIDES,
        visit=None,
        tried=False,
        error=None,
    )
