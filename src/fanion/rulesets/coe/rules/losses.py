"""COE-29: losses are tapped troop by troop. One entry may hold both sides', as after a combat."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import ClassVar

from fanion.engine import (
    Answer,
    Call,
    Decision,
    Field,
    Flag,
    Line,
    Message,
    Option,
    Preview,
    SeatId,
    Section,
    say,
    verbatim,
)
from fanion.engine.basics.previews import Missing
from fanion.engine.forms.fields import Track
from fanion.engine.parts.names import named
from fanion.rulesets.coe.rules import scoring
from fanion.rulesets.coe.state import SEATS, Harm, Troop, Turn, View, other
from fanion.rulesets.coe.text.terms import figure, in_vp, loss_name


def decisions(view: View) -> Iterator[Decision]:
    yield Losses(id="losses", actors=SEATS, call=Call.MAY)


@lru_cache(1024)
def _boxes(halved: int | None, gone: int, is_unit: bool) -> list[Option]:
    """Returns the boxes of a troop's track of losses, from the VP that it yields when halved and when gone."""
    boxes = [Option(Harm.NONE, verbatim(""), note=say("No new loss"))]
    if halved is not None:
        boxes.append(Option(Harm.HALVED, verbatim("½"), note=say("Under half its models"), price=figure(halved)))
    if is_unit:
        boxes.append(Option(Harm.BROKEN, verbatim("!"), note=say("Broken, still on the table"), price=figure(gone)))
    end = say("Destroyed, or fled off the table") if is_unit else say("Killed")
    return [*boxes, Option(Harm.GONE, verbatim("✗"), note=end, price=figure(gone))]


def _track(view: View, key: str, troop: Troop) -> Track:
    left = (troop.models - 1) // 2
    halved, gone = (scoring.yielded(view.settings, troop, harm) for harm in (Harm.HALVED, Harm.GONE))
    options = _boxes(halved if left else None, gone, troop.is_unit)
    help = say("½ with {n:# model|# models} left, or fewer", n=left) if left else None
    help = say("Already under half") if troop.harm is Harm.HALVED else help
    help = say("Already broken") if troop.harm is Harm.BROKEN else help
    return Track(key, verbatim(troop.name), options, initial=Harm.NONE.value, help=help)


def _army(view: View, seat: SeatId, answer: Answer) -> Iterator[Field]:
    for key, troop in sorted(view.world.troops_of(seat).items(), key=lambda item: not item[1].is_unit):
        if troop.on_table:
            yield _track(view, key, troop)
    yield Flag("looted", say("Its baggage is looted"), shown=not view.world.armies[seat].looted)


def _harmed(view: View, armies: dict[str, Answer]) -> list[tuple[Troop, Harm]]:
    """Lists the new losses in an answer.

    A lesser one than a troop has is ignored, as the opponent may have entered it.
    """
    marks = [
        (view.world.troops[key], Harm(mark))
        for army in armies.values()
        for key, mark in army.items()
        if key != "looted" and mark != Harm.NONE
    ]
    return [(troop, harm) for troop, harm in marks if scoring.worse(troop, harm)]


def _looted(view: View, armies: dict[str, Answer]) -> list[SeatId]:
    return [seat for seat in SEATS if armies[seat]["looted"] and not view.world.armies[seat].looted]


@dataclass(kw_only=True)
class Losses(Decision):
    rule: ClassVar = "COE-29"
    shelf: ClassVar = "table"

    def title(self, view: View) -> Message:
        return say("Enter losses")

    def brief(self, view: View) -> list[Line]:
        key = say("½ is under half its models. ! is broken, and still on the table. ✗ is destroyed, fled or killed.")
        return [Line(key, rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        for seat in SEATS:
            yield Section(seat, named(seat), partial(_army, view, seat), note=verbatim(view.world.armies[seat].name))

    def check(self, view: View, **armies: Answer) -> Preview:
        lines = [line for troop, harm in _harmed(view, armies) for line in scoring.outlook(view, troop, harm)]
        for seat in _looted(view, armies):
            text = say("The baggage, for {who:seat}", who=other(seat))
            lines.append(Line(text, in_vp(10 * view.settings.baggage_vp), self.rule))
        if not lines:
            raise Missing(say("Tap a new loss. To undo one, take it back from the table’s page."))
        return Preview(lines=lines, confirm=say("Confirm the losses"))

    def resolve(self, turn: Turn, **armies: Answer) -> None:
        for troop, harm in _harmed(turn, armies):
            scoring.inflict(turn, troop, harm)
        for seat in _looted(turn, armies):
            turn.world.armies[seat].looted = True
            sums = scoring.gain(turn, other(seat), "term.baggage", 10 * turn.settings.baggage_vp)
            turn.tell("baggage.looted", self.rule, sums=sums, who=seat)
        scoring.ask_to_confirm(turn)


@dataclass(kw_only=True)
class ConfirmLosses(Decision):
    """COE-30: the opponent checks losses that may end the battle, before a verdict reveals any secret objective."""

    rule: ClassVar = "COE-30"

    def title(self, view: View) -> Message:
        return say("Check the losses")

    def brief(self, view: View) -> list[Line]:
        text = say("They may end the battle. If one is wrong, whoever entered it takes it back from the table’s page.")
        return [Line(text, rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Flag("right", say("These losses are right"), needed=True)

    def check(self, view: View, right: bool) -> Preview:
        lines = [line for seat in SEATS for line in _losses_so_far(view, seat)]
        preview = Preview(lines=lines, confirm=say("Confirm the losses"))
        if not right:
            raise Missing(say("Read the losses, then tick the box."), field="right", preview=preview)
        return preview

    def resolve(self, turn: Turn, right: bool) -> None:
        turn.world.confirmer = None
        turn.tell("losses.confirmed", self.rule, who=turn.actor)
        scoring.judge(turn)


def _losses_so_far(view: View, seat: SeatId) -> list[Line]:
    lines = [
        Line(loss_name(troop), in_vp(scoring.yielded(view.settings, troop, troop.harm)))
        for troop in view.world.troops_of(seat).values()
        if troop.harm is not Harm.NONE
    ]
    if view.world.armies[seat].looted:
        lines.append(Line(say("Baggage"), in_vp(10 * view.settings.baggage_vp)))
    return [Line(say("{who:seat}’s losses", who=seat), heading=True), *lines] if lines else []
