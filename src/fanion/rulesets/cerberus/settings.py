"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pydantic

from fanion.engine import Field, Flag, Number, Phrase, say
from fanion.engine.settings import Amount, Face, Positive, no_unknown_keys
from fanion.rulesets.cerberus import tables
from fanion.rulesets.cerberus.charts import System
from fanion.rulesets.cerberus.tables import Ambition, Kind, Site

Camp = Literal["imperium", "ruin", "prophets"]
Few = Annotated[int, pydantic.Field(ge=1, le=10, strict=True)]


@no_unknown_keys
@dataclass(slots=True)
class Settings:
    camp_names: dict[str, Phrase] = field(default_factory=tables.camp_names)
    camp_sizes: list[Positive] = field(default_factory=list)
    """How many seats each camp starts with. If left out, they are shared evenly."""
    acts: Few = 3
    turns_per_act: Positive = 3
    generated: bool = False
    systems: Annotated[list[System], pydantic.Field(max_length=20)] = field(default_factory=list)
    """The club's own sub-sector. It is taken out of the settings as the campaign opens, since those are public."""
    sites: list[Site] = field(default_factory=tables.sites)
    mysteries: Annotated[list[Site], pydantic.Field(min_length=1)] = field(default_factory=tables.mysteries)
    ambitions: Annotated[list[Ambition], pydantic.Field(min_length=1)] = field(default_factory=tables.ambitions)

    starting_flags: Few = 5
    cautious_camps: list[Camp] = field(default_factory=lambda: ["imperium", "prophets"])
    """Those that keep off objectives and shielded zones on turn 1."""
    landing_flags: Few = 3

    hex_pc: Amount = 1
    major_pc: Amount = 1
    major_over: Positive = 3
    majority: tuple[Positive, Positive] = (2, 3)
    """As a fraction."""
    banked: bool = False
    """Each turn's points add up, rather than the map being counted afresh."""

    usual_points: Positive = 1500
    warlord_points: Amount = 2000
    snowfall_on: Face = 5
    blizzard_on: Face = 6
    bomb_up_to: Face = 1
    ash_on: Face = 6

    choice_hours: Positive = 48
    take_up_hours: Positive = 96
    battle_days: Annotated[int, pydantic.Field(ge=1, le=365, strict=True)] = 14
    combat_days: Annotated[int, pydantic.Field(ge=1, le=365, strict=True)] = 28
    confirm_hours: Positive = 72

    def __post_init__(self) -> None:
        if stray := self.camp_names.keys() - tables.camp_names().keys():
            raise ValueError(f"camp_names: {min(stray)} is not imperium, ruin or prophets")
        self.camp_names = tables.camp_names() | self.camp_names
        self.sites = [next((site for site in self.sites if site.kind is usual.kind), usual) for usual in tables.sites()]
        if not self.majority[0] <= self.majority[1] < 2 * self.majority[0]:
            raise ValueError("majority: give a fraction above a half, such as [2, 3]")
        if self.systems and not all(1 <= system.act <= self.acts for system in self.systems):
            raise ValueError(f"systems: a system's act must be from 1 to {self.acts}")

    def usual_site(self, kind: Kind) -> Site:
        return next(site for site in self.sites if site.kind is kind)


def set_up(usual: Settings) -> Iterator[Field]:
    yield Flag(
        "generated", say("Generate a new sub-sector"), initial=usual.generated, help=say("Otherwise, the ready one.")
    )
    yield Number("turns_per_act", say("Turns in an act"), 1, 12, initial=usual.turns_per_act)
    yield Number("usual_points", say("Points in a usual game"), 100, 10_000, initial=usual.usual_points)
    yield Number("battle_days", say("Days to play a battle"), 1, 365, initial=usual.battle_days)
    yield Flag(
        "banked", say("Each turn’s PC add up"), initial=usual.banked, help=say("Otherwise the map is counted afresh.")
    )


def in_play(present: Settings) -> Iterator[Field]:
    """The acts, the majority and banking are left out: the map and the scores so far rest on them."""
    figures = (
        ("turns_per_act", say("Turns in an act"), 1, 12),
        ("landing_flags", say("Flags in a landing"), 1, 10),
        ("hex_pc", say("PC for a hex"), 0, 10),
        ("major_pc", say("PC for a major victory"), 0, 10),
        ("major_over", say("A major victory exceeds the opponent’s VP times"), 1, 10),
        ("usual_points", say("Points in a usual game"), 100, 10_000),
        ("warlord_points", say("Points from which Grand Warlords may attend"), 0, 10_000),
        ("choice_hours", say("Hours for a move on the map"), 1, 720),
        ("take_up_hours", say("Hours to take up a challenge"), 1, 720),
        ("battle_days", say("Days to play a battle"), 1, 365),
        ("combat_days", say("Days in a combat phase"), 1, 365),
        ("confirm_hours", say("Hours to dispute a report"), 1, 720),
    )
    for name, label, low, high in figures:
        value = getattr(present, name)
        yield Number(name, label, min(low, value), max(high, value), initial=value)
