"""Checks a journal's chain and its dice, from the entries alone. docs/dice.md describes each check."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fanion.engine.basics.events import Event, Roll
from fanion.engine.basics.messages import say
from fanion.engine.basics.previews import Refusal
from fanion.engine.core.dice import faces_from, fingerprint
from fanion.engine.history.journal import Entry
from fanion.engine.history.resealing import old_hashes
from fanion.engine.ruleset.serialising import Misshapen, require_known_format

_MOST_DICE = 10_000
MOST_DICE_IN_ALL = 1_000_000
_LONGEST_WORD = 500
"""The most characters in a seed or a roll's purpose. Both are hashed once for each die."""


class BrokenJournalError(Refusal):
    """A journal's chain, layout or dice do not check out."""

    pass


@dataclass(slots=True)
class Seed:
    """What a journal says of one dice seed."""

    fingerprint: str
    sealed_in: int
    value: str | None = None
    """The seed itself, once the journal has revealed it."""
    rolls: int = 0


@dataclass(slots=True)
class Audit:
    """What a sound journal was found to hold."""

    entries: int = 0
    head: str = ""
    seeds: dict[str, Seed] = field(default_factory=dict)
    real: int = 0
    """The number of rolls that were made at the table and typed in."""
    anchor: int | None = None
    """The number of the entry whose hash the caller asked to find."""
    erased_in: int | None = None
    """If that hash is an old one, the number of the erasure's entry that lists it."""

    @property
    def checked(self) -> int:
        return sum(seed.rolls for seed in self.seeds.values() if seed.value)

    @property
    def unchecked(self) -> int:
        return sum(seed.rolls for seed in self.seeds.values() if not seed.value)


def verify(entries: Iterable[Entry], known_hash: str | None = None) -> Audit:
    """Checks the chain, and every visible roll whose seed has been revealed. Raises at the first fault."""
    audit = Audit()
    dice = DiceCheck()
    for entry in entries:
        audit.entries += 1
        for event in checked_events(entry, audit.entries, audit.head):
            dice.follow(audit, event)
        audit.head = entry.hash
        if entry.hash == known_hash:
            audit.anchor = entry.number
        elif known_hash and (number := old_hashes(entry).get(known_hash)) and not audit.anchor:
            audit.anchor, audit.erased_in = number, entry.number
    if known_hash and audit.anchor is None:
        text = say("No entry has that hash: this journal was rewritten, ends before it, or is another campaign’s.")
        raise BrokenJournalError(text)
    return audit


def checked_events(entry: Entry, place: int, previous: str) -> list[Event]:
    """Returns an entry's events, if it has that number and follows the entry with the `previous` hash."""
    if entry.number != place:
        text = say(
            "Entry {n} is missing or out of order: entry {found} stands in its place.", n=place, found=entry.number
        )
        raise BrokenJournalError(text)
    try:
        if entry.chained_to(previous) != entry.hash:
            raise BrokenJournalError(say("Entry {n} does not match its hash.", n=place))
        require_known_format(entry.version.format)
        labelled = all(json.loads(part)["audience"] == audience for audience, part in entry.parts.items())
        if labelled and json.loads(entry.header)["n"] == place:
            old_hashes(entry)
            return [*_well_formed(entry.events())]
    except (Misshapen, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise BrokenJournalError(say("Entry {n} is not laid out as a journal entry.", n=place))


def _well_formed(events: list[Event]) -> Iterator[Event]:
    for event in events:
        words = {"seed.sealed": ("name", "hash"), "seed.revealed": ("name", "seed")}.get(event.key, ())
        if not all(event.args[name].isascii() and len(event.args[name]) <= _LONGEST_WORD for name in words):
            raise ValueError(event.key)
        if not all(roll.sides > 0 and len(roll.faces) <= _MOST_DICE for roll in event.rolls):
            raise ValueError(event.key)
        if any(len(roll.purpose) > _LONGEST_WORD for roll in event.rolls):
            raise ValueError(event.key)
        yield event


class DiceCheck:
    """Follows seeds and rolls through a journal, and checks each roll once its seed is revealed."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[tuple[int, Roll]]] = defaultdict(list)
        self._dice = 0
        self._seen: set[str] = set()

    def follow(self, audit: Audit, event: Event) -> None:
        n = audit.entries
        for roll in event.rolls:
            self._roll(audit, roll)
        if event.key == "seed.sealed":
            if event.args["name"] in audit.seeds:
                raise BrokenJournalError(say("Entry {n} seals a seed that was already sealed.", n=n))
            audit.seeds[event.args["name"]] = Seed(event.args["hash"], n)
        elif event.key == "seed.revealed":
            seed, value = audit.seeds.get(event.args["name"]), event.args["seed"]
            if seed is None or seed.fingerprint != fingerprint(value):
                raise BrokenJournalError(say("Entry {n} reveals a seed that was not the one sealed.", n=n))
            seed.value = value
            for number, roll in self._waiting.pop(event.args["name"], []):
                _check(value, number, roll)

    def _roll(self, audit: Audit, roll: Roll) -> None:
        """Checks and counts a roll. One that a correction tells again is checked again, and counted once."""
        self._dice += len(roll.faces)
        if self._dice > MOST_DICE_IN_ALL:
            raise BrokenJournalError(say("The journal is over the limit of {n} dice.", n=MOST_DICE_IN_ALL))
        new = f"{roll.seed} {roll.purpose}" not in self._seen
        self._seen.add(f"{roll.seed} {roll.purpose}")
        if roll.seed is None:
            audit.real += new
            return
        if (seed := audit.seeds.get(roll.seed)) is None:
            raise BrokenJournalError(say("Entry {n} holds a roll under a seed that was never sealed.", n=audit.entries))
        seed.rolls += new
        if seed.value:
            _check(seed.value, audit.entries, roll)
        else:
            self._waiting[roll.seed].append((audit.entries, roll))


def _check(seed: str, number: int, roll: Roll) -> None:
    if roll.faces != faces_from(seed, roll.purpose, len(roll.faces), roll.sides):
        text = say("Entry {n} holds a roll that its seed does not give: {purpose}.", n=number, purpose=roll.purpose)
        raise BrokenJournalError(text)
