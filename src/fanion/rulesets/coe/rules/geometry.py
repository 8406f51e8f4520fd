"""The table, its six zones (COE-6) and the deployment zones (COE-4), in cm.

Outlines and answers are given as their own player sees the table. `seen_by` turns them into the stored frame, and back.
"""

from itertools import pairwise

from fanion.engine import SeatId
from fanion.engine.forms.fields import Box
from fanion.rulesets.coe.state import DEPTH, SEATS, WIDTH, Season, Spot, Token, View

SIDE = 60
ZONES = {f"zone{n + 1}": (n % 3 * SIDE, SIDE if n < 3 else 0) for n in range(6)}
"""Each zone's corner that is nearest the origin. The first player sees them numbered like the words of a page."""


def seen_by(seat: SeatId, spot: Spot | list[int]) -> Spot:
    """Converts a spot between the stored frame and that player's side of the table, in either direction."""
    x, y = spot
    return (x, y) if seat == SEATS[0] else (WIDTH - x, DEPTH - y)


def deployment(view: View, season: Season | None = None) -> list[Spot]:
    season = season or view.world.season
    assert season
    deep = view.settings.zone_depths[list(Season).index(season)]
    match season:
        case Season.SUMMER:
            return [(0, 0), (WIDTH, 0), (WIDTH, deep), (0, deep)]
        case Season.AUTUMN:
            return [(0, 0), (WIDTH, 0), (0, deep)]
        case Season.WINTER if view.settings.winter_along_long_edge:
            return [(0, 0), (DEPTH, 0), (DEPTH, deep), (0, deep)]
        case Season.WINTER:
            return [(0, 0), (deep, 0), (deep, DEPTH), (0, DEPTH)]
    half, corner = WIDTH // 2, deep // 2
    return [(half, 0), (WIDTH, 0), (WIDTH, deep), (half + corner, deep), (half, deep - corner)]


def deploys_on(view: View, seat: SeatId, spot: Spot) -> bool:
    """Tells whether a spot is in a player's deployment zone. Each is convex, with its corners anticlockwise."""
    x, y = seen_by(seat, spot)
    return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in _sides(deployment(view)))


def table_edges(view: View) -> list[Box]:
    """Returns the stretches of table edge that a deployment zone touches."""
    boxes = [_box(a, b) for a, b in _sides(deployment(view))]
    return [box for box in boxes if box[0] == box[2] in (0, WIDTH) or box[1] == box[3] in (0, DEPTH)]


def flank_edge(view: View, flank: Token) -> Box:
    """COE-18: returns the stretch of edge where a flank march may enter this turn.

    It is measured from the end of the deployment zone, or from the corner if that zone does not touch this edge.
    """
    x = 0 if flank is Token.LEFT else WIDTH
    own = max((y for corner_x, y in deployment(view) if corner_x == x), default=0)
    turns_marched = max(0, view.world.turn - view.settings.flank_from_turn + 1)
    return x, 0, x, min(DEPTH, own + view.settings.flank_step * turns_marched)


def zone_box(seat: SeatId, zone: str, margin: int = 0) -> Box:
    x, y = ZONES[zone]
    return _box(seen_by(seat, (x + margin, y + margin)), seen_by(seat, (x + SIDE - margin, y + SIDE - margin)))


def zone_at(spot: Spot) -> str:
    return next(zone for zone, (x, y) in ZONES.items() if x <= spot[0] <= x + SIDE and y <= spot[1] <= y + SIDE)


def middle(box: Box) -> list[int]:
    return [(box[0] + box[2]) // 2, (box[1] + box[3]) // 2]


def _sides(outline: list[Spot]) -> list[tuple[Spot, Spot]]:
    return list(pairwise([*outline, outline[0]]))


def _box(a: Spot, b: Spot) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])
