"""The organiser's powers over seats and settings, which are the same in every ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import house_rules
from fanion.engine.decisions import Call, Decision, Shelf
from fanion.engine.desks import Desk
from fanion.engine.fields import Answer, Choice, Choices, Field, Flag, Option, Text
from fanion.engine.messages import LANGUAGES, Message, Phrase, say, verbatim
from fanion.engine.previews import Line, Missing, Preview
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.seats import ORGANISER, SeatId
from fanion.engine.state import AnyView
from fanion.engine.storage import load_settings
from fanion.engine.turn import AnyTurn
from fanion.engine.wording import Wording

OPEN_SEATS = "organiser/open"


def seat_decisions(view: AnyView, ruleset: AnyRuleset) -> Iterator[Decision]:
    yield Announce(id="organiser/announce", ruleset=ruleset)
    if not view.public.over:
        yield OpenSeats(id=OPEN_SEATS, ruleset=ruleset)
    if not (view.public.over or view.public.drafting):
        yield Retire(id="organiser/retire", ruleset=ruleset)
        if any(house_rules.in_play(view.settings)):
            yield ChangeSettings(id="organiser/settings", ruleset=ruleset)


@dataclass(kw_only=True)
class Power(Decision):
    shelf: ClassVar[Shelf] = "desk"
    actors: tuple[SeatId, ...] = (ORGANISER,)
    call: Call = Call.MAY
    ruleset: AnyRuleset

    @property
    def desk(self) -> Desk:
        assert self.ruleset.desk
        return self.ruleset.desk


def _players(view: AnyView) -> list[Option]:
    return [
        Option(seat, say("{who:seat}", who=seat), seat=seat)
        for seat, holder in view.seats.items()
        if not holder.retired
    ]


@dataclass(kw_only=True)
class Announce(Power):
    def title(self, view: AnyView) -> Message:
        return say("Post an announcement")

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        help = say("Leave it empty to take the last one down.") if view.public.notice else None
        yield Text("text", say("Announcement"), 1000, prose=True, optional=bool(view.public.notice), help=help)

    def check(self, view: AnyView, text: str) -> Preview:
        line = Line(say("It stays at the top of everyone’s page, and goes into the journal."))
        return Preview(lines=[line] * bool(text), confirm=say("Post it") if text else say("Take it down"))

    def resolve(self, turn: AnyTurn, text: str) -> None:
        turn.public.notice = text
        turn.tell("organiser.announced" if text else "organiser.unpinned", text=text)


@dataclass(kw_only=True)
class OpenSeats(Power):
    def title(self, view: AnyView) -> Message:
        return say("Answer for players")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("You will see their secrets, and the journal will say so. They can still play themselves."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        opened = [option.value for option in _players(view) if view.seats[SeatId(option.value)].opened]
        yield Flag("everyone", say("Every seat"))
        yield Choices("seats", say("You answer for"), _players(view), initial=opened, shown=not answer["everyone"])

    def check(self, view: AnyView, **answer: Any) -> Preview:
        opening, closing = self._changes(view, **answer)
        if not opening and not closing:
            raise Missing(say("Nothing has changed yet."))
        lines = [Line(say("You will see the secrets of {who:seat}.", who=opening), warning=True)] * bool(opening)
        lines += [Line(say("You stop answering for {who:seat}.", who=closing))] * bool(closing)
        return Preview(lines=lines, confirm=say("Confirm"))

    def resolve(self, turn: AnyTurn, **answer: Any) -> None:
        for key, seats in zip(("organiser.opened", "organiser.closed"), self._changes(turn, **answer), strict=True):
            for seat in seats:
                turn.seats[seat].opened = key == "organiser.opened"
            if seats:
                turn.tell(key, who=seats)

    def _changes(self, view: AnyView, everyone: bool, seats: list[str]) -> tuple[list[SeatId], list[SeatId]]:
        wanted = [option.value for option in _players(view)] if everyone else seats
        changed = [seat for seat, holder in view.seats.items() if holder.opened != (seat in wanted)]
        return [seat for seat in changed if seat in wanted], [seat for seat in changed if seat not in wanted]


@dataclass(kw_only=True)
class Retire(Power):
    def title(self, view: AnyView) -> Message:
        return say("Retire a seat")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("For a player who leaves with nobody to replace them. Otherwise, hand the seat over."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        options = []
        for option in _players(view):
            effect = self.desk.retirement(view, SeatId(option.value))
            options.append(
                option
                if isinstance(effect, list)
                else Option(option.value, option.label, seat=option.seat, barred=effect)
            )
        yield Choice("seat", say("Who leaves"), options)

    def check(self, view: AnyView, seat: SeatId) -> Preview:
        effect = self.desk.retirement(view, seat)
        assert isinstance(effect, list)
        return Preview(lines=[*effect, Line(say("Nobody waits for this seat again."))], confirm=say("Retire the seat"))

    def resolve(self, turn: AnyTurn, seat: SeatId) -> None:
        turn.seats[seat].retired, turn.seats[seat].opened = True, False
        turn.tell("seat.retired", who=seat)
        self.desk.retire(turn, seat)


@dataclass(kw_only=True)
class ChangeSettings(Power):
    def title(self, view: AnyView) -> Message:
        return say("Change a house rule")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("It applies from now on. What has been played stays as it is."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield from house_rules.in_play(view.settings)

    def check(self, view: AnyView, **answer: Any) -> Preview:
        lines = [Line(name, say("{a} → {b}", a=old, b=new)) for name, old, new in self._changes(view, answer)]
        if not lines:
            raise Missing(say("Nothing has changed yet."))
        settings = load_settings(self.ruleset, house_rules.from_desk(view.settings, answer))
        lines += self.desk.settings_remarks(view, settings)
        return Preview(lines=lines, confirm=say("Change the rules"))

    def resolve(self, turn: AnyTurn, **answer: Any) -> None:
        for name, old, new in self._changes(turn, answer):
            turn.tell("organiser.set", name=self._phrase(name), old=self._phrase(old), new=self._phrase(new))
        turn.adopt(load_settings(self.ruleset, house_rules.from_desk(turn.settings, answer)))

    def _changes(self, view: AnyView, answer: Answer) -> Iterator[tuple[Message, Message, Message]]:
        for spec in house_rules.in_play(view.settings):
            if answer[spec.name] != (old := spec.blank() if spec.initial is None else spec.initial):
                yield spec.label, _shown(spec, old), _shown(spec, answer[spec.name])

    def _phrase(self, message: Message) -> Phrase:
        """An event holds plain values."""
        return {language: Wording(language, self.ruleset.locale)(message) for language in LANGUAGES}


def _shown(spec: Field, value: Any) -> Message:
    if isinstance(spec, Choice):
        return next(option.label for option in spec.options if option.value == value)
    return (say("yes") if value else say("no")) if isinstance(spec, Flag) else verbatim(value)
