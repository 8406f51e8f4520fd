"""What is open, and how play comes to rest, once the organiser's clock and retirements are taken into account."""

from collections.abc import Iterable
from dataclasses import replace

from fanion.engine.decisions import Call, Decision
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.seats import SPECTATOR
from fanion.engine.state import AnyView, Clock, View
from fanion.engine.turn import AnyTurn

_MOST_STEPS = 10_000


def shown(ruleset: AnyRuleset, view: AnyView) -> Iterable[Decision]:
    """The ruleset's decisions, with the deadlines that hold for them."""
    clock, found = view.public.clock, () if view.public.drafting else ruleset.decisions(view)
    return found if clock.stopped_at is None and not clock.moved else [_by_the_clock(clock, each) for each in found]


def _by_the_clock(clock: Clock, decision: Decision) -> Decision:
    due = None if clock.stopped_at is not None else clock.moved.get(decision.id, decision.due)
    return decision if decision.due in (None, due) else replace(decision, due=due)


def lapsing(ruleset: AnyRuleset, view: AnyView) -> list[Decision]:
    """Those that could take their default, whether or not their deadline is running."""
    found = () if view.public.drafting else ruleset.decisions(View(view.public, {}, SPECTATOR))
    return [decision for decision in found if decision.call in (Call.MUST, Call.TIMED) and decision.has_default]


def lapse(turn: AnyTurn, decision: Decision) -> None:
    """Inside someone else's command."""
    turn.lapsing = decision.actors[0]
    decision.lapse(turn)
    turn.lapsing = None


def come_to_rest(ruleset: AnyRuleset, turn: AnyTurn) -> None:
    for _ in range(_MOST_STEPS):
        if turn.public.drafting or not (ruleset.step(turn) or _pass_over_the_retired(ruleset, turn)):
            return
    raise RuntimeError(f"{ruleset.name} never came to rest after {turn.outcome.command}")


def _pass_over_the_retired(ruleset: AnyRuleset, turn: AnyTurn) -> bool:
    retired = {seat for seat, holder in turn.seats.items() if holder.retired}
    decision = next((d for d in lapsing(ruleset, turn) if retired.issuperset(d.actors)), None) if retired else None
    if decision:
        lapse(turn, decision)
    return decision is not None
