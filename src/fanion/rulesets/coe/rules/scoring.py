"""What troops are worth (COE-28), victory points (COE-29) and the break point (COE-30). VP are counted in tenths."""

from fanion.engine import Line, SeatId, Sum, say, seat_only
from fanion.engine.parts.ledgers import sums_for
from fanion.rulesets.coe.rules import objectives
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import SEATS, Harm, Kind, Phase, Troop, Turn, View, enter, higher, other
from fanion.rulesets.coe.text.terms import in_vp

_HALVES = {Harm.NONE: 0, Harm.HALVED: 1, Harm.BROKEN: 2, Harm.GONE: 2}
_EVENTS = {Harm.HALVED: "loss.halved", Harm.BROKEN: "loss.broken", Harm.GONE: "loss.gone"}


def worth(settings: Settings, troop: Troop) -> int:
    """Returns the VP that a troop is worth, in tenths."""
    if troop.is_unit:
        return 10 * ((2 * troop.points + settings.points_per_vp) // (2 * settings.points_per_vp))
    return 10 * (settings.general_vp if troop.kind is Kind.GENERAL else settings.commander_vp)


def yielded(settings: Settings, troop: Troop, harm: Harm) -> int:
    """Returns the VP, in tenths, that a troop gives the enemy when it is harmed that much."""
    return worth(settings, troop) * _HALVES[harm] // 2


def worse(troop: Troop, harm: Harm) -> bool:
    return list(Harm).index(harm) > list(Harm).index(troop.harm)


def rating(view: View, seat: SeatId) -> int:
    return sum(worth(view.settings, troop) for troop in view.world.troops_of(seat).values())


def goal(view: View, seat: SeatId) -> int:
    """Returns the VP that a player needs to break the other army."""
    return -(-rating(view, other(seat)) * view.settings.break_percent // 100)


def in_secret(view: View, seat: SeatId) -> int:
    """Returns the VP of a secret objective that the losses already fulfil, as far as this viewer knows it."""
    return _earned_by_losses(view, seat, objectives.known(view, seat))


def _earned_by_losses(view: View, seat: SeatId, objective: int | None) -> int:
    if view.world.armies[seat].achieved or not objectives.losses_meet(view, seat, objective):
        return 0
    counted = view.settings.baggage_vp if objective == objectives.HOSTAGES else 0
    return 10 * max(0, view.settings.objective_vp - counted)


def total(view: View, seat: SeatId) -> int:
    return view.world.armies[seat].vp + in_secret(view, seat)


def balances(view: View) -> dict[tuple[str, str], int]:
    return {(seat, "vp"): view.world.armies[seat].vp if seat in view.world.armies else 0 for seat in SEATS}


def gain(turn: Turn, seat: SeatId, term: str, tenths: int) -> list[Sum]:
    turn.world.armies[seat].vp += tenths
    return sums_for(seat, "vp", [(term, tenths)], turn.world.armies[seat].vp)


def added_yield(view: View, troop: Troop, harm: Harm) -> int:
    """Returns the VP, in tenths, that this harm would add to what a troop has already yielded."""
    return yielded(view.settings, troop, harm) - yielded(view.settings, troop, troop.harm)


def outlook(view: View, troop: Troop, harm: Harm) -> list[Line]:
    text = say("{unit}, for {who:seat}", unit=troop.name, who=other(troop.seat))
    return [Line(text, in_vp(added_yield(view, troop, harm)), "COE-29")] if worse(troop, harm) else []


def inflict(turn: Turn, troop: Troop, harm: Harm) -> None:
    if worse(troop, harm):
        sums = gain(turn, other(troop.seat), "term.losses", added_yield(turn, troop, harm))
        troop.harm = harm
        if troop.gun:
            troop.gun.crew = min(troop.gun.crew, (troop.models - 1) // 2 if harm is Harm.HALVED else 0)
        key = _EVENTS[harm] if troop.is_unit else "loss.killed"
        turn.tell(key, "COE-29", sums=sums, who=troop.seat, unit=troop.name)


def victor(view: View) -> tuple[bool, SeatId | None]:
    """Tells whether either army has broken the other, and which player wins."""
    if not (reached := [seat for seat in SEATS if total(view, seat) >= goal(view, seat)]):
        return False, None
    if len(reached) == 1:
        return True, reached[0]
    return True, higher(*(total(view, seat) * rating(view, seat) for seat in SEATS))


def ask_to_confirm(turn: Turn) -> None:
    """COE-30: asks the other player to confirm the losses before they are judged, if they may end the battle."""
    if any(_may_have_won(turn, seat) for seat in SEATS):
        turn.world.confirmer = other(turn.actor)


def _may_have_won(view: View, seat: SeatId) -> bool:
    """Tells whether a player would have won with any objective, so that asking does not reveal the real one."""
    army = view.world.armies[seat]
    possible = [army.objective] if army.objective else objectives.JUDGED
    return army.vp + max(_earned_by_losses(view, seat, objective) for objective in possible) >= goal(view, seat)


def judge(turn: Turn, *, last: bool = False) -> None:
    """Ends the battle if an army is broken. After the last turn it waits for `last`, and judges everything at once."""
    broken, winner = victor(turn)
    if last or (broken and turn.world.phase is Phase.PLAY):
        for seat in SEATS:
            turn.reveal(seat_only(seat))
        stop(turn, winner)
        turn.tell("break.reached" if winner else "break.both" if broken else "break.none", "COE-30", who=winner)


def stop(turn: Turn, winner: SeatId | None) -> None:
    turn.world.winner, turn.world.claims = winner, []
    enter(turn, Phase.VERDICT)
