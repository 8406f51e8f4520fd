"""The only code that changes a stock or score. Each function returns the sums for the event that explains it."""

from operator import countOf

from fanion.boards.hexes import Hex
from fanion.engine import SeatId, Sum
from fanion.rulesets.callistrae.state import World

Terms = list[tuple[str, int]]


def gain(world: World, seat: SeatId, terms: Terms) -> list[Sum]:
    player = world.players[seat]
    player.pr += sum(amount for _, amount in terms)
    shown = [(term, amount) for term, amount in terms if amount]
    return [Sum(seat, "pr", shown, player.pr)] if shown else []


def pay(world: World, seat: SeatId, terms: Terms) -> list[Sum]:
    return gain(world, seat, [(term, -amount) for term, amount in terms])


def release_hexes(world: World, seat: SeatId) -> list[Sum]:
    held = world.hexes_of(seat)
    for place in held:
        del world.control[place]
    return [Sum(seat, "hexes", [("term.lost", -len(held))], 0)] if held else []


def score_victory(world: World, seat: SeatId) -> list[Sum]:
    world.players[seat].wins += 1
    return [Sum(seat, "wins", [("term.victory", 1)], world.players[seat].wins)]


def rule_figures(world: World, seat: SeatId, *, pr: int, wins: int) -> list[Sum]:
    """CAL-37."""
    player = world.players[seat]
    sums = [Sum(seat, "wins", [("term.ruled", wins - player.wins)], wins)] if wins != player.wins else []
    player.wins = wins
    return gain(world, seat, [("term.ruled", pr - player.pr)]) + sums


def rule_control(world: World, places: list[Hex], seat: SeatId | None) -> list[Sum]:
    """CAL-37. With no seat, they turn neutral."""
    before = {each: len(world.hexes_of(each)) for each in world.players}
    for place in places:
        if seat:
            world.control[place] = seat
        else:
            world.control.pop(place, None)
    after = {each: len(world.hexes_of(each)) for each in world.players}
    return [Sum(each, "hexes", [("term.ruled", n - before[each])], n) for each, n in after.items() if n != before[each]]


def figures(world: World, seat: SeatId) -> dict[str, int]:
    """CAL-2: in the order that ranks players."""
    player = world.players[seat]
    return {"hexes": countOf(world.control.values(), seat), "wins": player.wins, "pr": player.pr}


def rank(world: World, seat: SeatId) -> int:
    own = list(figures(world, seat).values())
    return 1 + sum(list(figures(world, other).values()) > own for other in world.players)
