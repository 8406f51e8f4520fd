"""Makes a replayed state the present one, once a correction or a take-back is confirmed."""

from dataclasses import replace

from fanion.engine.basics.events import Sum
from fanion.engine.basics.seats import PUBLIC, SPECTATOR, Audience
from fanion.engine.core.state import View
from fanion.engine.core.turn import AnyTurn
from fanion.engine.history.replay_commands import Rewound
from fanion.engine.ruleset import flow
from fanion.engine.ruleset.interface import AnyRuleset


def revise(turn: AnyTurn, ruleset: AnyRuleset, rewound: Rewound) -> None:
    """Makes a replayed state the present one. Each stock or score that moves gets its sum, told to those who may see
    it.
    """
    before, ends, moved = _balances(turn, ruleset), rewound.game.over, turn.public.clock.moved
    if turn.public.over:
        turn.open()
    turn.restore(rewound.game.state)
    turn.public.over, turn.public.taking_back = False, None
    turn.outcome.revision = rewound.revision
    turn.outcome.battles += [battle for _, battle in rewound.battles.values()]
    for number, events in rewound.retold.items():
        turn.outcome.events += [replace(event, retells=number) for event in events]
    for audience, balances in _balances(turn, ruleset).items():
        earlier = before.get(audience, {})
        changes = {key: balances.get(key, 0) - earlier.get(key, 0) for key in earlier | balances}
        sums = [Sum(*key, [("term.struck", change)], balances.get(key, 0)) for key, change in changes.items() if change]
        if sums:
            turn.tell("books.mended", audience=audience, sums=sums)
    _give_time(turn, ruleset, moved)
    if ends:
        turn.finish()


def _give_time(turn: AnyTurn, ruleset: AnyRuleset, moved: dict[str, int]) -> None:
    """Gives more time to each decision that is open again, so that it does not lapse at once."""
    clock = turn.public.clock
    for decision in flow.lapsing(ruleset, turn) if clock.stopped_at is None else ():
        due = clock.moved.get(decision.id) or decision.due
        if ruleset.desk and due is not None and due <= turn.now:
            given = moved.get(decision.id, 0)
            clock.moved[decision.id] = given if given > turn.now else turn.now + ruleset.desk.grace


def _balances(turn: AnyTurn, ruleset: AnyRuleset) -> dict[Audience, dict[tuple[str, str], int]]:
    """Returns each stock and score under the audience that may see it."""
    public = ruleset.balances(View(turn.public, {}, SPECTATOR))
    found = {PUBLIC: public}
    for audience, drawer in turn.drawers.items():
        seen = ruleset.balances(View(turn.public, {audience: drawer}, SPECTATOR))
        found[audience] = {key: figure for key, figure in seen.items() if key not in public}
    return found
