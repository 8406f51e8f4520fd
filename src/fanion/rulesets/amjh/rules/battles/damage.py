"""Damage: each player records their own (AMJ-15), and it stays until it is paid for (AMJ-17)."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from fanion.engine import (
    Answer,
    Field,
    Line,
    Message,
    Number,
    Option,
    Refusal,
    SeatId,
    Section,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.forms.fields import Track
from fanion.rulesets.amjh.defaults import BOXES, Box
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Army, CombatGroup, Engagement, Marker, Model, Turn, View
from fanion.rulesets.amjh.text.terms import INITIALS, army_name, in_pr, in_tv


def state_of(boxes: Sequence[Box], damage: int) -> Message:
    if damage > len(boxes):
        return say("Dead")
    return BOXES[boxes[damage - 1]] if damage else say("Undamaged")


def box_labels(boxes: Sequence[Box]) -> list[Message]:
    """Returns the labels of a damage track: one for no damage, one for each box, and one for death."""
    return [verbatim("0"), *(INITIALS[box] for box in boxes), verbatim("†")]


def repair_price(settings: Settings, model: Model, down_to: int = 0) -> int:
    """AMJ-17: returns the PR to repair a model down to that damage. A dead model is replaced whole."""
    if model.alive or down_to == model.damage:
        return sum(settings.box_prices[box] for box in model.boxes[down_to : model.damage])
    return settings.infantry_price if model.infantry else settings.dead_price


def price_of_tv(settings: Settings, tv: int) -> int:
    """AMJ-18: returns the PR that buy so much TV, rounded up."""
    return -(-tv // settings.tv_per_pr)


def price_of_everything(settings: Settings, army: Army) -> int:
    repairs = sum(repair_price(settings, model) for model in army.models if model.damage)
    return repairs + price_of_tv(settings, army.unlisted_lost)


def annex_fields(view: View, battle: Engagement, seat: SeatId, annex: Answer) -> Iterator[Field]:
    for marker in battle.armies_of(seat):
        army = armies.known(view, marker)
        for group in army.groups:
            if any(model.alive for model in group.models):
                yield Section(group.id, verbatim(group.name), partial(_tracks, group))
        if army.unlisted:
            label = say("TV lost by army {n}", n=marker.number)
            of = say("Of the {n} that have no list.", n=army.unlisted)
            yield Number(marker.id, label, 0, army.unlisted, initial=0, help=of)


def _tracks(group: CombatGroup, given: Answer) -> Iterator[Field]:
    for model in group.models:
        if model.alive:
            options = _boxes_to_cross(tuple(model.boxes), model.damage)
            yield Track(model.id, verbatim(model.name), options, initial=str(model.damage))


@cache
def _boxes_to_cross(boxes: tuple[Box, ...], damage: int) -> tuple[Option, ...]:
    earlier = Refusal(say("Earlier damage stays until it is repaired."), "AMJ-17")
    return tuple(
        Option(str(n), label, note=state_of(boxes, n), barred=earlier if n < damage else None)
        for n, label in enumerate(box_labels(boxes))
    )


def annex_lines(view: View, battle: Engagement, seat: SeatId, annex: Answer) -> list[Line]:
    lines, bill = [], 0
    for marker in battle.armies_of(seat):
        before = armies.known(view, marker)
        after = _damaged(before, marker, annex)
        bill += price_of_everything(view.settings, after)
        old, new = before.tv, after.tv
        figure = in_tv(new) if new == old else say("{a} → {b} TV", a=old, b=new)
        lines.append(Line(army_name(marker.number), figure, "AMJ-15"))
        if not new:
            lines.append(Line(say("It leaves the map until a model is replaced."), rule="AMJ-14", warning=True))
    return [*lines, Line(say("To repair everything"), in_pr(bill), "AMJ-17")] if bill else lines


def inflict(turn: Turn, battle: Engagement, seat: SeatId, annex: Answer) -> None:
    team = turn.allies_of(seat)
    turn.reveal(seat_only(battle.annexes[seat]), to=team)
    for marker in battle.armies_of(seat):
        before = armies.known(turn, marker)
        turn.drawers[team].armies[marker.id] = after = _damaged(before, marker, annex)
        bill = price_of_everything(turn.settings, after)
        turn.tell(
            "army.damaged", "AMJ-15", audience=team, topic=battle.id, who=seat, n=marker.number, tv=after.tv, bill=bill
        )
        if not after.tv:
            armies.take_off_map(turn, turn.world.markers[marker.id])
            turn.tell("army.destroyed", "AMJ-14", topic=battle.id, who=seat, n=marker.number)


def _damaged(army: Army, marker: Marker, annex: Answer) -> Army:
    army = army.copy()
    army.unlisted -= annex.get(marker.id, 0)
    army.unlisted_lost += annex.get(marker.id, 0)
    for group in army.groups:
        fighters = [model for model in group.models if model.alive]
        for model in fighters:
            model.damage = int(annex[group.id][model.id])
        bloodied = not all(model.alive for model in fighters)
        for model in fighters:
            model.survivor = model.alive and (model.survivor or bloodied)
    return army
