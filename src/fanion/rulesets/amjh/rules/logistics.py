"""Phase 3: each player gains PR (AMJ-16), and spends them in one basket (AMJ-17 to AMJ-20)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from fanion.engine import (
    HOUR,
    Answer,
    Choice,
    Choices,
    Decision,
    Field,
    Group,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    SeatId,
    Section,
    Text,
    Total,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.forms.fields import Track
from fanion.engine.parts.names import side_by_side
from fanion.rulesets.amjh.rules import armies, deployment, ledger, logistics_prices
from fanion.rulesets.amjh.rules.battles import damage
from fanion.rulesets.amjh.rules.logistics_prices import Basket
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Army, Phase, Turn, View
from fanion.rulesets.amjh.text.terms import PR, army_name, in_pr, locked_lines, whose_army

_MOST_EXTRA_MOVES = 20


def begin(turn: Turn) -> None:
    world, settings = turn.world, turn.settings
    world.phase, world.round.due = Phase.LOGISTICS, turn.now + settings.logistics_hours * HOUR
    world.round.spending = turn.playing
    turn.tell("logistics.opened_live" if turn.live else "logistics.opened", "AMJ-16", due=world.round.due)
    for seat in world.round.spending:
        vp = world.round.earned.get(seat, 0)
        terms = [("term.income", settings.income), ("term.victories", settings.income_per_vp * vp)]
        turn.tell("income", "AMJ-16", audience=seat_only(seat), sums=ledger.gain(turn, seat, terms), who=seat, vp=vp)


def decisions(view: View) -> Iterator[Decision]:
    for seat in view.world.round.spending:
        about = f"t{view.world.turn}/logistics/{seat}"
        yield Spend(id=about, actors=(seat,), due=view.world.round.due, audience=seat_only(seat))


@dataclass(kw_only=True)
class Spend(Decision):
    rule: ClassVar = "AMJ-16"
    basket: ClassVar = True

    @property
    def seat(self) -> SeatId:
        return self.actors[0]

    def title(self, view: View) -> Message:
        if seat_only(self.seat) not in view.drawers:
            return say("Spend your PR")
        return say("Spend your {n} PR", n=ledger.stock(view, self.seat))

    def subject(self, view: View) -> Message:
        return say("Logistics")

    def verb(self, view: View) -> Message:
        return say("Open the basket")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("What you do not spend carries over, and can buy support for a battle."), rule=self.rule),
            Line(say("You confirm one basket a turn, and it is final.")),
            *locked_lines(view, self.seat),
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        own = armies.free(view, self.seat)
        yield from self._repairs(view, own, answer)
        yield from self._advantages(view)
        yield from _purchases(view.settings, own)
        away = sorted(own.keys() - view.world.positions(self.seat).keys())
        why = say("It comes back as soon as it has a living model.")
        yield Section("returns", say("Off the map"), partial(self._returns, view, away), help=why, shown=bool(away))

    def check(self, view: View, **answer: Any) -> Preview:
        basket = Basket(view, self.seat, answer)
        total = Total(sum(item.price for item in basket.items), ledger.stock(view, self.seat), PR)
        lines = [item.line for item in basket.items]
        for number, place in self._returning(basket, answer).items():
            lines.append(Line(say("{army} comes back at {place}.", army=army_name(number), place=place), rule="AMJ-14"))
        confirm = say("Confirm the logistics") if basket.items else say("Keep all my PR")
        preview = Preview(say("Logistics"), lines, total, confirm=confirm)
        ledger.refuse_overspending(preview, "AMJ-16")
        return preview

    def resolve(self, turn: Turn, **answer: Any) -> None:
        world, seat, team = turn.world, self.seat, turn.allies_of(self.seat)
        basket = Basket(turn, seat, answer)
        turn.reveal(self.audience, to=team)
        turn.publish(["bases"])
        armies.store(turn, seat, basket.armies)
        if answer["moves"]:
            turn.drawers[team].extra_moves[seat] = answer["moves"]
        if sums := ledger.pay(turn, seat, basket.terms):
            turn.tell("logistics.spent", self.rule, audience=self.audience, sums=sums, who=seat)
        for marker in (world.markers[target] for target in answer["intelligence"]):
            tv = armies.known(turn, marker).tv
            turn.disclose(turn.allies_of(marker.owner), team, marker.id, tv, turn=world.turn)
            turn.tell("intelligence", "AMJ-19", audience=team, who=seat, other=marker.owner, n=marker.number, tv=tv)
        for place in answer["bases"]:
            former, world.bases[place] = world.bases.get(place), seat
            turn.tell("base.captured" if former else "base.built", "AMJ-20", who=seat, other=former, place=place)
        returning = self._returning(basket, answer)
        for marker in world.markers_of(seat):
            if place := returning.get(marker.number):
                turn.reveal(self.audience)
                marker.place = place
                turn.tell("army.returned", "AMJ-14", who=seat, n=marker.number, place=place)
        self._close(turn)
        turn.tell("logistics.done", self.rule, who=seat)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, who=self.seat)
        turn.world.round.spending.remove(self.seat)

    def _close(self, turn: Turn) -> None:
        """Moves the player on to reorganisation, unless this is the last turn or they have no free army."""
        turn.world.round.spending.remove(self.seat)
        if turn.world.turn < turn.settings.turns and armies.free(turn, self.seat):
            turn.world.round.reorganising.append(self.seat)

    def _repairs(self, view: View, own: dict[int, Army], answer: Answer) -> Iterator[Field]:
        bill = sum(damage.price_of_everything(view.settings, army) for army in own.values())
        short = bill - ledger.stock(view, self.seat)
        dear = Refusal(say("You are {n} PR short.", n=short), "AMJ-17") if short > 0 else None
        hurt = any(model.damage for army in own.values() for model in army.models)
        options = [
            Option("all", say("Repair everything"), price=in_pr(bill), barred=dear),
            *([Option("some", say("Model by model"))] if hurt else []),
            Option("none", say("Repair nothing")),
        ]
        worn = hurt or any(army.unlisted_lost for army in own.values())
        yield Choice("repairs", say("Repairs"), options, initial="none", shown=worn)
        how = say("Tap the state to bring each model back to.")
        tracks = partial(_tracks, view.settings, own)
        yield Section("damage", say("Model by model"), tracks, help=how, shown=answer["repairs"] == "some")

    def _advantages(self, view: View) -> Iterator[Field]:
        settings, world, seat = view.settings, view.world, self.seat
        sites = []
        for place in dict.fromkeys(world.positions(seat).values()):
            item = logistics_prices.base_item(view, seat, place)
            barred = logistics_prices.why_no_base(view, seat, place)
            sites.append(self._priced(view, place, item.label, item.price, barred))
        yield Choices("bases", say("Bases"), sites, shown=bool(sites))
        targets = [
            replace(
                self._priced(view, m.id, whose_army(m), settings.intelligence_price),
                note=verbatim(m.place or ""),
                seat=m.owner,
            )
            for m in logistics_prices.within_sight(view, seat)
        ]
        what = say("Your team learns its TV as it stands now.")
        yield Choices("intelligence", say("Intelligence"), targets, help=what, shown=bool(targets))
        most = _MOST_EXTRA_MOVES if world.turn < settings.turns else 0
        each = say("{n} PR each", n=settings.movement_price)
        yield Number("moves", say("Extra movement points next turn"), 0, most, initial=0, help=each, shown=most > 0)

    def _priced(self, view: View, value: str, label: Message, price: int, barred: Refusal | None = None) -> Option:
        if not barred and (short := price - ledger.stock(view, self.seat)) > 0:
            barred = Refusal(say("You are {n} PR short.", n=short), "AMJ-16")
        return Option(value, label, price=in_pr(price), barred=barred)

    def _returns(self, view: View, away: list[int], given: Answer) -> Iterator[Field]:
        for number in away:
            label = say("Army {n} comes back at", n=number)
            yield deployment.edge_field(view, self.seat, number, label, deployment.default_sector(view, self.seat))

    def _returning(self, basket: Basket, answer: Answer) -> dict[int, str]:
        places = {number: answer["returns"].get(f"army{number}") for number in basket.armies}
        return {number: place for number, place in places.items() if place and basket.armies[number].tv}


def _tracks(settings: Settings, own: dict[int, Army], given: Answer) -> Iterator[Field]:
    worse = Refusal(say("Damage is recorded in a battle’s report."), "AMJ-15")
    whole = Refusal(say("A dead model is replaced whole."), "AMJ-17")
    for group, model in ((g, m) for army in own.values() for g in army.groups for m in g.models if m.damage):
        options = []
        for left, label in enumerate(damage.box_labels(model.boxes)):
            barred = worse if left > model.damage else whole if not model.alive and 0 < left < model.damage else None
            price = None if barred or left == model.damage else in_pr(damage.repair_price(settings, model, left))
            options.append(
                Option(str(left), label, note=damage.state_of(model.boxes, left), price=price, barred=barred)
            )
        yield Track(model.id, verbatim(model.name), options, initial=str(model.damage), help=verbatim(group.name))


def _purchases(settings: Settings, own: dict[int, Army]) -> Iterator[Field]:
    rate = say("1 PR buys {n} TV, rounded up.", n=settings.tv_per_pr)
    groups = [group for army in own.values() for group in army.groups]
    living = [(model, group) for group in groups for model in group.models if model.alive]
    bare = [number for number, army in own.items() if army.unlisted or army.unlisted_lost]

    def equipment(row: Answer) -> Iterator[Field]:
        options = [Option(m.id, side_by_side(m.name, g.name)) for m, g in living]
        yield Choice("model", say("For"), options)
        yield Text("what", say("Equipment"), 60)
        yield Number("tv", say("TV"), 1, armies.MOST_TV)

    def model(row: Answer) -> Iterator[Field]:
        yield from armies.model_fields(settings, row)
        yield Choice(
            "group",
            say("Joins"),
            [Option(g.id, verbatim(g.name)) for g in groups],
            initial=groups[0].id if groups else None,
        )

    def group(row: Answer) -> Iterator[Field]:
        yield from armies.group_fields(settings, row)
        yield Choice(
            "army", say("Joins"), [Option(str(n), army_name(n)) for n in own], initial=str(min(own, default=1))
        )

    def unlisted(given: Answer) -> Iterator[Field]:
        for number in bare:
            yield Number(f"army{number}", say("TV for army {n}", n=number), 0, armies.MOST_TV, initial=0)

    yield Section("unlisted", say("Reinforcements with no list"), unlisted, help=rate, shown=bool(bare))
    yield Group("equipment", say("Equipment"), equipment, say("Equip a model"), 30, help=rate, shown=bool(living))
    yield Group("models", say("New models"), model, say("Add a model"), 30, shown=bool(groups))
    yield Group("groups", say("New combat groups"), group, say("Add a combat group"), 10, shown=bool(own))
