"""A player asks to take back a recent act. It is struck if an opponent agrees."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from fanion.engine import strikes
from fanion.engine.decisions import Call, Decision
from fanion.engine.fields import Answer, Choice, Field, Option
from fanion.engine.messages import Message, say
from fanion.engine.previews import Line, Preview
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.seats import PUBLIC
from fanion.engine.state import AnyView, Deed
from fanion.engine.turn import AnyTurn

_REMEMBERED = 6
Rewind = Callable[[int], strikes.Rewound]


def remember(turn: AnyTurn) -> None:
    """Notes the command that has just run. A request lapses with the act that it is about."""
    public, command = turn.public, turn.outcome.command
    if command.kind == "answer" and command.by and not command.about.startswith(strikes.ABOUT):
        told = (
            event for event in turn.outcome.events if event.audience == PUBLIC and not event.key.startswith("seed.")
        )
        first = next((replace(event, sums=[]) for event in told), None)
        public.deeds = [*public.deeds, Deed(public.entry, command.by, first)][-_REMEMBERED:]
    if public.over:
        public.deeds = []
    if public.taking_back not in public.deeds:
        public.taking_back = None


def take_back_decisions(view: AnyView, ruleset: AnyRuleset, rewind: Rewind) -> Iterator[Decision]:
    seat, asked = view.viewer.seat, view.public.taking_back
    shared: dict[str, Any] = {"actors": (seat,), "ruleset": ruleset, "rewind": rewind}
    if asked and seat not in (None, asked.by):
        yield AnswerTakeBack(id=f"{strikes.ABOUT}/{asked.entry}/answer", call=Call.SHOULD, deed=asked, **shared)
    elif not asked and any(deed.by == seat for deed in view.public.deeds):
        yield AskTakeBack(id=f"{strikes.ABOUT}/{seat}", call=Call.MAY, **shared)


@dataclass(frozen=True, kw_only=True)
class _TakeBack(Decision):
    ruleset: AnyRuleset
    rewind: Rewind

    def _name(self, deed: Deed) -> Message:
        return self.ruleset.message(deed.told) if deed.told else say("A secret act of {who:seat}.", who=deed.by)

    def _consequences(self, view: AnyView, entry: int) -> list[Line]:
        also = self.rewind(entry).struck[1:]
        lines = [Line(say("It takes with it:"), warning=True)] * bool(also)
        lines += [Line(self._name(deed)) for deed in view.public.deeds if deed.entry in also]
        return [*lines, Line(say("Fanion’s dice keep their faces, and what has been seen stays seen."))]


@dataclass(frozen=True, kw_only=True)
class AskTakeBack(_TakeBack):
    shelf: ClassVar = "table"

    def title(self, view: AnyView) -> Message:
        return say("Take back a mis-tap")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        own = [deed for deed in reversed(view.public.deeds) if deed.by == self.actors[0]]
        options = [
            Option(
                str(deed.entry),
                self._name(deed),
                note=say("{n:# entry|# entries} ago", n=view.public.entry + 1 - deed.entry),
            )
            for deed in own
        ]
        yield Choice("entry", say("The mis-tap"), options, initial=options[0].value)

    def check(self, view: AnyView, entry: str) -> Preview:
        return Preview(lines=self._consequences(view, int(entry)), confirm=say("Ask your opponent"))

    def resolve(self, turn: AnyTurn, entry: str) -> None:
        turn.public.taking_back = next(deed for deed in turn.public.deeds if deed.entry == int(entry))
        turn.tell("take_back.asked", who=turn.actor, entry=int(entry))


@dataclass(frozen=True, kw_only=True)
class AnswerTakeBack(_TakeBack):
    deed: Deed

    def title(self, view: AnyView) -> Message:
        return say("{who:seat} asks to take back a mis-tap", who=self.deed.by)

    def verb(self, view: AnyView) -> Message:
        return say("Answer")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(self._name(self.deed))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        options = [Option("yes", say("Strike it")), Option("no", say("It stands"))]
        yield Choice("agree", say("Your answer"), options, initial="yes")

    def check(self, view: AnyView, agree: str) -> Preview:
        if agree == "no":
            return Preview(confirm=say("Refuse"))
        return Preview(lines=self._consequences(view, self.deed.entry), confirm=say("Agree"))

    def resolve(self, turn: AnyTurn, agree: str) -> None:
        if agree == "no":
            turn.tell("take_back.refused", who=turn.actor, other=self.deed.by)
        else:
            rewound = self.rewind(self.deed.entry)
            turn.tell(
                "take_back.agreed", who=turn.actor, other=self.deed.by, entries=rewound.struck, n=len(rewound.struck)
            )
            strikes.strike(turn, self.ruleset, rewound)
        turn.public.taking_back = None
