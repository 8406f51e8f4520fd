"""Puts marks into the text fields of a recorded answer."""

import re
from contextlib import suppress
from typing import Any

from fanion.engine.basics.previews import Refusal
from fanion.engine.basics.seats import ORGANISER, Viewer
from fanion.engine.core.turn import Command, Outcome, Turn
from fanion.engine.erasure.marks import Marks
from fanion.engine.erasure.tracing import looks_like_a_term, occurrences
from fanion.engine.forms.fields import Answer, Group, Section, Text
from fanion.engine.forms.reading import Filled, Form
from fanion.engine.game import Game
from fanion.engine.organiser.from_paper import PUBLISH, apply_rulings

RULE_FAULTS = (Refusal, LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)
"""What today's rules may raise on a command that earlier ones accepted. None of it may stop an erasure."""
_CITATION = re.compile("[0-9a-f]{24}")


class AnswerMarker:
    """Marks what the erased person typed, and those words of theirs that a form offered to somebody else."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self.text_keys: set[str] = set()
        """The names of the text fields met so far."""
        self._other_keys: set[str] = set()

    def mark(self, game: Game, command: Command, *, own: bool) -> None:
        """Changes the command's answer in place. `game` is the marked game as it stood just before it."""
        if command.about == PUBLISH:
            self.mark_rulings(game, command.answer.get("rulings", []))
        elif any(occurrences(command.answer)):
            self._mark_form(_form_of(game, command), command.answer, None, own)

    def mark_rulings(self, game: Game, steps: list[Answer]) -> None:
        """Marks, in place, the erased words that the forms of a draft from paper offered to the organiser."""
        draft, desk = game.at(game.save()), game.ruleset.desk
        turn = Turn(draft.state, draft.dice, Outcome(Command("answer", game.now, ORGANISER)))
        assert desk
        for step in steps:
            with suppress(*RULE_FAULTS):
                ruling = next(each for each in desk.rulings(turn) if each.id == step["decision"])
                self._mark_form(ruling.form(turn, step["answer"]), step["answer"], None, own=False)
                apply_rulings(turn, desk, [step])

    def _mark_form(self, form: Form | None, answer: Answer, offered: Any, own: bool) -> None:
        """`offered` holds the rows that the enclosing group started with, the one in the same position first."""
        asked = {filled.field.name: filled for filled in form.fields} if form else {}
        for name, value in answer.items():
            filled = asked.get(name)
            if filled and isinstance(filled.field, Text) and isinstance(value, str):
                self.text_keys.add(name)
                answer[name] = self._text(filled.field, value, offered, own)
            elif filled and isinstance(filled.field, Group | Section):
                self._mark_rows(filled, value, offered, own)
            elif filled:
                self._other_keys.add(name)
            elif own:
                answer[name] = self._unasked(name, value)

    def _mark_rows(self, filled: Filled, value: Any, offered: Any, own: bool) -> None:
        initial, forms = filled.field.initial, dict(enumerate(filled.rows))
        for n, row in enumerate(value if isinstance(value, list) else [value]):
            same_row = initial[n : n + 1] if isinstance(initial, list) else None
            if isinstance(row, dict):
                self._mark_form(forms.get(n), row, [same_row, initial, offered], own)

    def _text(self, field: Text, value: str, offered: Any, own: bool) -> str:
        initials = [field.initial, *(found.text for found in occurrences(offered) if found.key == field.name)]
        for initial in initials:
            if isinstance(initial, str) and self._marks.restore(initial) == value:
                return initial
        if not own or (field.prose and _CITATION.fullmatch(value)):
            return value
        return self._marks.erase(value, field.erased_as)

    def _unasked(self, name: str, value: Any) -> Any:
        """Marks a value that today's rules no longer ask for, going by its field's name and then by its looks."""
        if isinstance(value, dict):
            return {key: self._unasked(key, inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self._unasked(name, inner) for inner in value]
        if not isinstance(value, str) or _CITATION.fullmatch(value):
            return value
        is_text = name in self.text_keys or not (name in self._other_keys or looks_like_a_term(value))
        return self._marks.erase(value) if is_text else value


def offered_answer(game: Game, command: Command) -> Answer:
    """Returns the values with which the decision that a deadline closed was offered."""
    with suppress(*RULE_FAULTS):
        if (decision := game.asked_by(command)) and not decision.secret:
            return decision.form(game.view(decision.actors[0]), {}).answer
    return {}


def _form_of(game: Game, command: Command) -> Form | None:
    """Reads an answer against its decision, if that is open. An organiser may have used any seat that they held."""
    viewers = [Viewer.of(command.by or ORGANISER)]
    viewers += [Viewer(seat, organiser=True) for seat in game.seats if command.by == ORGANISER]
    forms = []
    for viewer in viewers:
        with suppress(*RULE_FAULTS):
            forms.append(game.decision(viewer, command.about).form(game.view(viewer), command.answer))
            if not forms[-1].errors:
                return forms[-1]
    return forms[0] if forms else None
