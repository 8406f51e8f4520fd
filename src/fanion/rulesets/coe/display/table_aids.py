"""What goes under the plan: the waves while deploying, and in the game all that can be rolled or entered."""

from collections.abc import Iterator

from fanion.engine import Decision, Line, Panel, SeatId, say, verbatim
from fanion.rulesets.coe.display import player_page
from fanion.rulesets.coe.display.table_plan import side_of
from fanion.rulesets.coe.rules import claims, losses, verdict
from fanion.rulesets.coe.rules.play import ambushes, arrivals, guns, morale_and_ground, shooting
from fanion.rulesets.coe.rules.set_up import deployment
from fanion.rulesets.coe.state import SEATS, Phase, Token, View, other


def panels(view: View) -> list[Panel]:
    seats = (side_of(view), other(side_of(view)))
    match view.world.phase:
        case Phase.ENDED:
            return player_page.report(view)
        case Phase.DEPLOYMENT:
            return [*(_waves(view, seat) for seat in seats), *player_page.table_notes(view)]
        case Phase.PLAY:
            held = [_held(view, seat) for seat in seats]
            found = [_score(view), *held, _markers(view), _guns(view), _tests(view)]
            return [*filter(None, found), Panel(say("Give up"), offers=_ids(verdict.concessions(view)))]
        case Phase.CLAIMS:
            return [_score(view)]
    return player_page.table_notes(view)


def _ids(decisions: Iterator[Decision]) -> tuple[str, ...]:
    return tuple(decision.id for decision in decisions)


def _waves(view: View, seat: SeatId) -> Panel:
    lines = []
    for wave, name in deployment.contents(view.settings).items():
        troops = deployment.in_wave(view, seat, wave)
        lines.append(Line(say("{n}. {wave}", n=wave, wave=name), heading=True))
        lines.append(Line(say("{units}", units=troops) if troops else say("Nothing")))
    return Panel(say("The five waves"), lines, seat=seat, urgent=view.world.queue[:1] == [seat])


def _score(view: View) -> Panel:
    claiming = (decision for decision in claims.decisions(view) if isinstance(decision, claims.MakeClaim))
    return Panel(say("Losses and objectives"), offers=_ids(losses.decisions(view)) + _ids(claiming))


def _held(view: View, seat: SeatId) -> Panel | None:
    lines, flank = [], view.world.armies[seat].flank
    for key, troop in view.world.troops_of(seat).items():
        if troop.held:
            testing = troop.is_unit and arrivals.token_of(view, key) is Token.RESERVE
            name = say("{unit}: {n} or less on 2D6", unit=troop.name, n=troop.dl) if testing else verbatim(troop.name)
            lines.append(Line(name, player_page.token_name(view, key)))
    if arrivals.marchers(view, seat):
        lines.append(Line(say("Flank march"), heading=True))
        coming = Line(say("It arrives at the start of its player’s next turn."), rule="COE-18")
        lines += [coming] if flank and flank.passed else arrivals.flank_lines(view, seat)
    offers = _ids(arrivals.decisions(view)) if seat == view.world.active else ()
    hidden = any(
        troop.held and not troop.token and arrivals.token_of(view, key)
        for key, troop in view.world.troops_of(seat).items()
    )
    fold = say("Show my tokens and tests") if hidden else None
    return Panel(say("Held back"), lines, seat=seat, fold=fold, offers=offers) if lines else None


def _markers(view: View) -> Panel | None:
    lines = [
        Line(say("{who:seat}: {places:place}.", who=seat, places=markers), rule="COE-19")
        for seat in SEATS
        if (markers := view.world.armies[seat].markers)
    ]
    return Panel(say("Ambush markers"), lines, offers=_ids(ambushes.decisions(view))) if lines else None


def _guns(view: View) -> Panel:
    lines = []
    for troop in view.world.troops.values():
        if gun := troop.gun:
            name = say("{unit} ({who:seat}), {n:# crewman|# crew}", unit=troop.name, who=troop.seat, n=gun.crew)
            lines.append(Line(name, guns.why_silent(view, troop, gun) or say("Ready"), "COE-25"))
    return Panel(say("Shooting"), lines, offers=_ids(guns.decisions(view)) + _ids(shooting.decisions(view)))


def _tests(view: View) -> Panel:
    return Panel(say("Tests"), offers=_ids(morale_and_ground.decisions(view)))
