"""The players' words for the state's values."""

from fanion.engine import Line, Message, SeatId, say
from fanion.rulesets.amjh.defaults import Box
from fanion.rulesets.amjh.state import Marker, View

PR = say("PR")

INITIALS = {Box.STURDY: say("S"), Box.LIGHT: say("L"), Box.HEAVY: say("H"), Box.CRITICAL: say("C")}

TERRAIN = {
    "dunes": say("Dunes"),
    "plain": say("Scrub"),
    "hills": say("Ridges"),
    "ruins": say("Ruins"),
    "forest": say("Woods"),
}


def in_pr(amount: int) -> Message:
    return say("{n} PR", n=amount)


def in_tv(amount: int) -> Message:
    return say("{n} TV", n=amount)


def army_name(number: int) -> Message:
    return say("Army {n}", n=number)


def whose_army(marker: Marker) -> Message:
    return say("{who:seat}’s army {n}", who=marker.owner, n=marker.number)


def locked_lines(view: View, seat: SeatId) -> list[Line]:
    return [
        Line(say("{army} is locked until its battle is fought.", army=army_name(number)), rule="AMJ-12")
        for number in view.world.locked(seat)
    ]
