"""The map, as plain data. It is the same for everyone: what is veiled is in no drawer that a viewer can open."""

from fanion.engine import Arrow, Cell, Message, Region, Scene, SeatId, Token, say, verbatim
from fanion.engine.parts.names import named, place_name
from fanion.rulesets.cerberus.defaults import Kind
from fanion.rulesets.cerberus.state import NEUTRAL, View, planet_of
from fanion.rulesets.cerberus.text.terms import ENVIRONMENTS

MARKS = {Kind.SPACEPORT: "spaceport", Kind.SHIELD: "shield", Kind.MANUFACTORUM: "manufactorum", Kind.OTHER: "site"}


def scene(view: View) -> Scene:
    world = view.world
    pending = [battle for battle in world.round.challenges.values() if battle.pending]
    cells = [_cell(view, place) for place in world.places]
    regions = [
        Region(place_name(name), planet.places, note=worth(view, name), group=next(iter(planet.system.values())))
        for name, planet in world.planets.items()
    ]
    regions += [
        Region(say("Veiled system"), [], note=say("Until act {n}", n=act), group=f"#{n}")
        for n, act in enumerate(world.veiled)
    ]
    labels = {MARKS[site.kind]: verbatim(site.name) for site in view.settings.sites} | {
        "site": say("Other objective"),
        "mystery": say("Mystery objective"),
        "shielded": say("No orbital assault"),
    }
    marks = {mark for cell in cells for mark in cell.marks}
    legend = {mark: name for mark, name in labels.items() if mark in marks} | {"coin": say("Its worth in PC")}
    legend |= {"neutral": named(NEUTRAL)} if NEUTRAL in world.flags.values() else {}
    return Scene(
        cells,
        [Token(battle.place, SeatId(camp), "") for battle in pending for camp in (battle.enemy, battle.camp)],
        [
            Arrow(SeatId(battle.camp), battle.spaceport, battle.place, dashed=True)
            for battle in pending
            if battle.spaceport
        ],
        [battle.place for battle in pending],
        legend | ({"clash": say("Challenge"), "lock": say("Locked")} if pending else {}),
        "planets",
        regions,
        say("Act 1 opens on {n:# planet|# planets}. The rest stays veiled, from you too.", n=len(world.planets)),
        view.settings.generated,
    )


def worth(view: View, name: str) -> Message:
    planet = view.world.planets[name]
    points = say("{pc} PC for {n} hexes of {of}", pc=planet.level, n=planet.majority, of=len(planet.places))
    return say("{points} · hostile", points=points) if planet.environment else points


def _cell(view: View, place: str) -> Cell:
    world, name = view.world, planet_of(place)
    planet, holder, site = world.planets[name], world.flags.get(place), world.sites.get(place)
    facts, marks = [named(holder) if holder else say("Empty")], []
    if site:
        facts.append(say("{name}, {n} PC: {bonus}", name=site.name, n=site.pc, bonus=site.bonus))
        marks.append(MARKS[site.kind])
    if place in world.mysteries:
        facts.append(say("Mystery objective"))
        marks.append("mystery")
    if shield := world.shielded().get(place):
        facts.append(say("Under the shield of {place:place}", place=shield))
        marks.append("shielded")
    if battle := world.locked().get(place):
        facts.append(
            say("Challenged")
            if battle.place == place
            else say("Locked by the challenge on {place:place}", place=battle.place)
        )
        marks.append("locked")
    facts.append(say("{name} system", name=planet.system))
    facts += [ENVIRONMENTS[planet.environment]] if planet.environment else []
    facts += [verbatim(planet.rules)] if planet.rules else []
    return Cell(
        place, planet.look, facts, SeatId(holder) if holder else None, tuple(marks), str(site.pc) if site else ""
    )
