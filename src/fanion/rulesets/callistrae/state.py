"""Callistrae's state. Pr are resource points, a FAC is a conquest force and a FAD a defence force."""

from dataclasses import dataclass, field
from enum import StrEnum

from fanion import engine
from fanion.boards.hexes import Hex, HexMap, position
from fanion.engine import Battle, Phrase, SeatId
from fanion.rulesets.callistrae.defaults import Stratagem
from fanion.rulesets.callistrae.settings import Role, Settings, Work


class Phase(StrEnum):
    MUSTER = "muster"
    LANDING = "landing"
    PAPER = "paper"
    """The organiser is copying in the position at the start of the next turn."""
    INITIATIVE = "initiative"
    PRECEDENCE = "precedence"
    UPKEEP = "upkeep"
    MOVEMENT = "movement"
    ENCOUNTERS = "encounters"
    TRUCE = "truce"
    """The turn is played out, and waits for its calendar to end."""
    ENDED = "ended"


BEFORE_THE_MOVES = (Phase.INITIATIVE, Phase.PRECEDENCE, Phase.UPKEEP)


class Presence(StrEnum):
    MUSTERING = "mustering"
    LANDING = "landing"
    PLAYING = "playing"
    OUT = "out"


class Kind(StrEnum):
    FAC = "FAC"
    FAD = "FAD"


@dataclass(slots=True)
class Unit:
    id: str
    name: str
    role: Role
    points: int
    fit: bool = True
    upgrades: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Force:
    id: str
    owner: SeatId
    kind: Kind
    number: int
    hex: Hex
    units: list[Unit]
    airborne: int = 0
    arrival: int = 0
    """Orders the forces on a hex by when they came: the latest has the highest number."""
    came_from: Hex | None = None

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def fit_units(self) -> list[Unit]:
        return [unit for unit in self.units if unit.fit]


@dataclass(slots=True)
class Player:
    presence: Presence = Presence.MUSTERING
    faction: Phrase = field(default_factory=dict)
    army: list[Unit] = field(default_factory=list)
    """Their starting list, until it lands."""
    stand_in: bool = False
    """True while they play a list that was filled in for them, and may still swap it for their own."""
    allowance: int | None = None
    """The most points that their own list may have, if the organiser has set them."""
    pr: int = 0
    awarded: int = 0
    """The Pr that the organiser has awarded them, to collect at the next harvest."""
    wins: int = 0


@dataclass(slots=True)
class Order:
    """A move as a player gives it."""

    to: Hex
    by_air: bool = False
    buy: bool = False
    claim: bool = False
    """True to buy the hex that the force stands on before it moves."""
    via: str | None = None
    """The hexes that it crosses, if there is a choice of routes."""


@dataclass(slots=True)
class Flight:
    force: str
    origin: Hex
    origin_owner: SeatId | None


@dataclass(slots=True)
class Arrival:
    """A force has entered a hex held against it, and those it intercepted are choosing what to do."""

    force: str
    buy: bool
    intercepted: list[SeatId]
    asked_at: int
    due: int
    flight: Flight | None = None


@dataclass(slots=True)
class Scenario:
    mission: Phrase
    rule: str
    deployment: Phrase | None = None
    night: int | None = None


@dataclass(slots=True)
class Side:
    seat: SeatId
    units: list[Unit]
    """Its fit units as they were when the battle opened, and later only those that it commits."""
    committed: bool = False
    stratagem: Stratagem | None = None
    """Its stratagem, once that is revealed."""
    seize: int | None = None
    withdrawal_turn: int = 0
    """The game turn of its last withdrawal test."""
    withdrew: bool = False


@dataclass(slots=True, kw_only=True)
class Encounter(Battle):
    """A battle of Callistrae, between one attacker and one defender."""

    sides: list[Side]
    """Its two sides, the attacker first."""
    flight: Flight | None = None
    scenarios: list[Scenario] = field(default_factory=list)
    """Its scenario once that is rolled, or two while an airborne attacker chooses."""
    retreats: list[str] = field(default_factory=list)
    favoured: SeatId | None = None
    """For a carried battle, the player who had the better initiative in the turn when it began."""

    @property
    def hex(self) -> Hex:
        return Hex(self.place)

    @property
    def attacker(self) -> Side:
        return self.sides[0]

    @property
    def defender(self) -> Side:
        return self.sides[1]

    def side(self, seat: SeatId | None) -> Side:
        return self.attacker if seat == self.attacker.seat else self.defender

    def against(self, side: Side) -> Side:
        return self.defender if side is self.attacker else self.attacker


@dataclass(slots=True)
class Clash:
    """A hex where battle is pending: its attacker fights each defender in turn, until beaten."""

    attacker: SeatId
    defenders: list[SeatId]
    garrison: SeatId | None = None
    """The player whose outpost is there, if none of their forces is."""
    flight: Flight | None = None
    battle: Encounter | None = None
    carried: bool = False
    """True if this turn may end without its battle."""


@dataclass(slots=True)
class Round:
    """The part of the state that starts afresh each turn."""

    rolls_due: int = 0
    moves_due: int = 0
    ends: int = 0
    due: int = 0
    """The deadline of the upkeeps, or of the one player being waited for."""
    rolls: dict[SeatId, int] = field(default_factory=dict)
    scouting: list[SeatId] = field(default_factory=list)
    """The players who missed their initiative roll, and so are on reconnaissance."""
    ranking: list[SeatId] = field(default_factory=list)
    """The players in the order of their initiative rolls and tie-breaks."""
    order: list[SeatId] = field(default_factory=list)
    queue: list[SeatId] = field(default_factory=list)
    """The players who have yet to land or to move. It is the first one's turn."""
    called: bool = False
    """True once the clock of the first player in the queue has started."""
    harvests: dict[SeatId, int] = field(default_factory=dict)
    upkept: list[SeatId] = field(default_factory=list)
    """The players whose upkeep is closed."""
    moved: list[str] = field(default_factory=list)
    tried_to_evade: list[SeatId] = field(default_factory=list)
    arrival: Arrival | None = None
    clashes: dict[Hex, Clash] = field(default_factory=dict)


@dataclass(slots=True)
class World:
    board: HexMap
    players: dict[SeatId, Player]
    phase: Phase = Phase.MUSTER
    chapter: int = 1
    turn: int = 0
    turns_before_chapter: int = 0
    round: Round = field(default_factory=Round)
    forces: dict[str, Force] = field(default_factory=dict)
    control: dict[Hex, SeatId] = field(default_factory=dict)
    works: dict[Hex, list[Work]] = field(default_factory=dict)
    accords: list[tuple[SeatId, SeatId]] = field(default_factory=list)
    offers: list[tuple[SeatId, SeatId]] = field(default_factory=list)
    """The open offers of an accord, each as its sender and its recipient."""

    @property
    def chapter_turn(self) -> int:
        return self.turn - self.turns_before_chapter

    def seats(self, presence: Presence) -> list[SeatId]:
        return [seat for seat, player in self.players.items() if player.presence is presence]

    def forces_of(self, seat: SeatId) -> list[Force]:
        return [force for force in self.forces.values() if force.owner == seat]

    def forces_at(self, place: Hex) -> list[Force]:
        return [force for force in self.forces.values() if force.hex == place]

    def hexes_of(self, seat: SeatId) -> list[Hex]:
        return sorted([place for place, owner in self.control.items() if owner == seat], key=position)

    def put_out(self, seat: SeatId) -> None:
        player = self.players[seat]
        player.presence, player.army, player.stand_in, player.allowance = Presence.OUT, [], False, None
        self.accords = [pair for pair in self.accords if seat not in pair]
        self.offers = [pair for pair in self.offers if seat not in pair]

    def has(self, place: Hex, work: Work) -> bool:
        return work in self.works.get(place, ())

    def hostile(self, seat: SeatId, other: SeatId | None) -> bool:
        accords = self.accords
        return other is not None and other != seat and (seat, other) not in accords and (other, seat) not in accords


@dataclass(slots=True)
class Filed:
    """A move that is filed ahead, with the price and the defenders that its player was shown."""

    order: Order
    price: int
    defenders: list[SeatId]


@dataclass(slots=True)
class Drawer(engine.Drawer):
    """One player's secrets."""

    roll_for_me: bool = False
    evade_if_silent: bool = False
    maintain_if_silent: bool = True
    filed: dict[str, Filed] = field(default_factory=dict)
    """Their filed moves, by force."""
    stratagems: dict[str, Stratagem] = field(default_factory=dict)
    """Their secret stratagem in each battle."""


View = engine.View[Settings, World, Drawer]
Turn = engine.Turn[Settings, World, Drawer]


def is_last_turn(view: View) -> bool:
    """CAL-2: tells whether the chapter ends with this turn, by its length or for want of players."""
    return view.world.chapter_turn >= view.settings.chapter_turns or len(view.world.seats(Presence.PLAYING)) < 2


def battle_due(view: View) -> int:
    """CAL-34: returns the deadline of a battle that can be played from now on."""
    return max(view.world.round.ends, view.now + view.settings.confirm_hours * engine.HOUR)


def choice_due(view: View) -> int:
    """CAL-34: returns the deadline of a choice that opens now."""
    return view.now + view.settings.choice_hours * engine.HOUR
