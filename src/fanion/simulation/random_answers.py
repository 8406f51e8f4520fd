"""Answers any decision from its own description, seeing only what its seat sees."""

from collections.abc import Iterable
from random import Random
from typing import Any

from fanion.engine import (
    HOUR,
    Answer,
    Choice,
    Choices,
    Decision,
    Field,
    Flag,
    Game,
    Group,
    Moment,
    Number,
    RealDice,
    Refusal,
    Section,
    Text,
    Viewer,
)
from fanion.engine.basics.calendar import write_moment
from fanion.engine.core.decisions import Accepted, accept
from fanion.engine.core.state import AnyView
from fanion.engine.forms.fields import Fields, Point, Sorting
from fanion.engine.forms.game_fields import Data, Day, Pairing
from fanion.engine.forms.reading import fill
from fanion.engine.ruleset.interface import AnyRuleset

_TRIES = 30
_KEEPS_INITIAL = 0.7
_UNDRAWN = object()


class AtRandom(dict[str, Any]):
    """An answer with some values fixed. The others are drawn as a form reads them, so its fields are built once."""

    def __init__(self, rng: Random, fixed: Answer | None = None) -> None:
        super().__init__(fixed or ())
        self._rng = rng

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> object:
        return _UNDRAWN

    def read(self, spec: Field, given: Any) -> Any:
        if given is not _UNDRAWN:
            return given
        if isinstance(spec, Section):
            return AtRandom(self._rng)
        if isinstance(spec, Group):
            return [AtRandom(self._rng, row) for row in _rows(spec, self._rng)]
        return _random_value(spec, self._rng)


def legal_answer(game: Game, actor: Viewer | str, decision: Decision, rng: Random) -> Answer | None:
    accepted = first_accepted(game.ruleset, game.view(actor), decision, rng)
    return accepted.form.answer if accepted else None


def first_accepted(
    ruleset: AnyRuleset, view: AnyView, decision: Decision, rng: Random, wishes: Iterable[Answer | None] = ()
) -> Accepted | None:
    """Returns the first legal answer among the wishes, the ruleset's own bot's and some random ones, or None."""
    for wish in wishes:
        if wish is not None and (accepted := _tried(view, decision, wish)):
            return accepted
    if (own := ruleset.bot(view, decision, rng)) is not None and (accepted := _tried(view, decision, own)):
        return accepted
    for _ in range(_TRIES):
        if accepted := _tried(view, decision, AtRandom(rng)):
            return accepted
    return None


def is_legal(view: AnyView, decision: Decision, answer: Answer) -> bool:
    return _tried(view, decision, answer) is not None


def random_answer(fields: Fields, rng: Random, fixed: Answer | None = None) -> Answer:
    """Fills in fields at random. Later fields see a `fixed` value as a form would: None, if it has become wrong."""
    answer: Answer = {}
    read: Answer = {}
    for spec in fields(read):
        if fixed and spec.name in fixed:
            answer[spec.name], read[spec.name] = fixed[spec.name], _as_read(spec, fixed[spec.name])
        else:
            answer[spec.name] = read[spec.name] = _random_value(spec, rng)
    return answer


def _as_read(spec: Field, value: Any) -> Any:
    return fill(lambda _: [spec], {spec.name: value}).answer[spec.name]


def _tried(view: AnyView, decision: Decision, given: Answer) -> Accepted | None:
    try:
        return accept(view, decision, given, given.read if isinstance(given, AtRandom) else None)
    except Refusal:
        return None


def _keeps_initial(spec: Field, rng: Random) -> bool:
    return not spec.shown or ((spec.initial is not None or spec.optional) and rng.random() < _KEEPS_INITIAL)


def _rows(group: Group, rng: Random) -> list[Answer]:
    """Returns the rows to fill in, each with what is already written in it."""
    return group.initial or ([] if _keeps_initial(group, rng) else [{}] * rng.randint(group.least, group.least + 1))


def _random_value(spec: Field, rng: Random) -> Any:
    if isinstance(spec, Section):
        return random_answer(spec.fields, rng) if spec.shown else {}
    if isinstance(spec, Group):
        return [random_answer(spec.fields, rng, row) for row in _rows(spec, rng)]
    if _keeps_initial(spec, rng):
        return spec.blank() if spec.initial is None else spec.initial
    match spec:
        case Flag():
            return rng.random() < 0.5
        case Choices(exactly=int(count)):
            return rng.sample([option.value for option in spec.offered()], count)
        case Choices():
            return [option.value for option in spec.offered() if rng.random() < 0.4]
        case Choice():
            return rng.choice(offered).value if (offered := spec.offered()) else None
        case Sorting():
            bins = [option.value for option in spec.bins if not option.barred]
            return spec.blank() | {item.value: rng.choice(bins) for item in spec.items if rng.random() < 0.3}
        case Number():
            return rng.randint(spec.low, min(spec.high, spec.low + 10))
        case Point():
            left, near, right, far = rng.choice(spec.boxes)
            return [rng.randint(left, right), rng.randint(near, far)]
        case Moment():
            return write_moment(spec.after + rng.randint(1, 72) * HOUR, spec.zone)
        case Text():
            return "Bot"
        case Day():
            return spec.latest.isoformat()
        case Pairing() | Data():
            return spec.blank()
        case RealDice():
            return [rng.randint(1, 6) for _ in range(spec.count)]
    raise TypeError(f"No random value for {spec}")
