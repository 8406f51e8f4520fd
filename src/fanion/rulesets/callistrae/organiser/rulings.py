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
    Number,
    Option,
    Place,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    say,
    seat_options,
    verbatim,
)
from fanion.engine.basics.previews import Missing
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


def change(old: object, new: object) -> Message:
    return say("{a} → {b}", a=old, b=new)


def ruled(lines: list[Line], *marks: str) -> Preview:
    if not lines:
        raise Missing(say("Nothing has changed yet."))
    return Preview(lines=lines, confirm=say("Make the ruling"), marks=marks)


def locked(world: World, place: Hex) -> Refusal | None:
    if territory.battle_pending(world, place):
        return Refusal(say("A battle is pending at {hex}: settle it first.", hex=place), "CAL-37")
    return None


def hex_field(view: View, name: str, label: Message, why_not: WhyNot) -> Place:
    board = view.world.board.terrain
    options = [Option(place, verbatim(place)) for place in board if not why_not(place)]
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
        yield Choice("seat", say("Player"), seat_options(view.playing))
        player = view.world.players.get(answer["seat"])
        for name, label in _FIGURES.items():
            help = say("Leave empty to keep {n}.", n=getattr(player, name)) if player else None
            yield Number(name, label, 0, MOST, optional=True, help=help)

    def check(self, view: View, seat: SeatId, **figures: int | None) -> Preview:
        changes = _changed_figures(view.world, seat, figures)
        preview = ruled([Line(_FIGURES[name], change(old, new)) for name, old, new in changes])
        return replace(preview, title=say("{who:seat}", who=seat))

    def resolve(self, turn: Turn, seat: SeatId, **figures: int | None) -> None:
        player = turn.world.players[seat]
        for name, old, new in _changed_figures(turn.world, seat, figures):
            now = {"pr": player.pr, "wins": player.wins, "awarded": player.awarded, name: new}
            player.awarded = now.pop("awarded")
            sums = ledger.rule_figures(turn.world, seat, **now)
            turn.tell(f"ruling.{name}", self.rule, sums=sums, who=seat, old=old, new=new)


def _changed_figures(world: World, seat: SeatId, figures: dict[str, int | None]) -> list[tuple[str, int, int]]:
    given = [(name, getattr(world.players[seat], name), new) for name, new in figures.items() if new is not None]
    return [(name, old, new) for name, old, new in given if old != new]


@dataclass(kw_only=True)
class SetControl(ByHand):
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Set who controls hexes")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world = view.world
        holders = [
            option
            for option in seat_options(view.playing)
            if world.phase is Phase.PAPER or world.players[SeatId(option.value)].presence is Presence.PLAYING
        ]
        yield Choice("owner", say("Controlled by"), [*holders, Option(NEUTRAL, say("Nobody"))])
        yield _hexes_field(view, partial(_why_no_control, world, answer["owner"]))

    def check(self, view: View, owner: str, hexes: list[Answer]) -> Preview:
        places, new = _places(hexes), _holder(owner)
        lines = [
            Line(verbatim(place), change(_holder(view.world.control.get(place, NEUTRAL)), new)) for place in places
        ]
        return ruled(lines, *places)

    def resolve(self, turn: Turn, owner: str, hexes: list[Answer]) -> None:
        places, seat = _places(hexes), None if owner == NEUTRAL else SeatId(owner)
        sums = ledger.rule_control(turn.world, places, seat)
        turn.tell("ruling.control" if seat else "ruling.neutral", self.rule, sums=sums, who=seat, hexes=places)


def _holder(owner: str) -> Message:
    return say("Neutral") if owner == NEUTRAL else say("{who:seat}", who=owner)


def _why_no_control(world: World, owner: str | None, place: Hex) -> Refusal | None:
    if refusal := locked(world, place):
        return refusal
    if owner is None or not world.has(place, Work.OUTPOST):
        return None
    return _held_by_fad(world, place, besides=owner) or (
        None if owner == NEUTRAL else _besieged(world, SeatId(owner), place)
    )


def _held_by_fad(world: World, place: Hex, besides: str | None = None) -> Refusal | None:
    if any(force.kind is Kind.FAD and force.owner != besides for force in world.forces_at(place)):
        return Refusal(say("A FAD holds the outpost at {hex}: remove it first.", hex=place), "CAL-12")
    return None


def _besieged(world: World, seat: SeatId | None, place: Hex) -> Refusal | None:
    """An outpost under an enemy force would start a battle that nobody ordered."""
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
        return ruled(lines, *_places(hexes))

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
        yield Choice("seat", say("Player"), seat_options(view.playing))
        yield from muster.faction_fields(view, answer)

    def check(self, view: View, seat: SeatId, faction: str, other: str) -> Preview:
        old, new = view.world.players[seat].faction or muster.NO_FACTION, muster.faction_name(view, faction, other)
        return ruled([Line(say("{who:seat}", who=seat), change(old, new))])

    def resolve(self, turn: Turn, seat: SeatId, faction: str, other: str) -> None:
        turn.world.players[seat].faction = name = muster.faction_name(turn, faction, other)
        turn.tell("ruling.faction", self.rule, who=seat, faction=name)


@dataclass(kw_only=True)
class SetAccord(ByHand):
    def title(self, view: View) -> Message:
        return say("Record or end an accord")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        world = view.world
        options = [Option(seat, say("{who:seat}", who=seat), seat=seat) for seat in world.seats(Presence.PLAYING)]
        yield Choice("seat", say("Player"), [replace(o, barred=_fighting(world, SeatId(o.value))) for o in options])
        yield Choice("other", say("With whom"), [option for option in options if option.value != answer["seat"]])

    def check(self, view: View, seat: SeatId, other: SeatId) -> Preview:
        states = say("Enemies"), say("Allies")
        old, new = states if view.world.hostile(seat, other) else states[::-1]
        lines = [Line(say("{who:seat}", who=[seat, other]), change(old, new), "CAL-18")]
        if not view.world.hostile(seat, other):
            lines.append(Line(say("Forces still together after this turn’s moves will fight."), rule="CAL-18"))
        return ruled(lines)

    def resolve(self, turn: Turn, seat: SeatId, other: SeatId) -> None:
        world, pair = turn.world, {seat, other}
        agreed = world.hostile(seat, other)
        world.offers = [offer for offer in world.offers if set(offer) != pair]
        world.accords = [accord for accord in world.accords if set(accord) != pair] + [(seat, other)] * agreed
        turn.tell("ruling.accord" if agreed else "ruling.no_accord", self.rule, who=seat, other=other)


def _fighting(world: World, seat: SeatId) -> Refusal | None:
    """CAL-18: no accord calls a battle off."""
    places = [force.hex for force in world.forces_of(seat)] + world.hexes_of(seat)
    return next(filter(None, (locked(world, place) for place in places)), None)
