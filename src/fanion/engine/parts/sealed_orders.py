"""Sealed simultaneous orders: each may be changed until the last is in, and then all are opened together."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from fanion.engine.basics.seats import PUBLIC, Audience, SeatId, seat_only
from fanion.engine.core.decisions import Call, Decision
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.forms.fields import Answer
from fanion.engine.forms.reading import Form, Read, fill, starting_from


@dataclass(slots=True)
class Envelopes:
    """One round of sealed orders as everyone sees it: whose are in. What they say is in their authors' drawers."""

    id: str
    due: int | None
    authors: dict[SeatId, SeatId]
    """Maps each seat that has orders to give to the seat that gives them, which is usually itself."""
    closed: list[SeatId] = field(default_factory=list)

    @property
    def awaited(self) -> list[SeatId]:
        return [seat for seat in self.authors if seat not in self.closed]

    def decisions(self, kind: type["SealedOrder"]) -> Iterator[Decision]:
        for seat, author in self.authors.items():
            yield kind(
                id=f"{self.id}/{seat}",
                actors=(author,),
                call=Call.INVITED if seat in self.closed else Call.MUST,
                due=self.due,
                audience=seat_only(author),
                envelopes=self,
                seat=seat,
            )

    def read(self, view: AnyView, seat: SeatId) -> Answer | None:
        """Returns that seat's orders, if they are in and this viewer gave them."""
        drawer = view.drawers.get(seat_only(self.authors[seat])) if seat in self.authors else None
        return drawer.sealed.get(f"{self.id}/{seat}") if drawer else None

    def open(self, turn: AnyTurn, to: Callable[[SeatId], Audience] = lambda seat: PUBLIC) -> dict[SeatId, Answer]:
        """Takes every order out of its drawer. Whoever stayed silent has an empty one."""
        return {
            seat: turn.reveal(seat_only(author), to=to(seat)).sealed.pop(f"{self.id}/{seat}", {})
            for seat, author in self.authors.items()
        }


@dataclass(kw_only=True)
class SealedOrder(Decision):
    """One seat's orders in a round of `Envelopes`. A ruleset gives the fields and the check.

    Answering again starts from what was sealed, and replaces it.
    """

    events: ClassVar[tuple[str, str]] = ("orders.sealed", "orders.changed")
    """The keys of what everyone is told: the first time, and then at each change."""

    envelopes: Envelopes
    seat: SeatId
    """The seat whose orders they are."""

    @property
    def is_in(self) -> bool:
        return self.seat in self.envelopes.closed

    @property
    def is_last(self) -> bool:
        """Tells whether confirming these orders opens them all."""
        return self.envelopes.awaited == [self.seat]

    def form(self, view: AnyView, given: Any, read: Read | None = None) -> Form:
        return fill(starting_from(partial(self.fields, view), self.envelopes.read(view, self.seat)), given, read)

    def resolve(self, turn: AnyTurn, **order: Any) -> None:
        turn.drawers[self.audience].sealed[self.id] = order
        turn.tell(self.events[self.is_in], self.rule, who=self.seat)
        if not self.is_in:
            self.envelopes.closed.append(self.seat)

    def lapse(self, turn: AnyTurn) -> None:
        self.envelopes.closed.append(self.seat)
        turn.tell("deadline.missed", self.rule, who=list(self.actors))
