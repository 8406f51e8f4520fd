"""Phase 4: after their logistics, each player may move models between groups, and groups between armies."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import Any, ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    SeatId,
    Section,
    Text,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.forms.fields import Sorting
from fanion.engine.parts.names import side_by_side
from fanion.rulesets.amjh.rules import armies, ledger, reorganisation_checks
from fanion.rulesets.amjh.rules.battles import damage
from fanion.rulesets.amjh.rules.reorganisation_checks import ELIMINATED, NONE, Regrouping, new_group_bin
from fanion.rulesets.amjh.state import Army, Marker, Model, Turn, View
from fanion.rulesets.amjh.text.terms import army_name, in_pr, in_tv


def decisions(view: View) -> Iterator[Decision]:
    for seat in view.world.round.reorganising:
        about = f"t{view.world.turn}/reorganise/{seat}"
        yield Reorganise(id=about, actors=(seat,), due=view.world.round.due, audience=view.allies_of(seat))


@dataclass(kw_only=True)
class Reorganise(Decision):
    rule: ClassVar = "AMJ-21"
    basket: ClassVar = True

    @property
    def seat(self) -> SeatId:
        return self.actors[0]

    def title(self, view: View) -> Message:
        return say("Reorganise your armies")

    def verb(self, view: View) -> Message:
        return say("Review your groups")

    def brief(self, view: View) -> list[Line]:
        lines = [Line(say("That the result obeys the base game’s composition rules is your word."), rule=self.rule)]
        if self.seat in view.world.round.merged:
            lines.append(Line(say("The armies that fought as one are two again."), rule="AMJ-9"))
        return lines

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        own, spare = armies.free(view, self.seat), reorganisation_checks.spare_number(view, self.seat)
        joins = [self._join_option(view, source, target) for source, target in permutations(own, 2)]
        apart = Option(NONE, say("Keep them apart"))
        yield Choice("join", say("Your armies"), [apart, *joins], initial=NONE, shown=any(not o.barred for o in joins))

        joined = reorganisation_checks.pair(answer["join"]) if answer["join"] not in (NONE, None) else None
        names = {number: army_name(number) for number in own if not joined or number != joined[0]}
        names |= {spare: say("New army {n}", n=spare)} if spare and not joined else {}
        places = view.world.positions(self.seat)
        pairs = [] if joined else list(permutations(names, 2))
        routes = [(a, b) for a, b in pairs if a in places and (b == spare or places[a] == places.get(b))]
        army_of = {g.id: joined[1] if joined and n == joined[0] else n for n, army in own.items() for g in army.groups}
        yield from _between_armies(own, names, routes, army_of, answer)

        army_of |= {} if joined else {group: int(number) for group, number in answer["groups"].items()}
        yield _models_field(view, own, names, routes, army_of)
        used = [number for number in names if new_group_bin(number) in answer["models"].values()]
        yield Section("names", say("New combat groups"), partial(_name_fields, used), shown=bool(used))
        sent = answer["unlisted"] not in (NONE, None) and reorganisation_checks.pair(answer["unlisted"])[1] == spare
        founded = spare in names and (spare in used or spare in army_of.values() or sent)
        yield armies.level_field(view.settings, own[min(own)].pl, label=say("The new army’s PL"), shown=founded)

    def check(self, view: View, **answer: Any) -> Preview:
        before, after = armies.free(view, self.seat), Regrouping(view, self.seat, answer)
        lines = []
        for number in sorted(before | after.armies):
            old, new = (each[number].tv if number in each else None for each in (before, after.armies))
            if new is None:
                lines.append(Line(say("{army} is no more.", army=army_name(number)), rule=self.rule))
            elif old is None:
                lines.append(Line(say("New army {n}, at {place}", n=number, place=after.places[number]), in_tv(new)))
            else:
                lines.append(Line(army_name(number), in_tv(new) if new == old else say("{a} → {b} TV", a=old, b=new)))
        for model in after.eliminated:
            gain = in_pr(reorganisation_checks.refund(view.settings, model))
            lines.append(Line(say("{name} is eliminated", name=model.name), gain, "AMJ-22"))
        unchanged = after.armies == before
        return Preview(lines=lines, confirm=say("Leave them as they are") if unchanged else say("Reorganise"))

    def resolve(self, turn: Turn, **answer: Any) -> None:
        seat, before, after = self.seat, armies.free(turn, self.seat), Regrouping(turn, self.seat, answer)
        armies.store(turn, seat, after.armies)
        if after.eliminated:
            refunds = sum(reorganisation_checks.refund(turn.settings, model) for model in after.eliminated)
            sums = ledger.gain(turn, seat, [("term.eliminated", refunds)])
            names = [model.name for model in after.eliminated]
            turn.tell("models.eliminated", "AMJ-22", audience=seat_only(seat), sums=sums, who=seat, names=names)
        if after.armies.keys() != before.keys():
            turn.reveal(self.audience)
            _update_markers(turn, seat, after, before)
        turn.world.round.reorganising.remove(seat)
        turn.tell("reorganised", self.rule, who=seat)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, who=self.seat)
        turn.world.round.reorganising.remove(self.seat)

    def _join_option(self, view: View, source: int, target: int) -> Option:
        label = say("Combine army {a} into army {b}", a=source, b=target)
        if reorganisation_checks.dissolves(view, armies.free(view, self.seat)[source]):
            label = say("Dissolve army {a} into army {b}", a=source, b=target)
        return Option(
            f"{source}-{target}", label, barred=reorganisation_checks.why_not_join(view, self.seat, source, target)
        )


def _between_armies(
    own: dict[int, Army],
    names: dict[int, Message],
    routes: list[tuple[int, int]],
    army_of: dict[str, int],
    answer: Answer,
) -> Iterator[Field]:
    groups = [group for army in own.values() for group in army.groups]
    yield Sorting(
        "groups",
        say("Groups, by army"),
        [Option(g.id, verbatim(g.name), note=in_tv(Army(0, [g]).tv)) for g in groups],
        [Option(str(number), name) for number, name in names.items()],
        initial={group: str(number) for group, number in army_of.items()},
        help=say("Tap a group, then the army to put it in."),
        shown=bool(routes and groups),
    )
    options = [
        Option(f"{a}-{b}", say("{first} → {second}", first=names[a], second=names[b]))
        for a, b in routes
        if own[a].unlisted
    ]
    yield Choice(
        "unlisted",
        say("Move TV that has no list"),
        [Option(NONE, say("No")), *options],
        initial=NONE,
        shown=bool(options),
    )
    most = 0
    if answer["unlisted"] not in (NONE, None):
        source, _ = reorganisation_checks.pair(answer["unlisted"])
        most = own[source].unlisted
    yield Number("tv", say("TV to move"), min(1, most), most, initial=(most + 1) // 2, shown=most > 0)


def _models_field(
    view: View, own: dict[int, Army], names: dict[int, Message], routes: list[tuple[int, int]], army_of: dict[str, int]
) -> Field:
    groups = [group for army in own.values() for group in army.groups]
    models = [model for group in groups for model in group.models]
    bins = []
    for number, name in names.items():
        bins += [Option(g.id, verbatim(g.name), note=name) for g in groups if army_of[g.id] == number]
        if number in army_of.values() or any(target == number and own[source].groups for source, target in routes):
            bins.append(Option(new_group_bin(number), say("A new group"), note=name))
    if any(model.survivor for model in models):
        note = say("Up to {n} PR for each survivor of a group that is broken up", n=view.settings.elimination_pr)
        bins.append(Option(ELIMINATED, say("Eliminated"), note=note))
    return Sorting(
        "models",
        say("Models, by group"),
        [
            Option(model.id, verbatim(model.name if model.alive else f"† {model.name}"), note=_condition(model))
            for model in models
        ],
        bins,
        initial={model.id: group.id for group in groups for model in group.models},
        help=say("Tap models, then the group to put them in."),
        shown=bool(models),
    )


def _condition(model: Model) -> Message:
    if not model.damage:
        return in_tv(model.tv)
    return side_by_side(in_tv(model.tv), damage.state_of(model.boxes, model.damage))


def _name_fields(numbers: list[int], given: Answer) -> Iterator[Field]:
    for number in numbers:
        yield Text(new_group_bin(number), say("Name of the new group in army {n}", n=number), 60)


def _update_markers(turn: Turn, seat: SeatId, after: Regrouping, before: dict[int, Army]) -> None:
    for marker in turn.world.markers_of(seat):
        if marker.number in before and marker.number not in after.armies:
            del turn.world.markers[marker.id]
            armies.forget_sightings(turn, marker)
            turn.tell("army.absorbed", "AMJ-21", who=seat, n=marker.number)
    for number in after.armies:
        if number not in before:
            marker = Marker(seat, number, after.places[number])
            turn.world.markers[marker.id] = marker
            turn.tell("army.formed", "AMJ-21", who=seat, n=number, place=marker.place)
