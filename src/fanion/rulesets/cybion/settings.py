"""Every figure, table and two-way ruling of the rulebook, with the club's value as its default."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from fanion.engine import Field, Flag, Message, Number, Phrase, say
from fanion.engine.settings import Amount, Positive, no_unknown_keys
from fanion.rulesets.cybion import tables
from fanion.rulesets.cybion.tables import Planet, TableSheet

Clock = Annotated[str, pydantic.Field(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$")]
Day = tuple[Clock, Clock, Clock]
"""Its start, its freeze and its end."""


@no_unknown_keys
@dataclass(slots=True)
class Settings:
    planets: Annotated[list[Planet], pydantic.Field(min_length=1, max_length=8)] = field(default_factory=tables.planets)
    roads: list[tuple[Positive, Positive]] = field(default_factory=tables.roads)
    alliances: Annotated[int, pydantic.Field(ge=2, le=6, strict=True)] = 4
    alliance_names: list[Phrase] = field(default_factory=tables.alliance_names)
    through_landing_zone: bool = False

    capsules: Annotated[int, pydantic.Field(ge=1, le=500, strict=True)] = 100
    valid_capsules: Amount = 70
    capture_extra: Annotated[int, pydantic.Field(ge=0, le=5, strict=True)] = 2
    """Objectives beyond the D3."""
    hold_objectives: Annotated[int, pydantic.Field(ge=1, le=8, strict=True)] = 2
    rout_from: Positive = 6
    """The KP difference from which the loser hands over more."""
    handed_over: tuple[Amount, Amount] = (1, 2)

    depot_price: Amount = 100
    depot_ps: Positive = 100
    working_ps: Positive = 50
    most_built: Amount = 3
    most_operational: Amount = 3
    most_piles: Annotated[int, pydantic.Field(ge=1, le=8, strict=True)] = 5
    depot_kp_factor: Amount = 2
    damage_if_won: Amount = 8
    damage_if_lost: Amount = 4
    pr_per_ps: Amount = 1
    raid_capsules: Amount = 10
    raid_damage: Amount = 50

    missions: list[Phrase] = field(default_factory=tables.missions)
    missions_a_day: Amount = 1
    mission_points: Amount = 50
    zone_points: Amount = 20
    planet_points: Amount = 40
    pr_per_point: Positive = 2
    capsule_points: Amount = 10
    days: tuple[Day, Day] = (("08:30", "18:30", "20:00"), ("09:00", "15:30", "17:00"))

    move_minutes: Amount = 5
    """0 for no clock: the referees hurry an alliance instead."""
    choice_minutes: Positive = 15
    idle_minutes: Positive = 45
    long_minutes: Positive = 120
    battle_minutes: Positive = 180
    confirm_hours: Positive = 1

    def __post_init__(self) -> None:
        if stray := [road for road in self.roads if max(road) > len(self.sheets) or road[0] == road[1]]:
            raise ValueError(f"roads: {list(stray[0])} does not join two of the {len(self.sheets)} tables")
        if len(self.sheets) < self.alliances:
            raise ValueError("planets: each alliance needs a zone to land on")
        if self.valid_capsules > self.capsules:
            raise ValueError("valid_capsules: there are not that many capsules")
        if self.working_ps > self.depot_ps:
            raise ValueError("working_ps: it is above depot_ps")
        self.alliance_names = [*self.alliance_names, *tables.alliance_names()[len(self.alliance_names) :]]

    @property
    def sheets(self) -> list[TableSheet]:
        """By table number, from 1."""
        return [sheet for planet in self.planets for sheet in planet.zones]


def set_up(usual: Settings) -> Iterator[Field]:
    yield Number("alliances", say("Alliances"), 2, 6, initial=usual.alliances)
    none = say("0 for no clock.")
    yield Number("move_minutes", say("Minutes for an alliance to move"), 0, 60, initial=usual.move_minutes, help=none)
    yield Number("missions_a_day", say("Secret missions dealt each day"), 0, 4, initial=usual.missions_a_day)
    yield Flag(
        "through_landing_zone",
        say("An army first comes down on its alliance’s landing zone"),
        initial=usual.through_landing_zone,
    )


def in_play(now: Settings) -> Iterator[Field]:
    """CYB-32. None of these alters a COS that stands, or points that are already earned."""

    def number(name: str, label: Message, low: int, high: int, help: Message | None = None) -> Number:
        return Number(name, label, low, max(high, getattr(now, name)), initial=getattr(now, name), help=help)

    yield number("move_minutes", say("Minutes for an alliance to move"), 0, 60, say("0 for no clock."))
    yield number("choice_minutes", say("Minutes for any other choice"), 1, 120)
    yield number("battle_minutes", say("Minutes to play and report a battle"), 1, 600)
    yield number("confirm_hours", say("Hours to dispute a report"), 1, 24)
    yield number("idle_minutes", say("Flag an army with no game after, in minutes"), 1, 600)
    yield number("long_minutes", say("Flag a long battle after, in minutes"), 1, 600)
    yield number("capture_extra", say("Objectives in capture, beyond the D3"), 0, 5)
    yield number("hold_objectives", say("Objectives in take and hold"), 1, 8)
    yield number("depot_price", say("PR to build a COS"), 0, 999)
    yield number("pr_per_ps", say("PR to repair 1 PS"), 0, 99)
    yield number("raid_capsules", say("Capsules that a raid may take"), 0, 99)
    yield number("raid_damage", say("Damage that a raid may deal"), 0, 999)
    yield number("missions_a_day", say("Secret missions dealt each day"), 0, 4)
    yield number("zone_points", say("Points for a zone"), 0, 999)
    yield number("planet_points", say("Further points for a whole planet"), 0, 999)
