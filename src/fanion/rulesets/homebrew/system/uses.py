"""Lists every effect and condition of a system, and the counters that they depend on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fanion.engine import Message, say
from fanion.rulesets.homebrew.settings import GAME_EVENTS, Condition, Effect, Give, Offer, Settings

ON_A_COUNTER = ("behind", "at_least", "at_most")
"""The conditions that read a counter."""


@dataclass(frozen=True, slots=True)
class Source:
    """A reward, a table's row or an item: something that has effects."""

    path: str
    where: Message
    conditions: Sequence[Condition]
    effects: Sequence[Effect]
    in_game: bool
    """False if it never runs for a game, and so has no opponent, score or stake."""

    def walk(self) -> Iterator[tuple[str, Effect]]:
        """Yields each effect with its path, the options of a choice included."""
        for n, effect in enumerate(self.effects):
            yield f"{self.path}.effects.{n}", effect
            for m, option in enumerate(effect.options if isinstance(effect, Offer) else ()):
                yield f"{self.path}.effects.{n}.options.{m}", option


def sources(settings: Settings) -> Iterator[Source]:
    for key, reward in settings.rewards.items():
        where = say("The reward “{name}”", name=reward.name)
        yield Source(f"rewards.{key}", where, reward.conditions, reward.effects, reward.when in GAME_EVENTS)
    for key, table in settings.tables.items():
        where = say("The table “{name}”", name=table.name)
        for n, row in enumerate(table.rows):
            yield Source(f"tables.{key}.rows.{n}", where, (), row.effects, True)
    for key, item in settings.shop.items():
        yield Source(f"shop.{key}", say("The item “{name}”", name=item.name), item.conditions, item.effects, False)


def counter_read_by(effect: Effect) -> str | None:
    """Returns the counter whose points, or whose gap, multiply an effect."""
    kind, _, counter = effect.each.partition(":") if isinstance(effect, Give) else ("", "", "")
    return counter if kind in ("counter", "gap") else None


def counters_that_matter(settings: Settings) -> dict[str, bool]:
    """Maps each counter to whether any ranking, title, price, level or rule depends on it."""
    used = {*settings.ranking, *(title.figure for title in settings.titles.values()), settings.target_figure}
    used |= {item.counter for item in settings.shop.values() if item.price and not item.claim}
    used |= {settings.catch_up.counter} if settings.catch_up else set()
    for source in sources(settings):
        used |= {condition.counter for condition in source.conditions if condition.test in ON_A_COUNTER}
        used |= {counter_read_by(effect) or "" for _, effect in source.walk()}
    return {key: key in used or bool(counter.levels) for key, counter in settings.counters.items()}
