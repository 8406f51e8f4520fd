"""Checks that what is offered can be chosen, and that anything else changes nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from fanion.engine import (
    ORGANISER,
    Answer,
    Choice,
    Choices,
    Decision,
    Field,
    Flag,
    Game,
    Number,
    Refusal,
    Ruling,
    SeatId,
    Text,
)
from fanion.engine.forms.reading import fill
from fanion.engine.organiser.power import Power
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.conformance.playthroughs import HouseRules, fork, moments
from fanion.simulation.random_answers import is_legal, legal_answer, random_answer

_SAMPLES = 5
"""How many decisions of each kind are tried."""
_MOST_OPTIONS = 12
"""How many options of one field are drawn at random, since a map may offer a hundred places."""
_JUNK: list[Any] = [10**12, 1.5, {"a": 1}, [["x"]], [None], "\0", "x" * 5000]


def every_offered_option_is_accepted(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """Each option is part of some legal answer. Rows of a group are left out, as a basket is judged whole."""
    rng = Random(0)
    for game, actor, decision, answer in _samples(ruleset, settings):
        earlier: Answer = {}
        for filled in decision.form(game.view(actor), answer).fields:
            name = filled.field.name
            offered = _offered(filled.field)
            for value in rng.sample(offered, min(len(offered), _MOST_OPTIONS)):
                found = _complete(game, actor, decision, answer, earlier | {name: value}, rng)
                if found is None and (decision.basket or isinstance(decision, Ruling)):
                    # What came earlier may have used up the budget, or made this a ruling that changes nothing.
                    found = _complete(game, actor, decision, {}, {name: value}, rng)
                assert found is not None, f"{decision.id} offers {name} = {value!r}, and accepts no answer with it."
                fork(game).submit(actor, decision.id, found)
            earlier[name] = filled.value


def _needs_no_secret(game: Game, decision: Decision, answer: Answer) -> None:
    if fields := decision.public_fields(game.view()):
        given = {name: value for name, value in answer.items() if name != "own"}
        errors = fill(fields, given, lambda field, value: value).errors
        assert not errors, f"{decision.id} needs its player's secrets, and must say so with `covered`: {errors[0]}"


def junk_is_refused_and_changes_nothing(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    for game, actor, decision, answer in _samples(ruleset, settings):
        if not isinstance(decision, Power | Ruling):
            _needs_no_secret(game, decision, decision.form(game.view(actor), answer).answer)
        before = game.save()
        malformed: list[Any] = [[], "x", answer | {"?": 1}]
        attempts: list[tuple[str, str, Any]] = [(actor, decision.id, given) for given in malformed]
        attempts += [(actor, decision.id + "?", answer), ("stranger", decision.id, answer)]
        attempts += [(other, decision.id, answer) for other in (*game.seats, ORGANISER) if other not in decision.actors]
        for filled in decision.form(game.view(actor), answer).fields:
            junk = [*_JUNK, filled.field.low - 1 if isinstance(filled.field, Number) else -1]
            junk += [] if isinstance(filled.field, Text) else ["?"]
            attempts += [(actor, decision.id, answer | {filled.field.name: value}) for value in junk]
        for who, about, given in attempts:
            try:
                game.submit(who, about, given)
            except Refusal:
                continue
            raise AssertionError(f"{about} took {given!r:.200} from {who}.")
        assert game.save() == before, f"A refused answer to {decision.id} changed the state."
        for holed in _with_a_null(decision.form(game.view(actor), answer).answer):
            # A null may be refused or stand for the initial value, and must never reach a rule.
            with suppress(Refusal):
                fork(game).submit(actor, decision.id, holed)


def _with_a_null(answer: Answer) -> Iterator[Answer]:
    for name, value in answer.items():
        yield answer | {name: None}
        if value and isinstance(value, list) and isinstance(value[0], dict):
            yield from (answer | {name: [row, *value[1:]]} for row in _with_a_null(value[0]))


def _samples(ruleset: AnyRuleset, settings: HouseRules) -> Iterator[tuple[Game, SeatId, Decision, Answer]]:
    rng = Random(0)
    seen = set()
    tally = Counter[type]()
    for game in moments(ruleset, settings):
        for actor in (*game.seats, ORGANISER):
            for decision in game.decisions(actor):
                # The more of a kind have been tried, the likelier one is passed over, so that samples spread out.
                kind = type(decision)
                if isinstance(decision, Power) and tally[kind]:
                    continue
                if decision.id in seen or tally[kind] >= _SAMPLES or rng.random() > 0.3 ** tally[kind]:
                    continue
                answer = legal_answer(game, actor, decision, rng)
                assert answer is not None or not decision.due, f"No legal answer to {decision.id} was found."
                if answer is not None:
                    seen.add(decision.id)
                    tally[kind] += 1
                    yield game, actor, decision, answer


def _offered(field: Field) -> list[Any]:
    match field:
        case Flag(shown=True):
            return [True] if field.needed else [True, False]
        case Choices(shown=True):
            return [
                list(dict.fromkeys([option.value, *(field.initial or ())]))[: field.exactly]
                for option in field.offered()
            ]
        case Choice(shown=True):
            return [option.value for option in field.offered()]
    return []


def _complete(game: Game, actor: SeatId, decision: Decision, base: Answer, fixed: Answer, rng: Random) -> Answer | None:
    """Looks for a legal answer. It keeps less and less of a known one, and fills in the rest at random."""
    view = game.view(actor)
    for attempt in range(40):
        kept = {name: value for name, value in base.items() if rng.random() >= attempt / 20}
        candidate = random_answer(partial(decision.fields, view), rng, kept | fixed)
        if is_legal(view, decision, candidate):
            return candidate
    return None
