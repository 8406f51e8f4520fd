"""The players' words for the state's values."""

from fanion.engine import Message, say

PR = say("PR")


def in_pr(amount: int) -> Message:
    return say("{n} PR", n=amount)


def in_capsules(count: int) -> Message:
    return say("{n:# capsule|# capsules}", n=count)


def letter(index: int) -> str:
    """Returns the letter that names an objective. Reports are public, so they never name a capsule's number."""
    return chr(ord("A") + index)
