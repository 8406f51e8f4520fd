"""CYB-31: rulings on capsules. These forms name their numbers, so they are for a referee who holds no seat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from fanion.engine import (
    REFEREES,
    Answer,
    Audience,
    Choice,
    Field,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    Text,
    say,
    seat_options,
    verbatim,
)
from fanion.engine.basics.previews import Missing
from fanion.engine.parts.names import named_place_options
from fanion.engine.parts.rulings import unchanged
from fanion.rulesets.cybion.organiser import zone_rulings
from fanion.rulesets.cybion.rules.capsules import holders, number_lists
from fanion.rulesets.cybion.state import Turn, View
from fanion.rulesets.cybion.text.terms import in_capsules

_HOW = say("Such as 3, 17, 40-45.")
_KINDS = {"army": say("An army"), "depot": say("A COS"), "ground": say("On the ground"), holders.POOL: say("The pool")}


def _sources(view: View, typed: str) -> dict[str, list[int]]:
    """Reads typed capsule numbers, and groups them by their present holder."""
    numbers = number_lists.read(typed, view.settings.capsules, "numbers")
    if not numbers:
        raise Missing(say("Give the number of at least one capsule."), field="numbers")
    held = sorted(view.drawers[REFEREES].capsules.items())
    return {holder: found for holder, own in held if (found := [number for number in numbers if number in own])}


def _why_locked(view: View, holder: str) -> Refusal | None:
    kind, _, name = holder.partition(":")
    return zone_rulings.why_locked(view, view.world.armies[SeatId(name)].place if kind == "army" else name)


def _target(kind: str, army: str | None, zone: str | None) -> str:
    return kind if kind == holders.POOL else f"{kind}:{army if kind == 'army' else zone}"


@dataclass(kw_only=True)
class PutCapsules(Ruling):
    rule: ClassVar = "CYB-31"
    on_map: ClassVar = True
    id: str = "ruling/capsules"
    audience: Audience = REFEREES

    def title(self, view: View) -> Message:
        return say("Move capsules")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("They leave wherever they are. The journal says how many, and not which."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Text("numbers", say("Their numbers"), 200, help=_HOW)
        world, free, sources = view.world, zone_rulings.unlocked(view), []
        with suppress(Refusal):
            sources = list(_sources(view, answer["numbers"]))
        names: dict[str, list[Any]] = {
            "army": [seat for seat, army in world.armies.items() if army.present and not world.busy(seat)],
            "depot": [place for place in free if world.zones[place].depot],
            "ground": free,
            holders.POOL: [None],
        }
        able = {kind: [n for n in each if sources != [_target(kind, n, n)]] for kind, each in names.items()}
        there, none = Refusal(say("They are already there.")), Refusal(say("None can take them now."))
        kinds = [
            Option(k, label, barred=None if able[k] else there if names[k] else none) for k, label in _KINDS.items()
        ]
        yield Choice("kind", say("Where they go"), kinds)
        kind = answer["kind"]
        yield Choice("army", say("Whose army"), seat_options(able["army"]), shown=kind == "army")
        places = named_place_options(able["depot" if kind == "depot" else "ground"])
        yield Place("zone", say("Table"), places, partial(self._why_not, view), shown=kind in ("depot", "ground"))

    def check(self, view: View, numbers: str, kind: str, army: str | None, zone: str | None) -> Preview:
        target = _target(kind, army, zone)
        lines = [Line(say("Where they come from"), heading=True)]
        for holder, found in self._moving(view, numbers, target).items():
            if refusal := _why_locked(view, holder):
                raise refusal
            lines.append(Line(say("{holder}: no. {numbers}", holder=holders.holder_name(holder), numbers=found)))
        if owner := holders.owner(view, target):
            lines.append(Line(say("{who:seat} will know which are valid.", who=owner), rule="CYB-6", warning=True))
        count = sum(map(len, self._moving(view, numbers, target).values()))
        total = Line(say("{capsules} → {holder}", capsules=in_capsules(count), holder=holders.holder_name(target)))
        return Preview(lines=[total, *lines], confirm=say("Move them"))

    def resolve(self, turn: Turn, numbers: str, kind: str, army: str | None, zone: str | None) -> None:
        target = _target(kind, army, zone)
        turn.publish(["numbers", "kind", "army", "zone"])
        for holder, found in self._moving(turn, numbers, target).items():
            origin, _, name = holder.partition(":")
            if origin != holders.POOL:
                turn.tell(f"ruled.from_{origin}", self.rule, who=name, place=name, n=len(found))
            turn.tell(f"ruled.to_{kind}", self.rule, who=army, place=zone, n=len(found))
            turn.tell("ruled.numbers", self.rule, audience=REFEREES, numbers=found)
            holders.move(turn, found, holder, target)

    def _moving(self, view: View, numbers: str, target: str) -> dict[str, list[int]]:
        return {holder: found for holder, found in _sources(view, numbers).items() if holder != target}

    def _why_not(self, view: View, place: str) -> Refusal:
        return zone_rulings.why_locked(view, place) or Refusal(say("They cannot go there."), self.rule)


@dataclass(kw_only=True)
class ListWrecked(Ruling):
    """In a draft from paper, a referee copies in which capsules are wrecked, since that event made its own draw."""

    rule: ClassVar = "CYB-35"
    id: str = "ruling/wrecked"
    audience: Audience = REFEREES

    def title(self, view: View) -> Message:
        return say("List the wrecked capsules")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("Your list takes the place of Fanion’s draw. All the others are valid."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Text("numbers", say("Their numbers"), 2500, optional=True, help=_HOW)

    def check(self, view: View, numbers: str) -> Preview:
        valid = self._validity(view, numbers)
        if valid == view.drawers[REFEREES].valid:
            raise unchanged()
        count = sum(valid.values())
        lines = [Line(say("Valid"), verbatim(count)), Line(say("Wrecked"), verbatim(len(valid) - count))]
        if count != (usual := view.settings.valid_capsules):
            lines.append(Line(say("The rulebook says that {n} are valid.", n=usual), rule="CYB-6", warning=True))
        return Preview(lines=lines, confirm=say("Confirm"))

    def resolve(self, turn: Turn, numbers: str) -> None:
        turn.drawers[REFEREES].valid = self._validity(turn, numbers)
        turn.tell("ruled.wrecked", self.rule)

    def _validity(self, view: View, numbers: str) -> dict[int, bool]:
        wrecked = number_lists.read(numbers, view.settings.capsules, "numbers")
        return {number: number not in wrecked for number in range(1, view.settings.capsules + 1)}
