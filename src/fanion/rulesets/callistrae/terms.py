"""The players' words for the state's values."""

from fanion.engine import Message, say
from fanion.rulesets.callistrae.settings import Role, Work

PR = say("Pr")

ROLES = {
    Role.HQ: say("HQ"),
    Role.TROOPS: say("Troops"),
    Role.ELITES: say("Elites"),
    Role.FAST_ATTACK: say("Fast Attack"),
    Role.HEAVY_SUPPORT: say("Heavy Support"),
    Role.TRANSPORT: say("Dedicated transport"),
}

WORKS = {Work.TANK_TRAPS: say("Tank traps"), Work.MINEFIELD: say("Minefield"), Work.OUTPOST: say("Outpost")}

WEEKDAYS = [
    say("Monday"),
    say("Tuesday"),
    say("Wednesday"),
    say("Thursday"),
    say("Friday"),
    say("Saturday"),
    say("Sunday"),
]


def at_least(face: int) -> str:
    return "6" if face == 6 else f"{face}+"


def in_pr(amount: int) -> Message:
    return say("{n} Pr", n=amount)


def in_points(amount: int) -> Message:
    return say("{n} pts", n=amount)
