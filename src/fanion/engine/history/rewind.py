"""Replays the journal with some entries removed or changed, to compute a correction. No stored entry is edited."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from fanion.engine.basics.events import Event
from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Refusal
from fanion.engine.basics.seats import NOBODY, PUBLIC
from fanion.engine.core.turn import Command, Revision
from fanion.engine.history.journal import Entry, document_after
from fanion.engine.history.replay_commands import BlindDice, Replay, Rewound, events_of
from fanion.engine.history.replayable import Replayable
from fanion.engine.ruleset.serialising import dump, load
from fanion.engine.ruleset.upgrades import Document, Plain

TAKE_BACK = "take-back"
"""The start of the id of a player's request to take back an act. Like corrections, these are never replayed."""
_CARRIED_OVER = ("now", "entry", "open_seed", "secret_seed", "first_kept_seed")


class History:
    """A game's whole journal, and what would follow from changing it."""

    def __init__(self, game: Replayable, entries: Sequence[Entry]) -> None:
        self._game, self.entries = game, entries
        self._revisions = {entry.number: revision for entry in entries if (revision := entry.revision())}

    def __getitem__(self, number: int) -> Entry:
        return self.entries[number - 1]

    def is_correction(self, number: int) -> bool:
        return number in self._revisions

    def summary(self, number: int) -> Message:
        """Describes an entry by the first thing that it told everyone."""
        public = (event for event in self[number].events() if event.audience == PUBLIC)
        first = next((event for event in public if not event.key.startswith(("seed.", "organiser.entered"))), None)
        return self._game.ruleset.message(first) if first else say("A secret act.")

    def in_force(self, change: Revision | None = None) -> Revision:
        """Adds up that change and the earlier corrections. A correction that is struck no longer strikes anything."""
        total = Revision()
        for number, revision in [(0, change or Revision()), *reversed(self._revisions.items())]:
            if number not in total.strikes:
                total.strikes += revision.strikes
                total.amends, total.defaults = revision.amends | total.amends, revision.defaults | total.defaults
        return total

    @cached_property
    def _told(self) -> dict[int, list[Event]]:
        """Maps each entry to the events that the journal now says it caused."""
        told: dict[int, list[Event]] = defaultdict(list)
        for entry in self.entries:
            revision = self._revisions.get(entry.number, Revision())
            told |= {number: [] for number in (*revision.strikes, *revision.retells)}
            for event in entry.events():
                told[event.retells or entry.number].append(event)
        return told

    @cached_property
    def battles(self) -> dict[str, Plain]:
        """Maps the id of each finished battle to the record that the journal now has of it."""
        battles: dict[str, Plain] = {}
        for entry in self.entries:
            for reopened in self._revisions.get(entry.number, Revision()).reopens:
                battles.pop(reopened, None)
            battles |= {battle["id"]: battle for battle in entry.battles()}
        return battles

    def just_before(self, number: int) -> Replayable:
        """Returns the game as it stood just before an entry, with later corrections applied."""
        return self._replay(Revision(), self._start(number), until=number).game

    def rewind(self, change: Revision, *, blind: bool = False) -> Rewound:
        """Goes back, and applies the later commands again with the dice that they had. Nothing is changed.

        `blind` is for a preview: a roll that has not been made yet gets faces that say nothing of the real ones.
        """
        start = self._start(min([*change.strikes, *change.amends]))
        self._require_same_rules(start)
        rewound = self._replay(change, start, blind=blind)
        if rewound.game.seats != self._game.seats:
            raise Refusal(say("That would unmake a player’s seat. Retire the seat instead."))
        ended = {battle["id"] for entry in self.entries[start - 1 :] for battle in entry.battles()}
        still = {battle.id for battle in rewound.battles}
        rewound.revision.retells, rewound.revision.reopens = self._retold(rewound), sorted(ended - still)
        return rewound

    def _retold(self, rewound: Rewound) -> list[int]:
        """Lists the replayed entries whose events are not those that the journal holds."""
        return [n for n, outcomes in rewound.outcomes.items() if _gist(events_of(outcomes)) != _gist(self._told[n])]

    def _require_same_rules(self, start: int) -> None:
        """Replays history with no change, and refuses if today's rules do not give what was stored."""
        unchanged = self._replay(Revision(), start)
        different = [*unchanged.dropped, *self._retold(unchanged), *self._with_other_battles(unchanged)]
        if different or without_bookkeeping(unchanged.game.save()) != without_bookkeeping(self._game.save()):
            raise RulesChanged(self._first_different_state(start, min(different, default=len(self.entries))))

    def _with_other_battles(self, rewound: Rewound) -> Iterator[int]:
        """Yields the replayed entries that end a battle otherwise than the journal has it."""
        stored, kind = self.battles, self._game.ruleset.battle
        for number, outcomes in rewound.outcomes.items():
            ended = [battle for outcome in outcomes for battle in outcome.battles]
            if any(battle.id not in stored or dump(battle) != dump(load(kind, stored[battle.id])) for battle in ended):
                yield number

    def _first_different_state(self, start: int, last: int) -> int:
        """Finds the first entry that leaves another state when replayed, or returns `last` if none does before it."""
        document, stored_up_to, found = document_after(self.entries[: start - 1]), start - 1, [last]

        def compare(number: int, game: Replayable) -> None:
            nonlocal stored_up_to
            # A stored state that a later correction has superseded says nothing.
            if number < found[-1] and self._start(number + 1) == number + 1:
                document_after(self.entries[stored_up_to:number], document)
                stored_up_to = number
                if without_bookkeeping(game.save()) != without_bookkeeping(self._game.at(document).save()):
                    found.append(number)

        self._replay(Revision(), start, until=last, after_each=compare)
        return found[-1]

    def _start(self, number: int) -> int:
        """Returns the entry from which to replay: one whose state owes nothing to an entry that was later corrected."""
        for correction, revision in reversed(self._revisions.items()):
            if correction >= number:
                number = min([number, *revision.strikes, *revision.amends, *revision.retells, *revision.defaults])
        return number

    def _replay(
        self,
        change: Revision,
        start: int,
        *,
        until: int | None = None,
        blind: bool = False,
        after_each: Callable[[int, Replayable], None] = lambda number, game: None,
    ) -> Rewound:
        """Replays the entries from `start` on a copy of the game, with that change and the corrections in force."""
        present, later, total = self._game.state, self.entries[start - 1 :], self.in_force(change)
        recorded = [event for entry in later for event in entry.events()]
        seeds = present.drawers[NOBODY].abandoned | _seeds_by_purpose(recorded)
        game = self._game.at(document_after(self.entries[: start - 1]))
        game.state.drawers[NOBODY].abandoned = dict(seeds)
        game.dice = BlindDice(game.dice, set(seeds)) if blind else game.dice
        wanted = later if until is None else later[: until - start]
        commands = dict(self._commands_to_replay(wanted, total.strikes))
        result = Rewound(game, Revision(list(change.strikes), dict(change.amends)))
        Replay(self.entries, self._game, result, total, commands).run(after_each)

        rolled = _seeds_by_purpose([event for each in result.outcomes.values() for event in events_of(each)]).keys()
        result.new_rolls = not rolled <= seeds.keys()
        result.revision.strikes += result.dropped
        state = result.game.state
        state.drawers[NOBODY].abandoned = {
            purpose: seed
            for purpose, seed in seeds.items()
            if purpose not in rolled or purpose in present.drawers[NOBODY].abandoned
        }
        for kept in () if until else _CARRIED_OVER:
            setattr(state.public, kept, getattr(present.public, kept))
        return result

    def _commands_to_replay(self, entries: Sequence[Entry], struck: list[int]) -> Iterator[tuple[int, Command]]:
        """Corrections, take-backs, exports and imports are never replayed."""
        for entry in entries:
            if entry.number in struck or self.is_correction(entry.number):
                continue
            command = entry.command()
            if command and command.kind != "archive" and not command.about.startswith(TAKE_BACK):
                yield entry.number, command


class RulesChanged(Refusal):
    """A rule has been fixed since that entry was made, and replaying it would alter what was stored."""

    def __init__(self, entry: int) -> None:
        super().__init__(
            say("This cannot be undone: under today’s rules, entry {n} would turn out otherwise.", n=entry)
        )
        self.entry = entry


def _seeds_by_purpose(events: list[Event]) -> dict[str, str]:
    return {roll.purpose: roll.seed for event in events for roll in event.rolls if roll.seed}


def _gist(events: list[Event]) -> list[Any]:
    """Returns what must match for events to count as unchanged. Balances and seeds follow from earlier entries."""
    told = sorted((event for event in events if not event.key.startswith("seed.")), key=lambda event: event.audience)
    return [dump(e) | {"retells": None, "sums": [(s.holder, s.account, s.terms) for s in e.sums]} for e in told]


def without_bookkeeping(document: Document) -> Document:
    """Returns the state without what corrections themselves change, or carry over from the present."""
    public = document[PUBLIC] | dict.fromkeys(("deeds", "taking_back", *_CARRIED_OVER))
    public["clock"] = public["clock"] | {"moved": None}
    return {audience: part | {"abandoned": None} for audience, part in (document | {PUBLIC: public}).items()}
