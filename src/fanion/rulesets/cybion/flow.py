"""The order of the phases, and of the decisions that a player is shown."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.engine import ORGANISER, PUBLIC, REFEREES, Call, Decision, Seat, SeatId, phrase
from fanion.engine.parts.names import as_typed
from fanion.rulesets.cybion.organiser import powers
from fanion.rulesets.cybion.rules import (
    alliances,
    army_lists,
    days,
    depot_actions,
    depots,
    finale,
    landing,
    missions,
    movement,
    rounds,
)
from fanion.rulesets.cybion.rules.battles import stages
from fanion.rulesets.cybion.rules.capsules import deposits, holders
from fanion.rulesets.cybion.settings import Settings
from fanion.rulesets.cybion.state import (
    SPACE,
    Alliance,
    Army,
    Phase,
    Turn,
    View,
    World,
    Zone,
    choice_due,
    planet,
    table,
)

_PLAYERS_FIRST = (landing, stages, depot_actions, movement, deposits)
_REFEREES = (rounds, days, finale, missions, powers, alliances)


def begin(settings: Settings, seats: dict[SeatId, Seat], map_seed: int) -> World:
    sheets = [(n, sheet) for n, planet in enumerate(settings.planets) for sheet in planet.zones]
    zones = {
        table(number): Zone(planet, sheet.left, sheet.right, _roads(settings, number))
        for number, (planet, sheet) in enumerate(sheets, 1)
    }
    teams = sorted({seat.team or "" for seat in seats.values()})
    return World(zones, {seat: Army() for seat in seats}, {team: Alliance() for team in teams})


def prepare(turn: Turn) -> None:
    tables = {place: as_typed(f"Table {n}") for n, place in enumerate(turn.world.zones, 1)}
    planets = {planet(n): each.name for n, each in enumerate(turn.settings.planets)}
    turn.public.regions = tables | planets | {SPACE: phrase("Space", "Espace")}
    holders.draw(turn)


def step(turn: Turn) -> bool:
    world = turn.world
    if depots.refresh(turn) or stages.step(turn):
        return True
    match world.phase:
        case Phase.LANDING if not world.round.queue:
            world.phase = Phase.PLAY
        case Phase.PLAY if world.round.queue:
            return rounds.step(turn)
        case Phase.PLAY if world.frozen and not stages.awaited(turn) and (world.day == 1 or world.round.last == 2):
            days.wind_down(turn)
        case Phase.BUILDING if bool(depot_actions.obliged(turn)) != (world.round.due is not None):
            # A ruling can bring the duty to build late in this step, so its clock starts when it arises.
            world.round.due = None if world.round.due else choice_due(turn)
        case _:
            return False
    return True


def decisions(view: View) -> Iterator[Decision]:
    players = [decision for source in _PLAYERS_FIRST for decision in source.decisions(view)]
    yield from players
    yield from army_lists.decisions(view)
    if view.viewer.organiser or view.viewer.seat is None:
        for source in _REFEREES:
            yield from source.decisions(view)
    if view.viewer.organiser:
        yield from (_for_a_referee(decision) for decision in players if _referee_may_answer(view, decision))


def _roads(settings: Settings, number: int) -> list[str]:
    return [table(n) for n in sorted({a + b - number for a, b in settings.roads if number in (a, b)})]


def _referee_may_answer(view: View, decision: Decision) -> bool:
    """Tells whether a referee may answer this for a player who has no phone.

    Reports have the referee's own form, and a referee who plays sees no capsule.
    """
    if view.viewer.acts_as(decision.actors) or (decision.battle and decision.rule is None):
        return False
    return decision.audience == PUBLIC or REFEREES in view.drawers


def _for_a_referee(decision: Decision) -> Decision:
    audience = PUBLIC if decision.audience == PUBLIC else REFEREES
    about = f"desk/{decision.id}"
    return replace(decision, id=about, actors=(ORGANISER,), call=Call.MAY, audience=audience, behalf=decision.actors[0])
