"""CYB-1: lets a club draw its own planets, tables and roads in the map editor."""

from collections.abc import Iterator
from typing import Any

from fanion.boards.sketch_checks import SLOTS
from fanion.drawing.boards.space import LOOKS
from fanion.engine import (
    Answer,
    Cell,
    Choice,
    Field,
    Message,
    Number,
    Option,
    Region,
    Scene,
    Text,
    say,
    verbatim,
)
from fanion.engine.parts.names import as_typed
from fanion.engine.ruleset.map_maker import Brush, MapMaker, Sketch
from fanion.rulesets.cybion import defaults
from fanion.rulesets.cybion.defaults import DEPLOYMENTS, SCENARIOS
from fanion.rulesets.cybion.state import SPACE

_ROLLED = "rolled"


def _cell_fields(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Name"), 40, optional=True)
    yield Number("left", say("Left figure"), 0, 99)
    yield Number("right", say("Right figure"), 0, 99)
    rolled = Option(_ROLLED, say("Left to the dice"))
    yield Choice("scenario", say("Scenario"), [rolled, *(Option(k.value, name) for k, name in SCENARIOS.items())])
    yield Choice("deployment", say("Deployment"), [rolled, *(Option(k.value, name) for k, name in DEPLOYMENTS.items())])
    yield Text("mission", say("Special mission or terrain rules"), 300, optional=True)


def _region_fields(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Planet"), 40)
    yield Choice("look", say("Look"), [Option(look, name) for look, name in LOOKS.items()])


def _generate(players: int, seed: int, language: str) -> Sketch:
    sketch = Sketch("zones")
    for n, planet in enumerate(defaults.planets(), 1):
        sketch.regions[f"r{n}"] = {"name": planet.name[language], "look": planet.look}
        for slot, sheet in zip(SLOTS, planet.zones, strict=False):
            sketch.cells[f"r{n}-{slot}"] = {
                "left": sheet.left,
                "right": sheet.right,
                "scenario": sheet.scenario or _ROLLED,
                "deployment": sheet.deployment or _ROLLED,
                "mission": sheet.mission[language] if sheet.mission else "",
            }
    places = list(sketch.cells)
    sketch.roads = [(places[a - 1], places[b - 1]) for a, b in defaults.roads()]
    return sketch


def _numbers(sketch: Sketch) -> dict[str, int]:
    """Returns the number of each table. They are numbered planet by planet."""
    places = [f"{region}-{slot}" for region in sketch.regions for slot in sorted(sketch.cells_of(region))]
    return {place: n for n, place in enumerate(places, 1)}


def _scene(sketch: Sketch) -> Scene:
    cells = [
        Cell(
            place,
            sketch.regions[place.partition("-")[0]]["look"],
            [say("Table {n}", n=number)],
            badge=f"{cell['left']} / {cell['right']}",
            name=cell["name"],
            number=str(number),
        )
        for place, number in _numbers(sketch).items()
        for cell in [sketch.cells[place]]
    ]
    regions = [
        Region(verbatim(planet["name"]), [f"{region}-{slot}" for slot in sorted(sketch.cells_of(region))])
        for region, planet in sketch.regions.items()
    ]
    space = Region(say("Space"), [SPACE])
    return Scene([*cells, Cell(SPACE, SPACE, [])], board="zones", regions=[*regions, space], roads=sketch.roads)


def _settings(sketch: Sketch) -> dict[str, Any]:
    planets = [
        {
            "name": as_typed(planet["name"]),
            "look": planet["look"],
            "zones": [_sheet(cell) for _, cell in sorted(sketch.cells_of(region).items())],
        }
        for region, planet in sketch.regions.items()
    ]
    numbers = _numbers(sketch)
    return {"planets": planets, "roads": [[numbers[a], numbers[b]] for a, b in sketch.roads]}


def _sheet(cell: Answer) -> Answer:
    fixed = {name: cell[name] for name in ("scenario", "deployment") if cell[name] != _ROLLED}
    mission = {"mission": as_typed(cell["mission"])} if cell["mission"] else {}
    return {name: cell[name] for name in ("left", "right", "name")} | fixed | mission


def _remarks(sketch: Sketch, players: int) -> Iterator[Message]:
    if 2 * len(sketch.cells) < players:
        yield say(
            "With {n:# table|# tables}, at most {most} of the {players} players can play at once.",
            n=len(sketch.cells),
            most=2 * len(sketch.cells),
            players=players,
        )


MAPS = MapMaker(
    board="zones",
    brushes=[Brush("zone", say("Add a table"), "hex", {})],
    blank={"name": "", "left": 6, "right": 3, "scenario": _ROLLED, "deployment": _ROLLED, "mission": ""},
    cell_fields=_cell_fields,
    blank_region={"look": "verdant"},
    region_fields=_region_fields,
    most_regions=8,
    generate=_generate,
    scene=_scene,
    settings=_settings,
    remarks=_remarks,
)
