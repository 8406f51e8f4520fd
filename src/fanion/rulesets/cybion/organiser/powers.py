"""The referees' everyday changes to the map (CYB-1, CYB-7), and the alerts on their desk."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    REFEREES,
    Answer,
    Call,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Place,
    Preview,
    Stage,
    say,
)
from fanion.engine.parts.names import named_place_options, place_name
from fanion.rulesets.cybion.rules.battles import stages
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import MINUTE, Phase, Turn, View
from fanion.rulesets.cybion.text.terms import in_capsules


def decisions(view: View) -> Iterator[Decision]:
    if view.world.phase in (Phase.CHECK_IN, Phase.LANDING, Phase.PLAY, Phase.NIGHT):
        yield LowerFigures(id="zones/figures", actors=(ORGANISER,), call=Call.MAY)
        if holders.count(view, holders.POOL):
            yield LayCapsules(id="zones/capsules", actors=(ORGANISER,), call=Call.MAY)


def alerts(view: View, now: int) -> list[Line]:
    world, settings, lines = view.world, view.settings, []
    for battle in stages.awaited(view):
        minutes = (now - (battle.began or now)) // MINUTE
        if minutes >= settings.long_minutes and battle.stage in (Stage.PREPARING, Stage.PLAYING, Stage.OVERDUE):
            text = say("Long battle on {place:place}: {who:seat}", place=battle.place, who=list(battle.seats))
            lines.append(Line(text, say("{n} min", n=minutes), warning=True))
    idle = [
        seat
        for seat, army in world.armies.items()
        if army.present and not world.busy(seat) and now - army.since >= settings.idle_minutes * MINUTE
    ]
    if idle and world.phase is Phase.PLAY and not world.frozen:
        lines.append(
            Line(say("No game for {n} minutes or more: {who:seat}.", n=settings.idle_minutes, who=idle), warning=True)
        )
    if raids := [place for place, zone in world.zones.items() if zone.raidable]:
        lines.append(Line(say("A raid has yet to be made on {places:place}.", places=raids), rule="CYB-24"))
    return lines


def _zone_field(view: View) -> Field:
    return Place("zone", say("Table"), named_place_options(view.world.zones))


@dataclass(kw_only=True)
class LowerFigures(Decision):
    rule: ClassVar = "CYB-1"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Lower a zone’s figures")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _zone_field(view)
        zone = view.world.zones.get(answer["zone"])
        left, right = (zone.left, zone.right) if zone else (0, 0)
        yield Number("left", say("Off the winner’s"), 0, left, initial=min(2, left), shown=zone is not None)
        yield Number("right", say("Off the loser’s"), 0, right, initial=min(1, right), shown=zone is not None)

    def check(self, view: View, zone: str, left: int, right: int) -> Preview:
        was = view.world.zones[zone]
        figure = say("{a} / {b} → {c} / {d}", a=was.left, b=was.right, c=was.left - left, d=was.right - right)
        lines = [
            Line(place_name(zone), figure, self.rule),
            Line(say("A battle under way keeps the figures that it began with.")),
        ]
        return Preview(lines=lines, confirm=say("Lower them"))

    def resolve(self, turn: Turn, zone: str, left: int, right: int) -> None:
        lowered = turn.world.zones[zone]
        lowered.left, lowered.right = lowered.left - left, lowered.right - right
        turn.tell("zone.exhausted", self.rule, place=zone, left=lowered.left, right=lowered.right)


@dataclass(kw_only=True)
class LayCapsules(Decision):
    rule: ClassVar = "CYB-7"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Lay capsules on a zone")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _zone_field(view)
        yield Number(
            "count",
            say("Capsules"),
            1,
            holders.count(view, holders.POOL),
            initial=1,
            shown=answer["zone"] is not None,
        )

    def check(self, view: View, zone: str, count: int) -> Preview:
        return Preview(lines=[Line(place_name(zone), in_capsules(count), self.rule)], confirm=say("Lay them"))

    def resolve(self, turn: Turn, zone: str, count: int) -> None:
        numbers = holders.held(turn, holders.POOL)[:count]
        holders.move(turn, numbers, holders.POOL, holders.ground(zone))
        turn.tell("capsules.laid", self.rule, place=zone, n=count)
        turn.tell("capsules.markers", self.rule, audience=REFEREES, place=zone, numbers=sorted(numbers))
