"""HOM-14 and 15: whether a sentence's conditions hold, and how many times its "for each" counts.

They read the state, which no reward changes until all have been worked out (HOM-16).
"""

from dataclasses import replace

from fanion.engine import SeatId
from fanion.rulesets.homebrew.rules.counters import figure_for, players_in
from fanion.rulesets.homebrew.settings import Condition, Give, Reward
from fanion.rulesets.homebrew.state import Occasion, View

_WHEN = {"won": "wins", "draw": "draws", "lost": "loses"}


def runs_after_game(reward: Reward, occasion: Occasion) -> bool:
    if reward.when == "answers":
        return bool(occasion.answers.get(reward.question))
    return reward.when in ("plays", _WHEN.get(occasion.result or ""))


def holds(view: View, occasion: Occasion, condition: Condition) -> bool:
    match condition.test:
        case "margin":
            return occasion.margin is not None and occasion.margin >= condition.n
        case "size":
            return occasion.size >= condition.n
        case "round":
            return occasion.round == condition.n
        case "first":
            return 0 < occasion.nth <= condition.n
        case "behind":
            return gap(view, occasion.holder, occasion.opponents, condition.counter) > 0
        case "at_least":
            return figure_for(view, occasion.holder, condition.counter) >= condition.n
        case "at_most":
            return figure_for(view, occasion.holder, condition.counter) <= condition.n
        case "tag":
            return any(same_tag(tag, condition.tag) for tag in _tags(view, occasion.holder))


def times(view: View, occasion: Occasion, effect: Give) -> int:
    """Returns how many times an amount is given: once, or for every `per` of something, rounded down."""
    return max(0, _count(view, occasion, effect.each)) // effect.per if effect.each else 1


def with_position(view: View, occasion: Occasion) -> Occasion:
    """Returns the occasion with all that "for each" can read of the position, for a choice that is made later."""
    public = [key for key, counter in view.settings.counters.items() if not counter.private]
    things = ["tags", *(f"{kind}:{key}" for key in public for kind in ("counter", "gap"))]
    return replace(occasion, position={each: _count(view, occasion, each) for each in things})


def _count(view: View, occasion: Occasion, each: str) -> int:
    kind, _, key = each.partition(":")
    if occasion.position and kind in ("counter", "gap", "tags"):
        return occasion.position.get(each, 0)
    match kind:
        case "question":
            return occasion.answers.get(key, 0)
        case "counter":
            return figure_for(view, occasion.holder, key)
        case "gap":
            return gap(view, occasion.holder, occasion.opponents, key)
        case "tags":
            return len(_tags(view, occasion.holder))
    return {"score": occasion.score, "margin": occasion.margin, "size": occasion.size}[kind] or 0


def gap(view: View, holder: str, opponents: list[SeatId], key: str) -> int:
    """Returns how far a player is behind the best placed of their opponents, or 0."""
    own = figure_for(view, holder, key)
    return max([0, *(figure_for(view, opponent, key) - own for opponent in opponents)])


def same_tag(tag: str, other: str) -> bool:
    return tag.strip().casefold() == other.strip().casefold()


def _tags(view: View, holder: str) -> list[str]:
    return [tag for seat in players_in(view, holder) for tag in view.world.players[seat].tags]
