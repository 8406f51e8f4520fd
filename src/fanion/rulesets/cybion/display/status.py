"""Where the day stands, and the public standings."""

from fanion.engine import Message, Score, SeatId, Standing, Status, Step, say, verbatim
from fanion.engine.parts.ledgers import Terms
from fanion.engine.parts.names import added_up, named, side_by_side
from fanion.rulesets.cybion.rules import ledger, movement
from fanion.rulesets.cybion.rules.battles import stages
from fanion.rulesets.cybion.state import Phase, View
from fanion.rulesets.cybion.text.journal import PHRASES
from fanion.rulesets.cybion.text.terms import in_pr

_PHASES = {
    Phase.CHECK_IN: say("Check-in"),
    Phase.LANDING: say("Landing"),
    Phase.BUILDING: say("Building the COS"),
    Phase.NIGHT: say("Until tomorrow"),
    Phase.REPAIRS: say("Last repairs"),
    Phase.DEPOSITS: say("Last deposits"),
    Phase.FINALE: say("The reveal"),
    Phase.ENDED: say("Final standings"),
}


def phase(view: View) -> Message:
    round = view.world.round
    if view.world.phase is not Phase.PLAY:
        return _PHASES[view.world.phase]
    if round.queue:
        return say("Round {n}, paused", n=round.number) if round.paused else say("Round {n}", n=round.number)
    return say("Freeze") if view.world.frozen else say("Between rounds")


def status(view: View) -> Status:
    world, seat, mover = view.world, view.viewer.seat, movement.moving(view)
    steps = [Step(phase(view), "now")]
    if mover:
        steps = [
            Step(named(a), "now" if a == mover else "later" if a in world.round.queue else "done")
            for a in world.initiative
        ]
    period = say("{n:# battle|# battles} under way", n=len(stages.battles(view)))
    day = say("Day {n}", n=world.day) if world.day else say("Set-up")
    stock = in_pr(world.alliances[view.team_of(seat)].pr) if seat in view.seats else None
    between = "organiser" if world.phase is Phase.PLAY and not (world.frozen and world.day == 1) else None
    round = say("Round {n}", n=world.round.number)
    heading = side_by_side(day, round) if world.day and world.round.number else None
    return Status(period, day, phase(view), steps, stock, awaited=mover or between, heading=heading)


def standings(view: View) -> list[Standing]:
    rows = []
    for alliance, rank in ledger.ranks(view).items():
        points, terms = ledger.score(view, alliance), ledger.terms(view, alliance)
        score = Score(say("Victory points"), verbatim(points), _working(terms), points)
        rows.append(Standing(SeatId(alliance), rank, {"pr": view.world.alliances[alliance].pr}, score=score))
    return rows


def _working(terms: Terms) -> Message:
    return added_up([say("{n} ({term})", n=amount, term=PHRASES[term]) for term, amount in terms])
