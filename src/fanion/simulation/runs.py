"""Plays one campaign of an experiment with bots, and records what happened."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Literal

from fanion.engine import Game, Message, Stage, new_game
from fanion.engine.core.turn import Outcome
from fanion.formats import archives
from fanion.simulation.battle_model import Model, Tables
from fanion.simulation.bots import Bots, StuckError

_CURIOSITY = 0.25

BotKind = Literal["random", "sensible", "mixed"]
"""Among `mixed` bots one side is sensible, each in its turn, and the others are random."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Experiment:
    """What to simulate. Every run is on the same map, and has the same seed under `settings` as under `against`."""

    ruleset: str
    runs: int
    players: int | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    against: dict[str, Any] | None = None
    seed: int = 0
    map_seed: int = 0
    bots: BotKind = "sensible"
    absent: float = 0.0
    model: Model = field(default_factory=Model)

    @property
    def variants(self) -> list[dict[str, Any]]:
        return [self.settings] if self.against is None else [self.settings, self.against]

    def open(self, settings: dict[str, Any], run: int = 0, *, journal: bool = False) -> Game:
        seed = f"{self.seed}/{run}"
        return new_game(
            self.ruleset, self.players, seed=seed, settings=settings, map_seed=self.map_seed, journal=journal
        )


@dataclass(slots=True)
class TurnRecord:
    players: int
    """How many players were still in."""
    battles: int = 0
    """How many battles were played."""
    outings: int = 0
    """How many players came to those battles."""
    tables: int = 0
    """The most battles under way at once, if the kind of play counts tables."""
    leader: str | None = None
    """Who led at its end, unless the lead was shared."""


@dataclass(slots=True)
class Record:
    finished: bool = False
    decisions: int = 0
    battles: int = 0
    """How many battles ended, played or not."""
    turns: list[TurnRecord] = field(default_factory=list)
    starts: dict[str, str] = field(default_factory=dict)
    """Where each seat or team in the standings started."""
    firsts: list[str] = field(default_factory=list)
    winner: str = ""
    """One of those in first place, drawn by lot."""
    sensible: str = ""
    """The side that played sensibly, among mixed bots."""
    eliminated: dict[str, int] = field(default_factory=dict)
    """The turn in which each side first went out."""
    places: Counter[str] = field(default_factory=Counter)
    accounts: set[str] = field(default_factory=set)
    """The accounts in which anything changed."""


def play(experiment: Experiment, settings: dict[str, Any], run: int, save: Path | None = None) -> Record:
    game, seed = experiment.open(settings, run, journal=save is not None), f"{experiment.seed}/{run}"
    observer = _Observer(game)
    record, sides = observer.record, sorted(row.seat for row in game.standings())
    record.sensible = sides[run % len(sides)] if experiment.bots == "mixed" else ""
    sensible = {
        seat
        for seat, holder in game.view().seats.items()
        if experiment.bots == "sensible" or record.sensible in (seat, holder.team)
    }
    bots = Bots(
        Random(seed), experiment.absent, sensible=sensible, tables=Tables(experiment.model, seed), curiosity=_CURIOSITY
    )
    try:
        for outcome in bots.play(game):
            observer.note(outcome)
        observer.finish(Random(f"{seed}/lot"))
    except StuckError:
        pass
    if save:
        _save(game, save)
    return record


class _Observer:
    """Fills in a record from what a spectator sees."""

    def __init__(self, game: Game) -> None:
        self.record, self._rules, self._view = Record(), game.ruleset, game.view()
        self._title: Message | None = None
        self._number = 0
        self._follow_the_turn()

    def note(self, outcome: Outcome) -> None:
        record, rules = self.record, self._rules
        record.decisions += 1
        record.battles += len(outcome.battles)
        for battle in outcome.battles:
            if record.turns and battle.stage is Stage.SETTLED and battle.revision:
                record.turns[-1].battles += 1
                record.turns[-1].outings += sum(map(len, battle.seats_by_side))
                record.places.update([battle.place] if battle.place else [])
        if rules.vocabulary:
            record.accounts.update(change.account for event in outcome.events for change in event.sums)
        if rules.play.counts_tables and record.turns:
            record.turns[-1].tables = max(record.turns[-1].tables, len(rules.battles(self._view)))
        if not self._view.public.over:
            self._follow_the_turn()

    def finish(self, lot: Random) -> None:
        record = self.record
        record.finished, record.firsts = True, self._close_turn()
        record.winner = lot.choice(record.firsts)
        if not self._rules.lab.starts:
            record.starts = {row.seat: row.seat for row in self._rules.standings(self._view)}

    def _follow_the_turn(self) -> None:
        lab, record, view = self._rules.lab, self.record, self._view
        if lab.turn:
            number = lab.turn(view)
        else:
            title = self._rules.status(view).title
            number, self._title = self._number + (title != self._title), title
        if number > self._number:
            self._close_turn()
            if lab.starts and not record.turns:
                record.starts = dict(lab.starts(view))
            out = [seat for seat, holder in view.seats.items() if {seat, holder.team} & record.eliminated.keys()]
            # A turn with no choice in it passes within one command.
            record.turns += [TurnRecord(len(view.seats) - len(out)) for _ in range(number - self._number)]
            self._number = number

    def _close_turn(self) -> list[str]:
        """Records the end of a turn, and returns those who lead."""
        record, eliminated = self.record, self._rules.lab.eliminated
        firsts: list[str] = [row.seat for row in self._rules.standings(self._view) if row.rank == 1]
        if record.turns:
            record.turns[-1].leader = firsts[0] if len(firsts) == 1 else None
            for side in eliminated(self._view) if eliminated else ():
                record.eliminated.setdefault(side, len(record.turns))
        return firsts


def _save(game: Game, path: Path) -> None:
    assert game.journal
    game.change_hands("archive.exported")
    manifest = archives.Manifest(
        whole=True,
        id=game.journal.head[:10],
        name=path.stem,
        ruleset=game.ruleset.name,
        public=False,
        entries=game.journal.number,
        head=game.journal.head,
        seats=[archives.SeatRecord(code=seat, name="") for seat in game.seats],
        notes=[],
        stories=[],
        photos=[],
    )
    with path.open("wb") as file:
        archives.write(file, manifest, game.journal.entries, [])
