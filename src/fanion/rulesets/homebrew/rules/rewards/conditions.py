"""HOM-14 and 15: whether a sentence's conditions hold, and how many times its "for each" counts.

They read the state, which no reward changes until all have been worked out (HOM-16).
"""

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
    kind, _, key = effect.each.partition(":")
    if kind in ("counter", "gap"):
        readable = key in view.settings.counters and not view.settings.counters[key].private
        if not readable:
            return 0  # The rules have changed since this choice was opened.
    match kind:
        case "":
            return 1
        case "question":
            found = occasion.answers.get(key, 0)
        case "counter":
            found = figure_for(view, occasion.holder, key)
        case "gap":
            found = gap(view, occasion.holder, occasion.opponents, key)
        case "tags":
            found = len(_tags(view, occasion.holder))
        case _:
            found = {"score": occasion.score, "margin": occasion.margin, "size": occasion.size}[kind] or 0
    return max(0, found) // effect.per


def gap(view: View, holder: str, opponents: list[SeatId], key: str) -> int:
    """Returns how far a player is behind the best placed of their opponents, or 0."""
    own = figure_for(view, holder, key)
    return max([0, *(figure_for(view, opponent, key) - own for opponent in opponents)])


def same_tag(tag: str, other: str) -> bool:
    return tag.strip().casefold() == other.strip().casefold()


def _tags(view: View, holder: str) -> list[str]:
    return [tag for seat in players_in(view, holder) for tag in view.world.players[seat].tags]
