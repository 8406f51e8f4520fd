"""What the lab takes the players' choices to be worth. These figures are assumptions, and none is a rule."""

from fanion.engine import SeatId
from fanion.rulesets.coe.defaults import Ground
from fanion.rulesets.coe.rules.play.morale_and_ground import dice_lost
from fanion.rulesets.coe.rules.set_up.scouting import held_by
from fanion.rulesets.coe.state import Token, Troop, View

_ZONE = 0.05
"""The share of strength that an army gains for each zone where its scouts chose the ground."""
_ROUGH = 0.02
"""What a unit loses for each D6 that a piece on the table would take off its charge."""
_FREE_MOVE = 1.05
_SURPRISE = 2
"""How many times its points an ambush or a flank march counts, for the goes that it has left."""


def strength(view: View, seat: SeatId) -> int:
    world = view.world
    grounds = [view.settings.pieces[zone.piece].ground for zone in world.zones.values() if zone.piece]
    units = sum(unit.points * _part(view, unit) * footing(unit, grounds) for unit in world.units_of(seat))
    return round(units * (1 + _ZONE * len(held_by(view, seat))))


def footing(unit: Troop, grounds: list[Ground]) -> float:
    return 1 - _ROUGH * sum(dice_lost(unit, ground, charging=True) for ground in grounds)


def _part(view: View, unit: Troop) -> float:
    """Returns the share of a unit's points that counts.

    Losses are left out, as the battle's result and not its cause.
    """
    goes, flank = 2 * view.settings.turns, view.world.armies[unit.seat].flank
    if unit.held:
        return 0
    if unit.token is Token.AMBUSH:
        return _SURPRISE * 2 / 3  # The state does not say when it sprang.
    if unit.token is Token.RESERVE:
        return 1 - (unit.tested or 0) / goes
    if unit.token and flank:
        return _SURPRISE * (1 - (flank.tested + 2) / goes)
    return _FREE_MOVE if unit.shifted else 1
