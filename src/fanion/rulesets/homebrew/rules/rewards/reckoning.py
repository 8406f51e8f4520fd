"""HOM-13 to 17: runs a club's sentences. Previews, the builder's trial game and real play all go through here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from fanion.engine import DAY, PUBLIC, Audience, Event, SeatId
from fanion.engine.basics.events import Roll
from fanion.engine.basics.previews import Term
from fanion.rulesets.homebrew.rules import armies, counters
from fanion.rulesets.homebrew.rules.rewards import conditions
from fanion.rulesets.homebrew.rules.rewards.takings import Takings
from fanion.rulesets.homebrew.settings import (
    BIG,
    ArmyPoints,
    Effect,
    Give,
    Offer,
    Reward,
    Row,
    Show,
    Table,
    Tag,
    TakeStake,
    UseTable,
)
from fanion.rulesets.homebrew.state import Occasion, OpenChoice, Turn, View
from fanion.rulesets.homebrew.system.amounts import Amount, read_amount

MOST_TAGS = 50
_LARGEST_TERM = 10 * BIG
"""A counter that feeds on itself would otherwise outgrow what a browser can count."""
Roller = Callable[..., Roll]
"""Takes the arguments of `Turn.roll_aside`."""


@dataclass(frozen=True, slots=True)
class Cause:
    """Why an effect runs."""

    occasion: Occasion
    source: str
    """The key of its term in a ledger, which names the reward, table or item."""
    purpose: str
    """The id of this very effect, from which its dice and choices take theirs."""

    def then(self, step: str | int, source: str = "") -> "Cause":
        return Cause(self.occasion, source or self.source, f"{self.purpose}/{step}")


class Reckoning(Takings):
    """Works rewards out without changing the state. With no `roller`, dice stay to be rolled."""

    def __init__(self, view: View, roller: Roller | None = None) -> None:
        super().__init__(view)
        self._roller = roller
        self._reached: dict[str, int] = {}
        self.left_out: set[SeatId] = set()
        """The players who get nothing, such as those past the cap."""
        self.held_back: dict[tuple[str, str], list[Term]] = {}
        """The terms for these holders' counters wait here, until it is known whether the game is among their best."""
        self.take_stake: Callable[[str], None] = lambda holder: None

    @classmethod
    def of(cls, turn: Turn) -> "Reckoning":
        return cls(turn, turn.roll_aside)

    def run(self, occasion: Occasion, purpose: str, applies: Callable[[Reward], bool]) -> None:
        """Runs, from the top down, the rewards that apply and whose conditions hold."""
        for key, reward in self.view.settings.rewards.items():
            if applies(reward) and all(conditions.holds(self.view, occasion, each) for each in reward.conditions):
                self.do(reward.effects, Cause(occasion, f"own.reward.{key}", f"{purpose}/{occasion.holder}/{key}"))

    def do(self, effects: Sequence[Effect], cause: Cause) -> None:
        for n, effect in enumerate(effects):
            step, holder = cause.then(n), cause.occasion.holder
            match effect:
                case Give() if effect.counter in self.view.settings.counters:
                    self._give(effect, step)
                case UseTable(do="roll") if effect.table in self.view.settings.tables:
                    self._roll_on(effect.table, step)
                case UseTable() if effect.table in self.view.settings.tables:
                    self._open_choice(step, table=effect.table)
                case Offer():
                    self._open_choice(step, options=effect.options)
                case Tag():
                    self._tag(effect, step)
                case ArmyPoints():
                    self._army_points(effect, step)
                case TakeStake():
                    self.take_stake(holder)
                case Show():
                    self.note("reward.text", holder, text=effect.text)

    def note(self, key: str, who: str, rolls: Iterable[Roll] = (), audience: Audience = PUBLIC, **args: Any) -> None:
        self.notes.append(Event(key, {"who": who, **args}, audience=audience, rolls=list(rolls)))

    def settle(self, holder: str, key: str, cause: Cause) -> None:
        """Follows a change to a counter with the cut at its bounds, and the rewards of the levels that it reaches."""
        self.cut(holder, key)
        counter, change, mark = self.view.settings.counters[key], self.change(holder, key), f"{holder}/{key}"
        if (after := change.after) is None or change.before is None or after <= change.before or counter.private:
            return
        for name, level in sorted(counter.levels.items(), key=lambda item: item[1].at):
            if self._reached.get(mark, self.view.world.reached.get(mark, counter.start)) < level.at <= after:
                self._reached[mark] = level.at
                self.later.append(partial(_mark_reached, mark, level.at))
                self.note("level.reached", holder, level=level.name, name=counter.name)
                held_back, self.held_back = self.held_back, {}
                occasion = Occasion(holder=holder, round=self.view.world.round.number)
                self.run(occasion, f"{cause.purpose}/{key}/{name}", partial(_runs_at_level, key, name))
                self.held_back = held_back

    def _whom(self, occasion: Occasion, to: str) -> list[str]:
        meant: Sequence[str] = occasion.opponents if to == "opponent" else [occasion.holder]
        return [holder for holder in meant if holder not in self.left_out]

    def _players(self, occasion: Occasion, to: str) -> list[SeatId]:
        return [seat for holder in self._whom(occasion, to) for seat in counters.players_in(self.view, holder)]

    def _give(self, effect: Give, cause: Cause) -> None:
        view, counter = self.view, self.view.settings.counters[effect.counter]
        if counter.resets and cause.occasion.round != view.world.round.number:
            return  # HOM-5: the counter has been reset since.
        times, amount = conditions.times(view, cause.occasion, effect), read_amount(effect.amount)
        whom = self._whom(cause.occasion, effect.to) if times else []
        for holder in dict.fromkeys(each for one in whom for each in counters.holders_for(view, one, counter)):
            low, high, rolls = self._amount(amount, holder, cause, counters.audience_of(holder, counter))
            low, high = (min(max(0, end) * times, effect.most or _LARGEST_TERM) for end in (low, high))
            low, high = (low, high) if effect.do == "give" else (-high, -low)
            dice = (f"{times} × {amount}" if times > 1 else str(amount)) if amount.count else ""
            term = Term(self.name_of(cause.source), low, high, cause.source, dice, rolls)
            if (holder, effect.counter) in self.held_back:
                self.held_back[holder, effect.counter].append(term)
            elif low or high:
                self.add(holder, effect.counter, term)
                self.settle(holder, effect.counter, cause)

    def _amount(
        self, amount: Amount, holder: str, cause: Cause, audience: Audience = PUBLIC
    ) -> tuple[int, int, tuple[Roll, ...]]:
        """Returns the least and the most that an amount can be, which are the same once its dice are rolled."""
        if not (amount.count and self._roller):
            return amount.low, amount.high, ()
        roll = self._roll(amount, f"{cause.purpose}/{holder}", holder, audience)
        self.note("reward.rolled", holder, [roll], audience, written=str(amount), name=cause.source)
        return amount.total(roll.faces), amount.total(roll.faces), (roll,)

    def _roll(self, amount: Amount, purpose: str, holder: str, audience: Audience = PUBLIC) -> Roll:
        assert self._roller
        by = holder if holder in self.view.seats or holder in self.view.teams else None
        return self._roller(purpose, amount.count, sides=amount.sides, audience=audience, by=by)

    def _roll_on(self, key: str, cause: Cause) -> None:
        table, holder = self.view.settings.tables[key], cause.occasion.holder
        dice = read_amount(table.dice)
        if not self._roller:
            return self.note("table.pending", holder, name=table.name, written=str(dice))
        roll = self._roll(dice, cause.purpose, holder)
        row = row_for(table, roll)
        self.note("table.rolled", holder, [roll], name=table.name, text=row.text)
        self.do(row.effects, replace(cause, source=f"own.table.{key}"))

    def _open_choice(self, cause: Cause, **among: Any) -> None:
        occasion = conditions.with_position(self.view, cause.occasion)

        def open_it(turn: Turn) -> None:
            due = turn.now + turn.settings.answer_days * DAY
            turn.world.choices[cause.purpose] = OpenChoice(occasion=occasion, source=cause.source, due=due, **among)

        self.note("choice.opened", cause.occasion.holder, name=cause.source)
        self.later.append(open_it)

    def _tag(self, effect: Tag, cause: Cause) -> None:
        for seat in self._players(cause.occasion, effect.to):
            self.note("tag.added" if effect.do == "add_tag" else "tag.removed", seat, tag=effect.tag.strip())
            self.later.append(partial(_retag, seat, effect))

    def _army_points(self, effect: ArmyPoints, cause: Cause) -> None:
        amount = read_amount(effect.amount)
        for seat in self._players(cause.occasion, "player"):
            low, high, _ = self._amount(amount, seat, cause)
            self.note("army.extra", seat, n=max(0, low) if low == high else str(amount))
            self.later.append(partial(armies.reinforce, seat=seat, points=max(0, low)))


def row_for(table: Table, roll: Roll) -> Row:
    result = read_amount(table.dice).total(roll.faces)
    return next(row for row in table.rows if row.low <= result <= row.high)


def _runs_at_level(counter: str, level: str, reward: Reward) -> bool:
    return reward.when == "level" and reward.counter == counter and reward.level in ("", level)


def _mark_reached(mark: str, threshold: int, turn: Turn) -> None:
    turn.world.reached[mark] = threshold


def _retag(seat: SeatId, effect: Tag, turn: Turn) -> None:
    player = turn.world.players[seat]
    others = [tag for tag in player.tags if not conditions.same_tag(tag, effect.tag)]
    player.tags = [*others, effect.tag.strip()][-MOST_TAGS:] if effect.do == "add_tag" else others
