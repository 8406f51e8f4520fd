"""Draws a club's own map: in the editor with room to grow, or on its own."""

from dataclasses import replace

from fanion.boards import sketch_checks
from fanion.drawing.boards.layout import Word
from fanion.drawing.highlights import Highlight
from fanion.drawing.maps import Drawing, draw
from fanion.drawing.stills import StillMap
from fanion.engine import Cell, Scene, say
from fanion.engine.ruleset.map_maker import MapMaker, Sketch


def bare_scene(sketch: Sketch) -> Scene:
    """Returns the scene of a grid that belongs to no ruleset."""
    cells = [Cell(place, cell["terrain"], []) for place, cell in sketch.cells.items()]
    return Scene(cells, board=sketch.board, pointy=sketch.pointy)


def still_of_sketch(sketch: Sketch, maker: MapMaker | None, word: Word, title: str = "", picture: str = "") -> StillMap:
    scene = maker.scene(sketch_checks.cornered(sketch)) if maker else bare_scene(sketch)
    scene = scene if scene.cells else replace(scene, spare=sketch_checks.spare(sketch))
    drawing = draw(scene, maker.sides if maker else {}, word, title, picture)
    return StillMap(drawing.layout.view_box, drawing.picture(Highlight()), scene.board)


def canvas(sketch: Sketch, maker: MapMaker, word: Word, planet: str | None, picture: str) -> Drawing:
    """Draws a sketch for the editor. A star map shows all its planets, or else the one that is being drawn."""
    if sketch.board == "planets" and planet:
        cells = {f"{planet}-{name}": cell for name, cell in sketch.cells_of(planet).items()}
        sketch = replace(sketch, cells=cells, regions={planet: sketch.regions[planet]})
    scene = maker.scene(sketch)
    spare = [] if sketch.board == "planets" and not planet else sketch_checks.spare(sketch)
    regions = list(scene.regions)
    for n, name in enumerate(sketch.regions):
        places = [*regions[n].places, *(place for place in spare if place.startswith(f"{name}-"))]
        regions[n] = replace(regions[n], places=sorted(places) if sketch.board == "zones" else places)
    drawing = draw(replace(scene, spare=spare, regions=regions), maker.sides, word, picture=picture)

    def called(place: str) -> str:
        region, _, name = place.rpartition("-")
        return f"{sketch.regions[region]['name']} {name}" if region else name

    known = {
        place: (called(place), description)
        for place, (_, description) in drawing.descriptions.items()
        if place in sketch.cells
    }
    return replace(drawing, descriptions=known | {place: (called(place), word(say("Empty"))) for place in spare})
