"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

import pydantic

from fanion.engine import Field, Flag, Number, Phrase, say
from fanion.engine.settings import Amount, Face, Positive, no_unknown_keys
from fanion.rulesets.callistrae import tables
from fanion.rulesets.callistrae.tables import Faction, Stratagem

Weekday = Annotated[int, pydantic.Field(ge=0, le=6, strict=True)]
Table = Annotated[list[Phrase], pydantic.Field(min_length=1)]


class Role(StrEnum):
    HQ = "hq"
    TROOPS = "troops"
    ELITES = "elites"
    FAST_ATTACK = "fast_attack"
    HEAVY_SUPPORT = "heavy_support"
    TRANSPORT = "transport"


class Work(StrEnum):
    TANK_TRAPS = "tank_traps"
    MINEFIELD = "minefield"
    OUTPOST = "outpost"


def _chart() -> dict[Role, tuple[int, int]]:
    return {
        Role.HQ: (1, 2),
        Role.TROOPS: (2, 6),
        Role.ELITES: (0, 3),
        Role.FAST_ATTACK: (0, 3),
        Role.HEAVY_SUPPORT: (0, 3),
    }


@no_unknown_keys
@dataclass(slots=True)
class Settings:
    starting_points: Positive = 500
    start_anywhere: bool = False
    """Pick any free hex, rather than one of the map's marked starts."""
    chapter_turns: Positive = 8
    chart: dict[Role, tuple[Amount, Amount]] = field(default_factory=_chart)
    """The fewest and most units by role. A role that is left out takes no slot."""

    every_six_adds: bool = True
    """Otherwise only the first 6 of an initiative roll is rolled again."""

    hex_yield: Amount = 1
    least_harvest: Amount = 1
    points_per_pr: Positive = 10
    least_upgrade_price: Amount = 1
    maintenance_price: Amount = 1
    tank_traps_price: Amount = 1
    minefield_price: Amount = 1
    outpost_price: Amount = 3
    fad_troops: Amount = 1

    steps: Annotated[int, pydantic.Field(ge=1, le=6, strict=True)] = 3
    buy_as_you_go: bool = False
    neutral_price: Amount = 1
    enemy_price: Amount = 2
    one_obstacle_price: Amount = 3
    two_obstacles_price: Amount = 4
    garrison_points: Positive = 250
    airborne_assaults: Amount = 1
    evade_on: Face = 4
    evade_full_move: bool = False

    rulebook_up_to: Face = 3
    thematic_up_to: Face = 5
    rulebook_missions: Table = field(default_factory=tables.rulebook_missions)
    deployments: Table = field(default_factory=tables.deployments)
    night_bonus: Amount = 1
    random_missions: dict[int, Phrase] = field(default_factory=tables.random_missions)
    """By D66. A result that is left out means thematic."""
    factions: list[Faction] = field(default_factory=tables.factions)
    stratagems: list[Stratagem] = field(default_factory=tables.stratagems)
    seize_on: Face = 6
    airborne_seize_on: Face = 4
    points_per_vp: Positive = 10
    airborne_loss_on: Face = 5
    encircled_from_the_air: bool = True
    """An encircled defender is destroyed even when beaten from the air, whatever hexes they hold."""
    recover_on: Face = 6
    withdrawal_loss_up_to: Face = 2

    turn_days: Annotated[int, pydantic.Field(ge=1, le=365, strict=True)] = 14
    early_turns: bool = True
    """Open the next turn as soon as the last battle is settled."""
    roll_weekday: Weekday = 2
    move_weekday: Weekday = 4
    notice_hours: Amount = 24
    grace_hours: Positive = 24
    choice_hours: Positive = 24
    confirm_hours: Positive = 72

    def __post_init__(self) -> None:
        if any(least > most for least, most in self.chart.values()):
            raise ValueError("chart: a role's fewest is above its most")
        if not self.random_missions or any(not {n // 10, n % 10} <= set(range(1, 7)) for n in self.random_missions):
            raise ValueError("random_missions: give at least one, each under a D66 result such as 21")

    def price_of(self, work: Work) -> int:
        prices = {Work.TANK_TRAPS: self.tank_traps_price, Work.MINEFIELD: self.minefield_price}
        return prices.get(work, self.outpost_price)


def set_up(usual: Settings) -> Iterator[Field]:
    yield Number("chapter_turns", say("Turns in a chapter"), 1, 52, initial=usual.chapter_turns)
    yield Number("turn_days", say("Days in a turn"), 7, 90, initial=usual.turn_days)
    yield Number("starting_points", say("Points in a starting army"), 100, 10_000, initial=usual.starting_points)
    yield Flag("start_anywhere", say("Players may start on any hex"), initial=usual.start_anywhere)
    yield from _options(usual)


def house_rules(now: Settings) -> Iterator[Field]:
    """Those that can change in mid-play. A settings file may have put a figure above the usual limit."""
    for name, label, low, high in (
        ("chapter_turns", say("Turns in a chapter"), 1, 52),
        ("turn_days", say("Days in a turn"), 1, 365),
        ("grace_hours", say("Hours to move, for a player who was held up"), 1, 720),
        ("choice_hours", say("Hours for any other choice"), 1, 720),
        ("confirm_hours", say("Hours to dispute a report"), 1, 720),
        ("hex_yield", say("Pr that a hex yields"), 0, 99),
        ("least_harvest", say("Least harvest"), 0, 99),
        ("points_per_pr", say("Points that 1 Pr buys"), 1, 999),
        ("maintenance_price", say("Price of maintenance"), 0, 99),
        ("tank_traps_price", say("Price of tank traps"), 0, 99),
        ("minefield_price", say("Price of a minefield"), 0, 99),
        ("outpost_price", say("Price of an outpost"), 0, 99),
        ("neutral_price", say("Price of a neutral hex"), 0, 99),
        ("enemy_price", say("Price of an enemy hex"), 0, 99),
        ("one_obstacle_price", say("Price of an enemy hex with one obstacle"), 0, 99),
        ("two_obstacles_price", say("Price of an enemy hex with both obstacles"), 0, 99),
        ("steps", say("Steps in a move"), 1, 6),
        ("garrison_points", say("Points in a garrison"), 1, 10_000),
        ("evade_on", say("Roll needed to evade"), 1, 6),
        ("recover_on", say("Roll needed for a lost unit to stay fit"), 1, 6),
    ):
        yield Number(name, label, low, max(high, getattr(now, name)), initial=getattr(now, name))
    yield from _options(now)


def _options(usual: Settings) -> Iterator[Field]:
    yield Flag("buy_as_you_go", say("A move goes on through the hexes it buys"), initial=usual.buy_as_you_go)
    yield Flag("evade_full_move", say("An evasion is a full move"), initial=usual.evade_full_move)
    yield Flag("early_turns", say("A turn ends as soon as its battles are settled"), initial=usual.early_turns)
