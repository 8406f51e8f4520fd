"""Parts for a battle that someone will not play: who wins by forfeit, and what becomes of a leaver's stand-ins."""

from collections.abc import Sequence
from typing import TypeVar

from fanion.engine.basics.seats import SeatId
from fanion.engine.core.battle import Battle, Ending

T = TypeVar("T")


def absent_side(ending: Ending | None, sides: Sequence[T]) -> T | None:
    """Returns which of the two sides, given attacker first, did not come. Other endings blame neither."""
    if ending is Ending.ATTACKER_ABSENT:
        return sides[0]
    return sides[1] if ending is Ending.DEFENDER_ABSENT else None


def winner_by_forfeit(ending: Ending | None, sides: Sequence[T]) -> T | None:
    """Returns which of the two sides, given attacker first, wins because the other did not come."""
    return absent_side(ending, sides[::-1])


def release_stand_in(battle: Battle, seat: SeatId) -> None:
    """Takes a player who leaves the campaign out of any place where they stand in, if it is still to be played."""
    if battle.unplayed:
        battle.stand_ins = {player: other for player, other in battle.stand_ins.items() if other != seat}
    if seat in (battle.offered_stand_in or ()):
        battle.offered_stand_in = None
