"""Finds the open decisions and runs a ruleset's steps, allowing for the organiser's clock and for retired seats."""

from collections.abc import Iterable
from dataclasses import replace

from fanion.engine.basics.seats import SPECTATOR
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView, Clock, View
from fanion.engine.core.turn import AnyTurn
from fanion.engine.ruleset.interface import AnyRuleset

_MOST_STEPS = 10_000


def shown(ruleset: AnyRuleset, view: AnyView) -> Iterable[Decision]:
    """Returns the ruleset's decisions, with the deadlines that the organiser's clock gives them."""
    clock = view.public.clock
    found = () if view.public.drafting else ruleset.decisions(view)
    return found if clock.stopped_at is None and not clock.moved else [_by_the_clock(clock, each) for each in found]


def _by_the_clock(clock: Clock, decision: Decision) -> Decision:
    due = None if clock.stopped_at is not None else clock.moved.get(decision.id, decision.due)
    return decision if decision.due in (None, due) else replace(decision, due=due)


def lapsing(ruleset: AnyRuleset, view: AnyView) -> list[Decision]:
    """Lists the decisions that could take their default, whether or not their deadline is running."""
    found = () if view.public.drafting else ruleset.decisions(View(view.public, {}, SPECTATOR))
    return [decision for decision in found if decision.call in (Call.MUST, Call.TIMED) and decision.has_default]


def lapse(turn: AnyTurn, decision: Decision) -> None:
    """Applies a decision's default in the middle of someone else's command."""
    turn.lapsing = decision.actors[0]
    decision.lapse(turn)
    turn.lapsing = None


def come_to_rest(ruleset: AnyRuleset, turn: AnyTurn) -> None:
    """Runs the ruleset's steps until only real choices remain."""
    for _ in range(_MOST_STEPS):
        if turn.public.drafting or not (ruleset.step(turn) or _pass_over_the_retired(ruleset, turn)):
            return
    raise RuntimeError(f"{ruleset.name} never came to rest after {turn.outcome.command}")


def _pass_over_the_retired(ruleset: AnyRuleset, turn: AnyTurn) -> bool:
    """Applies the default of one decision that only retired seats are asked, if there is one."""
    retired = {seat for seat, holder in turn.seats.items() if holder.retired}
    decision = next((d for d in lapsing(ruleset, turn) if retired.issuperset(d.actors)), None) if retired else None
    if decision:
        lapse(turn, decision)
    return decision is not None
