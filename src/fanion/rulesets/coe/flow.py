"""The order of the steps, and what is open in each."""

from collections.abc import Callable, Iterator

from fanion.engine import Decision
from fanion.engine.parts.names import as_typed
from fanion.rulesets.coe.rules import claims, losses, objectives, turns, verdict
from fanion.rulesets.coe.rules.geometry import ZONES
from fanion.rulesets.coe.rules.play import ambushes, arrivals, guns, morale_and_ground, shooting
from fanion.rulesets.coe.rules.set_up import (
    armies,
    baggage,
    battlefield,
    deployment,
    hidden_troops,
    initiative,
    scouting,
    terrain,
)
from fanion.rulesets.coe.state import SEATS, Phase, Turn, View, World, Zone, enter

_SOURCES: dict[Phase, list[Callable[[View], Iterator[Decision]]]] = {
    Phase.ARMIES: [armies.decisions],
    Phase.INITIATIVE: [initiative.decisions],
    Phase.SEASON: [initiative.decisions],
    Phase.TERRAIN: [terrain.decisions],
    Phase.SCOUTS: [scouting.decisions],
    Phase.BATTLEFIELD: [battlefield.decisions],
    Phase.BAGGAGE: [baggage.decisions],
    Phase.OBJECTIVES: [objectives.decisions],
    Phase.TOKENS: [hidden_troops.decisions],
    Phase.DEPLOYMENT: [deployment.decisions],
    Phase.PLAY: [claims.decisions, ambushes.decisions, arrivals.decisions, turns.decisions],
    Phase.CLAIMS: [claims.decisions, losses.decisions],
    Phase.VERDICT: [verdict.decisions],
    Phase.ENDED: [],
}
_AIDS = (losses.decisions, guns.decisions, shooting.decisions, morale_and_ground.decisions, verdict.concessions)
"""The sources of the table's aids. Play never waits for these, so only a player is shown them."""
_STEPS = {Phase.SCOUTS: scouting.step, Phase.DEPLOYMENT: deployment.step, Phase.CLAIMS: verdict.step}


def begin() -> World:
    return World({zone: Zone() for zone in ZONES})


def prepare(turn: Turn) -> None:
    turn.public.regions = {zone: as_typed(f"zone {n}") for n, zone in enumerate(ZONES, 1)}


def step(turn: Turn) -> bool:
    if turn.world.phase is Phase.ARMIES and len(turn.world.armies) == len(SEATS):
        enter(turn, Phase.INITIATIVE)
        return True
    return turn.world.phase in _STEPS and _STEPS[turn.world.phase](turn)


def decisions(view: View) -> Iterator[Decision]:
    if confirmer := view.world.confirmer:
        yield losses.ConfirmLosses(id="confirm-losses", actors=(confirmer,))
        return
    for source in _SOURCES[view.world.phase]:
        yield from source(view)
    if view.world.phase is Phase.PLAY and view.viewer.seat:
        for aid in _AIDS:
            yield from aid(view)
