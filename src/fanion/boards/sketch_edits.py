"""What the editor's tools do to a sketch. Each changes it in place."""

from collections.abc import Iterable
from dataclasses import replace

from fanion.boards import hexes, sketch_checks
from fanion.boards.hexes import hex_at, position
from fanion.engine import Refusal, say
from fanion.engine.ruleset.map_maker import Brush, MapMaker, Sketch

ROOM = 2
"""The cells that a grid grows by. Even, so that hexes keep their stagger."""


def paint(sketch: Sketch, maker: MapMaker, brush: Brush, places: Iterable[str]) -> None:
    room = {*sketch.cells, *sketch_checks.spare(sketch)}
    painted = [place for place in places if place in room]
    again = all(brush.paints.items() <= sketch.cells.get(place, {}).items() for place in painted)
    values = brush.wipes if again and brush.wipes else brush.paints
    for place in painted:
        sketch.cells[place] = sketch.cells.get(place, maker.blank) | values


def erase(sketch: Sketch, places: Iterable[str]) -> None:
    gone = set(places)
    left = {place: cell for place, cell in sketch.cells.items() if place not in gone}
    for name, region in sketch.regions.items():
        if not any(place.startswith(f"{name}-") for place in left):
            raise Refusal(say("{name} needs at least one place. Remove the planet instead.", name=region["name"]))
    if not sketch.regions:
        sketch.columns, sketch.rows = sketch_checks.extent(sketch)
    sketch.cells, sketch.roads = left, [road for road in sketch.roads if not gone & set(road)]


def alike(sketch: Sketch, places: Iterable[str]) -> list[str]:
    """Returns every place that came from the same Tiled tile as one of these or, failing that, has its terrain."""

    def kind(place: str) -> object:
        cell = sketch.cells.get(place)
        return cell and cell.get("tile", cell.get("terrain"))

    kinds = {kind(place) for place in places}
    return [place for place in (*sketch.cells, *sketch_checks.spare(sketch)) if kind(place) in kinds]


def toggle_road(sketch: Sketch, a: str, b: str) -> None:
    if a != b and a in sketch.cells and b in sketch.cells:
        road = (min(a, b), max(a, b))
        others = [other for other in sketch.roads if other != road]
        sketch.roads = others if road in sketch.roads else [*others, road]


def add_planet(sketch: Sketch, maker: MapMaker, name: str) -> str:
    """Adds a planet, and returns its id."""
    if len(sketch.regions) >= maker.most_regions:
        raise Refusal(say("A map has at most {n} planets.", n=maker.most_regions))
    region = f"r{1 + max((int(other[1:]) for other in sketch.regions), default=0)}"
    places = (
        sketch_checks.SLOTS if sketch.board == "zones" else (sketch_checks.HEART, *hexes.around(sketch_checks.HEART))
    )
    sketch.regions[region] = maker.blank_region | {"name": name}
    sketch.cells |= {f"{region}-{place}": dict(maker.blank) for place in places}
    return region


def remove_planet(sketch: Sketch, region: str) -> None:
    if list(sketch.regions) == [region]:
        raise Refusal(say("A map needs at least one planet."))
    if sketch.regions.pop(region, None):
        erase(sketch, [f"{region}-{name}" for name in sketch.cells_of(region)])


def make_room(sketch: Sketch, side: str, step: tuple[float, float]) -> None:
    """Grows the grid on one side. Left or up renames every cell. `step` is the drawn size of a column and a row."""
    across = (side in ("left", "right")) != sketch.pointy
    grown = (ROOM, 0) if across else (0, ROOM)
    columns, rows = (length + more for length, more in zip(sketch_checks.extent(sketch), grown, strict=True))
    if max(columns, rows) > sketch_checks.LONGEST_SIDE:
        raise Refusal(say("A map has at most {n} cells each way.", n=sketch_checks.LONGEST_SIDE))
    sketch.columns, sketch.rows = columns, rows
    if side in ("left", "up"):
        at = {position(place): cell for place, cell in sketch.cells.items()}
        sketch.cells = {hex_at(column + grown[0], row + grown[1]): cell for (column, row), cell in at.items()}
        shift = ROOM * step[0 if across else 1]
        move_picture(sketch, *((shift, 0) if side == "left" else (0, shift)))


def move_picture(sketch: Sketch, right: float, down: float) -> None:
    if at := sketch.backdrop:
        sketch.backdrop = replace(at, x=_bounded(at.x + right), y=_bounded(at.y + down))


def stretch_picture(sketch: Sketch, wider: float, taller: float) -> None:
    """Stretches the picture under the map by those factors, about its middle."""
    if at := sketch.backdrop:
        width, height = (max(50, _bounded(length)) for length in (at.width * wider, at.height * taller))
        sketch.backdrop = replace(at, width=width, height=height)
        move_picture(sketch, (at.width - width) / 2, (at.height - height) / 2)


def _bounded(length: float) -> int:
    return max(-30_000, min(30_000, round(length)))
