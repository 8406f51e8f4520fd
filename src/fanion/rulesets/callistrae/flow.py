"""The order of the phases, and of the decisions that a player is shown."""

from collections.abc import Iterator

from fanion.boards.hex_maps import hex_map
from fanion.engine import Decision, Seat, SeatId
from fanion.rulesets.callistrae.organiser import powers
from fanion.rulesets.callistrae.rules import accords, chapters, initiative, landing, muster, standing_orders
from fanion.rulesets.callistrae.rules.battles import stages
from fanion.rulesets.callistrae.rules.movement import evasion, move_order
from fanion.rulesets.callistrae.rules.upkeep import spending
from fanion.rulesets.callistrae.settings import Settings
from fanion.rulesets.callistrae.state import Phase, Player, Turn, View, World

_STEPS = {
    Phase.MUSTER: muster.step,
    Phase.LANDING: landing.step,
    Phase.INITIATIVE: initiative.step,
    Phase.PRECEDENCE: initiative.step_precedence,
    Phase.UPKEEP: spending.step,
    Phase.MOVEMENT: move_order.step,
    Phase.ENCOUNTERS: stages.step,
    Phase.TRUCE: chapters.step,
}

_MOST_PRESSING_FIRST = (
    landing.decisions,
    initiative.decisions,
    evasion.decisions,
    muster.decisions,
    spending.decisions,
    move_order.decisions,
    stages.decisions,
    accords.decisions,
    standing_orders.decisions,
    powers.decisions,
    chapters.decisions,
)


def begin(settings: Settings, seats: dict[SeatId, Seat], map_seed: int) -> World:
    return World(hex_map(settings.map, len(seats), map_seed), {seat: Player() for seat in seats})


def step(turn: Turn) -> bool:
    if arrival := turn.world.round.arrival:
        return evasion.step(turn, arrival)
    return turn.world.phase in _STEPS and _STEPS[turn.world.phase](turn)


def decisions(view: View) -> Iterator[Decision]:
    for source in _MOST_PRESSING_FIRST:
        yield from source(view)
