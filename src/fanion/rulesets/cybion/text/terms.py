"""The players' words for the state's values."""

from fanion.engine import Message, Refusal, say
from fanion.engine.basics.previews import Missing

PR = say("PR")


def in_pr(amount: int) -> Message:
    return say("{n} PR", n=amount)


def in_capsules(count: int) -> Message:
    return say("{n:# capsule|# capsules}", n=count)


def named(holder: str) -> Message:
    return say("{who:seat}", who=holder)


def place_name(place: str) -> Message:
    return say("{place:place}", place=place)


def arrow(old: object, new: object) -> Message:
    return say("{a} → {b}", a=old, b=new)


def unchanged() -> Refusal:
    return Missing(say("Nothing has changed yet."))


def letter(index: int) -> str:
    """Of an objective. Reports are public, so they never name a capsule's number."""
    return chr(ord("A") + index)
