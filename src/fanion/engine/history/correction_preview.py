"""Previews a correction: all that it changes for the organiser who looks, and what becomes of the later entries."""

from collections.abc import Iterator

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview, Refusal
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import Revision
from fanion.engine.history.replay_commands import Rewound
from fanion.engine.history.rewind import History, RulesChanged, without_bookkeeping
from fanion.engine.history.view_differences import battle_fact, changes_under, differences
from fanion.engine.ruleset import flow
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import dump_state

_MOST_LISTED = 25


class NeedsRuling(Refusal):
    """A correction cannot reach back across a fixed rule. The organiser can still set things right by hand."""

    def __init__(self, entry: int, what: Message) -> None:
        text = say(
            "A rule has been fixed since, and entry {n} would now turn out otherwise: “{what}” What was played stands, "
            "so put this right with a ruling by hand.",
            n=entry,
            what=what,
        )
        super().__init__(text)
        self.entry = entry


def preview_correction(
    ruleset: AnyRuleset, history: History, view: AnyView, change: Revision, confirm: Message
) -> Preview:
    try:
        rewound = history.rewind(change, blind=True)
    except RulesChanged as changed:
        raise NeedsRuling(changed.entry, history.summary(changed.entry)) from None
    after = rewound.game.view(view.viewer)
    changes = [
        *differences(ruleset, view, after),
        *_new_deadlines(ruleset, view, after),
        *_finished_battles(ruleset, view, rewound),
    ]
    lines = changes or [_nothing_to_list(ruleset, view, after)]
    return Preview(lines=[*lines, *_later_entries(history, change, rewound)], confirm=confirm)


def _new_deadlines(ruleset: AnyRuleset, before: AnyView, after: AnyView) -> Iterator[Line]:
    """The engine has no clock, so it cannot tell which of the deadlines that it lists will have passed."""

    def deadlines(view: AnyView) -> set[tuple[str, int]]:
        return {(decision.id, decision.due) for decision in flow.shown(ruleset, view) if decision.due}

    if ruleset.desk and deadlines(after) - deadlines(before):
        minutes = ruleset.desk.grace // 60
        time = say("{n:# hour|# hours}", n=minutes // 60) if minutes >= 60 else say("{n} minutes", n=minutes)
        yield Line(say("A deadline that has passed gives {time} from when you confirm.", time=time))


def _finished_battles(ruleset: AnyRuleset, before: AnyView, rewound: Rewound) -> Iterator[Line]:
    """Finished battles have left the state, so they are compared from the journal."""
    as_stored, replayed = rewound.battles_before.values(), [battle for _, battle in rewound.battles.values()]
    yield from changes_under(say("Finished battles"), map(battle_fact, as_stored), map(battle_fact, replayed))
    existing = {battle.id for battle in (*as_stored, *ruleset.battles(before))}
    remaining = {battle.id for battle in (*replayed, *ruleset.battles(rewound.game.view()))}
    if undone := existing - remaining:
        text = say(
            "{n:# battle no longer takes|# battles no longer take} place. Stories and photos stay readable, under "
            "Battles.",
            n=len(undone),
        )
        yield Line(text, warning=True)


def _nothing_to_list(ruleset: AnyRuleset, before: AnyView, after: AnyView) -> Line:
    stored = [without_bookkeeping(dump_state(ruleset, view.public, view.drawers)) for view in (before, after)]
    if stored[0] == stored[1]:
        return Line(say("Nothing that you can see changes."))
    return Line(say("Only what has been answered so far changes: no figure, place, battle or deadline does."))


def _later_entries(history: History, change: Revision, rewound: Rewound) -> Iterator[Line]:
    yield Line(say("The later entries"), heading=True)
    if rewound.new_rolls:
        yield Line(
            say("It calls for new rolls, made when you confirm. The outcome may differ from this."), warning=True
        )
    if rewound.defaulted:
        yield Line(say("It opens choices that take their default, for {who:seat}.", who=rewound.defaulted))
    if dropped := rewound.dropped:
        yield Line(say("{n:# later act no longer applies|# later acts no longer apply}.", n=len(dropped)), warning=True)
        yield from (Line(history.summary(number)) for number in dropped[:_MOST_LISTED])
    kept = rewound.replayed - len(dropped) - len(change.amends)
    yield Line(say("{n:# other act is|# other acts are} applied again, with the same dice.", n=kept), aside=True)
