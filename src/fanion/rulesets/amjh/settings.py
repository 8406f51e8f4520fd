"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from fanion.engine import Field, Flag, Message, Number, say
from fanion.engine.settings import Amount, Positive, no_unknown_keys
from fanion.rulesets.amjh import tables
from fanion.rulesets.amjh.tables import Box, Objective, Profile, Scenario

Length = Annotated[int, pydantic.Field(ge=2, le=12, strict=True)]
ByLevel = Annotated[list[Amount], pydantic.Field(min_length=1, max_length=12)]
"""A figure for PL 1, for PL 2, and so on."""


def _box_prices() -> dict[Box, int]:
    return {Box.STURDY: 1, Box.LIGHT: 2, Box.HEAVY: 3, Box.CRITICAL: 4}


@no_unknown_keys
@dataclass(slots=True)
class Settings:
    columns: Length = 5
    rows: Length = 4
    teams: Annotated[int, pydantic.Field(ge=2, le=8, strict=True)] = 2
    team_sizes: list[Positive] = field(default_factory=list)
    """If given, it takes the place of `teams`, which shares the players out evenly."""
    turns: Positive = 8
    starting_tv: Positive = 1500
    tv_step: Positive = 250
    most_armies: Annotated[int, pydantic.Field(ge=1, le=4, strict=True)] = 2
    profiles: Annotated[list[Profile], pydantic.Field(min_length=1)] = field(default_factory=tables.profiles)
    objectives: list[Objective] = field(default_factory=tables.objectives)

    movement_points: Amount = 2
    ally_orders: bool = False
    scenarios: Annotated[list[Scenario], pydantic.Field(min_length=1)] = field(default_factory=tables.scenarios)
    offer_variant: bool = True
    ascending: bool = False
    """In the variant, those who follow the lowest success level go upward from it."""

    forfeit_vp: Amount = 1
    forfeit_op: Amount = 1
    support_price: Amount = 1
    most_support: ByLevel = field(default_factory=lambda: [1, 2, 3, 4])
    usual_op: ByLevel = field(default_factory=lambda: [1, 2, 3, 4])
    least_ratio_tv: Positive = 250

    income: Amount = 5
    income_per_vp: Amount = 3
    box_prices: dict[Box, Amount] = field(default_factory=_box_prices)
    infantry_price: Amount = 1
    dead_price: Amount = 5
    tv_per_pr: Positive = 10
    movement_price: Amount = 2
    intelligence_price: Amount = 5
    base_price: Amount = 5
    capture_price: Amount = 8

    elimination_pr: Amount = 5
    dissolve_under: Amount = 250

    orders_hours: Positive = 96
    choice_hours: Positive = 48
    battle_days: Annotated[int, pydantic.Field(ge=1, le=365, strict=True)] = 21
    confirm_hours: Positive = 72
    logistics_hours: Positive = 96

    def __post_init__(self) -> None:
        self.box_prices = _box_prices() | self.box_prices
        if len(self.most_support) != len(self.usual_op):
            raise ValueError("most_support and usual_op: give one figure for each PL in both")

    @property
    def levels(self) -> range:
        return range(1, len(self.usual_op) + 1)

    @property
    def usual_level(self) -> int:
        return min(2, len(self.usual_op))


def set_up(usual: Settings) -> Iterator[Field]:
    yield Number("turns", say("Turns"), 1, 52, initial=usual.turns)
    yield Number("teams", say("Teams"), 2, 8, initial=usual.teams)
    yield Number("columns", say("Sectors across"), 2, 12, initial=usual.columns)
    yield Number("rows", say("Sectors down"), 2, 12, initial=usual.rows)
    yield Number("starting_tv", say("Starting TV of each player"), 250, 10_000, initial=usual.starting_tv)
    yield Number("battle_days", say("Days to play a battle"), 1, 365, initial=usual.battle_days)
    yield Flag("offer_variant", say("After a turn with no battle, offer open orders"), initial=usual.offer_variant)
    yield Flag("ascending", say("Open orders go by rising success level"), initial=usual.ascending)
    yield Flag("ally_orders", say("A player may have an ally give their orders"), initial=usual.ally_orders)


def in_play(now: Settings) -> Iterator[Field]:
    """The price of support is not among them, since a refund must match what was paid."""

    def number(name: str, label: Message, low: int, high: int) -> Number:
        return Number(name, label, low, max(high, getattr(now, name)), initial=getattr(now, name))

    yield number("turns", say("Turns"), 1, 52)
    yield number("movement_points", say("Movement points"), 0, 20)
    yield Flag("offer_variant", say("After a turn with no battle, offer open orders"), initial=now.offer_variant)
    yield Flag("ascending", say("Open orders go by rising success level"), initial=now.ascending)
    yield number("forfeit_vp", say("VP for a win by forfeit"), 0, 99)
    yield number("forfeit_op", say("OP for a win by forfeit"), 0, 99)
    yield number("income", say("PR each turn"), 0, 99)
    yield number("income_per_vp", say("PR for each VP"), 0, 99)
    yield number("dead_price", say("PR to replace a dead model"), 0, 99)
    yield number("tv_per_pr", say("TV that 1 PR buys"), 1, 999)
    yield number("movement_price", say("PR for a movement point"), 0, 99)
    yield number("intelligence_price", say("PR to learn an enemy’s TV"), 0, 99)
    yield number("base_price", say("PR to build a base"), 0, 99)
    yield number("capture_price", say("PR to capture a base"), 0, 99)
    yield number("orders_hours", say("Hours to give orders"), 1, 720)
    yield number("choice_hours", say("Hours for any other choice"), 1, 720)
    yield number("battle_days", say("Days to play a battle"), 1, 365)
    yield number("confirm_hours", say("Hours to dispute a report"), 1, 720)
    yield number("logistics_hours", say("Hours for logistics"), 1, 720)
