"""What an AMJH campaign stores. The world is public; armies and stocks are in the drawers."""

from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter
from typing import ClassVar

from fanion import engine
from fanion.boards.squares import SquareMap
from fanion.engine import HOUR, Battle, Envelopes, SeatId, Stage
from fanion.rulesets.amjh.defaults import Box, Objective, Scenario
from fanion.rulesets.amjh.settings import Settings

_NUMBER = attrgetter("number")


class Phase(StrEnum):
    MUSTER = "muster"
    DEPLOYMENT = "deployment"
    PAPER = "paper"
    """The organiser is copying in a campaign that was begun on paper."""
    ORDERS = "orders"
    OPEN_ORDERS = "open_orders"
    LULL = "lull"
    """The moves brought no battle, and the organiser may apply the variant."""
    COMBAT = "combat"
    LOGISTICS = "logistics"
    """Each player spends and then reorganises, at their own pace."""
    VERDICT = "verdict"
    ENDED = "ended"


@dataclass(slots=True)
class Model:
    id: str
    name: str
    tv: int
    boxes: list[Box]
    infantry: bool = False
    damage: int = 0
    """How many of its boxes are crossed. One more than it has means that it is dead."""
    equipment: list[str] = field(default_factory=list)
    survivor: bool = False
    """True if models of its group have died, and have not all been replaced."""

    def copy(self) -> "Model":
        """Returns a copy. Each preview of a basket copies an army, and `deepcopy` would take most of its time."""
        return Model(
            self.id, self.name, self.tv, [*self.boxes], self.infantry, self.damage, [*self.equipment], self.survivor
        )

    @property
    def alive(self) -> bool:
        return self.damage <= len(self.boxes)


@dataclass(slots=True)
class CombatGroup:
    id: str
    name: str
    models: list[Model]


@dataclass(slots=True)
class Army:
    pl: int
    groups: list[CombatGroup] = field(default_factory=list)
    unlisted: int = 0
    """The TV that no list describes."""
    unlisted_lost: int = 0
    """The TV with no list that was lost in battle, and has not been replaced."""
    unspent: int = 0
    """The TV of its starting size that its list left unspent."""

    @property
    def models(self) -> list[Model]:
        return [model for group in self.groups for model in group.models]

    @property
    def living_tv(self) -> int:
        return self.unlisted + sum([model.tv for group in self.groups for model in group.models if model.alive])

    @property
    def tv(self) -> int:
        """AMJ-14: returns its TV. Unspent points count for as long as something of the army lives."""
        living = self.living_tv
        return living + self.unspent if living else 0

    def copy(self) -> "Army":
        groups = [CombatGroup(group.id, group.name, [model.copy() for model in group.models]) for group in self.groups]
        return Army(self.pl, groups, self.unlisted, self.unlisted_lost, self.unspent)


@dataclass(slots=True)
class Marker:
    """The part of an army that everyone sees: its owner, its number and its sector."""

    owner: SeatId
    number: int
    place: str | None
    """Its sector, or None while it has no living model."""
    came_from: str | None = None

    @property
    def id(self) -> str:
        return army_id(self.owner, self.number)


def army_id(seat: SeatId, number: int) -> str:
    return f"{seat}-army{number}"


@dataclass(slots=True)
class Player:
    vp: int = 0
    op: int = 0
    levels: list[int | None] = field(default_factory=list)
    """The success level at the end of each turn, in tenths."""
    commander: SeatId | None = None
    """The ally who gives their orders."""
    objective: Objective | None = None
    """Their personal objective, once it is revealed."""
    bonus: int = 0
    """The VP of their objective, once it is marked as fulfilled."""


@dataclass(slots=True, kw_only=True)
class Engagement(Battle):
    """A battle of AMJH, with the armies that fight it."""

    has_attacker: ClassVar[bool] = False

    armies: list[Marker]
    scenario: Scenario | None = None
    guests: dict[SeatId, str] = field(default_factory=dict)
    """The names of stand-ins from outside the campaign, by the player whom each replaces."""
    scores: dict[SeatId, tuple[int, int]] = field(default_factory=dict)
    """Each player's VP after the ratio, and their OP."""
    played: bool = False
    """True once someone has reported a game, and not just a forfeit."""

    @property
    def unplayed(self) -> bool:
        """Tells whether its game is still to be played, as it is after a disputed claim of forfeit."""
        return self.stage in (Stage.PLAYING, Stage.OVERDUE, Stage.DISPUTED) and not self.played

    @property
    def sides(self) -> tuple[list[SeatId], list[SeatId]]:
        return self.attackers, self.defenders

    def armies_of(self, *seats: SeatId) -> list[Marker]:
        return [marker for marker in self.armies if marker.owner in seats]


@dataclass(slots=True)
class LineUp:
    """One team's choice of the army that fights in a contested sector."""

    undecided: list[SeatId]
    army: str | None = None
    partner: str | None = None
    """A second army, to merge with the first if the enemy agrees."""
    consents: bool | None = None
    """Whether this team lets the enemy merge, or None until it has answered."""


@dataclass(slots=True)
class Clash:
    """A contested sector: first the teams' line-ups, and then their battle."""

    due: int
    line_ups: dict[str, LineUp] = field(default_factory=dict)
    """The line-ups by team. With three teams or more, it is empty until the organiser has paired two."""
    battle: Engagement | None = None


@dataclass(slots=True)
class Round:
    """The part of the state that starts afresh each turn."""

    due: int = 0
    envelopes: Envelopes = field(default_factory=lambda: Envelopes("", None, {}))
    queue: list[SeatId] = field(default_factory=list)
    """The players who have yet to move in the open."""
    ruled: bool = False
    """True once the organiser has decided on a turn with no battle, or has given the verdict."""
    next_queue: list[SeatId] = field(default_factory=list)
    """The order of the next turn's open moves, if the organiser has applied the variant (AMJ-11)."""
    clashes: dict[str, Clash] = field(default_factory=dict)
    fought: int = 0
    earned: dict[SeatId, int] = field(default_factory=dict)
    merged: list[SeatId] = field(default_factory=list)
    """The players who fought with two of their own armies as one."""
    spending: list[SeatId] = field(default_factory=list)
    reorganising: list[SeatId] = field(default_factory=list)


@dataclass(slots=True)
class World:
    board: SquareMap
    edges: dict[str, list[str]]
    """Each team's starting sectors."""
    players: dict[SeatId, Player]
    round: Round
    phase: Phase = Phase.MUSTER
    turn: int = 0
    markers: dict[str, Marker] = field(default_factory=dict)
    bases: dict[str, SeatId] = field(default_factory=dict)
    carried: dict[str, Engagement] = field(default_factory=dict)
    """The battles that wait for the next combat phase, by sector."""

    @property
    def battles(self) -> list[Engagement]:
        return [*(clash.battle for clash in self.round.clashes.values() if clash.battle), *self.carried.values()]

    def markers_of(self, seat: SeatId) -> list[Marker]:
        return sorted([marker for marker in self.markers.values() if marker.owner == seat], key=_NUMBER)

    def markers_at(self, place: str) -> list[Marker]:
        here = [marker for marker in self.markers.values() if marker.place == place]
        return sorted(here, key=lambda marker: (list(self.players).index(marker.owner), marker.number))

    def positions(self, seat: SeatId) -> dict[int, str]:
        """Returns the sector of each of that player's armies on the map, by number."""
        return {marker.number: marker.place for marker in self.markers_of(seat) if marker.place}

    def locked(self, seat: SeatId) -> list[int]:
        """Lists the numbers of that player's armies that are in a carried battle."""
        return [marker.number for battle in self.carried.values() for marker in battle.armies_of(seat)]

    def mobile(self, seat: SeatId) -> dict[int, str]:
        """Returns the sector of each of that player's armies that may move, by number."""
        locked = self.locked(seat)
        return {number: place for number, place in self.positions(seat).items() if number not in locked}


@dataclass(slots=True)
class Odds:
    """The TV and PL of a battle's two sides, in the order of `Engagement.sides`."""

    tv: tuple[int, int]
    pl: tuple[int, int]


@dataclass(slots=True)
class Drawer(engine.Drawer):
    pr: int = 0
    objective: Objective | None = None
    """In a seat's drawer, that player's secret objective. Their `pr` are kept there too."""

    armies: dict[str, Army] = field(default_factory=dict)
    """A team's own armies or, in a seat's drawer, copies of those that they play as a stand-in."""
    extra_moves: dict[SeatId, int] = field(default_factory=dict)
    support: dict[str, dict[SeatId, int]] = field(default_factory=dict)
    """For each battle, how many support points each player bought."""
    odds: dict[str, Odds] = field(default_factory=dict)
    """The odds of each battle, for its two teams, their stand-ins and the referees."""


View = engine.View[Settings, World, Drawer]
Turn = engine.Turn[Settings, World, Drawer]


def battle_due(view: View) -> int:
    return view.now + view.settings.battle_days * 24 * HOUR


def choice_due(view: View) -> int:
    return view.now + view.settings.choice_hours * HOUR
