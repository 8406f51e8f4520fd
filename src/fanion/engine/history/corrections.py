"""The organiser strikes or amends an earlier entry, after a preview of all that it changes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview, Refusal
from fanion.engine.basics.seats import PUBLIC
from fanion.engine.battles.reports import Report, Settle
from fanion.engine.core.decisions import Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn, Revision
from fanion.engine.forms.fields import Answer, Field, Fields
from fanion.engine.forms.reading import Form, starting_from
from fanion.engine.history.apply_revision import revise
from fanion.engine.history.correction_preview import preview_correction
from fanion.engine.history.replay_commands import TAKE_BACK, AmendmentRefused, Rewound
from fanion.engine.history.replayable import Replayable
from fanion.engine.history.rewind import History
from fanion.engine.organiser.power import Power
from fanion.engine.organiser.seats import OPEN_SEATS


def replays_history(about: str) -> bool:
    """Tells whether answering the decision with that id goes back through the journal, which can take long."""
    return about.startswith(("strike/", "amend/", TAKE_BACK))


def correction(game: Replayable, history: Callable[[], History], about: str) -> Decision | None:
    """Returns the correction with that id, such as `strike/12` or `amend/12`. They are too many to list."""
    found = re.fullmatch("(strike|amend)/([1-9][0-9]{0,8})", about)
    if not found or int(found[2]) > game.state.public.entry:
        return None
    kind = Strike if found[1] == "strike" else Amend
    return kind(id=about, ruleset=game.ruleset, history=history(), entry=int(found[2]))


@dataclass(kw_only=True)
class Correction(Power):
    """What striking and amending share: the refusals, the preview and the journal entry."""

    shelf: ClassVar = "journal"
    history: History
    entry: int

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(self.history.summary(self.entry))]

    def _require_correctable(self) -> None:
        """Refuses an entry that is already struck, or that records something outside the game."""
        command = self.history[self.entry].command
        if self.entry in self.history.in_force().strikes:
            raise Refusal(say("That entry has already been struck."))
        if self.history.is_correction(self.entry):
            return
        if (
            not command
            or command.kind not in ("answer", "deadline")
            or command.about.startswith((OPEN_SEATS, TAKE_BACK))
        ):
            raise Refusal(say("That entry records something outside the game, which cannot be undone."))

    def _revise(self, turn: AnyTurn, key: str, rewound: Rewound) -> None:
        turn.tell(key, entry=self.entry)
        if rewound.dropped:
            turn.tell("correction.dropped", n=len(rewound.dropped), entries=rewound.dropped)
        revise(turn, self.ruleset, rewound)


@dataclass(kw_only=True)
class Strike(Correction):
    """The organiser removes an earlier entry from play."""

    def title(self, view: AnyView) -> Message:
        return say("Strike entry {n}", n=self.entry)

    def check(self, view: AnyView) -> Preview:
        self._require_correctable()
        return preview_correction(self.ruleset, self.history, view, Revision([self.entry]), say("Strike it"))

    def resolve(self, turn: AnyTurn) -> None:
        self._revise(turn, "correction.struck", self.history.rewind(Revision([self.entry])))


@dataclass(kw_only=True)
class Amend(Correction):
    """The organiser changes the public fields of an earlier answer."""

    def title(self, view: AnyView) -> Message:
        return say("Amend entry {n}", n=self.entry)

    @cached_property
    def _then(self) -> tuple[Replayable, Decision] | None:
        """Returns the game just before the entry and the decision that it answered, if that can be amended."""
        command = self.history[self.entry].command
        if not command or command.kind not in ("answer", "deadline"):
            return None
        if self.history.is_correction(self.entry) or self.entry in self.history.in_force().strikes:
            return None
        game = self.history.just_before(self.entry)
        game.present = command.at
        decision = game.asked_by(command)
        return (game, decision) if decision and not isinstance(decision, Power) else None

    def _fields(self, view: AnyView) -> Fields | None:
        """Returns the entry's public fields as they were then, and as this viewer could have seen them."""
        if not self._then:
            return None
        game, decision = self._then
        return decision.public_fields(game.view(view.viewer))

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        command = self.history[self.entry].command
        if (fields := self._fields(view)) and command:
            as_it_stands = command.answer | self.history.in_force().amends.get(self.entry, {})
            yield from starting_from(fields, as_it_stands)(answer)

    def changes_nothing(self, view: AnyView, form: Form) -> bool:
        """Tells whether the form still holds the answer as it stands."""
        command = self.history[self.entry].command
        was_answered = command is not None and command.kind == "answer"
        return was_answered and bool(form.fields) and not form.errors and form.answer == self.form(view, {}).answer

    def check(self, view: AnyView, **answer: Any) -> Preview:
        self._require_correctable()
        if not answer:
            raise Refusal(say("That entry has no public answer to amend. It can be struck."))
        try:
            return preview_correction(
                self.ruleset, self.history, view, Revision(amends={self.entry: answer}), say("Amend it")
            )
        except AmendmentRefused as refusal:
            assert self._then
            _, decision = self._then
            # Only the refusal of a public report is sure to rest on no secret.
            is_public_report = isinstance(decision, Settle | Report) and decision.audience == PUBLIC
            raise (refusal.cause if is_public_report else refusal) from None

    def resolve(self, turn: AnyTurn, **answer: Any) -> None:
        self._revise(turn, "correction.amended", self.history.rewind(Revision(amends={self.entry: answer})))
