"""The context that a rule runs in. It changes the state, rolls dice and records events."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from fanion.engine.basics.events import Event, Roll, Sum
from fanion.engine.basics.seats import NOBODY, PUBLIC, SPECTATOR, Audience, Seat, SeatId, Team, seat_only, team_only
from fanion.engine.core.battle import Battle
from fanion.engine.core.dice import Dice, fingerprint
from fanion.engine.core.state import D, S, Sighting, State, View, W


@dataclass(slots=True)
class Command:
    """One input to a campaign, such as an answer or a deadline. The journal keeps it, so that it can be replayed."""

    kind: Literal["open", "answer", "deadline", "notice", "hold", "archive", "upgrade"]
    at: int
    by: SeatId | None = None
    about: str = ""
    """The decision's id, or a notice's event key."""
    answer: dict[str, Any] = field(default_factory=dict)
    proxy: bool = False
    """True if the organiser gave it for that seat."""
    reason: str = ""
    """A citation of the organiser's reason."""


@dataclass(slots=True)
class Revision:
    """What an entry does to earlier ones."""

    strikes: list[int] = field(default_factory=list)
    """The entries that no longer count."""
    amends: dict[int, dict[str, Any]] = field(default_factory=dict)
    """By entry, the fields that take the place of those in its answer."""
    defaults: dict[int, list[str]] = field(default_factory=dict)
    """By entry, the decisions that lapse just before it so that it can still apply."""
    retells: list[int] = field(default_factory=list)
    """The entries that now turn out otherwise."""
    reopens: list[str] = field(default_factory=list)
    """The ids of the battles that had ended, and now have not."""


@dataclass(slots=True)
class Outcome:
    """All that one command did, besides changing the state."""

    command: Command
    audience: Audience = PUBLIC
    """Who may read what was asked and answered. That someone acted, and when, is always public."""
    on_behalf: tuple[SeatId, ...] = ()
    events: list[Event] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    """The battles that ended, and so left the state."""
    revealed: list[tuple[Audience, Audience]] = field(default_factory=list)
    """Each drawer that a rule let show, and to whom."""
    published: list[str] = field(default_factory=list)
    """The fields of a secret answer that took effect in public."""
    revision: Revision | None = None
    rolled_before: frozenset[str] = frozenset()
    """If the command is being replayed, the purposes that it rolled for the first time."""
    seeds: tuple[int, int] | None = None
    """If it is being replayed, the open and secret seeds that are sealed today. A new roll must not use a known one."""


class Turn(View[S, W, D]):
    """A view with every drawer open, through which a rule changes the state, rolls dice and tells events."""

    __slots__ = ("_dice", "_untold", "lapsing", "outcome")

    def __init__(self, state: State[S, W, D], dice: Dice, outcome: Outcome) -> None:
        View.__init__(self, state.public, state.drawers, SPECTATOR)
        self.outcome = outcome
        self.lapsing: SeatId | None = None
        self._dice = dice
        self._untold: dict[Audience, list[Roll]] = {}

    @property
    def actor(self) -> SeatId:
        """Returns who answered, or who was being waited for."""
        return self.lapsing or self.outcome.command.by or self.outcome.on_behalf[0]

    def roll(self, purpose: str, *, sides: int = 6, audience: Audience = PUBLIC, by: str | None = None) -> int:
        """Rolls one die. The next event told to that audience shows it."""
        return self.roll_many(purpose, 1, sides=sides, audience=audience, by=by)[0]

    def roll_many(
        self,
        purpose: str,
        count: int,
        *,
        sides: int = 6,
        audience: Audience = PUBLIC,
        real: list[int] | None = None,
        marks: tuple[str, ...] = (),
        by: str | None = None,
    ) -> list[int]:
        """Rolls, or takes the faces of real dice. The next event told to that audience shows them."""
        roll = self.roll_aside(purpose, count, sides=sides, audience=audience, real=real, marks=marks, by=by)
        self.show(roll, audience)
        return roll.faces

    def roll_aside(
        self,
        purpose: str,
        count: int,
        *,
        sides: int = 6,
        audience: Audience = PUBLIC,
        real: list[int] | None = None,
        marks: tuple[str, ...] = (),
        by: str | None = None,
    ) -> Roll:
        """Rolls for a rule that tells its events later, and must then `show` the roll."""
        real = real if real and len(real) == count else None
        seed = self.drawers[NOBODY].abandoned.get(purpose)
        seed = seed or (None if real else self._seed_name(secret=audience != PUBLIC))
        faces = self._dice.faces(seed, purpose, count, sides) if seed else list(real or ())
        return Roll(purpose, sides, faces, seed, marks, by)

    def show(self, roll: Roll, audience: Audience = PUBLIC) -> None:
        """Has the next event that is told to that audience show the roll."""
        self._untold.setdefault(audience, []).append(roll)

    def tell(
        self,
        key: str,
        rule: str | None = None,
        /,
        *,
        audience: Audience = PUBLIC,
        topic: str | None = None,
        sums: Iterable[Sum] = (),
        **args: Any,
    ) -> None:
        """Writes an event. Its arguments are plain JSON values."""
        self.outcome.events.append(Event(key, args, rule, audience, topic, self._untold.pop(audience, []), list(sums)))

    def reveal(self, audience: Audience, *, to: Audience = PUBLIC) -> D:
        """Opens a drawer for a rule that lets its content show to another audience."""
        self.outcome.revealed.append((audience, to))
        return self.drawers[audience]

    def publish(self, names: Iterable[str]) -> None:
        """Says that these fields of a secret answer take effect in public. The others stay secret."""
        self.outcome.published += names

    def disclose(self, source: Audience, to: Audience, subject: str, figure: int, *, turn: int) -> None:
        """Lets an audience learn one figure from another's drawer. It is dated, and does not follow later changes."""
        self.reveal(source, to=to)
        self.drawers[to].sightings[subject] = Sighting(figure, self.now, turn)

    def add_seat(self, seat: Seat, drawer: D) -> SeatId:
        """Adds a seat for someone who joins late. The store makes its invitation."""
        new = SeatId(f"p{len(self.seats) + 1}")
        self.seats[new], self.drawers[seat_only(new)] = seat, drawer
        return new

    def add_team(self, name: str, team: Team, drawer: D) -> None:
        """Adds a team in mid-play, or gives one a new name and colour."""
        self.teams[name] = team
        self.drawers.setdefault(team_only(name), drawer)

    def archive(self, battle: Battle) -> None:
        """Hands a finished battle to the journal. The ruleset drops it from its world."""
        self.outcome.battles.append(battle)

    def restore(self, state: State[S, W, D]) -> None:
        """Puts another state in the place of the present one."""
        for part in fields(self.public):
            setattr(self.public, part.name, getattr(state.public, part.name))
        self.drawers.clear()
        self.drawers.update(state.drawers)
        View.__init__(self, self.public, self.drawers, self.viewer)

    def adopt(self, settings: S) -> None:
        """Replaces the campaign's settings from now on."""
        self.settings = self.public.settings = settings

    def renew_seed(self) -> None:
        """Reveals the seed of the open rolls so far, and seals the next. A ruleset calls it between turns."""
        self._publish("seed.revealed", self._seed_name(secret=False))
        self.public.open_seed += 1
        self._publish("seed.sealed", self._seed_name(secret=False))

    def retire_seeds(self) -> None:
        """Replaces both seeds, so that an archive holds every seed that its rolls used, and no live one.

        Players do not see the secret seed until play ends.
        """
        if not self.public.over:
            self.renew_seed()
            self._publish("seed.revealed", self._seed_name(secret=True), NOBODY)
            self.public.secret_seed += 1
            self._publish("seed.sealed", self._seed_name(secret=True))

    def finish(self) -> None:
        """Ends play and reveals the seeds."""
        public = self.public
        public.over = True
        self._publish("seed.revealed", self._seed_name(secret=False))
        for n in range(public.first_kept_seed, public.secret_seed + 1):
            self._publish("seed.revealed", f"secret-{n}")
        public.open_seed += 1
        public.first_kept_seed = public.secret_seed = public.secret_seed + 1

    def open(self) -> None:
        """Starts play, or takes it up again after `finish`, under two newly sealed seeds."""
        self.public.over = False
        self._publish("seed.sealed", self._seed_name(secret=False))
        self._publish("seed.sealed", self._seed_name(secret=True))

    def close(self) -> Outcome:
        if self._untold:
            raise RuntimeError(f"Dice were rolled and no event shows them: {self._untold}")
        return self.outcome

    def _seed_name(self, *, secret: bool) -> str:
        open_seed, secret_seed = self.outcome.seeds or (self.public.open_seed, self.public.secret_seed)
        return f"secret-{secret_seed}" if secret else f"open-{open_seed}"

    def _publish(self, key: Literal["seed.sealed", "seed.revealed"], name: str, audience: Audience = PUBLIC) -> None:
        if seed := self._dice.seed(name):
            shown = {"hash": fingerprint(seed)} if key == "seed.sealed" else {"seed": seed}
            self.outcome.events.append(Event(key, {"name": name, **shown}, audience=audience))


AnyTurn = Turn[Any, Any, Any]
