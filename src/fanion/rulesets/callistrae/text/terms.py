"""The players' words for the state's values."""

from functools import lru_cache

from fanion.engine import Message, say
from fanion.rulesets.callistrae.settings import Work

PR = say("Pr")


WORKS = {Work.TANK_TRAPS: say("Tank traps"), Work.MINEFIELD: say("Minefield"), Work.OUTPOST: say("Outpost")}


def at_least(face: int) -> str:
    return "6" if face == 6 else f"{face}+"


@lru_cache(maxsize=256)
def in_pr(amount: int) -> Message:
    return say("{n} Pr", n=amount)


@lru_cache(maxsize=256)
def in_points(amount: int) -> Message:
    return say("{n} pts", n=amount)
