"""CER-1, CER-4 to CER-6: lets a club draw its own sub-sector in the map editor."""

from collections.abc import Iterator
from typing import Any

from fanion.boards.hexes import hex_at, position
from fanion.boards.sketch_checks import HEART, cornered
from fanion.drawing.boards.space import LOOKS
from fanion.engine import (
    Answer,
    Cell,
    Choice,
    Field,
    Flag,
    Message,
    Number,
    Option,
    Region,
    Scene,
    SeatId,
    Text,
    say,
    verbatim,
)
from fanion.engine.parts.names import as_typed
from fanion.engine.ruleset.map_maker import Brush, MapMaker, Sketch
from fanion.rulesets.cerberus import defaults
from fanion.rulesets.cerberus.defaults import Kind
from fanion.rulesets.cerberus.display.map import MARKS
from fanion.rulesets.cerberus.rules import subsector_generator
from fanion.rulesets.cerberus.settings import Settings
from fanion.rulesets.cerberus.state import NEUTRAL
from fanion.rulesets.cerberus.text.terms import ENVIRONMENTS

_KINDS = {site.kind: verbatim(site.name) for site in defaults.sites()} | {Kind.OTHER: say("Other objective")}
_NO_OBJECTIVE = {"kind": "none", "mystery": False, "neutral": False}


def _cell_fields(answer: Answer) -> Iterator[Field]:
    kinds = [Option("none", say("None")), *(Option(kind.value, name) for kind, name in _KINDS.items())]
    yield Choice("kind", say("Objective"), kinds)
    yield Flag("mystery", say("Mystery objective"), help=say("With no kind, one is drawn in secret."))
    known = answer["kind"] != "none"
    yield Flag("neutral", say("Held by neutral forces"), shown=known or answer["mystery"])
    usual = say("Leave it empty for the usual one.")
    yield Text("name", say("Name"), 40, optional=True, shown=known, help=usual)
    yield Number("pc", say("Its worth in PC"), 1, 5, optional=True, shown=known)
    yield Text("bonus", say("Bonus"), 300, optional=True, shown=known)


def _region_fields(answer: Answer) -> Iterator[Field]:
    yield Text("name", say("Planet"), 40)
    yield Text("system", say("System"), 40, optional=True, help=say("Planets of one system are drawn together."))
    yield Number("act", say("Revealed in act"), 1, 10)
    yield Number("level", say("Strategic level"), 1, 5)
    yield Choice("look", say("Look"), [Option(look, name) for look, name in LOOKS.items()])
    hostile = [Option("none", say("None")), *(Option(kind.value, name) for kind, name in ENVIRONMENTS.items())]
    yield Choice("environment", say("Environment"), hostile)
    yield Text("rules", say("Special rules"), 300, optional=True)


def _generate(players: int, seed: int, language: str) -> Sketch:
    sketch = Sketch("planets")
    for system in subsector_generator.generate(seed, Settings().acts):
        for planet in system.planets:
            region, spots = f"r{len(sketch.regions) + 1}", {spot.hex: spot for spot in planet.objectives}
            names = {"name": planet.name[language], "system": system.name[language]}
            facts = {"act": system.act, "level": planet.level, "look": planet.look}
            sketch.regions[region] = names | facts | {"environment": planet.environment or "none"}
            radius = max(position(name)[0] for name in planet.hexes) // 2
            right, down = position(HEART)[0] - radius, position(HEART)[1] - radius - (radius & 1)
            for name in planet.hexes:
                column, row = position(name)
                spot = spots.get(name)
                cell = {"kind": spot.kind or "none", "mystery": spot.mystery, "neutral": spot.neutral} if spot else {}
                sketch.cells[f"{region}-{hex_at(column + right, row + down + (column & radius & 1))}"] = cell
    return sketch


def _scene(sketch: Sketch) -> Scene:
    cells, regions = [], []
    for region, planet in sketch.regions.items():
        own = {f"{region}-{name}": cell for name, cell in sketch.cells_of(region).items()}
        cells += [_cell(place, cell, planet["look"]) for place, cell in own.items()]
        note = say("Act {act} · {pc} PC · {n} hexes", act=planet["act"], pc=planet["level"], n=len(own))
        regions.append(Region(verbatim(planet["name"]), list(own), note=note, group=planet["system"] or region))
    return Scene(cells, board="planets", regions=regions)


def _cell(place: str, cell: Answer, look: str) -> Cell:
    kind = Kind(cell["kind"]) if cell["kind"] != "none" else None
    marks = ("mystery",) if cell["mystery"] else (MARKS[kind],) if kind else ()
    facts = [say("Mystery objective") if cell["mystery"] else _KINDS[kind] if kind else say("Empty")]
    holder = SeatId(NEUTRAL) if marks and cell["neutral"] else None
    return Cell(
        place, look, facts, holder, marks, str(cell["pc"] or "") if kind else "", name=cell["name"] if kind else ""
    )


def _settings(sketch: Sketch) -> dict[str, Any]:
    systems: dict[tuple[str, int], list[Answer]] = {}
    sketch = cornered(sketch)
    for region, planet in sketch.regions.items():
        cells = sketch.cells_of(region)
        spots = [_spot(name, cell) for name, cell in cells.items() if cell["kind"] != "none" or cell["mystery"]]
        chart = {"name": _typed(planet["name"]), "level": planet["level"], "look": planet["look"], "hexes": list(cells)}
        extras = {"environment": _chosen(planet["environment"]), "rules": _typed(planet["rules"]), "objectives": spots}
        systems.setdefault((planet["system"] or planet["name"], planet["act"]), []).append(chart | extras)
    return {"systems": [{"name": _typed(name), "act": act, "planets": own} for (name, act), own in systems.items()]}


def _spot(name: str, cell: Answer) -> Answer:
    spot = {"hex": name, "kind": _chosen(cell["kind"]), "mystery": cell["mystery"], "neutral": cell["neutral"]}
    own = {"name": _typed(cell["name"]), "pc": cell["pc"], "bonus": _typed(cell["bonus"])}
    return spot | own if spot["kind"] else spot


def _typed(text: str | None) -> dict[str, str] | None:
    return as_typed(text) if text else None


def _chosen(value: str) -> str | None:
    return None if value == "none" else value


def _remarks(sketch: Sketch, players: int) -> Iterator[Message]:
    ports = [cell for cell in sketch.cells.values() if cell["kind"] == Kind.SPACEPORT]
    if len(sketch.regions) > 1 and not ports:
        yield say("There is no spaceport, so no camp can leave the planets that it starts on.")


MAPS = MapMaker(
    board="planets",
    brushes=[
        Brush("ground", say("Bare hex"), "hex", _NO_OBJECTIVE),
        *(Brush(kind.value, name, MARKS[kind], {"kind": kind.value}, _NO_OBJECTIVE) for kind, name in _KINDS.items()),
        Brush("mystery", say("Mystery objective"), "mystery", {"mystery": True}, {"mystery": False}),
    ],
    blank=_NO_OBJECTIVE | {"name": "", "pc": None, "bonus": ""},
    cell_fields=_cell_fields,
    blank_region={"system": "", "act": 1, "level": 2, "look": "verdant", "environment": "none", "rules": ""},
    region_fields=_region_fields,
    most_regions=20,
    sides={NEUTRAL: 8},
    generate=_generate,
    scene=_scene,
    settings=_settings,
    remarks=_remarks,
)
