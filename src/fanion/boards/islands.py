"""Generates an island that is connected, and on which every start is like every other.

Wherever hexes allow it, the island is symmetric. Its starts stand on a ring, each exactly `SPACING` steps from the
next. Every start has land on all six sides, a homeland (the hexes nearer to it than to any other), and one special hex
of its own two steps away. Equal homelands alone do not give equal chances, so other numbers of players get an atoll.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from random import Random

from fanion.boards.atolls import atoll
from fanion.boards.hexes import Hex, HexMap, around, distance, hex_at, position, to_corner, turned, walking_distances

SPACING = 4
HOMELAND = 12
SPECIAL_YIELD = 2
_TRIES = 2000
_MIDDLE = 30
"""The column and row of the island's centre while it is drawn. Even, so that columns keep their height."""

SYMMETRIES = {2: (2, False), 3: (3, False), 4: (2, True), 6: (6, False), 12: (6, True)}
"""For each number of players, how many times the island repeats in a full turn, and whether it is mirrored too."""

Noise = Callable[[Hex], float]


@lru_cache(maxsize=16)
def generate_island(players: int, seed: int) -> HexMap:
    """Generates an island. Campaigns share the result, so nothing may change it."""
    rng = Random(seed)
    land, starts, specials = _symmetric(players, rng) if players in SYMMETRIES else atoll(players, rng)
    return _to_corner(HexMap(_paint(land, starts, specials, rng), dict.fromkeys(specials, SPECIAL_YIELD), starts))


def _symmetric(players: int, rng: Random) -> tuple[list[Hex], list[Hex], list[Hex]]:
    """Returns a symmetric island's land, its starts and its special hexes."""
    for _ in range(_TRIES):
        starts = rng.choice(_symmetric_rings(players))
        land = _repeated(_land(starts, _noise(rng)), starts)
        homes = homelands(land, starts)
        if _is_fair(land, homes) and (specials := _specials(homes, rng)):
            return land, starts, _images(specials[0], players)
    raise RuntimeError(f"No fair island for {players} players")


def homelands(land: list[Hex], starts: list[Hex]) -> dict[Hex, dict[Hex, int]]:
    """Returns, for each start, the hexes that are strictly nearer to it on foot than to any other, with distances."""
    walks = {start: walking_distances(set(land), [start]) for start in starts}
    homes: dict[Hex, dict[Hex, int]] = {start: {} for start in starts}
    for place in land:
        (near, start), (next_near, _) = sorted((walk.get(place, 999), start) for start, walk in walks.items())[:2]
        if near < next_near:
            homes[start][place] = near
    return homes


def _point(place: Hex) -> tuple[float, float]:
    """Returns where a hex lies from the island's centre, in hex widths."""
    column, row = position(place)
    return (column - _MIDDLE) * math.sqrt(3) / 2, row - _MIDDLE + (column & 1) / 2


def _area(reach: int) -> list[Hex]:
    span = range(_MIDDLE - reach, _MIDDLE + reach + 1)
    return [hex_at(column, row) for column in span for row in span]


def _noise(rng: Random) -> Noise:
    """Returns a smooth random function of the hexes, between about -1 and 1."""
    waves = [(rng.uniform(0, math.tau), rng.uniform(0.9, 2.1), rng.uniform(0, math.tau)) for _ in range(5)]

    def height(place: Hex) -> float:
        x, y = _point(place)
        return sum(math.sin((x * math.cos(way) + y * math.sin(way)) * pace + shift) for way, pace, shift in waves) / 3

    return height


def _images(place: Hex, players: int) -> list[Hex]:
    """Returns the hexes that the island's symmetry maps this one to, one for each start."""
    repeats, mirrored = SYMMETRIES[players]
    centre, flips = hex_at(_MIDDLE, _MIDDLE), [False, True] if mirrored else [False]
    return [turned(place, centre, sixths, mirrored=flip) for sixths in range(0, 6, 6 // repeats) for flip in flips]


@cache
def _symmetric_rings(players: int) -> list[list[Hex]]:
    def closes(starts: list[Hex]) -> bool:
        gaps = [gap for other in starts[1:] if (gap := distance(starts[0], other)) <= SPACING]
        return gaps == [SPACING] * min(2, players - 1)

    def bearing(place: Hex) -> float:
        return math.atan2(*_point(place))

    rings = (_images(place, players) for place in _area(players))
    return [sorted(ring, key=bearing) for ring in rings if closes(ring)]


def _repeated(land: list[Hex], starts: list[Hex]) -> list[Hex]:
    """Copies the first start's share of the land to every other start."""
    images = {place: _images(place, len(starts)) for place in land}
    share = [place for place in land if place == min(images[place], key=lambda p: (distance(p, starts[0]), p))]
    return list(dict.fromkeys(image for place in share for image in images[place]))


def _land(starts: list[Hex], noise: Noise) -> list[Hex]:
    """Grows each homeland to the same size, then fills in the marches between them."""
    near = dict.fromkeys(place for start in starts for place in _within(start, 4))
    gaps = {place: sorted(distance(place, start) for start in starts)[:2] for place in near}
    land = {place: None for place, gap in gaps.items() if gap[0] == gap[1] == SPACING // 2}
    for start in starts:
        own = [place for place, gap in gaps.items() if distance(place, start) == gap[0] < gap[1]]
        home = [start, *around(start)]

        def appeal(place: Hex, start: Hex = start) -> float:
            x, y = _point(place)
            return distance(place, start) + 0.5 * math.hypot(x / 3, y) + 1.3 * noise(place)

        while len(home) < HOMELAND:
            home.append(min((p for p in own if p not in home and any(n in home for n in around(p))), key=appeal))
        land |= dict.fromkeys(home)
    marches = [place for place, gap in gaps.items() if gap[0] == gap[1] and noise(place) < 0.5]
    for _ in range(2):
        land |= dict.fromkeys(place for place in marches if sum(other in land for other in around(place)) >= 3)
    return list(land)


def _within(start: Hex, reach: int) -> list[Hex]:
    column, row = position(start)
    box = (hex_at(column + x, row + y) for x in range(-reach, reach + 1) for y in range(-reach, reach + 1))
    return [place for place in box if distance(place, start) <= reach]


def _is_fair(land: list[Hex], homes: dict[Hex, dict[Hex, int]]) -> bool:
    connected = len(walking_distances(set(land), land[:1])) == len(land)
    return connected and all(len(home) == HOMELAND for home in homes.values())


def _specials(homes: dict[Hex, dict[Hex, int]], rng: Random) -> list[Hex] | None:
    """Picks a special hex in each homeland: two steps from its start, and at least four from any other."""
    choices = [
        [p for p, steps in home.items() if steps == 2 and all(distance(p, o) >= SPACING for o in homes if o != start)]
        for start, home in homes.items()
    ]
    return [rng.choice(places) for places in choices] if all(choices) else None


def _paint(land: list[Hex], starts: list[Hex], specials: list[Hex], rng: Random) -> dict[Hex, str]:
    """Gives each hex a terrain, which is only scenery: no rule reads it."""
    height, damp = _noise(rng), _noise(rng)
    wild = [place for place in land if place not in starts and place not in specials]
    hills = sorted(wild, key=height)[: len(wild) // 5]
    forest = sorted((place for place in wild if place not in hills), key=damp)[: len(wild) * 3 // 10]
    terrain = dict.fromkeys(sorted(land, key=position), "plain")
    return terrain | dict.fromkeys(hills, "hills") | dict.fromkeys(forest, "forest") | dict.fromkeys(specials, "ruins")


def _to_corner(island: HexMap) -> HexMap:
    """Renames the hexes so that the map starts at column A and row 1."""
    moved = to_corner([position(place) for place in island.terrain])
    names = {place: moved[position(place)] for place in island.terrain}
    return HexMap(
        {names[place]: terrain for place, terrain in island.terrain.items()},
        {names[place]: amount for place, amount in island.yields.items()},
        [names[place] for place in island.starts],
    )
