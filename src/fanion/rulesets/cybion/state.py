"""What a Cybion event stores. Capsules' numbers and validity, and the missions, are in the drawers."""

from dataclasses import dataclass, field
from enum import StrEnum

from fanion import engine
from fanion.engine import ORGANISER, Battle, Phrase, SeatId, Stage
from fanion.engine.parts.filed_lists import FiledList
from fanion.rulesets.cybion.defaults import Deployment, Scenario
from fanion.rulesets.cybion.settings import Settings

SPACE = "space"
MINUTE = 60


class Phase(StrEnum):
    CHECK_IN = "check_in"
    LANDING = "landing"
    PLAY = "play"
    BUILDING = "building"
    NIGHT = "night"
    REPAIRS = "repairs"
    DEPOSITS = "deposits"
    FINALE = "finale"
    ENDED = "ended"


@dataclass(slots=True)
class Army:
    place: str = SPACE
    present: bool = True
    landed: bool = False
    beaten: bool = False
    """It lost its last battle."""
    retreated: bool = False
    """It has not moved since."""
    since: int = 0
    """When it last had a game, or the day began."""
    units: FiledList | None = None
    contingent: FiledList | None = None


@dataclass(slots=True)
class Depot:
    owner: str
    ps: int
    operational: bool = False


@dataclass(slots=True, kw_only=True)
class TableBattle(Battle):
    figures: tuple[int, int]
    """As they stood when it began."""
    depot: str | None
    """Whose is on the zone."""
    waiting: dict[str, list[SeatId]] = field(default_factory=dict)
    """By alliance, the armies that its captain has yet to pick from."""
    scenario: Scenario | None = None
    deployment: Deployment | None = None
    objectives: list[int] | None = None
    """How many capsules each is. None until they are set."""
    from_the_ground: int = 0
    """How many of them, the first ones, were lying on the zone."""
    reinforced: list[SeatId] = field(default_factory=list)
    lender: SeatId | None = None
    owed: int = 0
    """How many capsules are still to be picked: by the defender of a depot, or else by the loser."""
    retreating: list[SeatId] = field(default_factory=list)
    gained: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By alliance, PR and capsules."""

    @property
    def sides(self) -> tuple[str, str]:
        assert self.teams is not None
        return self.teams

    @property
    def decided(self) -> bool:
        """Played or not, only the clearing up is left."""
        return self.stage in (Stage.SETTLED, Stage.CANCELLED)

    @property
    def fighters(self) -> tuple[SeatId, SeatId]:
        return self.attackers[0], self.defenders[0]


@dataclass(slots=True)
class Zone:
    planet: int
    left: int
    right: int
    roads: list[str]
    flag: str | None = None
    depot: Depot | None = None
    intruder: str | None = None
    """The alliance that came last, while two are there."""
    settled: str | None = None
    """The alliance that was alone there when a round or battle ended, for as long as it stays so."""
    raidable: bool = False
    battle: TableBattle | None = None


@dataclass(slots=True)
class Mission:
    alliance: str
    day: int
    text: Phrase
    fulfilled: bool = False


@dataclass(slots=True)
class Alliance:
    pr: int = 0
    landing: str | None = None
    built: int = 0
    zone_points: list[int] = field(default_factory=list)
    """Banked, day by day."""
    awards: int = 0
    """Points given by hand, less penalties."""
    valid: int | None = None
    """Its valid capsules in operational depots, once that is revealed."""


@dataclass(slots=True)
class Round:
    number: int = 0
    queue: list[str] = field(default_factory=list)
    """The alliances that have yet to move. Empty between rounds."""
    due: int | None = None
    paused: bool = False
    moved: list[SeatId] = field(default_factory=list)
    deposited: list[SeatId] = field(default_factory=list)
    arrivals: list[SeatId] = field(default_factory=list)
    last: int = 0
    """1 for the last round up to space, and 2 for the last one down."""


@dataclass(slots=True)
class World:
    zones: dict[str, Zone]
    armies: dict[SeatId, Army]
    alliances: dict[str, Alliance]
    phase: Phase = Phase.CHECK_IN
    day: int = 0
    initiative: list[str] = field(default_factory=list)
    round: Round = field(default_factory=Round)
    earlier_rounds: int = 0
    """Day 1's, once day 2 has begun."""
    freeze: int = 0
    frozen: bool = False
    capsules: dict[str, int] = field(default_factory=dict)
    """How many each holder has."""
    missions: dict[str, Mission] | None = None
    """Once they are revealed."""

    def at(self, place: str) -> list[SeatId]:
        return [seat for seat, army in self.armies.items() if army.place == place and army.present]

    def whereabouts(self) -> dict[str, list[SeatId]]:
        """`at`, for every place at once."""
        found: dict[str, list[SeatId]] = {place: [] for place in (*self.zones, SPACE)}
        for seat, army in self.armies.items():
            if army.present:
                found[army.place].append(seat)
        return found

    def near(self, place: str) -> list[str]:
        """That zone, and those one road away."""
        return [place, *self.zones[place].roads] if place in self.zones else []

    def busy(self, seat: SeatId) -> bool:
        """On a zone where a battle is being fought or cleared up."""
        zone = self.zones.get(self.armies[seat].place)
        return zone is not None and zone.battle is not None

    def depots(self, alliance: str) -> dict[str, Depot]:
        return {place: zone.depot for place, zone in self.zones.items() if zone.depot and zone.depot.owner == alliance}


@dataclass(slots=True)
class Drawer(engine.Drawer):
    """The referees have all of each. An alliance has its own capsules, and a captain their own missions."""

    capsules: dict[str, list[int]] = field(default_factory=dict)
    """By holder."""
    valid: dict[int, bool] = field(default_factory=dict)
    objectives: dict[str, list[list[int]]] = field(default_factory=dict)
    """By battle, the capsules of each objective."""
    missions: dict[str, Mission] = field(default_factory=dict)


View = engine.View[Settings, World, Drawer]
Turn = engine.Turn[Settings, World, Drawer]


def table(number: int) -> str:
    return f"table{number}"


def planet(index: int) -> str:
    return f"planet{index + 1}"


def alliances_at(view: View, place: str) -> list[str]:
    return list(dict.fromkeys(map(view.team_of, view.world.at(place))))


def armies_of(view: View, alliance: str, place: str | None = None) -> list[SeatId]:
    seats, armies = view.seats, view.world.armies.items()
    return [s for s, army in armies if seats[s].team == alliance and army.present and place in (None, army.place)]


def concerns(view: View, *alliances: str) -> bool:
    """A player has no use for the decisions of other alliances. Referees and the hall follow them all."""
    seat = view.seats.get(view.viewer.seat or ORGANISER)
    return seat is None or view.viewer.organiser or seat.team in alliances


def choice_due(view: View) -> int:
    return view.now + view.settings.choice_minutes * MINUTE
