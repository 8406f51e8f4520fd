"""What the projector says: whose move it is, the clock to the freeze and, at the end, the score term by term."""

from fanion.engine import Call, Line, Panel, SeatId, say, verbatim
from fanion.engine.display.hall import Billboard
from fanion.engine.parts.names import named
from fanion.engine.parts.ranking import first_placed
from fanion.rulesets.cybion.display import status
from fanion.rulesets.cybion.rules import landing, ledger, movement
from fanion.rulesets.cybion.rules.capsules import deposits, holders
from fanion.rulesets.cybion.state import Phase, View
from fanion.rulesets.cybion.text.journal import PHRASES


def billboard(view: View) -> Billboard:
    world, round = view.world, view.world.round
    if world.phase in (Phase.FINALE, Phase.ENDED):
        return _finale(view)
    running = view.public.clock.stopped_at is None
    counting = world.phase in (Phase.LANDING, Phase.PLAY) and not world.frozen and running
    clock = (say("to the freeze"), world.freeze) if counting else None
    secret = say("Missions and capsules are still secret.")
    if holder := movement.moving(view) or (round.queue[0] if world.phase is Phase.LANDING else None):
        note = say("Move your armies · day {day}, round {n}", day=world.day, n=round.number)
        if world.phase is Phase.LANDING:
            note = say("Pick the landing zone")
        return Billboard(named(holder), note, holder, _due(view) if running else None, round.queue[1:], clock, secret)
    note = say("Day {n}", n=world.day) if world.day else say("Scan your invitation, and see a referee.")
    return Billboard(status.phase(view), note, clock=clock, footnote=secret)


def _due(view: View) -> int | None:
    """Returns when the moving alliance's turn ends, with any time that the referees have added to it."""
    asked = [d for source in (landing, movement, deposits) for d in source.decisions(view) if d.call is Call.MUST]
    return max((view.public.clock.moved.get(d.id, d.due) for d in asked if d.due), default=None)


def score_panel(view: View, alliance: str) -> Panel:
    """Returns an alliance's score term by term, with a question mark for each that is still to be revealed."""
    terms = dict(ledger.terms(view, alliance))
    hidden = [term for term in ("term.missions", "term.capsules") if term not in terms and view.world.day == 2]
    lines = [
        Line(say("Points for {term}", term=PHRASES[term]), verbatim(terms.get(term, "?"))) for term in [*terms, *hidden]
    ]
    for mission in (view.world.missions or {}).values():
        if mission.alliance == alliance:
            lines.append(
                Line(say("✓ {text}", text=mission.text) if mission.fulfilled else say("✗ {text}", text=mission.text))
            )
    if (valid := view.world.alliances[alliance].valid) is not None:
        working = [place for place, depot in view.world.depots(alliance).items() if depot.operational]
        stored = sum(holders.count(view, holders.depot(place)) for place in working)
        lines.append(Line(say("Valid capsules: {n} of {of}.", n=valid, of=stored)))
    return Panel(say("Victory points"), lines, seat=SeatId(alliance), figure=verbatim(ledger.score(view, alliance)))


def _finale(view: View) -> Billboard:
    ranks = ledger.ranks(view)
    panels = [score_panel(view, alliance) for alliance in ranks]
    if view.world.phase is Phase.FINALE:
        return Billboard(status.phase(view), say("Missions first, then each alliance’s capsules."), finale=panels)
    winners = first_placed(ranks)
    return Billboard(say("Victory: {who:seat}", who=winners), status.phase(view), finale=panels)
