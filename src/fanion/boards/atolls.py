"""An atoll: equal chances for a number of players that no symmetry of hexes gives.

It is a ring of identical provinces, one for each player, joined by necks one hex wide. The ring bends only at its
necks, where a bend changes nothing of which hex touches which. So on foot every start is exactly like every other.
A start stands on a neck, and shares the province on either side of it with a neighbour.
"""

from functools import cache
from itertools import combinations, pairwise
from random import Random

from fanion.boards.hexes import Hex, hex_at

PROVINCE = 12
"""How many hexes a province has. With more, neighbours seldom need to meet."""

Pair = tuple[int, int]
"""A position in axial coordinates.

In a province, it counts steps along the road from its start, then steps half-turned towards the lagoon. On the map it
counts the same, from a start that looks south-east.
"""
Stance = tuple[Pair, int]
"""Where a start is, and which of `_WAYS` its road takes."""

_WAYS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_ROAD = [(0, 0), (1, 0), (2, 0), (3, 0)]
"""The hexes from a start to the neck before the next start."""
_SPECIAL = (2, -2)
"""The special hex, which is two steps from its start and four from the next."""
_CORE = [*_ROAD, (1, -1), (2, -1), _SPECIAL]
_ROUNDNESS = 1.15
"""How much less round than the best a ring may be."""
_MARGIN = 30
"""Keeps columns and rows above zero."""


def atoll(players: int, rng: Random) -> tuple[list[Hex], list[Hex], list[Hex]]:
    """Returns an atoll's land, its starts and its special hexes."""
    stances = _stances(players, rng.choice(_corners(players)), rng.randrange(6))
    province = list(_CORE)
    while len(province) < PROVINCE:
        shore = {near for spot in province for near in _around(spot)}.difference(province)
        room = [spot for spot in sorted(shore) if _stays_apart(spot, province, stances)]
        province.append(max(room, key=lambda spot: sum(n in province for n in _around(spot)) + 1.5 * rng.random()))

    def everywhere(*spots: Pair) -> list[Hex]:
        return [_named(_placed(spot, stance)) for stance in stances for spot in spots]

    return everywhere(*province), everywhere(_ROAD[0]), everywhere(_SPECIAL)


@cache
def _corners(players: int) -> list[tuple[int, ...]]:
    """Lists the rounder ways to close the road into a hexagon, each as the steps at which it turns."""
    length = players * len(_ROAD)
    necks = [step for step in range(length) if step % len(_ROAD) in (0, len(_ROAD) - 1)]
    spreads = {}
    for corners in combinations(necks, 6):
        if corners[0] >= len(_ROAD):
            break
        a, b, c, d, e, f = sides = [end - start for start, end in pairwise([*corners, corners[0] + length])]
        if a + b == d + e and b + c == e + f:
            spreads[corners] = sum(side**2 for side in sides)
    least = min(spreads.values())
    return [corners for corners, spread in spreads.items() if spread <= _ROUNDNESS * least]


def _stances(players: int, corners: tuple[int, ...], way: int) -> list[Stance]:
    here, stances = (0, 0), []
    for step in range(players * len(_ROAD)):
        way = (way + (step in corners)) % 6
        if step % len(_ROAD) == 0:
            stances.append((here, way))
        here = _around(here)[way]
    return stances


def _stays_apart(spot: Pair, province: list[Pair], stances: list[Stance]) -> bool:
    """Tells whether every province can gain this spot without touching another."""
    claims = [(_placed(each, stance), stance) for stance in stances for each in [*province, spot]]
    owners = dict(claims)
    return len(owners) == len(claims) and all(
        owners.get(near, stance) == stance for stance in stances for near in _around(_placed(spot, stance))
    )


def _placed(spot: Pair, stance: Stance) -> Pair:
    (along, aside), ((x, y), way) = spot, stance
    forward, inward = _WAYS[way], _WAYS[(way + 1) % 6]
    return x + along * forward[0] + aside * inward[0], y + along * forward[1] + aside * inward[1]


def _around(spot: Pair) -> list[Pair]:
    return [(spot[0] + x, spot[1] + y) for x, y in _WAYS]


def _named(spot: Pair) -> Hex:
    column = spot[0] + _MARGIN
    return hex_at(column, spot[1] + _MARGIN + column // 2)
