"""The armies' sizes, and what a victory brings."""

from fanion.boards import Hex
from fanion.engine import Line, SeatId, Sum, hand_over, say, win_or_draw
from fanion_league.state import Match, Turn, View


def army_points(view: View, seat: SeatId, opponent: SeatId) -> int:
    """LEA-3: whoever is behind brings a bigger army."""
    behind = max(0, len(view.world.hexes(opponent)) - len(view.world.hexes(seat)))
    return view.settings.points + min(behind * view.settings.bonus, view.settings.most_bonus)


def armies(view: View, match: Match) -> list[Line]:
    return [Line(say("{who:seat}", who=seat), say("{n} points", n=n), "LEA-3") for seat, n in match.points.items()]


def prize(view: View, match: Match, winner: SeatId) -> list[Line]:
    return [Line(say("{hex:place} goes to {who:seat}.", hex=match.place, who=winner), rule="LEA-4")]


def conclude(turn: Turn, match: Match, winner: SeatId | None) -> None:
    world = turn.world
    world.battles.remove(match)
    if winner:
        world.wins[winner] += 1
        victory = Sum(winner, "wins", [("term.victory", 1)], world.wins[winner])
        sums = [victory, *hand_over(world.holders, Hex(match.place), winner)]
        turn.tell("match.won", "LEA-4", topic=match.id, sums=sums, who=winner, hex=match.place)


RULES = win_or_draw(stakes=armies, prize=prize, conclude=conclude)
