"""Inspects a map in the editor: which of its cells touch, where it can grow, and what is wrong with it."""

from collections.abc import Iterator
from dataclasses import replace

from fanion.boards import hexes, squares
from fanion.boards.hexes import Hex, hex_at, position
from fanion.engine import Answer, Message, Refusal, new_game, say
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.map_maker import MapMaker, Sketch

LONGEST_SIDE = 64
"""The most cells that a grid may have each way."""
HEART = Hex("M13")
"""The middle of a planet while it is drawn, so that it can grow every way."""
PLANET_RADIUS = 5
SLOTS = ("1", "2", "3", "4")
"""The names of the four places where a planet's zones can lie."""


def neighbours(sketch: Sketch, place: str) -> list[str]:
    if sketch.board == "zones":
        return [a if b == place else b for a, b in sketch.roads if place in (a, b)]
    region, dash, name = place.rpartition("-")
    beside = squares.around(name) if sketch.board == "squares" else hexes.around(Hex(name))
    return [other for near in beside if (other := region + dash + near) in sketch.cells]


def count_edges(sketch: Sketch) -> int:
    return sum(len(neighbours(sketch, place)) for place in sketch.cells) // 2


def pieces(sketch: Sketch) -> list[list[str]]:
    """Returns the groups of cells that hold together, the largest first."""
    found, seen = [], set[str]()
    for first in sketch.cells:
        if first not in seen:
            seen.add(first)
            piece = [first]
            found.append(piece)
            for here in piece:
                fresh = [there for there in neighbours(sketch, here) if there not in seen]
                seen.update(fresh)
                piece += fresh
    return sorted(found, key=len, reverse=True)


def extent(sketch: Sketch) -> tuple[int, int]:
    """Returns a grid's columns and rows, its spare room included."""
    at = [position(place) for place in sketch.cells]
    return max([sketch.columns, *(c + 1 for c, _ in at)]), max([sketch.rows, *(r + 1 for _, r in at)])


def spare(sketch: Sketch) -> list[str]:
    """Returns the places where a cell can be added."""
    room: list[str]
    if sketch.board == "zones":
        room = [f"{region}-{slot}" for region in sketch.regions for slot in SLOTS]
    elif sketch.board == "planets":
        room = [
            f"{region}-{near}"
            for region in sketch.regions
            for name in sketch.cells_of(region)
            for near in hexes.around(Hex(name))
            if hexes.distance(near, HEART) <= PLANET_RADIUS
        ]
    else:
        columns, rows = extent(sketch)
        room = [hex_at(column, row) for column in range(columns) for row in range(rows)]
    return [place for place in dict.fromkeys(room) if place not in sketch.cells]


def filled_in(sketch: Sketch, maker: MapMaker) -> Sketch:
    """Returns the sketch with a value for every field, as a ruleset's `MapMaker` expects it."""
    cells = {place: maker.blank | cell for place, cell in sketch.cells.items()}
    return replace(sketch, cells=cells, regions={name: maker.blank_region | r for name, r in sketch.regions.items()})


def cornered(sketch: Sketch) -> Sketch:
    """Returns the sketch with each planet's hexes named from A1, as in play."""
    if sketch.board != "planets":
        return sketch
    cells: dict[str, Answer] = {}
    for region in sketch.regions:
        own = {position(name): cell for name, cell in sketch.cells_of(region).items()}
        cells |= {f"{region}-{name}": own[at] for at, name in sorted(hexes.to_corner(own).items())}
    return replace(sketch, cells=cells)


def flaws(sketch: Sketch, ruleset: AnyRuleset, players: int) -> Iterator[Message]:
    """Yields warnings about the map, none of which prevents play."""
    assert ruleset.maps
    split = pieces(sketch)
    if sketch.board == "planets":
        for name, region in sketch.regions.items():
            if sum(piece[0].startswith(f"{name}-") for piece in split) > 1:
                yield say("{name} is cut in two: flags cannot spread across the gap.", name=region["name"])
    elif sketch.board != "zones" and len(split) > 1:
        yield say(
            "The map is cut into {n} pieces: nobody can walk from {a} to {b}.",
            n=len(split),
            a=split[0][0],
            b=split[1][0],
        )
    yield from ruleset.maps.remarks(sketch, players)


def unplayable(sketch: Sketch, ruleset: AnyRuleset, players: int) -> Refusal | None:
    """Returns why a campaign under the usual rules would not open on the map, or None if it would."""
    assert ruleset.maps
    if not sketch.cells:
        return Refusal(say("The map is still empty."))
    try:
        new_game(ruleset, players, seed=0, settings=ruleset.maps.settings(sketch), journal=False)
    except Refusal as refusal:
        return refusal
    return None
