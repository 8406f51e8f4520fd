"""What the two sides of a battle learn of each other (AMJ-4), and the combat ratio (AMJ-14)."""

from fanion.engine import REFEREES, Line, SeatId, say, seat_only
from fanion.rulesets.amjh.rules import armies
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Engagement, Marker, Odds, Turn, View


def combat_ratio(a: int, b: int) -> int:
    """Returns the higher TV over the lower, with halves rounded up (`round` would send 2.5 to 2)."""
    high, low = max(a, b), min(a, b)
    return (2 * high + low) // (2 * low)


def counted(settings: Settings, odds: Odds) -> list[int]:
    """Returns each side's TV as it counts for the ratio, which is never under the least that the settings give."""
    return [max(tv, settings.least_ratio_tv) for tv in odds.tv]


def multipliers(settings: Settings, odds: Odds) -> tuple[int, int]:
    """Returns what multiplies each side's VP: the ratio for the lower TV, and 1 for the other."""
    first, second = counted(settings, odds)
    ratio = combat_ratio(first, second)
    return (ratio, 1) if first < second else (1, ratio)


def strength(view: View, markers: list[Marker]) -> tuple[int, int]:
    """Returns the TV and PL of a side's armies. AMJ-9: merged armies use the higher PL."""
    fielded = [armies.known(view, marker) for marker in markers]
    return sum(army.tv for army in fielded), max(army.pl for army in fielded)


def seen(view: View, battle: Engagement) -> Odds | None:
    """Returns a battle's odds, if this viewer has been told them."""
    return next((drawer.odds[battle.id] for drawer in view.drawers.values() if battle.id in drawer.odds), None)


def lines(view: View, battle: Engagement) -> list[Line]:
    if (odds := seen(view, battle)) is None:
        return [Line(say("Only the two teams know the TV. The lower multiplies its VP by the ratio."), rule="AMJ-14")]
    low, high = sorted(counted(view.settings, odds))
    factors = multipliers(view.settings, odds)
    ratio = max(factors)
    found = [Line(say("Combat ratio"), say("{high} / {low} → {n}", high=high, low=low, n=ratio), "AMJ-14")]
    if ratio > 1:
        weaker = battle.sides[factors.index(ratio)]
        found.append(Line(say("The VP of {who:seat} are multiplied by {n}.", who=weaker, n=ratio)))
    return found


def show(turn: Turn, battle: Engagement) -> None:
    """Tells both teams and the referees the odds of a battle that has just opened."""
    (tv, pl), (other_tv, other_pl) = (strength(turn, battle.armies_of(*side)) for side in battle.sides)
    teams = [turn.allies_of(side[0]) for side in battle.sides]
    for audience in (*teams, REFEREES):
        turn.drawers[audience].odds[battle.id] = Odds((tv, other_tv), (pl, other_pl))
        turn.tell(
            "battle.odds",
            "AMJ-14",
            audience=audience,
            topic=battle.id,
            who=battle.attackers,
            other=battle.defenders,
            tv=tv,
            other_tv=other_tv,
            ratio=max(multipliers(turn.settings, turn.drawers[audience].odds[battle.id])),
        )
    for side, own, enemy in zip(battle.sides, teams, reversed(teams), strict=True):
        turn.reveal(own, to=REFEREES)
        for marker in battle.armies_of(*side):
            turn.disclose(own, enemy, marker.id, armies.known(turn, marker).tv, turn=turn.world.turn)


def lend(turn: Turn, battle: Engagement, player: SeatId, stand_in: SeatId) -> None:
    """AMJ-12: shows a stand-in from another team the odds and the armies that they will play."""
    if turn.allied(player, stand_in):
        return
    drawer = turn.drawers[seat_only(stand_in)]
    for side in battle.sides:
        drawer.odds[battle.id] = turn.reveal(turn.allies_of(side[0]), to=seat_only(stand_in)).odds[battle.id]
    drawer.armies |= {marker.id: armies.known(turn, marker).copy() for marker in battle.armies_of(player)}


def take_back(turn: Turn, battle: Engagement, stand_in: SeatId) -> None:
    """Takes from a former stand-in what `lend` gave them."""
    drawer = turn.drawers[seat_only(stand_in)]
    drawer.odds.pop(battle.id, None)
    for marker in battle.armies:
        drawer.armies.pop(marker.id, None)


def forget(turn: Turn, battle: Engagement) -> None:
    """Clears a finished battle's secrets from every drawer. The journal keeps what each audience was told."""
    for stand_in in battle.stand_ins.values():
        take_back(turn, battle, stand_in)
    for drawer in turn.drawers.values():
        drawer.odds.pop(battle.id, None)
        drawer.support.pop(battle.id, None)
        drawer.sealed.pop(battle.id, None)
