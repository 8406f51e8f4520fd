"""A team's war room: members propose answers to its decisions, and its leader adopts one as it stands."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Line, Preview, Refusal
from fanion.engine.basics.seats import SeatId
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView, Proposal
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer, Field, Text


@dataclass(frozen=True, slots=True)
class Tabled:
    """A proposal, with what it would do now or why it no longer can."""

    about: Decision
    author: SeatId
    proposal: Proposal
    outcome: Preview | Refusal

    @property
    def adoption(self) -> str:
        """Returns the id of the decision that adopts it."""
        return f"{self.about.id}/adopt/{self.author}"


def tabled(view: AnyView, counsel: Iterable[Decision]) -> Iterator[Tabled]:
    """Yields the proposals of the viewer's team for these decisions."""
    assert view.viewer.seat is not None
    kept = view.drawers[view.allies_of(view.viewer.seat)].proposals
    for decision in counsel:
        for author, proposal in kept.get(decision.id, {}).items():
            try:
                form, preview = decision.accept(view, proposal.answer)
                yield Tabled(decision, author, replace(proposal, answer=form.answer), preview)
            except Refusal as refusal:
                yield Tabled(decision, author, proposal, refusal)


def proposal_decisions(view: AnyView, counsel: Iterable[Decision], open_now: Collection[str]) -> Iterator[Decision]:
    """Yields the viewer's decisions in the war room.

    `open_now` holds the ids that the viewer could answer themselves. A leader may plan ahead for the others.
    """
    seat, counsel = view.viewer.seat, list(counsel)
    assert seat is not None
    if len(view.members(view.team_of(seat))) == 1:
        return
    leads = view.seats[seat].leads
    shared: dict[str, Any] = {"actors": (seat,), "audience": view.allies_of(seat)}
    for entry in tabled(view, counsel) if leads else ():
        if entry.about.id in open_now and isinstance(entry.outcome, Preview):
            yield Adopt(id=entry.adoption, call=Call.INVITED, entry=entry, **shared)
    for decision in counsel:
        if not (leads and decision.id in open_now):
            yield Propose(
                id=f"{decision.id}/propose/{seat}", call=Call.INVITED, about=decision, place=decision.place, **shared
            )
    if not view.public.over:
        yield Discuss(id=f"room/{seat}", call=Call.MAY, **shared)


@dataclass(kw_only=True)
class Propose(Decision):
    on_map: ClassVar[bool] = True
    about: Decision

    def title(self, view: AnyView) -> Message:
        return say("Propose: {what}", what=self.about.subject(view))

    def brief(self, view: AnyView) -> list[Line]:
        return [*self.about.brief(view), Line(say("Only your side sees a proposal. Its leader may adopt it."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        ready = True
        for spec in self.about.fields(view, answer):
            yield spec
            ready &= answer[spec.name] is not None or not spec.shown
        yield Text("note", say("A word for your side"), 200, prose=True, optional=True, shown=ready)

    def check(self, view: AnyView, note: str, **answer: Any) -> Preview:
        return replace(self.about.check(view, **answer), confirm=say("Propose it to your side"))

    def resolve(self, turn: AnyTurn, note: str, **answer: Any) -> None:
        turn.drawers[self.audience].proposals.setdefault(self.about.id, {})[turn.actor] = Proposal(answer, note)
        turn.tell(
            "room.proposed_because" if note else "room.proposed", audience=self.audience, who=turn.actor, note=note
        )


@dataclass(kw_only=True)
class Adopt(Decision):
    on_map: ClassVar[bool] = True
    entry: Tabled

    def title(self, view: AnyView) -> Message:
        return say("{who:seat}’s proposal: {what}", who=self.entry.author, what=self.entry.about.subject(view))

    def check(self, view: AnyView) -> Preview:
        assert isinstance(self.entry.outcome, Preview)
        return replace(self.entry.outcome, confirm=say("Adopt it"))

    def resolve(self, turn: AnyTurn) -> None:
        del turn.reveal(self.audience).proposals[self.entry.about.id]
        turn.tell("room.adopted", audience=self.audience, who=turn.actor, other=self.entry.author)
        self.entry.about.resolve(turn, **self.entry.proposal.answer)


@dataclass(kw_only=True)
class Discuss(Decision):
    shelf: ClassVar = "war room"

    def title(self, view: AnyView) -> Message:
        return say("Write to your side")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield Text("note", say("Your message"), 500, prose=True)

    def check(self, view: AnyView, note: str) -> Preview:
        return Preview(lines=[Line(say("Only your side will read it."))], confirm=say("Send"))

    def resolve(self, turn: AnyTurn, note: str) -> None:
        turn.tell("room.said", audience=self.audience, who=turn.actor, note=note)
