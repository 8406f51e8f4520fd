"""What many runs add up to. A tally's size does not grow with their number."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from fanion.simulation.runs import Record
from fanion.simulation.statistics import Mean, Share

LEADER = "halfway_leader_wins"


@dataclass(slots=True)
class TurnTally:
    battles_each: Mean = field(default_factory=Mean)
    """The battles played by each player who is still in."""
    quiet: Share = field(default_factory=Share)
    tables: Mean = field(default_factory=Mean)
    most_tables: int = 0
    leader_wins: Share = field(default_factory=Share)
    eliminated: int = 0


@dataclass(slots=True)
class Tally:
    runs: int = 0
    finished: int = 0
    decisions: int = 0
    battles: int = 0
    sides: int = 0
    """How many sides compete in a campaign."""
    starts: dict[str, Share] = field(default_factory=dict)
    sensible_wins: Share = field(default_factory=Share)
    halfway_leader_wins: Share = field(default_factory=Share)
    with_elimination: Share = field(default_factory=Share)
    drawn: Share = field(default_factory=Share)
    """The campaigns in which the first place was shared."""
    measures: dict[str, Mean] = field(default_factory=dict)
    turns: list[TurnTally] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)
    accounts: dict[str, int] = field(default_factory=dict)
    """In how many campaigns each of a club's own accounts changed at all."""

    @property
    def stuck(self) -> int:
        return self.runs - self.finished

    def add(self, record: Record) -> None:
        """Adds one run. A campaign that got stuck counts only for its decisions and battles."""
        self.runs += 1
        self.decisions += record.decisions
        self.battles += record.battles
        if not record.finished:
            return
        self.finished += 1
        self.sides = max(self.sides, len(record.starts))
        for side, start in record.starts.items():
            self.starts.setdefault(start, Share()).add(side == record.winner)
        if record.sensible:
            self.sensible_wins.add(record.sensible == record.winner)
        if leader := _halfway_leader(record):
            self.halfway_leader_wins.add(leader in record.firsts)
        self.drawn.add(len(record.firsts) > 1)
        self.with_elimination.add(bool(record.eliminated))
        for name, value in measures(record).items():
            self.measures.setdefault(name, Mean()).add(value)
        for place, battles in record.places.items():
            self.places[place] = self.places.get(place, 0) + battles
        for account in sorted(record.accounts):
            self.accounts[account] = self.accounts.get(account, 0) + 1
        self._add_turns(record)

    def _add_turns(self, record: Record) -> None:
        self.turns += [TurnTally() for _ in record.turns[len(self.turns) :]]
        for tally, turn in zip(self.turns, record.turns, strict=False):
            tally.battles_each.add(turn.outings / max(1, turn.players))
            tally.quiet.add(not turn.battles)
            tally.tables.add(turn.tables)
            tally.most_tables = max(tally.most_tables, turn.tables)
            if turn.leader:
                tally.leader_wins.add(turn.leader in record.firsts)
        for number in record.eliminated.values():
            self.turns[number - 1].eliminated += 1


@dataclass(slots=True)
class Result:
    tallies: list[Tally]
    """One tally for each set of settings."""
    differences: dict[str, Mean] = field(default_factory=dict)
    """For each measure, the first set's value less the second's, run by run."""
    seconds: float = 0.0

    def add(self, records: list[Record]) -> None:
        for tally, record in zip(self.tallies, records, strict=True):
            tally.add(record)
        if len(records) == 2 and all(record.finished for record in records):
            first, second = map(measures, records)
            for name in first:
                if name in second:
                    self.differences.setdefault(name, Mean()).add(first[name] - second[name])

    def compare(self, names: Iterable[str]) -> dict[str, tuple[float, bool]]:
        """Returns each shared measure's value in the first set less the second, and whether that is beyond chance.

        Few runs may have a sole halfway leader under both sets, so that measure is not compared run by run.
        """
        shared = [name for name in names if name in self.differences or self._both_have_leaders(name)]
        ours, theirs = self.tallies[0].halfway_leader_wins, self.tallies[-1].halfway_leader_wins
        compared = {}
        for name in shared:
            if name == LEADER:
                compared[name] = ours.rate - theirs.rate, ours.differs(theirs, len(shared))
            else:
                compared[name] = self.differences[name].value, self.differences[name].beyond_zero(len(shared))
        return compared

    def _both_have_leaders(self, name: str) -> bool:
        return name == LEADER and len(self.tallies) == 2 and all(LEADER in tally.measures for tally in self.tallies)


def measures(record: Record) -> dict[str, float]:
    """Returns the figures of one campaign by which two sets of settings are compared."""
    turns = record.turns
    found = {
        "battles_each": sum(turn.outings / max(1, turn.players) for turn in turns) / max(1, len(turns)),
        "quiet": sum(not turn.battles for turn in turns) / max(1, len(turns)),
        "eliminated": len(record.eliminated),
        "drawn": len(record.firsts) > 1,
    }
    if leader := _halfway_leader(record):
        found[LEADER] = leader in record.firsts
    starters = Counter(record.starts.values())
    return found | {f"start/{start}": (start == record.starts.get(record.winner)) / n for start, n in starters.items()}


def _halfway_leader(record: Record) -> str | None:
    return record.turns[len(record.turns) // 2 - 1].leader if len(record.turns) > 1 else None
