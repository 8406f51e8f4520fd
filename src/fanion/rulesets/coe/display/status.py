"""Where the battle stands, and how near each army is to breaking the other."""

from fanion.engine import Score, Standing, Status, Step, say
from fanion.engine.display.tabletop import Progress
from fanion.engine.parts.names import named, side_by_side
from fanion.engine.parts.ranking import in_rank_order
from fanion.engine.parts.turn_steps import progress_of
from fanion.rulesets.coe.rules import scoring, verdict
from fanion.rulesets.coe.state import SEATS, Phase, View
from fanion.rulesets.coe.text.terms import SEASONS, figure

_STEPS = {
    Phase.ARMIES: say("Armies"),
    Phase.INITIATIVE: say("Initiative"),
    Phase.SEASON: say("Season"),
    Phase.TERRAIN: say("Terrain"),
    Phase.SCOUTS: say("Scouts"),
    Phase.BATTLEFIELD: say("Battlefield"),
    Phase.BAGGAGE: say("Baggage"),
    Phase.OBJECTIVES: say("Objectives"),
    Phase.TOKENS: say("Held back"),
    Phase.DEPLOYMENT: say("Deployment"),
}


def in_battle(view: View) -> bool:
    return view.world.phase not in _STEPS


def status(view: View) -> Status:
    world, turns = view.world, view.settings.turns
    length = say("{n:# turn|# turns}", n=turns)
    period = side_by_side(SEASONS[world.season], length) if world.season else length
    if not in_battle(view):
        titles, phase = list(_STEPS.values()), _STEPS[world.phase]
        now = list(_STEPS).index(world.phase)
        count = say("Step {n} of {of}", n=now + 1, of=len(titles))
    else:
        titles = [say("Turn {n}", n=n) for n in range(1, turns + 1)]
        now = world.turn - 1 if world.phase is Phase.PLAY else world.turn
        count = say("Turn {n} of {of}", n=world.turn, of=turns)
        phase = {Phase.PLAY: named(world.active), Phase.CLAIMS: say("Last claims")}.get(world.phase, say("Verdict"))
    steps = [Step(title, progress_of(n, now)) for n, title in enumerate(titles)]
    epilogue = verdict.outcome(view) if view.public.over else None
    return Status(period, count, phase, steps, epilogue=epilogue, heading=None if in_battle(view) else say("Set-up"))


def progress(view: View) -> list[Progress]:
    """Returns each army's bar toward victory. An ambush counts in the rating like any unit, so no goal reveals one."""
    if not in_battle(view):
        return []
    bars = []
    for seat in SEATS:
        vp, goal, secret = view.world.armies[seat].vp, scoring.goal(view, seat), scoring.in_secret(view, seat)
        shown = say("{n} / {of} VP", n=figure(vp), of=figure(goal))
        note = say("And {n} for your objective, which only you see.", n=figure(secret)) if secret else None
        bars.append(Progress(seat, goal, vp, secret, shown, note))
    return bars


def standings(view: View) -> list[Standing]:
    rows = []
    for seat in SEATS:
        vp = scoring.balances(view)[seat, "vp"]
        known = len(view.world.armies) == len(SEATS)
        working = say("{n} to break the enemy", n=figure(scoring.goal(view, seat))) if known else say("No army yet.")
        rank = 1 + (view.world.winner not in (None, seat))
        rows.append(Standing(seat, rank, {}, score=Score(say("Victory points"), figure(vp), working, vp, tenths=True)))
    return in_rank_order(rows)
