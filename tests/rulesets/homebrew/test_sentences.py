"""The builder's sentences, under any run of taps and typing."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from fanion import ORGANISER, Refusal, new_game
from fanion.engine.display.sentences import Edit, apply_changes
from fanion.engine.forms.reading import fill
from fanion.rulesets.homebrew import RULESET
from fanion.simulation.conformance.screens import worded
from tests.rulesets.homebrew.random_systems import as_settings, everything_to_tap, random_step, random_system
from tests.rulesets.homebrew.table import ENGLISH, FRENCH, TEAMS

BUILDER = RULESET.builder
STEPS = 60


class Editor:
    """A draft in the builder, which checks after each change all that the builder's pages rely on."""

    def __init__(self, system):
        self.view = new_game(RULESET, 2, settings=system, journal=False).view(ORGANISER)
        self.draft = BUILDER.editable(self.view)
        self.chapters = self.read()

    def read(self):
        return {each.id: each for each in BUILDER.chapters(self.view, as_settings(self.draft))}

    def ids(self):
        sentences = [sentence for chapter in self.chapters.values() for sentence in chapter.walk()]
        return {each.id for each in sentences}, {word.id for each in sentences for word in each.words}

    def tap(self, edit):
        apply_changes(self.draft, edit.changes)
        self.chapters = self.read()
        assert edit.opens in {"", *set().union(*self.ids())}, f"“{ENGLISH(edit.label)}” turns to nothing."

    def type(self, word, text):
        with suppress(Refusal):
            draft = deepcopy(self.draft)
            apply_changes(draft, word.read(text))
            as_settings(draft)
            self.draft = draft
        self.chapters = self.read()

    def check(self, chapter, seed):
        settings, (sentences, words) = as_settings(self.draft), self.ids()
        mistakes = [*BUILDER.mistakes(settings), *BUILDER.mistakes_in_play(self.view, settings)]
        for mistake in mistakes:
            under = any(f"{mistake.path}.".startswith(f"{sentence}.") for sentence in sentences)
            assert under or mistake.path in words, f"Nothing shows the mistake at {mistake.path}."
        own_words, _ = everything_to_tap(self.chapters[chapter])
        ids = [word.id for word in own_words]
        assert len(ids) == len(set(ids))
        report = fill(lambda answer: BUILDER.trial_fields(settings, answer), {})
        shares = BUILDER.trial(settings, report.answer, seed)
        pickers = [(word.label, word.typed, [edit.label for edit in word.edits()]) for word in own_words]
        for wording in (ENGLISH, FRENCH):
            worded([self.chapters[chapter], pickers, mistakes, report, shares], wording)


def edit_at_random(system, seed):
    rng, editor, turned_to, chapter = Random(seed), Editor(system), "", ""
    for _ in range(STEPS):
        if not turned_to and (not chapter or rng.random() < 0.4):
            chapter = rng.choice([*editor.chapters, "rewards", "rewards", "counters"])
        step = random_step(rng, editor.chapters[chapter], turned_to)
        if isinstance(step, Edit):
            editor.tap(step)
        else:
            editor.type(*step)
        turned_to = step.opens if isinstance(step, Edit) else ""
        editor.check(chapter, seed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("template", BUILDER.templates())
def test_any_edits_to_a_template_leave_a_draft_that_can_be_shown(template, seed):
    edit_at_random(BUILDER.templates()[template].settings, f"{template}/{seed}")


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_to_a_large_system_leave_a_draft_that_can_be_shown(seed):
    edit_at_random(random_system(seed), seed)


@pytest.mark.parametrize(
    "chapter", ["sides", "rounds", "games", "counters", "rewards", "tables", "shop", "standings", "text"]
)
def test_adding_is_no_longer_offered_once_a_list_is_full(chapter):
    editor = Editor({"rounds_are": "listed", "rounds": {"r1": {}}, "teams": TEAMS})
    for _ in range(61):
        for edit in editor.chapters[chapter].additions[:1]:
            editor.tap(edit)
    assert not editor.chapters[chapter].additions
    for edit in editor.chapters["rewards"].additions[-1:]:
        # A ready-made reward may bring a question with it, for which there must be room too.
        editor.tap(edit)


def test_a_change_to_one_of_the_first_listed_rounds_leaves_the_others_alone():
    editor = Editor({})
    (kind,) = editor.chapters["rounds"].sentences[0].words
    editor.tap(kind.edits()[-1])
    apply_changes(editor.draft, {"rounds.round1.army_size": 500})
    assert [each["army_size"] for each in editor.draft["rounds"].values()] == [500, 0, 0]


def test_picking_a_figure_that_already_ranks_swaps_the_two():
    editor = Editor({"ranking": ["points", "wins", "difference"]})
    first, _, _ = editor.chapters["standings"].sentences[0].words
    editor.tap(next(edit for edit in first.edits() if ENGLISH(edit.label) == "score difference"))
    assert editor.draft["ranking"] == ["difference", "wins", "points"]
