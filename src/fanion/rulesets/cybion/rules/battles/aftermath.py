"""After the report: capsules are picked (CYB-13, CYB-20), the beaten leave (CYB-5), and the table is free again."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    REFEREES,
    Answer,
    Choices,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Place,
    Preview,
    Refusal,
    SeatId,
    say,
)
from fanion.engine.parts.names import place_name
from fanion.engine.parts.teams import with_leader
from fanion.rulesets.cybion.rules import routes
from fanion.rulesets.cybion.rules.battles import preparation, results
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import SPACE, TableBattle, Turn, View
from fanion.rulesets.cybion.text.terms import in_capsules


def step(turn: Turn, battle: TableBattle) -> bool:
    """Does the next part of a battle's aftermath that leaves nobody a choice."""
    if battle.owed and battle.owed == holders.count(turn, _source(battle)):
        _give(turn, battle, holders.held(turn, _source(battle)))
    elif battle.owed:
        return False
    elif cornered := next((seat for seat in battle.retreating if routes.cornered(turn, seat)), None):
        _retreat(turn, battle, cornered, SPACE)
    elif battle.retreating:
        return False
    else:
        _free_the_table(turn, battle)
    return True


def decisions(view: View, battle: TableBattle) -> Iterator[Decision]:
    shared: dict[str, Any] = {"due": battle.due, "fight": battle}
    if battle.owed:
        seat = _picker(battle)
        yield PickCapsules(
            id=f"{battle.id}/capsules", actors=(seat,), audience=view.allies_of(seat), battle=battle.id, **shared
        )
    if battle.owed:
        return
    for seat in battle.retreating:
        actors = with_leader(view, seat)
        yield Retreat(id=f"{battle.id}/retreat/{seat}", actors=actors, place=battle.place, seat=seat, **shared)


def _picker(battle: TableBattle) -> SeatId:
    """Returns who picks capsules: the defender from contested piles or, after annihilation, the loser."""
    return battle.defenders[0] if battle.objectives else battle.opponents_of(battle.winners[0])[0]


def _source(battle: TableBattle) -> str:
    return holders.at_stake(battle.place) if battle.objectives else holders.army(_picker(battle))


def _give(turn: Turn, battle: TableBattle, numbers: list[int]) -> None:
    battle.owed = 0
    if battle.objectives:
        holders.move(turn, numbers, _source(battle), results.keeper(battle, 1), battle.id)
        holders.move_all(turn, _source(battle), results.keeper(battle, 0), battle.id)
        return
    winner = battle.winners[0]
    battle.gained[turn.team_of(winner)] = (battle.gained[turn.team_of(winner)][0], len(numbers))
    turn.tell("capsules.handed", "CYB-13", topic=battle.id, who=_picker(battle), other=winner, n=len(numbers))
    holders.move(turn, numbers, _source(battle), holders.army(winner), battle.id)


def _retreat(turn: Turn, battle: TableBattle, seat: SeatId, place: str) -> None:
    battle.retreating.remove(seat)
    turn.world.armies[seat].place, turn.world.armies[seat].retreated = place, True
    turn.tell("army.fled" if place == SPACE else "army.retreated", "CYB-5", topic=battle.id, who=seat, place=place)


def _free_the_table(turn: Turn, battle: TableBattle) -> None:
    zone = turn.world.zones[battle.place]
    holder = turn.team_of((battle.winners or battle.defenders)[0])
    zone.battle, zone.intruder, zone.settled, battle.due = None, None, holder, None
    for seat in turn.world.at(battle.place):
        turn.world.armies[seat].retreated = False
    for drawer in turn.drawers.values():
        drawer.objectives.pop(battle.id, None)
    turn.archive(battle)


@dataclass(kw_only=True)
class PickCapsules(Decision):
    rule: ClassVar = "CYB-13"
    fight: TableBattle

    def title(self, view: View) -> Message:
        if self.fight.objectives:
            return say("Keep {capsules} of the contested piles", capsules=in_capsules(self.fight.owed))
        return say("Hand over {capsules}", capsules=in_capsules(self.fight.owed))

    def verb(self, view: View) -> Message:
        return say("Pick the capsules")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        numbers = holders.held(view, _source(self.fight)) or (preparation.objectives_seen(view, self.fight) or [[]])[0]
        # A referee knows every capsule, and must not pick better than the player could have.
        blind = self.behalf and self.fight.objectives and self.fight.depot != view.team_of(self.behalf)
        best = self._best(numbers, [None if blind else holders.validity(view, number) for number in numbers])
        yield Choices(
            "capsules",
            say("Capsules"),
            holders.options(view, numbers),
            initial=list(map(str, best)),
            exactly=self.fight.owed,
        )

    def check(self, view: View, capsules: list[str]) -> Preview:
        if len(capsules) != self.fight.owed:
            text = say("Pick exactly {capsules}.", capsules=in_capsules(self.fight.owed))
            raise Refusal(text, "CYB-20" if self.fight.objectives else self.rule, field="capsules")
        return Preview(confirm=say("Keep these") if self.fight.objectives else say("Hand them over"))

    def resolve(self, turn: Turn, capsules: list[str]) -> None:
        turn.reveal(self.audience, to=REFEREES)
        _give(turn, self.fight, list(map(int, capsules)))

    def lapse(self, turn: Turn) -> None:
        seat, numbers = _picker(self.fight), holders.held(turn, _source(self.fight))
        turn.tell("deadline.missed", self.rule, topic=self.battle, who=seat)
        _give(turn, self.fight, self._best(numbers, [holders.known_to(turn, turn.team_of(seat), n) for n in numbers]))

    def _best(self, numbers: list[int], validity: list[bool | None]) -> list[int]:
        """Returns the capsules that suit the picker best: valid ones to keep, or wrecked ones to give."""
        worth = {number: 1 if valid is None else 2 * valid for number, valid in zip(numbers, validity, strict=True)}
        return sorted(sorted(numbers), key=worth.__getitem__, reverse=bool(self.fight.objectives))[: self.fight.owed]


@dataclass(kw_only=True)
class Retreat(Decision):
    rule: ClassVar = "CYB-5"
    on_map: ClassVar = True
    fight: TableBattle
    seat: SeatId

    def title(self, view: View) -> Message:
        own = view.viewer.seat == self.seat
        return (
            say("Leave {place:place}", place=self.fight.place)
            if own
            else say("Withdraw {who:seat}’s army", who=self.seat)
        )

    def verb(self, view: View) -> Message:
        return say("Choose a table")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("By a road to a zone with no enemy, or up to space."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            Option(place, place_name(place), shortcut=place == SPACE) for place in routes.refuges(view, self.seat)
        ]
        yield Place("to", say("Destination"), options, lambda place: routes.why_no_refuge(view, self.seat, place))

    def check(self, view: View, to: str) -> Preview:
        title = say("{start:place} → {place:place}", start=self.fight.place, place=to)
        return Preview(title, paths=[(self.fight.place, to)], confirm=say("Confirm the retreat"))

    def resolve(self, turn: Turn, to: str) -> None:
        _retreat(turn, self.fight, self.seat, to)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, topic=self.fight.id, who=self.seat)
        _retreat(turn, self.fight, self.seat, SPACE)
