"""AMJ-1: lets a club draw its own sectors in the map editor."""

from collections.abc import Iterator
from typing import Any, get_args

from fanion.boards.hexes import position
from fanion.boards.squares import Edge, SquareMap, generate_sectors
from fanion.engine import Answer, Cell, Choice, Field, Option, Region, Scene, Text, say
from fanion.engine.ruleset.map_maker import Brush, MapMaker, Sketch
from fanion.engine.ruleset.serialising import dump
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.text.terms import TERRAIN

_EDGES = {"west": say("West edge"), "east": say("East edge"), "north": say("North edge"), "south": say("South edge")}


def _fields(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Name"), 40, optional=True)
    yield Choice("terrain", say("Terrain"), [Option(kind, name) for kind, name in TERRAIN.items()])
    edges = [Option("none", say("None")), *(Option(edge, name) for edge, name in _EDGES.items())]
    unpainted = say("An edge that you give no sector is the map’s outermost line on that side.")
    yield Choice("edge", say("A team starts here"), edges, help=unpainted)


def _generate(players: int, seed: int, language: str) -> Sketch:
    usual = Settings()
    sectors = generate_sectors(usual.columns, usual.rows, seed).terrain
    return Sketch("squares", {place: {"terrain": kind} for place, kind in sectors.items()})


def _board(sketch: Sketch) -> SquareMap:
    cells = {place: sketch.cells[place] for place in sorted(sketch.cells, key=position)}
    starts = {edge: [place for place, cell in cells.items() if cell["edge"] == edge] for edge in get_args(Edge)}
    return SquareMap(
        {place: cell["terrain"] for place, cell in cells.items()},
        {edge: places for edge, places in starts.items() if places},
        {place: cell["name"] for place, cell in cells.items() if cell["name"]},
        sketch.backdrop,
    )


def _scene(sketch: Sketch) -> Scene:
    """Draws a sketch with the starting edges of two teams, and any other edge that is painted."""
    board = _board(sketch)
    edges = list(board.edges().items())[: max(2, len(board.starts))] if sketch.cells else []
    cells = [
        Cell(place, kind, [TERRAIN[kind]], name=board.names.get(place, "")) for place, kind in board.terrain.items()
    ]
    regions = [Region(_EDGES[edge], places, edge) for edge, places in edges]
    return Scene(cells, board="squares", regions=regions, backdrop=sketch.backdrop)


def _settings(sketch: Sketch) -> dict[str, Any]:
    return {"map": dump(_board(sketch))}


MAPS = MapMaker(
    board="squares",
    brushes=[
        *(Brush(kind, name, kind, {"terrain": kind}) for kind, name in TERRAIN.items()),
        *(Brush(edge, name, "start", {"edge": edge}, {"edge": "none"}) for edge, name in _EDGES.items()),
    ],
    blank={"name": "", "terrain": "plain", "edge": "none"},
    cell_fields=_fields,
    sides={"west": 1, "east": 2, "north": 3, "south": 6},
    generate=_generate,
    scene=_scene,
    settings=_settings,
)
