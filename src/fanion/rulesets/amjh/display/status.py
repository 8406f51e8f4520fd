"""Where the turn stands, and the standings (AMJ-24, AMJ-25)."""

from typing import Literal

from fanion.engine import Chart, Message, Score, SeatId, Standing, Status, Step, say, verbatim
from fanion.rulesets.amjh.rules import ledger
from fanion.rulesets.amjh.state import Phase, View
from fanion.rulesets.amjh.text.terms import in_pr

_PHASES = {
    Phase.MUSTER: say("Armies"),
    Phase.DEPLOYMENT: say("Deployment"),
    Phase.PAPER: say("Draft"),
    Phase.ORDERS: say("Secret orders"),
    Phase.OPEN_ORDERS: say("Open orders"),
    Phase.LULL: say("No battle"),
    Phase.COMBAT: say("Combat"),
    Phase.LOGISTICS: say("Logistics"),
    Phase.VERDICT: say("Objectives"),
    Phase.ENDED: say("Final standings"),
}


def status(view: View) -> Status:
    world, seat = view.world, view.viewer.seat
    heading = None
    if not world.turn:
        turn, steps = say("Set-up"), _set_up_steps(view)
    elif world.phase in (Phase.VERDICT, Phase.ENDED):
        turn, steps = say("Campaign over"), []
    else:
        turn = say("Turn {n}/{last}", n=world.turn, last=max(world.turn, view.settings.turns))
        # A new heading starts a new bulletin, so it leaves out the campaign's length, which may change in mid-turn.
        heading = say("Turn {n}", n=world.turn)
        steps = [] if world.phase is Phase.PAPER else _turn_steps(view)
    stock = in_pr(ledger.stock(view, seat)) if seat in view.seats else None
    return Status(say("{n} teams", n=len(view.teams)), turn, _PHASES[world.phase], steps, stock, heading=heading)


def standings(view: View) -> list[Standing]:
    return sorted((_standing(view, seat) for seat in view.seats), key=lambda row: row.rank)


def chart(view: View) -> Chart | None:
    """The turn under way is there once someone has scored in it."""
    world, series = view.world, {}
    for seat, player in world.players.items():
        so_far = [ledger.tenths(player.vp, player.op)] if len(player.levels) < world.turn and world.round.earned else []
        series[str(seat)] = player.levels + so_far
    if not any(level is not None for levels in series.values() for level in levels):
        return None
    return Chart(say("Success level, turn by turn"), series, tenths=True)


def _standing(view: View, seat: SeatId) -> Standing:
    player = view.world.players[seat]
    level = ledger.tenths(player.vp, player.op)
    shown = verbatim("–") if level is None else say("{level:tenths}", level=level)
    working = say("no OP yet") if level is None else say("{vp} / {op} × 100", vp=player.vp, op=player.op)
    note = say("{who:seat}", who=view.team_of(seat))
    if player.bonus:
        note = say("{who:seat} · objective: {n} VP", who=view.team_of(seat), n=player.bonus)
    if view.seats[seat].retired:
        note = say("{note} · has left", note=note)
    score = Score(say("Success level"), shown, working, level or 0, tenths=True)
    return Standing(seat, ledger.rank(view, seat), {"vp": player.vp, "op": player.op}, note, score)


def _tally(left: int, of: int) -> Message:
    return say("{done} of {of} done", done=of - left, of=of)


def _progress(step: int, now: int) -> Literal["done", "now", "later"]:
    return "done" if step < now else "now" if step == now else "later"


def _set_up_steps(view: View) -> list[Step]:
    now, tally = (
        view.world.phase is Phase.DEPLOYMENT,
        _tally(len(view.world.round.envelopes.awaited), len(view.playing)),
    )
    phases = enumerate((Phase.MUSTER, Phase.DEPLOYMENT))
    return [Step(_PHASES[phase], _progress(n, now), tally if n == now else None) for n, phase in phases]


def _turn_steps(view: View) -> list[Step]:
    phase, round, players = view.world.phase, view.world.round, len(view.playing)
    now = {Phase.LULL: 1, Phase.COMBAT: 1, Phase.LOGISTICS: 2 if round.spending else 3}.get(phase, 0)
    if phase is Phase.LOGISTICS and view.viewer.seat in round.reorganising:
        now = 3
    sealed = bool(round.envelopes.id)
    moved = (
        _tally(len(round.envelopes.awaited), len(round.envelopes.authors))
        if sealed
        else _tally(len(round.queue), players)
    )
    battles = say("{n:# battle|# battles}", n=round.fought + len(round.clashes)) if now else None
    regrouped = _tally(len(round.spending) + len(round.reorganising), players)
    return [
        Step(_PHASES[Phase.ORDERS if sealed else Phase.OPEN_ORDERS], _progress(0, now), None if now else moved),
        Step(_PHASES[Phase.COMBAT], _progress(1, now), battles),
        Step(_PHASES[Phase.LOGISTICS], _progress(2, now), _tally(len(round.spending), players) if now == 2 else None),
        Step(say("Reorganisation"), _progress(3, now), regrouped if now == 3 else None),
    ]
