"""The map, as plain data."""

from fanion.engine import Cell, Message, Region, Scene, SeatId, Token, say, verbatim
from fanion.engine.display.scene import Gauge
from fanion.engine.parts.names import named, place_name
from fanion.rulesets.cybion.rules.capsules import holders
from fanion.rulesets.cybion.state import SPACE, Depot, View
from fanion.rulesets.cybion.text.terms import in_capsules


def scene(view: View) -> Scene:
    world = view.world
    regions = [
        Region(verbatim(planet.name), [place for place, zone in world.zones.items() if zone.planet == n])
        for n, planet in enumerate(view.settings.planets)
    ]
    tokens = [
        Token(army.place, seat, seat.removeprefix("p"), id=seat) for seat, army in world.armies.items() if army.present
    ]
    legend = {
        "army": say("Army, by number"),
        "clash": say("Battle"),
        "depot": say("COS: its PS and capsules"),
        "capsule": say("Capsules lying there"),
    }
    return Scene(
        [*(_cell(view, place) for place in world.zones), Cell(SPACE, SPACE, _armies(view, SPACE))],
        tokens,
        battles=[place for place, zone in world.zones.items() if zone.battle or zone.intruder],
        legend=legend,
        board="zones",
        regions=[*regions, Region(place_name(SPACE), [SPACE])],
        caption=say("{n} tables. Each shows the PR of its winner and its loser.", n=len(world.zones)),
        generated=False,
        roads=[(place, other) for place, zone in world.zones.items() for other in zone.roads if place < other],
    )


def depot_state(view: View, place: str, depot: Depot) -> Message:
    state = say("operational") if depot.operational else say("not operational")
    stored = in_capsules(holders.count(view, holders.depot(place)))
    return say("{ps} PS, {capsules}, {state}", ps=depot.ps, capsules=stored, state=state)


def _armies(view: View, place: str) -> list[Message]:
    carried = {seat: holders.count(view, holders.army(seat)) for seat in view.world.at(place)}
    return [
        say("{who:seat} ({capsules})", who=seat, capsules=in_capsules(n)) if n else named(seat)
        for seat, n in carried.items()
    ]


def _cell(view: View, place: str) -> Cell:
    zone, settings = view.world.zones[place], view.settings
    planet, lying, gauge = settings.planets[zone.planet], holders.count(view, holders.ground(place)), None
    facts = [verbatim(planet.name), say("{left} / {right} PR", left=zone.left, right=zone.right)]
    facts.append(say("Flag: {who:seat}", who=zone.flag) if zone.flag else say("No flag"))
    if depot := zone.depot:
        facts.append(say("COS ({who:seat}): {state}", who=depot.owner, state=depot_state(view, place, depot)))
        stored = holders.count(view, holders.depot(place))
        gauge = Gauge(depot.owner, depot.ps, settings.depot_ps, settings.working_ps, stored, depot.operational)
    facts += [say("{capsules} lying there", capsules=in_capsules(lying))] if lying else []
    facts += _armies(view, place) + ([say("Battle")] if zone.battle else [])
    return Cell(
        place,
        planet.look,
        facts,
        SeatId(zone.flag) if zone.flag else None,
        (),
        f"{zone.left} / {zone.right}",
        gauge,
        lying,
        settings.sheets[list(view.world.zones).index(place)].name,
    )
