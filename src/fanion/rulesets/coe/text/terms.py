"""The names of things."""

from fanion.engine import Message, say, verbatim
from fanion.rulesets.coe.defaults import GROUNDS, SEASON_ROLLS
from fanion.rulesets.coe.state import DEPTH, WIDTH, Harm, Kind, Order, Season, Spot, Token, Troop, View

SEASONS = {season: SEASON_ROLLS[season] for season in Season}
KINDS = {
    Kind.INFANTRY: say("Infantry"),
    Kind.LIGHT_CAVALRY: say("Light cavalry"),
    Kind.SHOCK_CAVALRY: say("Shock cavalry"),
    Kind.CAVALRY: say("Other cavalry"),
    Kind.LIGHT_CHARIOT: say("Light chariots"),
    Kind.CHARIOT: say("Other chariots"),
    Kind.ARTILLERY: say("Artillery"),
    Kind.GENERAL: say("General"),
    Kind.COMMANDER: say("Commander"),
}
ORDERS = {Order.CLOSE: say("Close order"), Order.OPEN: say("Open order"), Order.SKIRMISH: say("Skirmishers")}
TOKENS = {
    Token.RESERVE: say("Reserve"),
    Token.LEFT: say("Left flank"),
    Token.RIGHT: say("Right flank"),
    Token.AMBUSH: say("Ambush"),
}


def whose(troop: Troop) -> Message:
    return say("{unit} ({who:seat})", unit=troop.name, who=troop.seat)


def piece_name(view: View, kind: str) -> Message:
    return verbatim(view.settings.pieces[kind].name)


def piece_note(view: View, kind: str) -> Message:
    piece = view.settings.pieces[kind]
    return say("{ground}, allows an ambush", ground=GROUNDS[piece.ground]) if piece.ambush else GROUNDS[piece.ground]


def bearings(spot: Spot | list[int]) -> Message:
    """Says how far a spot is from its two nearest edges. The spot must be given as its reader sees the table."""
    x, y = spot
    across = say("{n} cm from the left", n=x) if 2 * x <= WIDTH else say("{n} cm from the right", n=WIDTH - x)
    deep = say("{n} cm from the near edge", n=y) if 2 * y <= DEPTH else say("{n} cm from the far edge", n=DEPTH - y)
    return say("{across}, {deep}", across=across, deep=deep)


def figure(tenths: int) -> Message:
    return say("{n:tenths}", n=tenths) if tenths % 10 else verbatim(tenths // 10)


def in_vp(tenths: int) -> Message:
    return say("{n} VP", n=figure(tenths))


def loss_name(troop: Troop) -> Message:
    """Names a troop that has taken a loss, and says which unless it is gone."""
    if troop.harm is Harm.HALVED:
        return say("{unit}, under half", unit=troop.name)
    return say("{unit}, broken", unit=troop.name) if troop.harm is Harm.BROKEN else verbatim(troop.name)
