"""CAL-37: stocks, victories, hexes, works, factions and accords, set by hand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from fanion.boards.hexes import Hex
from fanion.engine import (
    Answer,
    Choice,
    Field,
    Group,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    place_options,
    say,
    seat_options,
    verbatim,
)
from fanion.engine.parts.names import named
from fanion.engine.parts.rulings import (
    change,
    change_lines,
    changed_figures,
    figure_field,
    player_field,
    ruling_preview,
)
from fanion.rulesets.callistrae.rules import ledger, muster, territory
from fanion.rulesets.callistrae.settings import Work
from fanion.rulesets.callistrae.state import Kind, Phase, Presence, Turn, View, World
from fanion.rulesets.callistrae.text.terms import WORKS

MOST = 9999
NEUTRAL = "neutral"
WhyNot = Callable[[Hex], Refusal | None]

_FIGURES = {"pr": say("Pr in stock"), "wins": say("Victories"), "awarded": say("Pr awarded, still to collect")}


def once_landed(view: View) -> Iterator[Ruling]:
    yield SetControl(id="ruling/control")
    yield SetWorks(id="ruling/works")
    yield SetFaction(id="ruling/faction")
    if len(view.world.seats(Presence.PLAYING)) > 1:
        yield SetAccord(id="ruling/accord")


def locked(world: World, place: Hex) -> Refusal | None:
    if territory.battle_pending(world, place):
        return Refusal(say("A battle is pending at {hex}: settle it first.", hex=place), "CAL-37")
    return None


def hex_field(view: View, name: str, label: Message, why_not: WhyNot) -> Place:
    board = view.world.board.terrain
    options = place_options(place for place in board if not why_not(place))
    nowhere = Refusal(say("No hex can take this."), "CAL-37")
    return Place(name, label, options, lambda place: why_not(Hex(place)) if place in board else None, nowhere)


def _hexes_field(view: View, why_not: WhyNot) -> Group:
    place, most = hex_field(view, "hex", say("Hex"), why_not), len(view.world.board.terrain)
    return Group("hexes", say("Hexes"), lambda row: [place], say("Add a hex"), most, least=1, initial=[{}])


def _places(rows: list[Answer]) -> list[Hex]:
    return list(dict.fromkeys(row["hex"] for row in rows))


@dataclass(kw_only=True)
class ByHand(Ruling):
    rule: ClassVar = "CAL-37"


@dataclass(kw_only=True)
class SetScores(ByHand):
    def title(self, view: View) -> Message:
        return say("Set a player’s Pr and victories")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield player_field(view.playing)
        player = view.world.players.get(answer["seat"])
        for name, label in _FIGURES.items():
            yield figure_field(name, label, getattr(player, name, None), 0, MOST)

    def check(self, view: View, seat: SeatId, **figures: int | None) -> Preview:
        changes = changed_figures(view.world.players[seat], figures)
        return ruling_preview(change_lines(changes, _FIGURES), named(seat))

    def resolve(self, turn: Turn, seat: SeatId, **figures: int | None) -> None:
        for name, (old, new) in changed_figures(turn.world.players[seat], figures).items():
            sums = ledger.rule_figure(turn.world, seat, name, new)
            turn.tell(f"ruling.{name}", self.rule, sums=sums, who=seat, old=old, new=new)


@dataclass(kw_only=True)
class SetControl(ByHand):
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Set who controls hexes")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world = view.world
        holders = seat_options(view.playing if world.phase is Phase.PAPER else world.seats(Presence.PLAYING))
        yield Choice("owner", say("Controlled by"), [*holders, Option(NEUTRAL, say("Nobody"))])
        yield _hexes_field(view, partial(_why_no_control, world, answer["owner"]))

    def check(self, view: View, owner: str, hexes: list[Answer]) -> Preview:
        places, new = _places(hexes), _holder(owner)
        lines = [
            Line(verbatim(place), change(_holder(view.world.control.get(place, NEUTRAL)), new)) for place in places
        ]
        return ruling_preview(lines, marks=places)

    def resolve(self, turn: Turn, owner: str, hexes: list[Answer]) -> None:
        places, seat = _places(hexes), None if owner == NEUTRAL else SeatId(owner)
        sums = ledger.rule_control(turn.world, places, seat)
        turn.tell("ruling.control" if seat else "ruling.neutral", self.rule, sums=sums, who=seat, hexes=places)


def _holder(owner: str) -> Message:
    return say("Neutral") if owner == NEUTRAL else named(owner)


def _why_no_control(world: World, owner: str | None, place: Hex) -> Refusal | None:
    if refusal := locked(world, place):
        return refusal
    if owner is None or not world.has(place, Work.OUTPOST):
        return None
    if refusal := _held_by_fad(world, place, besides=owner):
        return refusal
    return None if owner == NEUTRAL else _besieged(world, SeatId(owner), place)


def _held_by_fad(world: World, place: Hex, besides: str | None = None) -> Refusal | None:
    if any(force.kind is Kind.FAD and force.owner != besides for force in world.forces_at(place)):
        return Refusal(say("A FAD holds the outpost at {hex}: remove it first.", hex=place), "CAL-12")
    return None


def _besieged(world: World, seat: SeatId | None, place: Hex) -> Refusal | None:
    """Refuses an outpost under an enemy force, which would start a battle that nobody ordered."""
    if seat and territory.enemy_forces(world, seat, place):
        return Refusal(say("An enemy stands at {hex}.", hex=place), "CAL-17")
    return None


@dataclass(kw_only=True)
class SetWorks(ByHand):
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Add or remove works")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("work", say("Works"), [Option(work.value, name) for work, name in WORKS.items()])
        actions = [Option("add", say("Add")), Option("remove", say("Remove"))]
        yield Choice("action", say("What to do"), actions, initial="add")
        yield _hexes_field(view, partial(_why_no_works, view.world, answer["work"], answer["action"]))

    def check(self, view: View, work: str, action: str, hexes: list[Answer]) -> Preview:
        lines = [
            Line(verbatim(place), change(_named(view.world.works.get(place, [])), _named(works)))
            for place, works in _rebuilt(view.world, Work(work), action, hexes).items()
        ]
        return ruling_preview(lines, marks=_places(hexes))

    def resolve(self, turn: Turn, work: str, action: str, hexes: list[Answer]) -> None:
        rebuilt = turn.world.works | _rebuilt(turn.world, Work(work), action, hexes)
        turn.world.works = {place: works for place, works in rebuilt.items() if works}
        turn.tell(f"ruling.{work}" if action == "add" else f"ruling.no_{work}", self.rule, hexes=_places(hexes))


def _rebuilt(world: World, work: Work, action: str, hexes: list[Answer]) -> dict[Hex, list[Work]]:
    added = [work] if action == "add" else []
    return {place: [each for each in world.works.get(place, []) if each != work] + added for place in _places(hexes)}


def _named(works: list[Work]) -> Message:
    return say("{value}", value=[WORKS[work] for work in works]) if works else say("No works")


def _why_no_works(world: World, work: str | None, action: str | None, place: Hex) -> Refusal | None:
    if (refusal := locked(world, place)) or work != Work.OUTPOST:
        return refusal
    return _held_by_fad(world, place) if action == "remove" else _besieged(world, world.control.get(place), place)


@dataclass(kw_only=True)
class SetFaction(ByHand):
    def title(self, view: View) -> Message:
        return say("Set a player’s faction")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield player_field(view.playing)
        yield from muster.faction_fields(view, answer)

    def check(self, view: View, seat: SeatId, faction: str, other: str) -> Preview:
        old, new = view.world.players[seat].faction or muster.NO_FACTION, muster.faction_name(view, faction, other)
        return ruling_preview([Line(named(seat), change(old, new))])

    def resolve(self, turn: Turn, seat: SeatId, faction: str, other: str) -> None:
        turn.world.players[seat].faction = name = muster.faction_name(turn, faction, other)
        turn.tell("ruling.faction", self.rule, who=seat, faction=name)


@dataclass(kw_only=True)
class SetAccord(ByHand):
    def title(self, view: View) -> Message:
        return say("Record or end an accord")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world = view.world
        options = seat_options(world.seats(Presence.PLAYING))
        yield Choice("seat", say("Player"), [replace(o, barred=_fighting(world, SeatId(o.value))) for o in options])
        yield Choice("other", say("With whom"), [option for option in options if option.value != answer["seat"]])

    def check(self, view: View, seat: SeatId, other: SeatId) -> Preview:
        states = say("Enemies"), say("Allies")
        old, new = states if view.world.hostile(seat, other) else states[::-1]
        lines = [Line(named([seat, other]), change(old, new), "CAL-18")]
        if not view.world.hostile(seat, other):
            lines.append(Line(say("Forces still together after this turn’s moves will fight."), rule="CAL-18"))
        return ruling_preview(lines)

    def resolve(self, turn: Turn, seat: SeatId, other: SeatId) -> None:
        world, pair = turn.world, {seat, other}
        agreed = world.hostile(seat, other)
        world.offers = [offer for offer in world.offers if set(offer) != pair]
        world.accords = [accord for accord in world.accords if set(accord) != pair]
        if agreed:
            world.accords.append((seat, other))
        turn.tell("ruling.accord" if agreed else "ruling.no_accord", self.rule, who=seat, other=other)


def _fighting(world: World, seat: SeatId) -> Refusal | None:
    """CAL-18: refuses an accord for a player who has a battle pending, since no accord calls a battle off."""
    places = [force.hex for force in world.forces_of(seat)] + world.hexes_of(seat)
    return next(filter(None, (locked(world, place) for place in places)), None)
