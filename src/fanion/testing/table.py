"""A campaign in memory that a test plays by hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fanion.engine import (
    DAY,
    HOUR,
    ORGANISER,
    PUBLIC,
    Battle,
    Choice,
    Decision,
    Event,
    Field,
    Game,
    Message,
    Preview,
    Refusal,
    SeatId,
    Viewer,
    new_game,
)
from fanion.engine.core.turn import Outcome
from fanion.engine.ruleset.interface import AnyRuleset

_IN_THE_WAR_ROOM = ("propose", "adopt")


@contextmanager
def refused(rule: str | None) -> Iterator[None]:
    """Expects a refusal that cites this rule. An answer that the form does not offer cites None."""
    try:
        yield
    except Refusal as refusal:
        assert refusal.rule == rule, f"Refused, but not under {rule}: {refusal}"
    else:
        raise AssertionError(f"Nothing was refused under {rule}.")


class Table:
    """Plays a campaign by naming its decisions, and keeps what it told. It takes the arguments of `new_game`.

    A `kind` is one or more whole segments of a decision's id, such as "report" or "move/p1". Where several match, `on`
    picks by any part of the id. The game is saved and loaded after each command, as it is between two visits.
    """

    def __init__(self, ruleset: str | AnyRuleset, players: int | None = None, **options: Any) -> None:
        self.game = new_game(ruleset, players, **options)
        self.events: list[Event] = []
        """Every event since the opening, secret or not."""
        self.archive: list[Battle] = []
        """The battles that have ended."""

    @property
    def world(self) -> Any:
        """Returns the ruleset's public state, which a test may change to set a scene."""
        return self.game.state.public.world

    @property
    def battles(self) -> list[Battle]:
        return self.game.ruleset.battles(self.game.view())

    @property
    def battle(self) -> Battle:
        """Returns the only battle under way."""
        (battle,) = self.battles
        return battle

    def ranks(self) -> dict[SeatId, int]:
        return {row.seat: row.rank for row in self.game.standings()}

    def waiting_for(self) -> list[SeatId]:
        return sorted({seat for decision in self.game.waiting() for seat in decision.actors})

    def heard(self, who: Viewer | str) -> list[Event]:
        """Lists the events that this viewer may read."""
        audiences = (PUBLIC, *self.game.view(who).drawers)
        return [event for event in self.events if event.audience in audiences]

    def told(self, key: str, to: Viewer | str | None = None) -> list[Event]:
        """Lists the events with that key: all of them, or those that one viewer may read."""
        return [event for event in (self.events if to is None else self.heard(to)) if event.key == key]

    def words(self, message: Message, language: str = "en") -> str:
        return self.game.wording(language)(message)

    def asked(self, who: Viewer | str, kind: str, on: str = "") -> list[Decision]:
        """Lists the viewer's open decisions of that kind. Their copies in a war room count only if `kind` names one."""
        copies = {word for word in _IN_THE_WAR_ROOM if word not in kind.split("/")}
        return [
            decision
            for decision in self.game.decisions(who)
            if f"/{kind}/" in f"/{decision.id}/" and on in decision.id and copies.isdisjoint(decision.id.split("/"))
        ]

    def decision(self, who: Viewer | str, kind: str, on: str = "") -> Decision:
        found = self.asked(who, kind, on)
        assert found, f"{who} has no {kind} among {[decision.id for decision in self.game.decisions(who)]}"
        return found[0]

    def field(self, who: Viewer | str, kind: str, name: str, /, on: str = "", **answer: Any) -> Field:
        """Returns one field of a decision, as it stands once the rest of that answer is filled in."""
        form = self.decision(who, kind, on).form(self.game.view(who), answer)
        (found,) = [filled.field for filled in form.fields if filled.field.name == name]
        return found

    def options(self, who: Viewer | str, kind: str, name: str, /, on: str = "", **answer: Any) -> set[str]:
        """Returns the values that a choice offers and does not bar."""
        choice = self.field(who, kind, name, on, **answer)
        assert isinstance(choice, Choice), f"{name} is not a choice."
        return {option.value for option in choice.offered()}

    def preview(self, who: Viewer | str, kind: str, /, on: str = "", **answer: Any) -> Preview:
        return self.game.preview(who, self.decision(who, kind, on).id, answer)

    def answer(self, who: Viewer | str, kind: str, /, on: str = "", **answer: Any) -> Outcome:
        outcome = self.game.submit(who, self.decision(who, kind, on).id, answer)
        self.keep(outcome)
        return outcome

    def organise(self, kind: str, /, on: str = "", **answer: Any) -> Outcome:
        """Answers as the organiser."""
        return self.answer(ORGANISER, kind, on, **answer)

    def wait(self, *, days: int = 0, hours: int = 0, minutes: int = 0, seconds: int = 0) -> None:
        self.wait_until(self.game.now + days * DAY + hours * HOUR + minutes * 60 + seconds)

    def wait_until(self, moment: int) -> None:
        """Applies the defaults that fall due by then, and moves the clock there."""
        self.keep(*self.game.pass_time(moment))
        self.catch_up(at=moment)

    def catch_up(self, at: int | None = None) -> None:
        """Lets the rules take their next steps, after a test has changed `world` by hand."""
        # Only a command runs the rules or moves the clock, and this one does nothing else.
        outcome = self.game.announce("seat.claimed", {"who": self.game.seats[0]}, at=at)
        del outcome.events[0]
        self.keep(outcome)

    def keep(self, *outcomes: Outcome) -> None:
        """Notes what commands did, for a test that ran them on `game` itself."""
        self.events += [event for outcome in outcomes for event in outcome.events]
        self.archive += [battle for outcome in outcomes for battle in outcome.battles]
        played = self.game
        self.game = Game.load(played.ruleset, played.save(), played.dice, played.journal)
        self.game.past = played.past
