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
    """True if it lost its last battle."""
    retreated: bool = False
    """True if it has retreated, and has not moved since."""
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
    """A battle of Cybion, on one of the hall's tables."""

    figures: tuple[int, int]
    """The zone's left and right figures, as they stood when the battle began."""
    depot: str | None
    """The alliance whose depot is on the zone, if there is one."""
    waiting: dict[str, list[SeatId]] = field(default_factory=dict)
    """For each alliance, the armies from which its captain has yet to pick the one that fights."""
    scenario: Scenario | None = None
    deployment: Deployment | None = None
    objectives: list[int] | None = None
    """How many capsules each objective holds, or None until they are set."""
    from_the_ground: int = 0
    """How many of the objectives, counted from the first, were already lying on the zone."""
    reinforced: list[SeatId] = field(default_factory=list)
    lender: SeatId | None = None
    owed: int = 0
    """How many capsules are still to be picked: by the defender of a depot, or else by the loser."""
    retreating: list[SeatId] = field(default_factory=list)
    gained: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The PR and the capsules that each alliance won."""

    @property
    def sides(self) -> tuple[str, str]:
        assert self.teams is not None
        return self.teams

    @property
    def decided(self) -> bool:
        """Tells whether it is over, played or not, so that only its aftermath is left."""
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
    """The points that its zones scored on each day that has closed."""
    awards: int = 0
    """The points that the referees have awarded it, less their penalties."""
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
    """It is 1 for the last round up to space, 2 for the last one down, and otherwise 0."""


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
    """The number of rounds played on day 1, once day 2 has begun."""
    freeze: int = 0
    frozen: bool = False
    capsules: dict[str, int] = field(default_factory=dict)
    """How many capsules each holder has."""
    missions: dict[str, Mission] | None = None
    """Every alliance's missions, once they are revealed."""

    def at(self, place: str) -> list[SeatId]:
        return [seat for seat, army in self.armies.items() if army.place == place and army.present]

    def whereabouts(self) -> dict[str, list[SeatId]]:
        """Returns the armies that are present at every place, in one pass."""
        found: dict[str, list[SeatId]] = {place: [] for place in (*self.zones, SPACE)}
        for seat, army in self.armies.items():
            if army.present:
                found[army.place].append(seat)
        return found

    def near(self, place: str) -> list[str]:
        """Lists that zone, and those that are one road away."""
        return [place, *self.zones[place].roads] if place in self.zones else []

    def busy(self, seat: SeatId) -> bool:
        """Tells whether an army is on a zone where a battle is being fought or cleared up."""
        zone = self.zones.get(self.armies[seat].place)
        return zone is not None and zone.battle is not None

    def depots(self, alliance: str) -> dict[str, Depot]:
        return {place: zone.depot for place, zone in self.zones.items() if zone.depot and zone.depot.owner == alliance}


@dataclass(slots=True)
class Drawer(engine.Drawer):
    """An audience's secrets. The referees have them all, an alliance its own capsules, and a captain their missions."""

    capsules: dict[str, list[int]] = field(default_factory=dict)
    """The numbers of each holder's capsules."""
    valid: dict[int, bool] = field(default_factory=dict)
    objectives: dict[str, list[list[int]]] = field(default_factory=dict)
    """For each battle, the numbers of the capsules in each objective."""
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
    """Tells whether the viewer follows any of these alliances. A player follows their own, and others follow all."""
    seat = view.seats.get(view.viewer.seat or ORGANISER)
    return seat is None or view.viewer.organiser or seat.team in alliances


def choice_due(view: View) -> int:
    return view.now + view.settings.choice_minutes * MINUTE
