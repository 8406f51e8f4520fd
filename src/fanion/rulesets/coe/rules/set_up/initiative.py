"""The initiative (COE-2), the season (COE-3), and the holder's say on who starts."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    Answer,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Option,
    Preview,
    SeatId,
    say,
    seat_options,
    verbatim,
)
from fanion.engine.parts.names import named
from fanion.rulesets.coe.rules.rolls import Faces, RollOff, real_dice, roll_off, round_of, throw
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import SEATS, Kind, Order, Phase, Season, Troop, Turn, View, enter, other
from fanion.rulesets.coe.text.terms import SEASONS


def light_share(troops: Collection[Troop]) -> int:
    """COE-2: returns the light troops' share of an army's points, characters included, in percent rounded down."""
    light = (t for t in troops if t.kind is Kind.LIGHT_CAVALRY or t.order is Order.SKIRMISH)
    return 100 * sum(t.points for t in light if t.kind is not Kind.SHOCK_CAVALRY) // sum(t.points for t in troops)


def light_bonus(settings: Settings, troops: Collection[Troop]) -> int:
    return sum(light_share(troops) >= least for least in settings.light_percent)


def decisions(view: View) -> Iterator[Decision]:
    world = view.world
    if not world.holder:
        yield RollInitiative(id=round_of(view, "initiative"))
    elif world.queue:
        yield PickSeason(id="season/pick", actors=(world.queue[0],))
    elif world.season_tied:
        yield BreakSeasonTie(id=round_of(view, "season/tie"))
    else:
        yield RollSeason(id="season", actors=(world.holder,))


def _bonus(view: View, seat: SeatId) -> int:
    return view.world.armies[seat].sv + light_bonus(view.settings, view.world.troops_of(seat).values())


def _fix_season(turn: Turn, season: Season) -> None:
    assert turn.world.holder
    turn.world.season = season
    enter(turn, Phase.TERRAIN, turn.world.holder, other(turn.world.holder))


@dataclass(kw_only=True)
class RollInitiative(RollOff):
    rule: ClassVar = "COE-2"

    def title(self, view: View) -> Message:
        return say("Roll for the initiative")

    def brief(self, view: View) -> list[Line]:
        lines = []
        for seat in SEATS:
            troops, sv = view.world.troops_of(seat).values(), view.world.armies[seat].sv
            text = say("{who:seat}: SV {sv}, {share}% light troops", who=seat, sv=sv, share=light_share(troops))
            lines.append(Line(text, verbatim(f"1D6 + {sv} + {light_bonus(view.settings, troops)}"), self.rule))
        return lines

    def resolve(self, turn: Turn, **dice: Faces) -> None:
        a, b = (_bonus(turn, seat) for seat in SEATS)
        turn.world.holder = winner = roll_off(turn, "initiative", dice, (a, b))
        turn.tell("initiative.won" if winner else "initiative.tied", self.rule, who=winner, a=a, b=b)
        if winner:
            enter(turn, Phase.SEASON)


@dataclass(kw_only=True)
class RollSeason(Decision):
    rule: ClassVar = "COE-3"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Roll for the season")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("It shapes the deployment zones."), rule=self.rule)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield real_dice(1)

    def check(self, view: View, dice: Faces) -> Preview:
        return Preview(confirm=say("Roll"))

    def resolve(self, turn: Turn, dice: Faces) -> None:
        world = turn.world
        (face,) = throw(turn, "season", 1, dice)
        first, second = (world.armies[seat].sv for seat in SEATS)
        rolled = turn.settings.seasons[face - 1]
        if rolled in SEASONS:
            season = Season(rolled)
            turn.tell(f"season.rolled.{season}", self.rule, who=turn.actor)
            _fix_season(turn, season)
        elif rolled == "lower" and first == second:
            world.season_tied = True
            turn.tell("season.tied", self.rule)
        else:
            world.queue = [turn.actor if rolled == "holder" else SEATS[second < first]]
            turn.tell("season.offered", self.rule, who=world.queue[0])


@dataclass(kw_only=True)
class BreakSeasonTie(RollOff):
    rule: ClassVar = "COE-3"

    def title(self, view: View) -> Message:
        return say("Roll off for the choice of season")

    def resolve(self, turn: Turn, **dice: Faces) -> None:
        winner = roll_off(turn, "season/tie", dice)
        turn.tell("roll_off.won" if winner else "roll_off.tied", self.rule, who=winner)
        turn.world.queue = [winner] if winner else []


@dataclass(kw_only=True)
class PickSeason(Decision):
    rule: ClassVar = "COE-3"
    on_map: ClassVar = True

    def title(self, view: View) -> Message:
        return say("Choose the season")

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [Option(season, name) for season, name in SEASONS.items()]
        yield Choice("season", say("Season"), options, initial=Season.SUMMER.value)

    def check(self, view: View, season: str) -> Preview:
        return Preview(confirm=say("Confirm the season"), marks=(season,))

    def resolve(self, turn: Turn, season: str) -> None:
        turn.tell(f"season.chosen.{season}", self.rule, who=turn.actor)
        _fix_season(turn, Season(season))


@dataclass(kw_only=True)
class WhoStarts(Decision):
    """The holder of the initiative says which player goes first in a step."""

    on_map: ClassVar = True
    question: Message
    cites: str

    def title(self, view: View) -> Message:
        return self.question

    def verb(self, view: View) -> Message:
        return say("Choose")

    def brief(self, view: View) -> list[Line]:
        return [Line(say("You have the initiative, so you say."), rule=self.cites)]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield Choice("who", say("First"), seat_options(SEATS), initial=self.actors[0])

    def check(self, view: View, who: SeatId) -> Preview:
        return Preview(confirm=say("{who} starts", who=named(who)))

    def resolve(self, turn: Turn, who: SeatId) -> None:
        turn.world.queue = [who, other(who)]
        turn.tell("starter.named", self.cites, who=turn.actor, other=who)


def who_starts(view: View, about: str, question: Message, rule: str) -> WhoStarts:
    assert view.world.holder
    return WhoStarts(id=f"{about}/starter", actors=(view.world.holder,), question=question, cites=rule)
