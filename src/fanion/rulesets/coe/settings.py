"""Every figure and table that a club may change."""

from dataclasses import dataclass
from typing import Annotated

import pydantic

from fanion.engine import Phrase, say, setting, verbatim
from fanion.engine.settings.checks import BadSetting
from fanion.engine.settings.declaring import Amount, Face, Positive
from fanion.rulesets.coe import defaults
from fanion.rulesets.coe.defaults import Climate, Piece, SeasonRoll

_Percent = Annotated[int, pydantic.Field(ge=1, le=100)]
_Depth = Annotated[int, pydantic.Field(ge=10, le=60)]
_Wave = Annotated[int, pydantic.Field(ge=1, le=5)]
_UpTo = Annotated[int, pydantic.Field(ge=0, le=6)]


@dataclass(slots=True)
class Settings:
    light_percent: tuple[_Percent, _Percent] = setting(
        (25, 50),
        "COE-2",
        say("Share of light troops that adds to the initiative, in %"),
        names=[verbatim("+1"), verbatim("+2")],
    )
    seasons: tuple[SeasonRoll, SeasonRoll, SeasonRoll, SeasonRoll, SeasonRoll, SeasonRoll] = setting(
        tuple(defaults.SEASON_ROLLS),
        "COE-3",
        say("The season, by the die"),
        names=[verbatim(face) for face in range(1, 7)],
        parts=defaults.SEASON_ROLLS,
    )
    zone_depths: tuple[_Depth, _Depth, _Depth, _Depth] = setting(
        (30, 60, 30, 60),
        "COE-4",
        say("Depth of the deployment zones, in cm"),
        names=[say("Summer"), say("Autumn"), say("Winter"), say("Spring")],
    )
    winter_along_long_edge: bool = setting(False, "COE-4", say("In winter, deploy along the long edge"), common=True)
    climates: dict[str, Climate] = setting(defaults.climates, "COE-5", say("Climates"), 1, 12)
    table_pieces: int = setting(6, "COE-5", say("Pieces of terrain to pick"), 2, 6)
    holders_pieces: int = setting(4, "COE-5", say("Most pieces that the initiative picks"), 1, 5)
    mounted_scouts: int = setting(3, "COE-6", say("Mounted scouts"), 0, 6)
    claimed_objectives: dict[int, Phrase] = setting(
        defaults.claimed_objectives,
        "COE-12",
        say("Terms of the objectives that are claimed"),
        names={n: defaults.OBJECTIVES[n] for n in defaults.claimed_objectives()},
        long=True,
    )
    waves: tuple[_Wave, _Wave, _Wave, _Wave, _Wave] = setting(
        tuple(defaults.WAVES), "COE-13", say("The wave in which each deploys"), names=list(defaults.WAVES.values())
    )
    free_move: Amount = setting(10, "COE-14", say("Free move, in cm"))

    latecomers_flee: bool = setting(False, "COE-16", say("Troops that never arrive count as fled"), common=True)
    deployed_percent: int = setting(25, "COE-16", say("Share of the units that must deploy, in %"), 1, 100)
    most_marchers: int = setting(2, "COE-17", say("Most units in a flank march"), 1, 10)
    flank_from_turn: int = setting(2, "COE-18", say("First turn on which a flank march tests"), 1, 20)
    flank_step: Positive = setting(30, "COE-18", say("A flank march’s progress each turn, in cm"))
    flank_spread: Positive = setting(10, "COE-18", say("It arrives this close to the edge, in cm"))
    ambush_on: Face = setting(4, "COE-19", say("Roll needed to spring an ambush"))
    ambush_range: Positive = setting(10, "COE-19", say("Distance that sets off an ambush, in cm"))

    turns: int = setting(6, "COE-20", say("Turns"), 1, 20, common=True)
    cavalry_front: Positive = setting(4, "COE-21", say("Front that cavalry needs to charge"))
    sling_range: Positive = setting(50, "COE-22", say("Range of slings, in cm"))
    sling_wounds_on: tuple[Face, Face] = setting(
        (4, 5), "COE-22", say("Roll needed for a sling to wound"), names=[say("One shot"), say("Two shots")]
    )
    cannon_range: Positive = setting(90, "COE-23", say("Longest range that a cannon may call, in cm"))
    cannon_step: Positive = setting(5, "COE-23", say("A ball’s flight for every 2 on the artillery die, in cm"))
    cannon_kills_on: Face = setting(2, "COE-23", say("Roll needed for a cannonball to kill"))
    shaken_by: Positive = setting(3, "COE-23", say("Losses that force a morale test"))
    organ_step: Positive = setting(2, "COE-24", say("An organ gun’s reach for each point on the die, in cm"))
    organ_kills_on: Face = setting(4, "COE-24", say("Roll needed for an organ gun to kill"))
    misfire_up_to: tuple[_UpTo, _UpTo, _UpTo] = setting(
        (1, 2, 3),
        "COE-25",
        say("Highest roll for each misfire"),
        names=[say("It blows up"), say("One of the crew dies"), say("Damp powder")],
    )
    panic_range: Positive = setting(10, "COE-26", say("Distance at which gunfire panics cavalry, in cm"))
    pieces: dict[str, Piece] = setting(defaults.pieces, "COE-27", say("Terrain pieces"), 1, 60)

    general_vp: Amount = setting(25, "COE-28", say("VP for a general"))
    commander_vp: Amount = setting(10, "COE-28", say("VP for a commander"))
    points_per_vp: Positive = setting(10, "COE-28", say("Points of a unit for 1 VP"))
    baggage_vp: Amount = setting(20, "COE-29", say("VP for the baggage"))
    objective_vp: Amount = setting(50, "COE-29", say("VP for the secret objective"))
    break_percent: int = setting(50, "COE-30", say("Share of the enemy’s rating that wins, in %"), 1, 100)

    def __post_init__(self) -> None:
        if self.holders_pieces >= self.table_pieces:
            raise BadSetting("holders_pieces", say("Leave the opponent at least one piece to pick."))
        for name in ("light_percent", "misfire_up_to"):
            if list(getattr(self, name)) != sorted(getattr(self, name)):
                raise BadSetting(name, say("Give these figures in rising order."))
        self.claimed_objectives = defaults.claimed_objectives() | self.claimed_objectives
        for table, names in (("pieces", self.pieces), ("climates", self.climates)):
            if odd := [name for name in names if not name.isidentifier() or name[0] == "_"]:
                raise BadSetting(f"{table}.{odd[0]}", say("Name it with letters and digits alone."))
        for name, climate in self.climates.items():
            climate.others = [kind for kind in dict.fromkeys(climate.others) if kind != climate.compulsory]
            if unknown := [kind for kind in (climate.compulsory, *climate.others) if kind not in self.pieces]:
                raise BadSetting(f"climates.{name}", say("There is no piece named “{name}”.", name=unknown[0]))
            if self.pieces[climate.compulsory].linear:
                raise BadSetting(f"climates.{name}", say("The compulsory piece cannot be a river or road."))
