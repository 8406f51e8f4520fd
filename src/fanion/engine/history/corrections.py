"""The organiser strikes or amends an earlier entry, after a preview of all that it changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview, Refusal
from fanion.engine.basics.seats import PUBLIC
from fanion.engine.battles.reports import Report, Settle
from fanion.engine.core.decisions import Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn, Revision
from fanion.engine.forms.fields import Answer, Field, Fields
from fanion.engine.forms.reading import starting_from
from fanion.engine.history.rewind import TAKE_BACK, Amiss, History, Rewound, RulesChanged, looks_the_same, revise
from fanion.engine.history.view_differences import battle_fact, changes_under, differences
from fanion.engine.organiser.power import Power
from fanion.engine.organiser.seats import OPEN_SEATS
from fanion.engine.ruleset import flow
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import load

if TYPE_CHECKING:
    from fanion.engine.game import Game

_MOST_LISTED = 25


def correction(game: "Game", about: str) -> Decision | None:
    """Returns the correction with that id, such as `strike/12` or `amend/12`. They are too many to list."""
    found = re.fullmatch("(strike|amend)/([1-9][0-9]{0,8})", about)
    if not found or int(found[2]) > game.state.public.entry:
        return None
    kind = Strike if found[1] == "strike" else Amend
    return kind(id=about, ruleset=game.ruleset, history=game.history(), entry=int(found[2]))


def summary(history: History, ruleset: AnyRuleset, entry: int) -> Message:
    """Describes an entry by the first thing that it told everyone."""
    told = [
        e
        for e in history[entry].events()
        if e.audience == PUBLIC and not e.key.startswith(("seed.", "organiser.entered"))
    ]
    return ruleset.message(told[0]) if told else say("A secret act.")


def _deadlines(ruleset: AnyRuleset, view: AnyView) -> set[tuple[str, int]]:
    return {(decision.id, decision.due) for decision in flow.shown(ruleset, view) if decision.due}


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


@dataclass(kw_only=True)
class Correction(Power):
    """What striking and amending share: the refusals, the preview and the journal entry."""

    shelf: ClassVar = "journal"
    history: History
    entry: int

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(summary(self.history, self.ruleset, self.entry))]

    def _refuse_the_untouchable(self) -> None:
        """Refuses an entry that is already struck, or that records something outside the game."""
        command = self.history[self.entry].command()
        if self.entry in self.history.in_force().strikes:
            raise Refusal(say("That entry has already been struck."))
        played = (
            command and command.kind in ("answer", "deadline") and not command.about.startswith((OPEN_SEATS, TAKE_BACK))
        )
        if not (played or self.history.is_correction(self.entry)):
            raise Refusal(say("That entry records something outside the game, which cannot be undone."))

    def _preview(self, view: AnyView, change: Revision, confirm: Message) -> Preview:
        try:
            rewound = self.history.rewind(change, blind=True)
        except RulesChanged as changed:
            raise NeedsRuling(changed.entry, summary(self.history, self.ruleset, changed.entry)) from None
        lines = self._changes(view, rewound)
        lines.append(Line(say("The later entries"), heading=True))
        if rewound.new_rolls:
            lines.append(
                Line(
                    say("It calls for new rolls, made when you confirm. The outcome may differ from this."),
                    warning=True,
                )
            )
        if lapsed := [
            actor for each in rewound.revision.defaults for o in rewound.outcomes[each][:-1] for actor in o.on_behalf
        ]:
            lines.append(
                Line(say("It opens choices that take their default, for {who:seat}.", who=list(dict.fromkeys(lapsed))))
            )
        if dropped := rewound.dropped:
            lines.append(
                Line(
                    say("{n:# later act no longer applies|# later acts no longer apply}.", n=len(dropped)), warning=True
                )
            )
            lines += [Line(summary(self.history, self.ruleset, n)) for n in dropped[:_MOST_LISTED]]
        kept = len(rewound.outcomes) - len(dropped) - len(change.amends)
        lines.append(Line(say("{n:# other act is|# other acts are} applied again, with the same dice.", n=kept)))
        return Preview(lines=lines, confirm=confirm)

    def _changes(self, before: AnyView, rewound: Rewound) -> list[Line]:
        after = rewound.game.view(before.viewer)
        lines = differences(self.ruleset, before, after)
        if self.ruleset.desk and _deadlines(self.ruleset, after) - _deadlines(self.ruleset, before):
            grace = self.ruleset.desk.grace // 60
            time = say("{n:# hour|# hours}", n=grace // 60) if grace >= 60 else say("{n} minutes", n=grace)
            lines.append(Line(say("A deadline that has passed gives {time} from when you confirm.", time=time)))
        lines += self._finished_battles(before, rewound)
        if lines:
            return lines
        if looks_the_same(self.ruleset, before, after):
            return [Line(say("Nothing that you can see changes."))]
        return [Line(say("Only what has been answered so far changes: no figure, place, battle or deadline does."))]

    def _finished_battles(self, before: AnyView, rewound: Rewound) -> list[Line]:
        """Finished battles have left the state, so they are compared from the journal."""
        rules, replayed = self.ruleset, {battle.id: battle for battle in rewound.battles}
        stored = {name: load(rules.battle, data) for name, data in self.history.battles.items()}
        under_way = {battle.id for battle in rules.battles(before)}
        touched = [name for name in (*replayed, *rewound.revision.reopens) if name in stored and name not in under_way]
        old = [battle_fact(stored[name]) for name in touched]
        lines = changes_under(say("Finished battles"), old, map(battle_fact, replayed.values()))
        remaining = replayed.keys() | {battle.id for battle in rules.battles(rewound.game.view())}
        if undone := sorted({*touched, *under_way} - remaining):
            text = say(
                "{n:# battle no longer takes|# battles no longer take} place. Stories and photos stay readable, under "
                "Battles.",
                n=len(undone),
            )
            lines.append(Line(text, warning=True))
        return lines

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
        self._refuse_the_untouchable()
        return self._preview(view, Revision([self.entry]), say("Strike it"))

    def resolve(self, turn: AnyTurn) -> None:
        self._revise(turn, "correction.struck", self.history.rewind(Revision([self.entry])))


@dataclass(kw_only=True)
class Amend(Correction):
    """The organiser changes the public fields of an earlier answer."""

    def title(self, view: AnyView) -> Message:
        return say("Amend entry {n}", n=self.entry)

    @cached_property
    def _then(self) -> "tuple[Game, Decision] | None":
        """Returns the game just before the entry and the decision that it answered, if that can be amended."""
        command = self.history[self.entry].command()
        if not command or self.history.is_correction(self.entry) or self.entry in self.history.in_force().strikes:
            return None
        game = self.history.just_before(self.entry)
        decision = game.asked_by(command)
        return (game, decision) if decision and not isinstance(decision, Power) else None

    def _fields(self, view: AnyView) -> Fields | None:
        """Returns the entry's public fields as they were then, and as this viewer could have seen them."""
        if not self._then:
            return None
        game, decision = self._then
        return decision.public_fields(game.view(view.viewer))

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        command = self.history[self.entry].command()
        if (fields := self._fields(view)) and command:
            yield from starting_from(fields, command.answer | self.history.in_force().amends.get(self.entry, {}))(
                answer
            )

    def check(self, view: AnyView, **answer: Any) -> Preview:
        self._refuse_the_untouchable()
        if not answer:
            raise Refusal(say("That entry has no public answer to amend. It can be struck."))
        try:
            return self._preview(view, Revision(amends={self.entry: answer}), say("Amend it"))
        except Amiss as refusal:
            assert self._then
            raise (
                refusal.cause
                if isinstance(self._then[1], Settle | Report) and self._then[1].audience == PUBLIC
                else refusal
            ) from None

    def resolve(self, turn: AnyTurn, **answer: Any) -> None:
        self._revise(turn, "correction.amended", self.history.rewind(Revision(amends={self.entry: answer})))
