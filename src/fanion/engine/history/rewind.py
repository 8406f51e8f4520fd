"""Replays the journal with some entries removed or changed, to compute a correction. No stored entry is edited."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fanion.engine.basics.events import Event, Sum
from fanion.engine.basics.messages import say
from fanion.engine.basics.previews import Closed, Refusal
from fanion.engine.basics.seats import NOBODY, PUBLIC, SPECTATOR, Audience
from fanion.engine.core.battle import Battle
from fanion.engine.core.dice import Dice, SeededDice
from fanion.engine.core.state import AnyView, View
from fanion.engine.core.turn import AnyTurn, Command, Outcome, Revision
from fanion.engine.history.journal import Entry, document_after
from fanion.engine.ruleset import flow
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import dump, dump_state, load
from fanion.engine.ruleset.upgrades import Document, Plain

if TYPE_CHECKING:
    from fanion.engine.game import Game

TAKE_BACK = "take-back"
"""The start of the id of a player's request to take back an act. Like corrections, these are never replayed."""
_MOST_DEFAULTS = 60
_CARRIED_OVER = ("now", "entry", "open_seed", "secret_seed", "first_kept_seed")


@dataclass(slots=True)
class Rewound:
    """The result of replaying history with a change."""

    game: "Game"
    revision: Revision
    dropped: list[int] = field(default_factory=list)
    """The later entries that no longer apply."""
    outcomes: dict[int, list[Outcome]] = field(default_factory=dict)
    """For each replayed entry, the outcomes of the defaults that it needed, and then its own."""
    new_rolls: bool = False
    """True if the replay rolled for a purpose that had not been rolled before."""

    @property
    def battles(self) -> list[Battle]:
        """Lists the battles that the replayed entries end."""
        return [battle for outcomes in self.outcomes.values() for each in outcomes for battle in each.battles]


class History:
    """A game's whole journal, and what would follow from changing it."""

    def __init__(self, game: "Game", entries: Sequence[Entry]) -> None:
        self._game, self.entries = game, entries
        self._revisions = {entry.number: revision for entry in entries if (revision := entry.revision())}

    def __getitem__(self, number: int) -> Entry:
        return self.entries[number - 1]

    def is_correction(self, number: int) -> bool:
        return number in self._revisions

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

    def just_before(self, number: int) -> "Game":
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
        return [n for n, outcomes in rewound.outcomes.items() if _gist(_events(outcomes)) != _gist(self._told[n])]

    def _require_same_rules(self, start: int) -> None:
        """Replays history with no change, and refuses if today's rules do not give what was stored."""
        unchanged = self._replay(Revision(), start)
        different = [*unchanged.dropped, *self._retold(unchanged), *self._with_other_battles(unchanged)]
        if different or _lasting(unchanged.game.save()) != _lasting(self._game.save()):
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

        def compare(number: int, game: "Game") -> None:
            nonlocal stored_up_to
            # A stored state that a later correction has superseded says nothing.
            if number < found[-1] and self._start(number + 1) == number + 1:
                document_after(self.entries[stored_up_to:number], document)
                stored_up_to = number
                if _lasting(game.save()) != _lasting(self._game.at(document).save()):
                    found.append(number)

        self._replay(Revision(), start, until=last, after_each=compare)
        return found[-1]

    def _start(self, number: int) -> int:
        """Returns the entry from which to replay. The state before it owes nothing to an entry that was later
        corrected.
        """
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
        after_each: Callable[[int, "Game"], None] = lambda number, game: None,
    ) -> Rewound:
        """Replays the entries from `start` on a copy of the game, with that change and the corrections in force."""
        present, later, total = self._game.state, self.entries[start - 1 :], self.in_force(change)
        seeds = present.drawers[NOBODY].abandoned | {
            roll.purpose: roll.seed for entry in later for event in entry.events() for roll in event.rolls if roll.seed
        }
        game = self._game.at(document_after(self.entries[: start - 1]))
        game.state.drawers[NOBODY].abandoned = dict(seeds)
        game.dice = _BlindDice(game.dice, set(seeds)) if blind else game.dice
        commands = {
            entry.number: command
            for entry in later[: None if until is None else until - start]
            if entry.number not in total.strikes and not self.is_correction(entry.number)
            if (command := entry.command()) and command.kind != "archive" and not command.about.startswith(TAKE_BACK)
        }
        result = Rewound(game, Revision(list(change.strikes), dict(change.amends)))
        _Replay(self, self._game, result, total, commands).run(after_each)

        rolled = {
            roll.purpose
            for each in result.outcomes.values()
            for event in _events(each)
            for roll in event.rolls
            if roll.seed
        }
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


class _Replay:
    """Applies recorded commands again, in order, and drops those that no longer apply."""

    def __init__(
        self, history: History, present: "Game", result: Rewound, total: Revision, commands: dict[int, Command]
    ) -> None:
        self._history, self._result, self._total, self._commands = history, result, total, commands
        self._seeds = (present.state.public.open_seed, present.state.public.secret_seed)
        self._still_open = {decision.id for decision in flow.lapsing(present.ruleset, present.view())}

    def run(self, after_each: Callable[[int, "Game"], None]) -> None:
        result = self._result
        for number in list(self._commands):
            command = self._commands.pop(number)
            outcomes = [
                self._lapse(result.game, number, command, about)
                for about in self._total.defaults.get(number, ())
                if self._can_lapse(result.game, about)
            ]
            try:
                outcomes += self._with_defaults(number, command)
            except Refusal as refusal:
                if number in result.revision.amends:
                    raise Amiss(refusal) from None
                result.dropped.append(number)
            result.outcomes[number] = outcomes
            after_each(number, result.game)

    def _with_defaults(self, number: int, command: Command) -> list[Outcome]:
        """Applies a command. If its decision is not open, what the change has opened lapses until it is."""
        result = self._result
        try:
            return [self._apply(result.game, number, command)]
        except Closed:
            if not self._in_the_way(result.game):
                raise
        trial, outcomes = result.game.at(result.game.save()), list[Outcome]()
        while len(outcomes) < _MOST_DEFAULTS and (about := self._in_the_way(trial)):
            outcomes.append(self._lapse(trial, number, command, about))
            try:
                applied = self._apply(trial, number, command)
            except Closed:
                continue
            earlier = self._total.defaults.get(number, [])
            result.game, result.revision.defaults[number] = trial, earlier + [each.command.about for each in outcomes]
            return [*outcomes, applied]
        raise Closed(say("It no longer applies."))

    def _in_the_way(self, game: "Game") -> str | None:
        """Returns the id of a waiting decision that no later command answers, and that is not open today."""
        spoken_for = self._still_open | {command.about for command in self._commands.values()}
        return next((decision.id for decision in game.waiting_with_defaults() if decision.id not in spoken_for), None)

    def _can_lapse(self, game: "Game", about: str) -> bool:
        return any(decision.id == about for decision in game.waiting_with_defaults())

    def _lapse(self, game: "Game", number: int, before: Command, about: str) -> Outcome:
        game.state.public.entry = number - 1
        return game.replay(Command("deadline", before.at, about=about), seeds=self._seeds)

    def _apply(self, game: "Game", number: int, command: Command) -> Outcome:
        game.state.public.entry = number - 1
        purposes = frozenset(roll.purpose for event in self._history[number].events() for roll in event.rolls)
        return game.replay(command, amendment=self._total.amends.get(number), rolled_before=purposes, seeds=self._seeds)


class RulesChanged(Refusal):
    """A rule has been fixed since that entry was made, and replaying it would alter what was stored."""

    def __init__(self, entry: int) -> None:
        super().__init__(
            say("This cannot be undone: under today’s rules, entry {n} would turn out otherwise.", n=entry)
        )
        self.entry = entry


class Amiss(Refusal):
    """The amended answer itself is refused. The cause may rest on its player's secrets, so it is kept apart."""

    def __init__(self, cause: Refusal) -> None:
        super().__init__(say("The rules would not have allowed that answer."), cause.rule)
        self.cause = cause


class _BlindDice:
    """Dice for a preview. A roll that has not been made yet gets faces that say nothing of the real ones."""

    def __init__(self, dice: Dice, known: set[str]) -> None:
        self._dice, self._known = dice, known

    def seed(self, name: str) -> None:
        return None

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        return (self._dice if purpose in self._known else SeededDice("preview")).faces(seed, purpose, count, sides)


def revise(turn: AnyTurn, ruleset: AnyRuleset, rewound: Rewound) -> None:
    """Makes a replayed state the present one. Each stock or score that moves gets its sum, told to those who may see
    it.
    """
    before, ends, moved = _balances(turn, ruleset), rewound.game.over, turn.public.clock.moved
    if turn.public.over:
        turn.open()
    turn.restore(rewound.game.state)
    turn.public.over, turn.public.taking_back = False, None
    turn.outcome.revision = rewound.revision
    turn.outcome.battles += rewound.battles
    for number, outcomes in rewound.outcomes.items():
        if number in rewound.revision.retells:
            turn.outcome.events += [replace(event, retells=number) for event in _events(outcomes)]
    for audience, balances in _balances(turn, ruleset).items():
        earlier = before.get(audience, {})
        changes = {key: balances.get(key, 0) - earlier.get(key, 0) for key in earlier | balances}
        sums = [Sum(*key, [("term.struck", change)], balances.get(key, 0)) for key, change in changes.items() if change]
        if sums:
            turn.tell("books.mended", audience=audience, sums=sums)
    _give_time(turn, ruleset, moved)
    if ends:
        turn.finish()


def _give_time(turn: AnyTurn, ruleset: AnyRuleset, moved: dict[str, int]) -> None:
    """Gives more time to each decision that is open again, so that it does not lapse at once."""
    clock = turn.public.clock
    for decision in flow.lapsing(ruleset, turn) if clock.stopped_at is None else ():
        due = clock.moved.get(decision.id) or decision.due
        if ruleset.desk and due is not None and due <= turn.now:
            given = moved.get(decision.id, 0)
            clock.moved[decision.id] = given if given > turn.now else turn.now + ruleset.desk.grace


def _events(outcomes: list[Outcome]) -> list[Event]:
    return [event for outcome in outcomes for event in outcome.events if not event.key.startswith("seed.")]


def _gist(events: list[Event]) -> list[Any]:
    """Returns what must match for events to count as unchanged. Balances and seeds follow from earlier entries."""
    told = sorted((event for event in events if not event.key.startswith("seed.")), key=lambda event: event.audience)
    return [dump(e) | {"retells": None, "sums": [(s.holder, s.account, s.terms) for s in e.sums]} for e in told]


def looks_the_same(ruleset: AnyRuleset, before: AnyView, after: AnyView) -> bool:
    """Tells whether two views hold the same data, apart from what any correction changes."""
    first, second = (_lasting(dump_state(ruleset, view.public, view.drawers)) for view in (before, after))
    return first == second


def _lasting(document: Document) -> Document:
    """Returns the state without what corrections themselves change, or carry over from the present."""
    public = document[PUBLIC] | dict.fromkeys(("deeds", "taking_back", *_CARRIED_OVER))
    public["clock"] = public["clock"] | {"moved": None}
    return {audience: part | {"abandoned": None} for audience, part in (document | {PUBLIC: public}).items()}


def _balances(turn: AnyTurn, ruleset: AnyRuleset) -> dict[Audience, dict[tuple[str, str], int]]:
    """Returns each stock and score under the audience that may see it."""
    public = ruleset.balances(View(turn.public, {}, SPECTATOR))
    found = {PUBLIC: public}
    for audience, drawer in turn.drawers.items():
        seen = ruleset.balances(View(turn.public, {audience: drawer}, SPECTATOR))
        found[audience] = {key: figure for key, figure in seen.items() if key not in public}
    return found
