"""Hostile planets at the table: Frost's snow (CER-25), Corag's caverns (CER-26) and Acheron's volcanoes (CER-27)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fanion.engine import (
    Answer,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Panel,
    Preview,
    say,
    seat_options,
    verbatim,
)
from fanion.engine.parts.real_dice import dice_field, die_preview
from fanion.rulesets.cerberus.settings import Settings
from fanion.rulesets.cerberus.state import Challenge, Turn, View, planet_of
from fanion.rulesets.cerberus.subsector import Environment
from fanion.rulesets.cerberus.text.terms import ENVIRONMENTS

LAST_GAME_TURN = 10
RULES = {Environment.FROST: "CER-25", Environment.CORAG: "CER-26", Environment.ACHERON: "CER-27"}


def environment(view: View, battle: Challenge) -> Environment | None:
    return view.world.planets[planet_of(battle.place)].environment


def decisions(view: View, battle: Challenge) -> Iterator[Decision]:
    kind, n = environment(view, battle), len(battle.weather) + 1
    most = {Environment.FROST: LAST_GAME_TURN, Environment.ACHERON: 2 * LAST_GAME_TURN}
    if battle.unplayed and kind in most and n <= most[kind]:
        roll = RollSnow if kind is Environment.FROST else RollVolcano
        yield roll(
            id=f"{battle.id}/weather/{n}", actors=battle.seats, call=Call.INVITED, battle=battle.id, fight=battle
        )


def snow(settings: Settings, face: int) -> str:
    return "blizzard" if face >= settings.blizzard_on else "snowfall" if face >= settings.snowfall_on else "clear"


def volcano(settings: Settings, face: int) -> str:
    return "bomb" if face <= settings.bomb_up_to else "ash" if face >= settings.ash_on else "calm"


def scatter(hit: bool, dice: list[int]) -> int:
    return sum(dice) // 2 if hit else sum(dice)


def panel(view: View, battle: Challenge) -> Panel | None:
    """Returns the panel of a hostile planet's rules that are in force at the table right now."""
    settings, kind, rolls = view.settings, environment(view, battle), battle.weather
    if kind is None:
        return None
    rule = RULES[kind]
    if kind is Environment.CORAG:
        return Panel(
            ENVIRONMENTS[kind],
            [Line(verbatim(text), rule=None if n else rule) for n, text in enumerate(settings.caverns)],
        )
    if not rolls:
        when = (
            say("Roll at the start of each game turn.")
            if kind is Environment.FROST
            else say("Roll at the start of each player turn.")
        )
        return Panel(ENVIRONMENTS[kind], [Line(when, rule=rule)])
    if kind is Environment.FROST:
        effects = {
            "clear": (say("Clear skies"), say("No effect.")),
            "snowfall": (say("Snowfall"), verbatim(settings.weather["snowfall"])),
            "blizzard": (say("Blizzard"), verbatim(settings.weather["blizzard"])),
        }
        name, effect = effects[snow(settings, rolls[-1])]
        return Panel(name, [Line(effect, rule=rule)], figure=say("Turn {n}", n=len(rolls)), urgent=True)
    return _eruption(settings, battle)


def _eruption(settings: Settings, battle: Challenge) -> Panel:
    """Returns the volcano's panel. It reads the last two rolls, since ash lasts through the other player's turn."""
    n, latest = len(battle.weather), [volcano(settings, face) for face in battle.weather[-2:]]
    names, lines = [], [Line(say("Now playing: {who:seat}.", who=_active(battle, n)))]
    if latest[-1] == "bomb":
        names.append(say("Volcanic bomb"))
        lines.append(Line(verbatim(settings.eruptions["bomb"]), rule="CER-27"))
        if battle.scatter:
            die, hour, *dice = battle.scatter
            text = (
                say("Hit: half of {n}″, toward {hour} o’clock", n=sum(dice), hour=hour)
                if die > 4
                else say("It scatters toward {hour} o’clock", hour=hour)
            )
            lines.append(Line(text, say("{n}″", n=scatter(die > 4, dice))))
    if "ash" in latest:
        names.append(say("Burning ash"))
        lines += [
            Line(verbatim(settings.eruptions["ash"]), rule="CER-27"),
            Line(say("It was rolled for: {who:seat}.", who=_active(battle, n - (latest[-1] != "ash")))),
        ]
    title = say("{value}", value=names) if names else say("The ground is quiet")
    return Panel(title, lines, figure=say("Turn {n}", n=(n + 1) // 2), urgent=True)


def _active(battle: Challenge, player_turn: int) -> str:
    second = battle.enemy if battle.first == battle.camp else battle.camp
    return (battle.first or battle.camp) if player_turn % 2 else second


@dataclass(kw_only=True)
class _Roll(Decision):
    fight: Challenge

    def verb(self, view: View) -> Message:
        return say("Roll the die")

    def check(self, view: View, dice: list[int] | None, first: str | None = None) -> Preview:
        return die_preview(real=bool(dice))


@dataclass(kw_only=True)
class RollSnow(_Roll):
    rule: ClassVar = "CER-25"

    def title(self, view: View) -> Message:
        return say("Roll the weather for turn {n}", n=len(self.fight.weather) + 1)

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        yield dice_field(1)

    def resolve(self, turn: Turn, dice: list[int] | None) -> None:
        rolls = self.fight.weather
        rolls += turn.roll_many(self.id, 1, real=dice)
        turn.tell(f"weather.{snow(turn.settings, rolls[-1])}", self.rule, topic=self.battle, n=len(rolls))


@dataclass(kw_only=True)
class RollVolcano(_Roll):
    rule: ClassVar = "CER-27"

    def title(self, view: View) -> Message:
        n = len(self.fight.weather) + 1
        if n == 1:
            return say("Roll the volcano for turn 1")
        return say("Roll the volcano for turn {n}: {who:seat}", n=(n + 1) // 2, who=_active(self.fight, n))

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        camps = seat_options((self.fight.camp, self.fight.enemy))
        yield Choice(
            "first",
            say("Who plays first"),
            camps,
            initial=self.fight.first or self.fight.camp,
            shown=not self.fight.first,
        )
        yield dice_field(1)

    def resolve(self, turn: Turn, dice: list[int] | None, first: str) -> None:
        battle = self.fight
        battle.first, battle.scatter = battle.first or first, []
        battle.weather += turn.roll_many(self.id, 1, real=dice, by=_active(battle, len(battle.weather) + 1))
        effect, n = volcano(turn.settings, battle.weather[-1]), len(battle.weather)
        turn.tell(f"weather.{effect}", self.rule, topic=self.battle, who=_active(battle, n), n=(n + 1) // 2)
        if effect == "bomb" and not dice:
            # A scatter die has a Hit on two faces of six. A clock face stands for its arrow.
            die, hour = turn.roll(f"{self.id}/hit"), turn.roll(f"{self.id}/direction", sides=12)
            battle.scatter = [die, hour, *turn.roll_many(f"{self.id}/distance", 3)]
            turn.tell(
                "weather.scattered", self.rule, topic=self.battle, n=scatter(die > 4, battle.scatter[2:]), hour=hour
            )
