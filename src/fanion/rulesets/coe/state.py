"""What a battle stores. Objectives and face-down tokens are in each player's drawer."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from fanion import engine
from fanion.engine import SeatId, seat_only
from fanion.rulesets.coe.settings import Settings

WIDTH = 180
DEPTH = 120
"""With `WIDTH`, the size of the table in cm."""
Spot = tuple[int, int]
"""A point in cm: along the first player's edge from their left corner, and then away from that edge."""
SEATS = (SeatId("p1"), SeatId("p2"))


class Phase(StrEnum):
    """The phases of a battle. The first ten are the steps of the set-up."""

    ARMIES = "armies"
    INITIATIVE = "initiative"
    SEASON = "season"
    TERRAIN = "terrain"
    SCOUTS = "scouts"
    BATTLEFIELD = "battlefield"
    BAGGAGE = "baggage"
    OBJECTIVES = "objectives"
    TOKENS = "tokens"
    DEPLOYMENT = "deployment"
    PLAY = "play"
    CLAIMS = "claims"
    VERDICT = "verdict"
    ENDED = "ended"


class Season(StrEnum):
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"
    SPRING = "spring"


class Kind(StrEnum):
    INFANTRY = "infantry"
    LIGHT_CAVALRY = "light_cavalry"
    SHOCK_CAVALRY = "shock_cavalry"
    CAVALRY = "cavalry"
    LIGHT_CHARIOT = "light_chariot"
    CHARIOT = "chariot"
    ARTILLERY = "artillery"
    GENERAL = "general"
    COMMANDER = "commander"


CAVALRY = (Kind.LIGHT_CAVALRY, Kind.SHOCK_CAVALRY, Kind.CAVALRY)
CHARIOTS = (Kind.LIGHT_CHARIOT, Kind.CHARIOT)
CHARACTERS = (Kind.GENERAL, Kind.COMMANDER)


class Order(StrEnum):
    CLOSE = "close"
    OPEN = "open"
    SKIRMISH = "skirmish"


class Harm(StrEnum):
    NONE = "none"
    HALVED = "halved"
    BROKEN = "broken"
    """The unit is broken, and still on the table."""
    GONE = "gone"


class Token(StrEnum):
    RESERVE = "reserve"
    LEFT = "left"
    RIGHT = "right"
    AMBUSH = "ambush"


@dataclass(slots=True)
class Gun:
    organ: bool
    crew: int
    fired: int | None = None
    """The last go in which it fired or misfired."""
    damp_until: int | None = None
    """The last go in which it cannot fire."""


@dataclass(slots=True)
class Troop:
    """A unit or a character."""

    seat: SeatId
    name: str
    kind: Kind
    points: int = 0
    models: int = 1
    order: Order | None = None
    dl: int = 0
    drilled: bool = False
    traits: str = ""
    bonus: int = 0
    gun: Gun | None = None
    harm: Harm = Harm.NONE
    held: bool = False
    """True while it is off the table, under a token."""
    token: Token | None = None
    """The token that it was held back under, once that is face up."""
    shifted: bool = False
    """True once it has had its free move."""
    tested: int | None = None
    """The last go in which it tested to arrive."""

    @property
    def is_unit(self) -> bool:
        return self.kind not in CHARACTERS

    @property
    def on_table(self) -> bool:
        return not self.held and self.harm is not Harm.GONE


@dataclass(slots=True)
class FlankMarch:
    """A flank march from its first test on, when it is no longer a secret."""

    entry: Spot
    tested: int
    failures: int = 0
    passed: bool = False


@dataclass(slots=True)
class Army:
    name: str
    sv: int
    mounted_scouts: int
    foot_scouts: int
    """Like `mounted_scouts`, it counts the scouts that are still to be placed."""
    baggage: Spot | None = None
    looted: bool = False
    objective_rolled: bool = False
    objective: int | None = None
    """Its secret objective, once that is revealed."""
    achieved: bool = False
    flank: FlankMarch | None = None
    markers: list[str] = field(default_factory=list)
    """The zones whose piece has one of its ambush markers."""
    springing: str | None = None
    """The zone where its ambush may spring right now."""
    vp: int = 0
    """Its VP in tenths, without an objective that is still secret."""


@dataclass(slots=True)
class Zone:
    scouts: dict[SeatId, tuple[int, int]] = field(default_factory=dict)
    """Each player's scouts there, as the number mounted and the number on foot."""
    settled: bool = False
    piece: str | None = None
    centre: Spot | None = None
    turned: bool = False


@dataclass(slots=True)
class Wilderness:
    """A zone with no scouts, after its roll-off."""

    zone: str
    picker: SeatId
    piece: str | None = None


@dataclass(slots=True)
class Claim:
    seat: SeatId
    disputed: bool = False


@dataclass(slots=True)
class World:
    zones: dict[str, Zone]
    phase: Phase = Phase.ARMIES
    armies: dict[SeatId, Army] = field(default_factory=dict)
    troops: dict[str, Troop] = field(default_factory=dict)
    holder: SeatId | None = None
    """The player who holds the initiative."""
    queue: list[SeatId] = field(default_factory=list)
    """The players who have yet to act in this step, in order."""
    season: Season | None = None
    season_tied: bool = False
    climate: str | None = None
    pieces: list[str] = field(default_factory=list)
    """The pieces of terrain that are picked, and not yet on the table."""
    wilderness: Wilderness | None = None
    first: SeatId | None = None
    """The player who plays first in each turn."""
    deploys_first: SeatId | None = None
    wave: int = 0
    go: int = 0
    """The number of the present go, from 0. A go is one player's half of a turn."""
    claims: list[Claim] = field(default_factory=list)
    confirmer: SeatId | None = None
    """The player who has yet to confirm losses that may end the battle. Nothing else happens meanwhile."""
    winner: SeatId | None = None
    conceded: bool = False
    throws: dict[str, list[int]] = field(default_factory=dict)
    """The attempt numbers of the rolls made in this go, by what they were for."""

    @property
    def turn(self) -> int:
        return self.go // 2 + 1

    @property
    def active(self) -> SeatId:
        assert self.first
        return other(self.first) if self.go % 2 else self.first

    def troops_of(self, seat: SeatId) -> dict[str, Troop]:
        return {key: troop for key, troop in self.troops.items() if troop.seat == seat}

    def units_of(self, seat: SeatId) -> list[Troop]:
        return [troop for troop in self.troops.values() if troop.seat == seat and troop.is_unit]


@dataclass(slots=True)
class Drawer(engine.Drawer):
    rolled: int | None = None
    objective: int | None = None
    tokens: dict[str, Token] = field(default_factory=dict)


View = engine.View[Settings, World, Drawer]
Turn = engine.Turn[Settings, World, Drawer]


def other(seat: SeatId) -> SeatId:
    return SEATS[seat == SEATS[0]]


def higher(first: Any, second: Any) -> SeatId | None:
    """Returns the player with the higher of two figures, given in the order of `SEATS`, or None if they are equal."""
    if first == second:
        return None
    return SEATS[0] if first > second else SEATS[1]


def secrets(view: View, seat: SeatId) -> Drawer:
    """Returns a player's drawer, or an empty one if this viewer may not open it."""
    return view.drawers.get(seat_only(seat)) or Drawer()


def enter(turn: Turn, phase: Phase, *queue: SeatId) -> None:
    turn.world.phase, turn.world.queue = phase, list(queue)
