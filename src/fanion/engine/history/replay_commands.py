"""Applies recorded commands again, with the dice that they had, and drops those that no longer apply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fanion.engine.basics.events import Event
from fanion.engine.basics.messages import say
from fanion.engine.basics.previews import Closed, Refusal
from fanion.engine.core.battle import Battle
from fanion.engine.core.dice import Dice, SeededDice
from fanion.engine.core.turn import Command, Outcome, Revision
from fanion.engine.history.journal import Entry
from fanion.engine.history.replayable import Replayable
from fanion.engine.ruleset import flow

_MOST_DEFAULTS = 60


@dataclass(slots=True)
class Rewound:
    """The result of replaying history with a change."""

    game: Replayable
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


class Replay:
    """Applies recorded commands again, in order, and drops those that no longer apply."""

    def __init__(
        self,
        entries: Sequence[Entry],
        present: Replayable,
        result: Rewound,
        total: Revision,
        commands: dict[int, Command],
    ) -> None:
        self._entries = entries
        self._result = result
        self._total = total
        self._commands = commands
        self._seeds = (present.state.public.open_seed, present.state.public.secret_seed)
        self._still_open = {decision.id for decision in flow.lapsing(present.ruleset, present.view())}

    def run(self, after_each: Callable[[int, Replayable], None]) -> None:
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
                    raise AmendmentRefused(refusal) from None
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
        trial = result.game.at(result.game.save())
        outcomes = list[Outcome]()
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

    def _in_the_way(self, game: Replayable) -> str | None:
        """Returns the id of a waiting decision that no later command answers, and that is not open today."""
        spoken_for = self._still_open | {command.about for command in self._commands.values()}
        return next((decision.id for decision in game.waiting_with_defaults() if decision.id not in spoken_for), None)

    def _can_lapse(self, game: Replayable, about: str) -> bool:
        return any(decision.id == about for decision in game.waiting_with_defaults())

    def _lapse(self, game: Replayable, number: int, before: Command, about: str) -> Outcome:
        game.state.public.entry = number - 1
        return game.replay(Command("deadline", before.at, about=about), seeds=self._seeds)

    def _apply(self, game: Replayable, number: int, command: Command) -> Outcome:
        game.state.public.entry = number - 1
        first_time = self._entries[number - 1].events()
        purposes = frozenset(roll.purpose for event in first_time for roll in event.rolls)
        return game.replay(command, amendment=self._total.amends.get(number), rolled_before=purposes, seeds=self._seeds)


class AmendmentRefused(Refusal):
    """The amended answer itself is refused. The cause may rest on its player's secrets, so it is kept apart."""

    def __init__(self, cause: Refusal) -> None:
        super().__init__(say("The rules would not have allowed that answer."), cause.rule)
        self.cause = cause


class BlindDice:
    """Dice for a preview. A roll that has not been made yet gets faces that say nothing of the real ones."""

    def __init__(self, dice: Dice, known: set[str]) -> None:
        self._dice, self._known = dice, known

    def seed(self, name: str) -> None:
        return None

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        return (self._dice if purpose in self._known else SeededDice("preview")).faces(seed, purpose, count, sides)


def events_of(outcomes: list[Outcome]) -> list[Event]:
    return [event for outcome in outcomes for event in outcome.events if not event.key.startswith("seed.")]
