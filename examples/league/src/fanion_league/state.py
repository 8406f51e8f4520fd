"""What a league remembers."""

from dataclasses import dataclass, field

from fanion import engine
from fanion.boards import Hex, HexMap
from fanion.engine import Battle, Drawer, SeatId, say, setting


@dataclass(frozen=True)
class Settings:
    turns: int = setting(6, "LEA-5", say("Turns"), 1, 52, common=True, in_play=True)
    map: HexMap | None = setting(None, "LEA-1", say("The club’s own map"), form=False)
    challenge_days: int = setting(3, "LEA-2", say("Days to challenge"), 1, 60, common=True, in_play=True)
    battle_days: int = setting(11, "LEA-4", say("Days to play"), 1, 60, common=True, in_play=True)
    points: int = setting(1000, "LEA-3", say("Army points"), 1, 10_000, common=True, in_play=True)
    bonus: int = setting(50, "LEA-3", say("Points per hex behind"), 0, 1000, in_play=True)
    most_bonus: int = setting(250, "LEA-3", say("Most extra points"), 0, 10_000, in_play=True)


@dataclass(kw_only=True)
class Match(Battle):
    points: dict[SeatId, int]


@dataclass
class World:
    board: HexMap
    holders: dict[Hex, SeatId]
    wins: dict[SeatId, int]
    turn: int = 0
    due: int = 0
    challengers: list[SeatId] = field(default_factory=list)
    battles: list[Match] = field(default_factory=list)

    def hexes(self, seat: SeatId) -> list[Hex]:
        return [place for place, holder in self.holders.items() if holder == seat]


View = engine.View[Settings, World, Drawer]
Turn = engine.Turn[Settings, World, Drawer]
