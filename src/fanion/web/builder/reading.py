"""Reads a draft as chapters of sentences, and pins each of its mistakes on a word or a sentence."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fanion.engine import Refusal
from fanion.engine.core.state import AnyView
from fanion.engine.display.sentences import Chapter, Edit, Mistake, Sentence, Word
from fanion.engine.ruleset.builder import Builder
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.settings.checks import BadSetting, checked
from fanion.engine.settings.schema import declared
from fanion.web.builder.rules_draft import Plain


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a word or a sentence is. `sentence` is one of the chapter's own, and `line` is it or a line under it."""

    chapter: Chapter
    sentence: Sentence
    line: Sentence
    word: Word | None = None


class Reading:
    def __init__(self, ruleset: AnyRuleset, view: AnyView, plain: Plain) -> None:
        """Raises a `Refusal` if a value is not of its type. Other mistakes are only listed."""
        assert ruleset.builder
        self.builder: Builder = ruleset.builder
        self._view = view
        try:
            self.settings: Any = checked(declared(ruleset.settings), plain)
        except BadSetting as bad:
            raise Refusal(bad.cause) from None

    @cached_property
    def chapters(self) -> list[Chapter]:
        return self.builder.chapters(self._view, self.settings)

    @cached_property
    def mistakes_in_play(self) -> list[Mistake]:
        return self.builder.mistakes_in_play(self._view, self.settings)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [*self.builder.mistakes(self.settings), *self.mistakes_in_play]

    @cached_property
    def lines(self) -> dict[str, Spot]:
        spots = (
            Spot(chapter, top, line) for chapter in self.chapters for top in chapter.sentences for line in top.walk()
        )
        return {spot.line.id: spot for spot in spots}

    @cached_property
    def words(self) -> dict[str, Spot]:
        return {
            word.id: Spot(spot.chapter, spot.sentence, spot.line, word)
            for spot in self.lines.values()
            for word in spot.line.words
        }

    def nearest(self, path: str) -> Spot | None:
        """Returns the word at that path or, failing that, the closest sentence above it."""
        if path in self.words:
            return self.words[path]
        while path and path not in self.lines:
            path = path.rpartition(".")[0]
        return self.lines.get(path)


def key_of(edit: Edit) -> str:
    """Names an edit among its neighbours, in a way that outlasts typing elsewhere in its sentence."""
    changes = {path: value if isinstance(value, str | int) else None for path, value in edit.changes.items()}
    return hashlib.sha256(repr((edit.label, changes)).encode()).hexdigest()[:12]
