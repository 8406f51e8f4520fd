"""Every figure and table that a club may change."""

from dataclasses import dataclass

from fanion.engine import say, setting
from fanion.engine.settings import Amount, Face, Positive
from fanion.engine.shapes import BadSetting
from fanion.rulesets.coe import tables
from fanion.rulesets.coe.tables import Climate, Piece


@dataclass(slots=True)
class Settings:
    winter_along_long_edge: bool = setting(False, "COE-4", say("In winter, deploy along the long edge"), common=True)
    climates: dict[str, Climate] = setting(tables.climates, "COE-5", say("Climates"), 1, 12)
    mounted_scouts: int = setting(3, "COE-6", say("Mounted scouts"), 0, 6)
    free_move: Amount = setting(10, "COE-14", say("Free move, in cm"))

    latecomers_flee: bool = setting(False, "COE-16", say("Troops that never arrive count as fled"), common=True)
    flank_step: Positive = setting(30, "COE-18", say("A flank march’s progress each turn, in cm"))
    ambush_on: Face = setting(4, "COE-19", say("Roll needed to spring an ambush"))

    turns: int = setting(6, "COE-20", say("Turns"), 1, 20, common=True)
    cannon_range: Positive = setting(90, "COE-23", say("Longest range that a cannon may call, in cm"))
    pieces: dict[str, Piece] = setting(tables.pieces, "COE-27", say("Terrain pieces"), 1, 60)

    general_vp: Amount = setting(25, "COE-28", say("VP for a general"))
    commander_vp: Amount = setting(10, "COE-28", say("VP for a commander"))
    baggage_vp: Amount = setting(20, "COE-29", say("VP for the baggage"))
    objective_vp: Amount = setting(50, "COE-29", say("VP for the secret objective"))
    break_percent: int = setting(50, "COE-30", say("Share of the enemy’s rating that wins, in %"), 1, 100)

    def __post_init__(self) -> None:
        for table, names in (("pieces", self.pieces), ("climates", self.climates)):
            if odd := [name for name in names if not name.isidentifier() or name[0] == "_"]:
                raise BadSetting(f"{table}.{odd[0]}", say("Name it with letters and digits alone."))
        for name, climate in self.climates.items():
            climate.others = [kind for kind in dict.fromkeys(climate.others) if kind != climate.compulsory]
            if unknown := [kind for kind in (climate.compulsory, *climate.others) if kind not in self.pieces]:
                raise BadSetting(f"climates.{name}", say("There is no piece named “{name}”.", name=unknown[0]))
            if self.pieces[climate.compulsory].linear:
                raise BadSetting(f"climates.{name}", say("The compulsory piece cannot be a river or road."))
