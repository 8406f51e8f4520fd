"""CAL-7: the harvest."""

from fanion.engine import SeatId
from fanion.engine.parts.ledgers import Terms, total_of
from fanion.rulesets.callistrae.rules import ledger
from fanion.rulesets.callistrae.state import Turn, View


def harvest_terms(view: View, seat: SeatId) -> Terms:
    world, settings = view.world, view.settings
    hexes = world.hexes_of(seat)
    ordinary = settings.hex_yield * sum(place not in world.board.yields for place in hexes)
    special = sum(world.board.yields.get(place, 0) for place in hexes)
    return [
        ("term.hexes", ordinary),
        ("term.special", special),
        ("term.minimum", max(0, settings.least_harvest - ordinary - special)),
        ("term.awards", world.players[seat].awarded),
    ]


def harvest(turn: Turn, seat: SeatId) -> None:
    terms = harvest_terms(turn, seat)
    total = total_of(terms)
    turn.world.players[seat].awarded = 0
    turn.world.round.harvests[seat] = total
    turn.tell("harvest", "CAL-7", sums=ledger.gain(turn.world, seat, terms), who=seat, n=total)
