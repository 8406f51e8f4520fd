"""CYB-30: where the armies stand, and which have a contingent, by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Choices,
    Field,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    Ruling,
    SeatId,
    say,
    seat_options,
)
from fanion.engine.parts.names import named, place_name
from fanion.engine.parts.rulings import change, unchanged
from fanion.rulesets.cybion.organiser import zone_rulings
from fanion.rulesets.cybion.rules import depots, routes
from fanion.rulesets.cybion.state import SPACE, Phase, Turn, View, alliances_at, armies_of


def _free(view: View, alliance: str) -> list[SeatId]:
    return [seat for seat in armies_of(view, alliance) if not view.world.busy(seat)]


def _enemies(view: View, seat: SeatId, place: str) -> list[SeatId]:
    return [other for other in view.world.at(place) if place != SPACE and not view.allied(seat, other)]


def _why_not(view: View, seat: SeatId, plan: routes.Plan, place: str) -> Refusal | None:
    """Says why the referees cannot put an army there. Roads and the freeze do not bind them, but a zone's room does."""
    world = view.world
    if place not in world.zones or place == world.armies[seat].place:
        return None
    fought = world.phase is Phase.PLAY and (view.public.drafting or (world.round.queue and not world.round.last))
    if refusal := zone_rulings.why_locked(view, place):
        return refusal
    if refusal := routes.why_crowded(view, seat, place, world.at(place), plan):
        return refusal
    if _enemies(view, seat, place) and not fought:
        return Refusal(say("An army joins an enemy only during a round that can end in a battle."), "CYB-30")
    return None


def _restore_order(turn: Turn, place: str, newcomer: str) -> None:
    zone, present = turn.world.zones[place], alliances_at(turn, place)
    alone = present[0] if len(present) == 1 and turn.world.phase is not Phase.NIGHT else None
    zone.intruder = (zone.intruder or newcomer) if len(present) > 1 else None
    zone.settled, zone.raidable = alone, zone.raidable and alone == zone.settled


@dataclass(kw_only=True)
class PlaceArmies(Ruling):
    rule: ClassVar = "CYB-30"
    on_map: ClassVar = True
    id: str = "ruling/armies"

    def title(self, view: View) -> Message:
        return say("Place armies")

    def brief(self, view: View) -> list[Line]:
        text = say("Pick an army, and then tap where it stands. It keeps its move, and finds nothing there.")
        return [Line(text, rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("alliance", say("Alliance"), seat_options(a for a in view.teams if _free(view, a)))
        seats = _free(view, answer["alliance"]) if answer["alliance"] else []
        # An army may take the place of one that comes later in the form, so `check` judges the whole plan.
        plan = dict.fromkeys(seats, SPACE)
        for seat in seats:
            here, why_not = view.world.armies[seat].place, partial(_why_not, view, seat, dict(plan))
            options = [
                Option(place, place_name(place), battle=bool(_enemies(view, seat, place)), shortcut=place == SPACE)
                for place in (*view.world.zones, SPACE)
                if not why_not(place)
            ]
            yield Place(seat, named(seat), options, why_not, token=seat, initial=here)
            plan[seat] = answer[seat] or here

    def check(self, view: View, alliance: str, **plan: str) -> Preview:
        if not (moves := self._moves(view, plan)):
            raise unchanged()
        lines = []
        for seat, to in moves.items():
            if refusal := _why_not(view, seat, {SeatId(s): place for s, place in plan.items() if s != seat}, to):
                raise refusal
            lines.append(Line(named(seat), change(place_name(view.world.armies[seat].place), place_name(to))))
            if enemies := _enemies(view, seat, to):
                text = say("A battle against {who:seat}, as the attacker.", who=enemies)
                lines.append(Line(text, rule="CYB-4", warning=True))
        paths: list[tuple[str, ...]] = [(view.world.armies[seat].place, to) for seat, to in moves.items()]
        return Preview(lines=lines, paths=paths, confirm=say("Place them"))

    def resolve(self, turn: Turn, alliance: str, **plan: str) -> None:
        world, moves = turn.world, self._moves(turn, plan)
        touched = [place for seat, to in moves.items() for place in (world.armies[seat].place, to) if place != SPACE]
        for seat, to in moves.items():
            army = world.armies[seat]
            army.place, army.landed, army.retreated = to, True, False
            turn.tell("ruled.aloft" if to == SPACE else "ruled.army", self.rule, who=seat, place=to)
        world.round.arrivals = [seat for seat in world.round.arrivals if seat not in moves]
        for place in touched:
            _restore_order(turn, place, alliance)
        depots.refresh_all(turn)

    def _moves(self, view: View, plan: dict[str, str]) -> dict[SeatId, str]:
        return {SeatId(seat): to for seat, to in plan.items() if to != view.world.armies[SeatId(seat)].place}


@dataclass(kw_only=True)
class SetContingents(Ruling):
    rule: ClassVar = "CYB-30"
    id: str = "ruling/contingents"

    def title(self, view: View) -> Message:
        return say("Set who has a contingent")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("A battle under way keeps the contingents that it began with."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        armies = view.world.armies
        seats = [seat for alliance in view.teams for seat in view.members(alliance) if not view.seats[seat].retired]
        options, beaten = seat_options(seats), [seat for seat in seats if armies[seat].beaten]
        yield Choices("beaten", say("Armies that lost their last battle"), options, initial=beaten)

    def check(self, view: View, beaten: list[SeatId]) -> Preview:
        if not (changed := self._changed(view, beaten)):
            raise unchanged()
        lines = [
            Line(named(seat), say("with its contingent") if seat in beaten else say("no contingent"), "CYB-5")
            for seat in changed
        ]
        return Preview(lines=lines, confirm=say("Set the contingents"))

    def resolve(self, turn: Turn, beaten: list[SeatId]) -> None:
        for seat in self._changed(turn, beaten):
            turn.world.armies[seat].beaten = seat in beaten
            turn.tell("ruled.contingent" if seat in beaten else "ruled.no_contingent", self.rule, who=seat)

    def _changed(self, view: View, beaten: list[SeatId]) -> list[SeatId]:
        armies = view.world.armies.items()
        return [seat for seat, army in armies if army.beaten != (seat in beaten) and not view.seats[seat].retired]
