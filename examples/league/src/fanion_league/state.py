"""What a league remembers."""

from dataclasses import dataclass, field

from fanion import engine
from fanion.boards import Hex, HexMap
from fanion.engine import Battle, Drawer, SeatId


@dataclass(frozen=True)
class Settings:
    turns: int = 6
    challenge_days: int = 3
    battle_days: int = 11
    points: int = 1000
    bonus: int = 50
    most_bonus: int = 250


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
