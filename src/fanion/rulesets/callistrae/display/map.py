"""The map, as plain data."""

from fanion.boards.hex_maps import TERRAIN
from fanion.boards.hexes import Hex
from fanion.engine import Arrow, Cell, Message, Scene, Token, say
from fanion.rulesets.callistrae.rules import armies, landing
from fanion.rulesets.callistrae.state import Kind, Phase, View
from fanion.rulesets.callistrae.text.terms import WORKS


def scene(view: View) -> Scene:
    world = view.world
    starts = landing.free_starts(view) if world.phase in (Phase.MUSTER, Phase.LANDING) else []
    cells = [_cell(view, place, place in starts and place in world.board.starts) for place in world.board.terrain]
    forces = world.forces.values()
    tokens = [Token(f.hex, f.owner, str(armies.points(f.fit_units)), fixed=f.kind is Kind.FAD, id=f.id) for f in forces]
    arrows = [Arrow(force.owner, force.came_from, force.hex) for force in forces if force.came_from]
    for drawer in view.drawers.values():
        for force_id, filed in drawer.filed.items():
            force = world.forces[force_id]
            if filed.order.to != force.hex:
                arrows.append(Arrow(force.owner, force.hex, filed.order.to, dashed=True))
    marks = {mark for cell in cells for mark in cell.marks}
    named = {work.value: name for work, name in WORKS.items()} | {"start": say("Starting hex")}
    legend = TERRAIN | {mark: name for mark, name in named.items() if mark in marks}
    legend |= {"coin": say("Special hex: its Pr"), "clash": say("Battle"), "fanion": say("Force and its fit points")}
    caption = say("{n} hexes. Every start has the same room to grow.", n=len(cells))
    return Scene(
        cells,
        tokens,
        arrows,
        list(world.round.clashes),
        legend,
        caption=None if view.settings.map else caption,
        generated=not view.settings.map,
        pointy=world.board.pointy,
        backdrop=world.board.backdrop,
    )


def _cell(view: View, place: Hex, is_start: bool) -> Cell:
    world = view.world
    owner, works, terrain = world.control.get(place), world.works.get(place, []), world.board.terrain[place]
    facts: list[Message] = [
        TERRAIN[terrain],
        say("Held by {who:seat}", who=owner) if owner else say("Neutral"),
        say("Yields {n} Pr", n=world.board.yields.get(place, view.settings.hex_yield)),
        *(WORKS[work] for work in works),
    ]
    for force in world.forces_at(place):
        fit = armies.points(force.fit_units)
        facts.append(say("{force} of {who:seat}, {n} fit points", force=force.name, who=force.owner, n=fit))
    if place in world.round.clashes:
        facts.append(say("Battle pending"))
    marks = (*(work.value for work in works), *(["start"] if is_start else []))
    badge = str(world.board.yields[place]) if place in world.board.yields else ""
    return Cell(place, terrain, facts, owner, marks, badge, name=world.board.names.get(place, ""))
