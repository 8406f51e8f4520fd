"""Rulings by hand on armies. Only an organiser who already sees a list can rule on its models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from fanion.engine import (
    REFEREES,
    Answer,
    Audience,
    Choice,
    Choices,
    Field,
    Line,
    Message,
    Number,
    Option,
    Place,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    Section,
    say,
    verbatim,
)
from fanion.engine.forms.fields import Track
from fanion.engine.parts.rulings import change, player_field, ruling_preview
from fanion.rulesets.amjh.organiser.rulings import HIDDEN, free_sectors, void_orders_lines, why_frozen
from fanion.rulesets.amjh.rules import armies, orders
from fanion.rulesets.amjh.rules.battles import damage
from fanion.rulesets.amjh.state import Army, CombatGroup, Marker, Turn, View, army_id
from fanion.rulesets.amjh.text.terms import army_name, whose_army

_KEEP = "keep"


def offered(view: View) -> Iterator[Ruling]:
    yield from (MoveArmy(), SetArmy(), Disband())
    for marker in view.world.markers.values():
        team = view.allies_of(marker.owner)
        if team in view.drawers and armies.known(view, marker).groups and not why_frozen(view, marker.place):
            yield SetModels(id=f"ruling/models/{marker.id}", audience=team, marker=marker)


def _army_option(view: View, marker: Marker, barred: Refusal | None) -> Option:
    where = verbatim(marker.place) if marker.place else say("Off the map")
    barred = why_frozen(view, marker.place) or barred
    return Option(marker.id, whose_army(marker), note=where, seat=marker.owner, barred=barred)


def _markers(view: View) -> list[Marker]:
    return [marker for seat in view.playing for marker in view.world.markers_of(seat)]


def _sector_field(view: View, *, shown: bool = True) -> Place:
    return Place("place", say("Sector"), free_sectors(view, view.world.board.terrain), shown=shown)


def _position_lines(view: View, marker: Marker, place: str | None) -> list[Line]:
    if place == marker.place:
        return []
    old, new = (verbatim(each) if each else say("Off the map") for each in (marker.place, place))
    return [Line(say("Sector"), change(old, new)), *void_orders_lines(view, marker.owner)]


def _put(turn: Turn, marker: Marker, place: str | None) -> None:
    turn.world.markers[marker.id] = marker
    if place == marker.place:
        return
    if place:
        marker.place, marker.came_from = place, None
        turn.tell("ruled.position", "AMJ-5", who=marker.owner, n=marker.number, place=place)
    else:
        armies.take_off_map(turn, marker)
        turn.tell("army.destroyed", "AMJ-14", who=marker.owner, n=marker.number)
    orders.reopen(turn, marker.owner)


def _replace_army(turn: Turn, marker: Marker, army: Army, place: str | None) -> None:
    team = turn.allies_of(marker.owner)
    turn.drawers[team].armies[marker.id] = army
    turn.tell("ruled.army", "AMJ-2", who=marker.owner, n=marker.number)
    turn.tell("ruled.army_told", "AMJ-2", audience=team, who=marker.owner, n=marker.number, tv=army.tv, pl=army.pl)
    _put(turn, marker, place)


@dataclass(kw_only=True)
class MoveArmy(Ruling):
    on_map: ClassVar = True
    id: str = "ruling/position"

    def title(self, view: View) -> Message:
        return say("Move an army")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        dead = Refusal(say("It has no living model. Give it some TV first."), "AMJ-14")
        yield Choice("army", say("Army"), [_army_option(view, m, None if m.place else dead) for m in _markers(view)])
        marker, sector = view.world.markers.get(answer["army"]), _sector_field(view)
        there = Refusal(say("It is already there."))
        options = [replace(o, barred=there) if marker and o.value == marker.place else o for o in sector.options]
        yield replace(sector, options=options)

    def check(self, view: View, army: str, place: str) -> Preview:
        marker = view.world.markers[army]
        lines = _position_lines(view, marker, place)
        if any(not view.allied(marker.owner, other.owner) for other in view.world.markers_at(place)):
            text = say("Enemies share {places:place}, and will fight unless they move apart.", places=[place])
            lines.append(Line(text, rule="AMJ-8"))
        return Preview(
            whose_army(marker), lines, paths=[(marker.place or place, place)], confirm=say("Make the ruling")
        )

    def resolve(self, turn: Turn, army: str, place: str) -> None:
        _put(turn, turn.world.markers[army], place)


@dataclass(kw_only=True)
class SetArmy(Ruling):
    """The organiser sets or adds an army. Its fields and refusals depend on nothing that the fog of war hides."""

    rule: ClassVar = "AMJ-2"
    on_map: ClassVar = True
    id: str = "ruling/army"
    audience: Audience = REFEREES

    def title(self, view: View) -> Message:
        return say("Set or add an army")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield player_field(view.playing)
        own = {marker.number: marker for marker in view.world.markers_of(answer["seat"])}
        numbers = [
            Option(str(n), army_name(n), barred=why_frozen(view, own[n].place))
            if n in own
            else Option(str(n), say("New army {n}", n=n))
            for n in range(1, view.settings.most_armies + 1)
        ]
        yield Choice("number", say("Army"), numbers, shown=bool(answer["seat"]))
        marker, chosen = own.get(int(answer["number"] or 0)), bool(answer["number"])
        ways = [
            Option("set", say("Set to"), note=say("Any list that it has is dropped")),
            *([Option("add", say("Add"), note=say("Its list stays"))] if marker else []),
        ]
        yield Choice("how", say("Change"), ways, initial="set", shown=bool(marker))
        yield Number("tv", say("TV with no list"), 0, armies.MOST_TV, shown=chosen)
        lost = say("TV lost, and not yet replaced")
        yield Number("lost", lost, 0, armies.MOST_TV, initial=0, shown=chosen and answer["how"] == "set")
        levels = [Option(str(level), verbatim(level)) for level in view.settings.levels]
        if marker:
            levels.insert(0, Option(_KEEP, say("Unchanged")))
        initial = _KEEP if marker else str(view.settings.usual_level)
        yield Choice("pl", say("Priority level"), levels, initial=initial, shown=chosen)
        yield _sector_field(view, shown=chosen and not (marker and marker.place) and answer["tv"] != 0)

    def check(self, view: View, seat: SeatId, number: str, place: str | None, **figures: Any) -> Preview:
        how, tv, pl = figures["how"], figures["tv"], figures["pl"]
        if how == "set" and not tv and not figures["lost"]:
            raise Refusal(say("Nothing would be left of it. Remove the army instead."), "AMJ-21")
        marker = self._marker(view, seat, number)
        old = armies.seen(view, marker)
        if old:
            new = self._after(old, **figures)
            tv_figure, pl_figure = change(old.tv, new.tv), change(old.pl, new.pl)
        else:
            was = HIDDEN if marker.id in view.world.markers else verbatim("–")
            tv_figure = change(was, say("{n} more", n=tv) if how == "add" else tv)
            pl_figure = say("Unchanged") if pl == _KEEP else change(was, int(pl))
        lines = [Line(say("TV"), tv_figure), Line(say("Priority level"), pl_figure)]
        lines += _position_lines(view, marker, self._place(marker, place, how, tv))
        if how == "set" and marker.id in view.world.markers:
            lines.append(Line(say("Any list that it has is dropped"), rule=self.rule, warning=True))
        lines.append(Line(say("Only their team is told the figures."), rule="AMJ-4"))
        return ruling_preview(lines, whose_army(marker))

    def resolve(self, turn: Turn, seat: SeatId, number: str, place: str | None, **figures: Any) -> None:
        marker = self._marker(turn, seat, number)
        place = self._place(marker, place, figures["how"], figures["tv"])
        turn.publish(["seat", "number", "place"])
        turn.reveal(self.audience, to=turn.allies_of(seat))
        if not place or not marker.place or not figures["tv"]:
            turn.reveal(self.audience)
        _replace_army(turn, marker, self._after(armies.seen(turn, marker) or Army(0), **figures), place)

    def _marker(self, view: View, seat: SeatId, number: str) -> Marker:
        return view.world.markers.get(army_id(seat, int(number))) or Marker(seat, int(number), None)

    def _place(self, marker: Marker, place: str | None, how: str, tv: int) -> str | None:
        if tv:
            return marker.place or place
        return marker.place if how == "add" else None

    def _after(self, old: Army, how: str, tv: int, lost: int, pl: str) -> Army:
        level = old.pl if pl == _KEEP else int(pl)
        return Army(level, [], tv, lost) if how == "set" else replace(old, pl=level, unlisted=old.unlisted + tv)


@dataclass(kw_only=True)
class Disband(Ruling):
    rule: ClassVar = "AMJ-21"
    id: str = "ruling/disband"

    def title(self, view: View) -> Message:
        return say("Remove an army")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        last = Refusal(say("It is that player’s only army."), self.rule)
        options = [_army_option(view, m, None if view.world.markers_of(m.owner)[1:] else last) for m in _markers(view)]
        yield Choice("army", say("Army"), options)

    def check(self, view: View, army: str) -> Preview:
        marker = view.world.markers[army]
        lines = [Line(say("It leaves the campaign, with all its models."), warning=True)]
        lines += void_orders_lines(view, marker.owner)
        return ruling_preview(lines, whose_army(marker))

    def resolve(self, turn: Turn, army: str) -> None:
        marker = turn.world.markers[army]
        armies.disband(turn, marker)
        turn.tell("ruled.disbanded", self.rule, who=marker.owner, n=marker.number)
        orders.reopen(turn, marker.owner)
        if marker.owner in turn.world.round.reorganising and not armies.free(turn, marker.owner):
            turn.world.round.reorganising.remove(marker.owner)


@dataclass(kw_only=True)
class SetModels(Ruling):
    rule: ClassVar = "AMJ-15"
    basket: ClassVar = True
    on_paper: ClassVar = False
    marker: Marker

    def title(self, view: View) -> Message:
        return say("Set the models of {army}", army=whose_army(self.marker))

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        army = armies.known(view, self.marker)
        for group in army.groups:
            yield Section(group.id, verbatim(group.name), partial(_tracks, group))
        models = [Option(m.id, verbatim(m.name), note=verbatim(g.name)) for g in army.groups for m in g.models]
        yield Choices("struck", say("Models to remove"), models)
        yield Number("unlisted", say("TV with no list"), 0, max(armies.MOST_TV, army.unlisted), initial=army.unlisted)
        yield Number("unspent", say("TV unspent at set-up"), 0, max(armies.MOST_TV, army.unspent), initial=army.unspent)
        why = say("It comes back as soon as it has a living model.")
        yield replace(_sector_field(view, shown=not self.marker.place), help=why, optional=True)

    def check(self, view: View, place: str | None, **answer: Any) -> Preview:
        old, new = armies.known(view, self.marker), self._after(view, answer)
        if not (new.groups or new.unlisted):
            raise Refusal(say("Nothing would be left of it. Remove the army instead."), "AMJ-21")
        if new.tv and not self._place(new, place):
            raise Refusal(say("Choose the sector where it comes back."), "AMJ-14", field="place")
        states = {model.id: damage.state_of(model.boxes, model.damage) for model in new.models}
        lines = []
        for model in old.models:
            was, now = damage.state_of(model.boxes, model.damage), states.get(model.id, say("Eliminated"))
            if was != now:
                lines.append(Line(verbatim(model.name), change(was, now)))
        lines += [Line(say("TV"), change(old.tv, new.tv)), *_position_lines(view, self.marker, self._place(new, place))]
        return ruling_preview(lines, whose_army(self.marker))

    def resolve(self, turn: Turn, place: str | None, **answer: Any) -> None:
        new = self._after(turn, answer)
        if self._place(new, place) != self.marker.place:
            turn.reveal(self.audience)
        _replace_army(turn, self.marker, new, self._place(new, place))

    def _place(self, army: Army, place: str | None) -> str | None:
        return (self.marker.place or place) if army.tv else None

    def _after(self, view: View, answer: Answer) -> Army:
        army = armies.known(view, self.marker).copy()
        for group in army.groups:
            group.models = [model for model in group.models if model.id not in answer["struck"]]
            living = [model for model in group.models if model.alive]
            for model in group.models:
                model.damage = int(answer[group.id][model.id])
            bloodied = not all(model.alive for model in living)
            whole = all(model.alive for model in group.models)
            for model in group.models:
                model.survivor = model.alive and not whole and (model.survivor or bloodied)
        army.groups, army.unlisted = [group for group in army.groups if group.models], answer["unlisted"]
        army.unspent = answer["unspent"]
        return army


def _tracks(group: CombatGroup, given: Answer) -> Iterator[Field]:
    for model in group.models:
        boxes = enumerate(damage.box_labels(model.boxes))
        options = [Option(str(n), label, note=damage.state_of(model.boxes, n)) for n, label in boxes]
        yield Track(model.id, verbatim(model.name), options, initial=str(model.damage))
