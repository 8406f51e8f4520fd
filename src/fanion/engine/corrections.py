"""The organiser strikes or amends an earlier entry, after a preview of all that it changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from fanion.engine.decisions import Decision
from fanion.engine.fields import Answer, Field, Fields
from fanion.engine.forms import starting_from
from fanion.engine.messages import Message, say
from fanion.engine.powers import OPEN_SEATS, Power
from fanion.engine.previews import Line, Preview, Refusal
from fanion.engine.reports import Report, Settle
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.seats import PUBLIC
from fanion.engine.state import AnyView
from fanion.engine.strikes import TAKE_BACK, Amiss, History, Rewound, RulesChanged, revise
from fanion.engine.turn import AnyTurn, Revision

if TYPE_CHECKING:
    from fanion.engine.game import Game

_MOST_LISTED = 25


def correction(game: "Game", about: str) -> Decision | None:
    """There are too many to list, so each is found by its id: `strike/12` or `amend/12`."""
    found = re.fullmatch("(strike|amend)/([1-9][0-9]{0,8})", about)
    if not found or int(found[2]) > game.state.public.entry:
        return None
    kind = Strike if found[1] == "strike" else Amend
    return kind(id=about, ruleset=game.ruleset, history=game.history(), entry=int(found[2]))


def summary(history: History, ruleset: AnyRuleset, entry: int) -> Message:
    """The first thing that it told everyone."""
    told = [
        e
        for e in history[entry].events()
        if e.audience == PUBLIC and not e.key.startswith(("seed.", "organiser.entered"))
    ]
    return ruleset.message(told[0]) if told else say("A secret act.")


def differences(before: AnyView, after: AnyView, game: "Game") -> list[Line]:
    """Stocks, scores, ownership and positions, as this viewer may see them."""
    rules, lines = game.ruleset, []
    old, new = rules.balances(before), rules.balances(after)
    for (holder, account), figure in new.items():
        if (was := old.get((holder, account), 0)) != figure:
            name = say("{who:seat}: {what}", who=holder, what=rules.phrase(f"account.{account}"))
            lines.append(Line(name, say("{a} → {b}", a=was, b=figure)))
    scenes = rules.scene(before), rules.scene(after)
    owners = {cell.place: cell.owner for cell in scenes[0].cells}
    for cell in scenes[1].cells:
        if cell.place in owners and owners[cell.place] != cell.owner:
            a, b = (say("{who:seat}", who=o) if o else say("nobody") for o in (owners[cell.place], cell.owner))
            lines.append(Line(say("{place:place}", place=cell.place), say("{a} → {b}", a=a, b=b)))
    for seat in after.sides:
        stood, stand = (sorted(t.place for t in scene.tokens if t.seat == seat) for scene in scenes)
        if stood != stand:
            a, b = (say("{places:place}", places=places) if places else say("nowhere") for places in (stood, stand))
            lines.append(Line(say("{who:seat}’s forces: {a} → {b}", who=seat, a=a, b=b)))
    was_at, now_at = (rules.status(view) for view in (before, after))
    if (was_at.turn, was_at.phase) != (now_at.turn, now_at.phase):
        lines.append(Line(say("Play is then at: {turn}, {phase}.", turn=now_at.turn, phase=now_at.phase), warning=True))
    return lines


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
    shelf: ClassVar = "journal"
    history: History
    entry: int

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(summary(self.history, self.ruleset, self.entry))]

    def _refuse_the_untouchable(self) -> None:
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
        changes = differences(view, rewound.game.view(view.viewer), rewound.game)
        lines = changes or [Line(say("No stock, score, place or position that you can see changes."))]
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

    def _revise(self, turn: AnyTurn, key: str, rewound: Rewound) -> None:
        turn.tell(key, entry=self.entry)
        if rewound.dropped:
            turn.tell("correction.dropped", n=len(rewound.dropped), entries=rewound.dropped)
        revise(turn, self.ruleset, rewound)


@dataclass(kw_only=True)
class Strike(Correction):
    def title(self, view: AnyView) -> Message:
        return say("Strike entry {n}", n=self.entry)

    def check(self, view: AnyView) -> Preview:
        self._refuse_the_untouchable()
        return self._preview(view, Revision([self.entry]), say("Strike it"))

    def resolve(self, turn: AnyTurn) -> None:
        self._revise(turn, "correction.struck", self.history.rewind(Revision([self.entry])))


@dataclass(kw_only=True)
class Amend(Correction):
    def title(self, view: AnyView) -> Message:
        return say("Amend entry {n}", n=self.entry)

    @cached_property
    def _then(self) -> "tuple[Game, Decision] | None":
        command = self.history[self.entry].command()
        if not command or self.history.is_correction(self.entry) or self.entry in self.history.in_force().strikes:
            return None
        game = self.history.just_before(self.entry)
        decision = game.asked_by(command)
        return (game, decision) if decision and not isinstance(decision, Power) else None

    def _fields(self, view: AnyView) -> Fields | None:
        """As they were then, and as this viewer could have seen them."""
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
