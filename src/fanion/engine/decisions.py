"""A question that is open to someone. Rulesets derive them afresh from each view."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, ClassVar, Literal

from fanion.engine.fields import Answer, Field, Fields
from fanion.engine.forms import Form, Read, fill
from fanion.engine.messages import Message, say
from fanion.engine.previews import Line, Preview
from fanion.engine.seats import PUBLIC, Audience, SeatId
from fanion.engine.state import AnyView
from fanion.engine.turn import AnyTurn

Shelf = Literal["slip", "own page", "war room", "desk", "rounds", "table", "rulings", "journal"]


class Call(StrEnum):
    """How loudly a decision asks to be answered."""

    MUST = "must"
    """Play waits for it. It has a deadline and a default, or the organiser can answer or overrule it."""
    SHOULD = "should"
    """Blocks nothing, but is lost if left."""
    INVITED = "invited"
    """Worth doing while waiting."""
    MAY = "may"
    TIMED = "timed"
    """Blocks nothing. It may be answered sooner, and otherwise happens by itself at its deadline."""


@dataclass(kw_only=True)
class Decision:
    """`check` and `resolve` take the answer's fields as keyword arguments."""

    rule: ClassVar[str | None] = None
    on_map: ClassVar[bool] = False
    """Answered in a sheet over the map, rather than on a page of its own."""
    basket: ClassVar[bool] = False
    """Long enough that what is typed is kept as a draft."""
    kept_as: ClassVar[str | None] = None
    """Its answer is kept for its player to use again, under the value of this field."""
    shelf: ClassVar[Shelf] = "slip"
    """Where it is offered while nothing calls for it."""

    id: str
    actors: tuple[SeatId, ...]
    """Any one of them may answer."""
    call: Call = Call.MUST
    due: int | None = None
    audience: Audience = PUBLIC
    """Who may read the answer."""
    place: str | None = None
    """Where a tap on the map opens it."""
    battle: str | None = None
    """The battle on whose sheet it belongs."""
    behalf: SeatId | None = None
    """Set on a referee's copy of a player's decision: for whom they would answer."""
    covered: bool = False
    """Its form is built from its player's secrets, though its answer is public."""

    @property
    def secret(self) -> bool:
        """On a shared phone, it comes after a cover screen."""
        return self.covered or self.audience != PUBLIC

    @property
    def has_default(self) -> bool:
        return self.due is not None

    def title(self, view: AnyView) -> Message:
        """If play waits for it, notices word this from the public view too."""
        raise NotImplementedError

    def verb(self, view: AnyView) -> Message:
        """The words on the button that opens it."""
        return self.title(view)

    def subject(self, view: AnyView) -> Message:
        """What it is about, for someone who is not asked it: a team-mate, or the organiser."""
        return self.title(view)

    def brief(self, view: AnyView) -> list[Line]:
        """What to know before answering."""
        return []

    def fields(self, view: AnyView, answer: Answer) -> Iterable[Field]:
        return ()

    def check(self, view: AnyView, *args: Any, **answer: Any) -> Preview:
        """The consequences, or a `Refusal`. It serves preview and submission alike, and rolls nothing."""
        return Preview(confirm=say("Confirm"))

    def resolve(self, turn: AnyTurn, /, *args: Any, **answer: Any) -> None:
        raise NotImplementedError

    def lapse(self, turn: AnyTurn) -> None:
        """Applies the default when the deadline passes: unless overridden, every field's initial value."""
        turn.tell("deadline.missed", self.rule, topic=self.battle, who=list(self.actors))
        self.resolve(turn, **self.form(turn, {}).answer)

    def form(self, view: AnyView, given: Any, read: Read | None = None) -> Form:
        return fill(partial(self.fields, view), given, read)

    def public_fields(self, view: AnyView) -> Fields | None:
        """Those that an organiser may amend afterwards."""
        return None if self.secret else partial(self.fields, view)

    def as_amended(self) -> "Decision":
        return self

    def accept(self, view: AnyView, given: Any, read: Read | None = None) -> tuple[Form, Preview]:
        """Validates a whole answer, or raises the first `Refusal`."""
        form = self.form(view, given, read)
        if form.errors:
            raise form.errors[0]
        return form, self.check(view, **form.answer)


@dataclass(slots=True)
class Accepted:
    """An answer that has passed its decision's checks. It holds until the next command."""

    view: AnyView
    decision: Decision
    form: Form
    preview: Preview
    entry: int


def accept(view: AnyView, decision: Decision, given: Any, read: Read | None = None) -> Accepted:
    form, preview = decision.accept(view, given, read)
    return Accepted(view, decision, form, preview, view.public.entry)
