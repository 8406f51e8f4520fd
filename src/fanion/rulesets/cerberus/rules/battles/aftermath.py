"""What a battle does to the map: a hex is taken either way (CER-13), or a lost assault costs a flag (CER-16)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from fanion.engine import Answer, Choice, Decision, Field, Line, Message, Option, Place, Preview, Refusal, say
from fanion.engine.parts.names import place_name
from fanion.rulesets.cerberus.rules import flag_limits, stakes, veil
from fanion.rulesets.cerberus.state import Challenge, Turn, View, choice_due, planet_of


def apply(turn: Turn, battle: Challenge, winner: str | None) -> None:
    """CER-15: applies a battle's result to the map as it now stands."""
    battle.victor, battle.winners = winner, list(battle.players_of(winner)) if winner else []
    if winner == battle.camp:
        turn.tell("hex.taken", "CER-13", topic=battle.id, who=battle.camp, place=battle.place)
        veil.plant(turn, battle.camp, battle.place)
    elif winner:
        battle.aftermath, battle.due = True, choice_due(turn)


def step(turn: Turn, battle: Challenge) -> bool:
    """Finishes a lost attack's aftermath without asking, if it leaves no choice of hex."""
    places = stakes.exposed(turn, battle)
    if not places:
        _close(battle)
    elif battle.orbital and len(places) == 1:
        _give_up(turn, battle, places[0])
    return not battle.aftermath


def decisions(view: View, battle: Challenge) -> Iterator[Decision]:
    if battle.aftermath:
        shared: dict[str, Any] = {"due": battle.due, "fight": battle, "place": battle.place}
        if battle.orbital:
            yield GiveUp(id=f"{battle.id}/give-up", actors=(view.leader(battle.camp),), **shared)
        else:
            yield CounterAttack(id=f"{battle.id}/counter", actors=(view.leader(battle.enemy),), **shared)


def _close(battle: Challenge) -> None:
    battle.aftermath, battle.due = False, None


def _give_up(turn: Turn, battle: Challenge, place: str) -> None:
    del turn.world.flags[place]
    turn.tell("flag.lost", "CER-16", topic=battle.id, who=battle.camp, place=place)
    _close(battle)


def _hex_field(view: View, battle: Challenge, camp: str, why_not: Refusal, *, shown: bool = True) -> Place:
    """Returns the field for the attacker's hex that is lost. Each option shows its effect on that camp's PC."""
    taker = None if battle.orbital else battle.enemy
    options = [
        Option(place, place_name(place), price=stakes.signed(stakes.swing(view, camp, {place: taker})))
        for place in stakes.exposed(view, battle)
    ]
    return Place(
        "hex", say("Which hex"), options, lambda place: why_not if view.world.exists(place) else None, shown=shown
    )


@dataclass(kw_only=True)
class CounterAttack(Decision):
    rule: ClassVar = "CER-13"
    on_map: ClassVar = True
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("{place:place} held: take a hex", place=self.fight.place)

    def subject(self, view: View) -> Message:
        return say("a counter-attack from {place:place}", place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Pick the hex")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("One of the attacker’s, next to the one that you defended."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice(
            "take",
            say("Counter-attack"),
            [Option("yes", say("Take a hex")), Option("no", say("Take none"))],
            initial="yes",
        )
        why_not = Refusal(
            say("Pick one of the attacker’s hexes next to {place:place}.", place=self.fight.place), self.rule
        )
        yield _hex_field(view, self.fight, self.fight.enemy, why_not, shown=answer["take"] != "no")

    def check(self, view: View, take: str, hex: str) -> Preview:
        if take == "no":
            return Preview(lines=[Line(say("No hex changes hands."), rule=self.rule)], confirm=say("Confirm"))
        return Preview(lines=stakes.of_moves(view, self.fight.enemy, [hex]), confirm=say("Take this hex"), marks=(hex,))

    def resolve(self, turn: Turn, take: str, hex: str) -> None:
        battle = self.fight
        _close(battle)
        if take == "no":
            return turn.tell("counter.waived", self.rule, topic=battle.id, who=battle.enemy)
        turn.tell("counter.taken", self.rule, topic=battle.id, who=battle.enemy, place=hex)
        veil.plant(turn, battle.enemy, hex)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, topic=self.fight.id, who=list(self.actors))
        self.resolve(turn, "yes", max(stakes.exposed(turn, self.fight), key=partial(flag_limits.prize, turn.world)))


@dataclass(kw_only=True)
class GiveUp(Decision):
    rule: ClassVar = "CER-16"
    on_map: ClassVar = True
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Assault lost: give up a flag")

    def subject(self, view: View) -> Message:
        return say("the flag to give up")

    def verb(self, view: View) -> Message:
        return say("Pick the hex")

    def brief(self, view: View) -> list[Line]:
        return [Line(self._where(), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield _hex_field(view, self.fight, self.fight.camp, Refusal(self._where(), self.rule))

    def check(self, view: View, hex: str) -> Preview:
        line = Line(
            stakes.with_site(view, hex), stakes.signed(stakes.swing(view, self.fight.camp, {hex: None})), "CER-18"
        )
        return Preview(lines=[line], confirm=say("Give up this flag"), marks=(hex,))

    def resolve(self, turn: Turn, hex: str) -> None:
        _give_up(turn, self.fight, hex)

    def lapse(self, turn: Turn) -> None:
        turn.tell("deadline.missed", self.rule, topic=self.fight.id, who=list(self.actors))
        self.resolve(turn, min(stakes.exposed(turn, self.fight), key=partial(flag_limits.prize, turn.world)))

    def _where(self) -> Message:
        return say("Pick one of your flags on {planet:place}.", planet=planet_of(self.fight.spaceport or ""))
