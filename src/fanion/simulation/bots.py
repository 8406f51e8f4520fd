"""Answers any decision from its own description, seeing only what its seat sees."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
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
    Point,
    RealDice,
    Refusal,
    Section,
    Sorting,
    Text,
    Viewer,
)
from fanion.engine.calendar import write_moment
from fanion.engine.fields import Fields
from fanion.engine.forms import fill
from fanion.engine.state import AnyView

_TRIES = 30
_KEEPS_INITIAL = 0.7


def legal_answer(
    game: Game, actor: Viewer | str, decision: Decision, rng: Random, wishes: Iterable[Answer | None] = ()
) -> Answer | None:
    """The first that is legal: a wish, the ruleset's own bot's answer, or a random one. None if none turns up."""
    view = game.view(actor)
    candidates = chain(wishes, _candidates(game, view, decision, rng))
    return next((answer for answer in candidates if answer is not None and is_legal(view, decision, answer)), None)


def is_legal(view: AnyView, decision: Decision, answer: Answer) -> bool:
    try:
        decision.accept(view, answer)
    except Refusal:
        return False
    return True


def random_answer(fields: Fields, rng: Random, fixed: Answer | None = None) -> Answer:
    """Later fields see a fixed value as a form would read it: None, if an earlier choice has made it wrong."""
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


def _candidates(game: Game, view: AnyView, decision: Decision, rng: Random) -> Iterator[Answer]:
    if (own := game.ruleset.bot(view, decision, rng)) is not None:
        yield own
    for _ in range(_TRIES):
        yield random_answer(partial(decision.fields, view), rng)


def _random_value(spec: Field, rng: Random) -> Any:
    keep = not spec.shown or ((spec.initial is not None or spec.optional) and rng.random() < _KEEPS_INITIAL)
    if isinstance(spec, Section):
        return random_answer(spec.fields, rng) if spec.shown else {}
    if keep and not (isinstance(spec, Group) and spec.initial):
        return spec.blank() if spec.initial is None else spec.initial
    match spec:
        case Flag():
            return rng.random() < 0.5
        case Choices(exactly=int(count)):
            return rng.sample([option.value for option in spec.offered()], count)
        case Choices():
            return [option.value for option in spec.offered() if rng.random() < 0.4]
        case Choice():
            return rng.choice(spec.offered()).value if spec.offered() else None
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
        case RealDice():
            return [rng.randint(1, 6) for _ in range(spec.count)]
        case Group():
            rows = spec.initial or [{}] * rng.randint(spec.least, spec.least + 1)
            return [random_answer(spec.fields, rng, row) for row in rows]
    raise TypeError(f"No random value for {spec}")
