"""Before the game: its scenario (AMJ-10) and its support points (AMJ-13)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from fanion.engine import (
    ORGANISER,
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    RealDice,
    SeatId,
    Stage,
    Text,
    Total,
    say,
    seat_only,
    verbatim,
)
from fanion.engine.parts.names import as_typed
from fanion.rulesets.amjh.defaults import Scenario
from fanion.rulesets.amjh.rules import ledger
from fanion.rulesets.amjh.state import Engagement, Turn, View, battle_due
from fanion.rulesets.amjh.text.terms import PR, TERRAIN

_FACES = 6


def decisions(view: View, battle: Engagement) -> Iterator[Decision]:
    shared: dict[str, Any] = {"battle": battle.id, "fight": battle}
    if battle.stage is Stage.PREPARING:
        yield NameScenario(id=f"{battle.id}/scenario", actors=(ORGANISER,), due=battle.due, **shared)
    seat = view.viewer.seat
    if (
        battle.unplayed
        and seat
        and battle.armies_of(seat)
        and view.world.turn >= view.settings.support_from_turn
        and _room(view, battle, seat)
    ):
        about = f"{battle.id}/support/{seat}"
        yield BuySupport(id=about, actors=(seat,), call=Call.INVITED, audience=seat_only(seat), **shared)


def support(view: View, battle: Engagement, seat: SeatId) -> tuple[int, int]:
    """Returns how many support points that player's side has bought, and how many it may buy."""
    drawer = view.drawers[view.allies_of(seat)]
    pl = drawer.odds[battle.id].pl[seat in battle.defenders]
    return sum(drawer.support.get(battle.id, {}).values()), view.settings.most_support[pl - 1]


def show_support(turn: Turn, battle: Engagement) -> None:
    """Tells each side how much support the other bought, once a report says that the game was played."""
    if battle.played or battle.report["outcome"] != "played":
        return
    battle.played = True
    if turn.world.turn <= 1:
        return
    for side, enemy in (battle.sides, battle.sides[::-1]):
        turn.reveal(turn.allies_of(side[0]), to=turn.allies_of(enemy[0]))
        bought, audience = support(turn, battle, side[0])[0], turn.allies_of(enemy[0])
        turn.tell("support.shown", "AMJ-13", audience=audience, topic=battle.id, who=side, n=bought)


def refund_support(turn: Turn, battle: Engagement) -> None:
    for side in battle.sides:
        for seat, points in turn.drawers[turn.allies_of(side[0])].support.pop(battle.id, {}).items():
            sums = ledger.gain(turn, seat, [("term.support", points * turn.settings.support_price)])
            turn.tell("support.refunded", "AMJ-13", audience=seat_only(seat), topic=battle.id, sums=sums, who=seat)


def _room(view: View, battle: Engagement, seat: SeatId) -> int:
    bought, most = support(view, battle, seat)
    return most - bought


@dataclass(kw_only=True)
class NameScenario(Decision):
    rule: ClassVar = "AMJ-10"
    fight: Engagement

    def title(self, view: View) -> Message:
        return say("Name the scenario at {place}", place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Choose a scenario")

    def brief(self, view: View) -> list[Line]:
        terrain = TERRAIN[view.world.board.terrain[self.fight.place]]
        return [Line(say("The sector"), terrain), Line(say("If you say nothing, the dice choose."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        listed = [
            Option(str(n), verbatim(s.name), note=verbatim(s.text)) for n, s in enumerate(view.settings.scenarios)
        ]
        dice = Option("dice", say("Let the dice choose"), note=say("Fairest when the battle is your team’s"))
        yield Choice("scenario", say("Scenario"), [dice, *listed, Option("own", say("One of my own"))], initial="dice")
        yield Text("name", say("Name"), shown=answer["scenario"] == "own")
        yield Text("text", say("How it is played"), 1000, optional=True, shown=answer["scenario"] == "own")
        thrown = view.live and answer["scenario"] == "dice" and len(listed) == _FACES
        yield RealDice("die", say("Your own die"), 1, optional=True, shown=thrown)

    def check(self, view: View, scenario: str, name: str, text: str, die: list[int] | None) -> Preview:
        line = Line(say("The players then have {n:# day|# days} to play it.", n=view.settings.battle_days))
        confirm = say("Roll the die") if scenario == "dice" and not self._thrown(view, die) else say("Announce it")
        return Preview(lines=[] if view.live else [line], confirm=confirm)

    def resolve(self, turn: Turn, scenario: str, name: str, text: str, die: list[int] | None) -> None:
        listed = turn.settings.scenarios
        if scenario == "own":
            chosen = Scenario(as_typed(name), as_typed(text))
        elif scenario == "dice":
            (face,) = turn.roll_many(self.id, 1, sides=len(listed), real=self._thrown(turn, die))
            chosen = listed[face - 1]
        else:
            chosen = listed[int(scenario)]
        self.fight.scenario, self.fight.stage = chosen, Stage.PLAYING
        self.fight.due = battle_due(turn)
        key = "scenario.rolled" if scenario == "dice" else "scenario.named"
        turn.tell(key, self.rule, topic=self.battle, name=chosen.name, place=self.fight.place)

    def _thrown(self, view: View, die: list[int] | None) -> list[int] | None:
        return die if view.live and len(view.settings.scenarios) == _FACES else None


@dataclass(kw_only=True)
class BuySupport(Decision):
    rule: ClassVar = "AMJ-13"
    fight: Engagement

    def title(self, view: View) -> Message:
        return say("Buy support for {place}", place=self.fight.place)

    def brief(self, view: View) -> list[Line]:
        return [
            Line(say("You play with the support points that you buy before the game, and no others."), rule=self.rule)
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        bought, most = support(view, self.fight, self.actors[0])
        so_far = say("Your side has {n} of the {most} that its PL allows.", n=bought, most=most)
        yield Number("points", say("Support points"), 1, most - bought, initial=1, help=so_far)

    def check(self, view: View, points: int) -> Preview:
        total = Total(points * view.settings.support_price, ledger.stock(view, self.actors[0]), PR)
        lines = [Line(say("The enemy learns the number once the game is reported."), rule=self.rule)]
        preview = Preview(say("Support points"), lines, total, confirm=say("Buy them"))
        ledger.refuse_overspending(preview, self.rule)
        return preview

    def resolve(self, turn: Turn, points: int) -> None:
        seat, team = self.actors[0], turn.allies_of(self.actors[0])
        turn.reveal(self.audience, to=team)
        bought = turn.drawers[team].support.setdefault(self.fight.id, {})
        bought[seat] = bought.get(seat, 0) + points
        sums = ledger.pay(turn, seat, [("term.support", points * turn.settings.support_price)])
        turn.tell("support.bought", self.rule, audience=self.audience, topic=self.battle, sums=sums, who=seat, n=points)
