"""A check of a whole journal that goes on as entries are added, and tells each reader what their own copy would."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from fanion.engine.basics.events import Event
from fanion.engine.basics.seats import PUBLIC, Audience
from fanion.engine.history.audit import Audit, DiceCheck, checked_events
from fanion.engine.history.journal import Entry
from fanion.engine.history.luck import Luck, tells_luck

_Die = tuple[bool, str | None, int]
"""Whether a die was real, who rolled it, and its face."""


class RunningAudit:
    def __init__(self) -> None:
        self.whole = Audit()
        self._check = DiceCheck()
        self._revealed_to: dict[str, set[Audience]] = defaultdict(set)
        self._rolls: dict[Audience, Counter[str | None]] = defaultdict(Counter)
        """How many rolls each audience has seen under each seed, or under None with real dice."""
        self._dice: dict[Audience, Counter[_Die]] = defaultdict(Counter)
        self._counted: dict[str, str] = {}
        """The faces that were counted for each roll. Plain strings are the quickest to store."""

    def follow(self, entry: Entry) -> None:
        """Checks the next entry, or raises a `BrokenJournalError`."""
        self.whole.entries += 1
        for event in checked_events(entry, self.whole.entries, self.whole.head):
            self._check.follow(self.whole, event)
            self._count(event)
        self.whole.head = entry.hash

    def audit_for(self, drawers: Collection[Audience]) -> Audit:
        audiences = {PUBLIC, *drawers}
        rolls = sum((self._rolls[audience] for audience in audiences), Counter[str | None]())
        seeds = {
            name: replace(seed, rolls=rolls[name], value=seed.value if audiences & self._revealed_to[name] else None)
            for name, seed in self.whole.seeds.items()
        }
        return replace(self.whole, seeds=seeds, real=rolls[None])

    def luck_for(self, drawers: Collection[Audience], *, real: bool) -> dict[str | None, Luck]:
        """Counts, by who rolled them, either Fanion's dice or the real ones."""
        dice = sum((self._dice[audience] for audience in {PUBLIC, *drawers}), Counter[_Die]())
        rollers = {by for was_real, by, _ in dice if was_real == real}
        return {by: Luck(tuple(dice[real, by, face] for face in range(1, 7))) for by in rollers}

    def _count(self, event: Event) -> None:
        """A roll that a correction tells again counts once, as it was last told."""
        if event.key == "seed.revealed":
            self._revealed_to[event.args["name"]].add(event.audience)
        for roll in event.rolls:
            key, dice = f"{event.audience} {roll.seed} {roll.purpose}", self._dice[event.audience]
            self._rolls[event.audience][roll.seed] += key not in self._counted
            dice.subtract((roll.seed is None, roll.by, int(face)) for face in self._counted.get(key, ""))
            self._counted[key] = "".join(map(str, roll.faces)) if tells_luck(roll) else ""
            dice.update((roll.seed is None, roll.by, int(face)) for face in self._counted[key])
