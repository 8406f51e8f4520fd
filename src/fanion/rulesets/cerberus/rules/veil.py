"""What is hidden of the sub-sector, and how it comes out: systems act by act (CER-1), mysteries when held (CER-5)."""

import re
import unicodedata
from collections.abc import Collection

from fanion.engine import NOBODY, Refusal, say
from fanion.rulesets.cerberus.defaults import Site
from fanion.rulesets.cerberus.rules import flag_limits, subsector_generator
from fanion.rulesets.cerberus.state import CAMPS, NEUTRAL, Planet, Turn
from fanion.rulesets.cerberus.subsector import PlanetChart, Spot, System

_SEED_BYTES = 12


def prepare(turn: Turn, map_seed: int) -> None:
    settings = turn.settings
    turn.drawers[NOBODY].systems = settings.systems or _draw_systems(turn, map_seed)
    settings.systems = []
    lift(turn)
    if flag_limits.complete(turn.world, {}, [camp for camp in CAMPS for _ in range(settings.starting_flags)]) is None:
        text = say("The planets of act 1 have no room for {n} starting flags a camp.", n=settings.starting_flags)
        raise Refusal(text, "CER-7")


def lift(turn: Turn) -> None:
    """Reveals the systems of the act that has begun. The last act reveals all that are left."""
    world, hidden, last = turn.world, turn.reveal(NOBODY), turn.settings.acts
    for system in [system for system in hidden.systems if min(system.act, last) <= world.act]:
        hidden.systems.remove(system)
        planets = [_chart(turn, system, planet) for planet in system.planets]
        turn.tell("system.revealed", "CER-1", name=system.name, planets=planets)
    world.veiled = sorted(min(system.act, last) for system in hidden.systems)


def plant(turn: Turn, camp: str, place: str) -> None:
    """Gives a hex to a camp, and reveals any mystery there. A draft from paper reveals none, so that it cannot peek."""
    turn.world.flags[place] = camp
    if place in turn.world.mysteries and not turn.public.drafting:
        turn.world.mysteries.remove(place)
        turn.world.sites[place] = site = turn.reveal(NOBODY).mysteries.pop(place)
        turn.tell("mystery.revealed", "CER-5", who=camp, place=place, name=site.name, pc=site.pc, bonus=site.bonus)


def _draw_systems(turn: Turn, map_seed: int) -> list[System]:
    """CER-1: draws the sub-sector. The map's seed is public, so secret dice give the systems that start veiled."""
    acts, opening = turn.settings.acts, subsector_generator.ready()
    if turn.settings.generated:
        opening = [system for system in subsector_generator.generate(map_seed, acts) if system.act == 1]
    if acts == 1:
        return opening if turn.settings.generated else opening + subsector_generator.veiled(map_seed, acts, opening)
    faces = turn.roll_many("systems", _SEED_BYTES, sides=256, audience=NOBODY)
    turn.tell("systems.drawn", "CER-1", audience=NOBODY)
    secret_seed = int.from_bytes(bytes(face - 1 for face in faces))
    return opening + subsector_generator.veiled(secret_seed, acts, opening)


def _chart(turn: Turn, system: System, chart: PlanetChart) -> str:
    world, (part, whole) = turn.world, turn.settings.majority
    name = _new_id(chart, [*world.planets, *turn.teams, "organiser", "note", "view", "turn", "self"])
    majority = chart.majority or -(-len(chart.hexes) * part // whole)
    places = [f"{name}-{cell}" for cell in chart.hexes]
    world.planets[name] = Planet(system.name, places, chart.level, majority, chart.look, chart.environment, chart.rules)
    turn.public.regions[name] = chart.name
    for spot in chart.objectives:
        place = f"{name}-{spot.hex}"
        if spot.mystery:
            world.mysteries.append(place)
            turn.drawers[NOBODY].mysteries[place] = _site(turn, place, spot)
        else:
            world.sites[place] = _site(turn, place, spot)
        if spot.neutral:
            world.flags[place] = NEUTRAL
    return name


def _site(turn: Turn, place: str, spot: Spot) -> Site:
    if spot.kind:
        usual = turn.settings.usual_site(spot.kind)
    else:
        pool = turn.settings.mysteries
        usual = pool[turn.roll(f"mystery/{place}", sides=len(pool), audience=NOBODY) - 1]
        turn.tell("mystery.drawn", "CER-5", audience=NOBODY, place=place)
    return Site(usual.kind, spot.name or usual.name, spot.pc or usual.pc, spot.bonus or usual.bonus)


def _new_id(chart: PlanetChart, taken: Collection[str]) -> str:
    """Returns a new planet's id. It has letters only, so it is never a seat's, and it avoids the `taken` words."""
    plain = unicodedata.normalize("NFKD", next(iter(chart.name.values()))).lower()
    name = re.sub("[^a-z]", "", plain)[:20] or "planet"
    while name in taken:
        name += "x"
    return name
