"""From the first hexes to the final standings."""

from collections.abc import Iterator

from fanion.boards import hex_map
from fanion.engine import DAY, Decision, Seat, SeatId, Standing, Status, battle_decisions, ranked, say
from fanion_league.battles import RULES
from fanion_league.challenges import Challenge
from fanion_league.state import Settings, Turn, View, World


def begin(settings: Settings, seats: dict[SeatId, Seat], map_seed: int) -> World:
    board = hex_map(settings.map, len(seats), map_seed)
    homes = dict(zip(board.starts, seats, strict=False))
    holders = {place: seat for start, seat in homes.items() for place in board.neighbours(start)} | homes
    return World(board, holders, dict.fromkeys(seats, 0))


def step(turn: Turn) -> bool:
    world = turn.world
    if world.challengers or world.battles or turn.public.over:
        return False
    if world.turn >= turn.settings.turns:
        turn.tell("league.ended", "LEA-5", who=[row.seat for row in standings(turn) if row.rank == 1])
        turn.finish()
    else:
        world.turn += 1
        world.challengers, world.due = turn.playing, turn.now + turn.settings.challenge_days * DAY
        turn.tell("turn.opened", "LEA-2", n=world.turn, due=world.due)
    return True


def decisions(view: View) -> Iterator[Decision]:
    for seat in view.world.challengers:
        yield Challenge(id=f"t{view.world.turn}/challenge/{seat}", actors=(seat,), due=view.world.due)
    for match in view.world.battles:
        yield from battle_decisions(view, match, RULES)


def standings(view: View) -> list[Standing]:
    return ranked(view, lambda seat: {"hexes": len(view.world.hexes(seat)), "wins": view.world.wins[seat]})


def status(view: View) -> Status:
    turn = say("Turn {n}/{last}", n=view.world.turn, last=view.settings.turns)
    phase = say("Challenges") if view.world.challengers else say("Battles")
    return Status(say("League"), turn, say("Final standings") if view.public.over else phase, [])
