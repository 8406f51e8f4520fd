"""Striking an entry: the state as it would be without it. The journal keeps the entry, and a later one says so."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fanion.engine.events import Event, Sum
from fanion.engine.journal import Entry, document_after
from fanion.engine.previews import Refusal
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.seats import NOBODY, PUBLIC, SPECTATOR, Audience
from fanion.engine.state import State, View
from fanion.engine.storage import dump
from fanion.engine.turn import AnyTurn

if TYPE_CHECKING:
    from fanion.engine.game import Game

ABOUT = "take-back"
"""How the ids begin of the decisions that ask for a strike. They are never applied again."""


@dataclass(frozen=True, slots=True)
class Rewound:
    state: State[Any, Any, Any]
    struck: list[int]
    """The entry, and each later one that without it is refused or turns out otherwise."""


def rewind(game: "Game", history: Sequence[Entry], number: int) -> Rewound:
    """Goes back to before that entry, and applies the later commands again with the dice that they had."""
    void, start = {number}, number
    for entry in reversed(history):
        if entry.number > start:
            # What it struck is still part of the state that the entries before it lead to.
            void |= set(entry.strikes())
            start = min(void)
    later, present = history[start - 1 :], game.state
    rolled = {entry.number: _seeds(entry) for entry in later}
    past = game.at(document_after(history[: start - 1]))
    abandoned = dict(present.drawers[NOBODY].abandoned)
    past.state.drawers[NOBODY].abandoned = abandoned | {
        p: seed for seeds in rolled.values() for p, seed in seeds.items()
    }
    struck = [number]
    for entry in later:
        command = entry.command()
        if entry.number in void or not command or command.about.startswith(ABOUT):
            continue
        if again := _applied_again(past, entry):
            past = again
        else:
            struck.append(entry.number)
    past.state.drawers[NOBODY].abandoned = abandoned | {p: seed for n in struck for p, seed in rolled[n].items()}
    for kept in ("now", "entry", "open_seed", "secret_seed"):
        setattr(past.state.public, kept, getattr(present.public, kept))
    return Rewound(past.state, struck)


def strike(turn: AnyTurn, ruleset: AnyRuleset, rewound: Rewound) -> None:
    """Each stock or score that this moves gets its sum, told to those who may see it."""
    before = _balances(turn, ruleset)
    turn.restore(rewound.state)
    turn.outcome.struck = rewound.struck
    for audience, balances in _balances(turn, ruleset).items():
        earlier = before.get(audience, {})
        moved = {key: balances.get(key, 0) - earlier.get(key, 0) for key in earlier | balances}
        sums = [Sum(*key, [("term.struck", change)], balances.get(key, 0)) for key, change in moved.items() if change]
        if sums:
            turn.tell("books.mended", audience=audience, sums=sums)


def _seeds(entry: Entry) -> dict[str, str]:
    return {roll.purpose: roll.seed for event in entry.events() for roll in event.rolls if roll.seed}


def _applied_again(game: "Game", entry: Entry) -> "Game | None":
    trial, command = game.at(game.save()), entry.command()
    assert command
    trial.state.public.entry = entry.number - 1
    try:
        outcome = trial.replay(command)
    except Refusal:
        return None
    return trial if _gist(outcome.events) == _gist(entry.events()) else None


def _gist(events: list[Event]) -> list[Any]:
    """Balances and seeds follow from what came before, and may differ."""
    told = sorted((event for event in events if not event.key.startswith("seed.")), key=lambda event: event.audience)
    return [dump(event) | {"sums": [(s.holder, s.account, s.terms) for s in event.sums]} for event in told]


def _balances(turn: AnyTurn, ruleset: AnyRuleset) -> dict[Audience, dict[tuple[str, str], int]]:
    public = ruleset.balances(View(turn.public, {}, SPECTATOR))
    found = {PUBLIC: public}
    for audience, drawer in turn.drawers.items():
        seen = ruleset.balances(View(turn.public, {audience: drawer}, SPECTATOR))
        found[audience] = {key: figure for key, figure in seen.items() if key not in public}
    return found
