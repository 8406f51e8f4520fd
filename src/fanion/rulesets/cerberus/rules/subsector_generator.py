"""The ready systems of act 1, and the generator of all others.

In act 1, neutral forces guard every spaceport, and all the objectives of the larger planets. Otherwise Ruin, which
alone may take objectives on turn 1 (CER-10), gathers them and wins far more than its share.
"""

from itertools import count
from random import Random
from typing import Literal

from fanion.boards.hexes import Hex, distance
from fanion.engine import Phrase, phrase
from fanion.engine.parts.names import as_typed
from fanion.rulesets.cerberus.defaults import Kind
from fanion.rulesets.cerberus.subsector import Environment, Look, PlanetChart, Spot, System

Size = Literal["small", "medium", "large"]


def ready() -> list[System]:
    """Returns the ready systems of act 1, with Frost, Corag and Acheron.

    Anyone can read this file, so no veiled system is written here.
    """
    port, shield, works, post = Kind
    return [
        System(
            as_typed("Limen"),
            1,
            [
                PlanetChart(
                    as_typed("Verdane"),
                    4,
                    "medium",
                    objectives=[
                        Spot("A3", port, neutral=True),
                        Spot("C3", works, neutral=True),
                        Spot("E3", shield, neutral=True),
                        Spot("C5", mystery=True, neutral=True),
                    ],
                ),
                PlanetChart(
                    as_typed("Frost"),
                    2,
                    look="ice",
                    environment=Environment.FROST,
                    objectives=[Spot("B2", port, neutral=True)],
                ),
            ],
        ),
        System(
            as_typed("Styx"),
            1,
            [
                PlanetChart(
                    as_typed("Corag"),
                    3,
                    "medium",
                    look="caverns",
                    environment=Environment.CORAG,
                    objectives=[
                        Spot("C1", port, neutral=True),
                        Spot("C4", post, neutral=True),
                        Spot("A4", mystery=True, neutral=True),
                    ],
                ),
                PlanetChart(
                    phrase("Acheron", "Achéron"),
                    1,
                    look="lava",
                    environment=Environment.ACHERON,
                    objectives=[Spot("B1", mystery=True)],
                ),
            ],
        ),
    ]


_STARTS = (
    "Al",
    "Bel",
    "Cor",
    "Dra",
    "Ery",
    "Gal",
    "Hes",
    "Ith",
    "Kor",
    "Mal",
    "Nox",
    "Ost",
    "Pyr",
    "Sar",
    "Tal",
    "Vor",
)
_ENDS = ("adis", "anthe", "ea", "egar", "ione", "ith", "ona", "orax", "ume", "ys")
_LEVELS = {"small": (1, 2), "medium": (3, 4), "large": (5, 5)}
_HOSTILE: dict[Look, Environment] = {
    "ice": Environment.FROST,
    "caverns": Environment.CORAG,
    "lava": Environment.ACHERON,
}
_LOOKS: list[Look] = ["verdant", "ocean", "desert", "storm", *_HOSTILE]
_SPECIAL_RULES: dict[Look, Phrase] = {
    "desert": phrase("Thin air: nobody runs more than 3″.", "Air raréfié : personne ne sprinte de plus de 3 ps."),
    "ocean": phrase(
        "Tides: from game turn 4, all open ground counts as difficult.",
        "Marées : dès le tour 4, tout terrain découvert est difficile.",
    ),
}


def generate(seed: int, acts: int) -> list[System]:
    """Generates two systems for act 1, three for each middle act, and one for the last. Each has a spaceport."""
    rng = Random(seed)
    starts, ends = rng.sample(_STARTS, len(_STARTS)), rng.sample(_ENDS, len(_ENDS))
    names = (start + ends[(n + lap) % len(ends)] for lap in range(len(ends)) for n, start in enumerate(starts))
    plan: list[tuple[int, list[Size]]] = [(1, ["medium", "small"]), (1, ["medium", "small"])]
    middling: list[list[Size]] = [["medium"], ["small", "small"], ["medium", "small"], ["small"]]
    plan += [(act, sizes) for act in range(2, acts) for sizes in rng.sample(middling, 3)]
    plan += [(acts, ["large"])] if acts > 1 else []
    return [
        System(
            as_typed(next(names)),
            act,
            [_planet(rng, next(names), size, act, main=not n) for n, size in enumerate(sizes)],
        )
        for act, sizes in plan
    ]


def veiled(seed: int, acts: int, known: list[System]) -> list[System]:
    """CER-1: generates the systems of the later acts, under names that the known ones do not use."""
    taken = _names(known)
    # With only two acts, the second also reveals the middle act's systems.
    drawn = (generate(seed + attempt, max(acts, 3)) for attempt in count())
    later = ([system for system in systems if system.act > 1] for systems in drawn)
    systems = next(each for each in later if taken.isdisjoint(_names(each)))
    for planet in (planet for system in systems for planet in system.planets):
        planet.rules = _SPECIAL_RULES.get(planet.look)
    return systems


def _names(systems: list[System]) -> set[str]:
    return {each.name["en"] for each in systems} | {planet.name["en"] for each in systems for planet in each.planets}


def _planet(rng: Random, name: str, size: Size, act: int, *, main: bool) -> PlanetChart:
    look = rng.choice(_LOOKS)
    planet = PlanetChart(as_typed(name), rng.randint(*_LEVELS[size]), size, look=look, environment=_HOSTILE.get(look))
    kinds: list[Kind | None] = [Kind.SPACEPORT if main else rng.choice([Kind.SPACEPORT, Kind.OTHER, None])]
    if size != "small":
        kinds += [Kind.MANUFACTORUM, None, *([Kind.SHIELD] if size == "large" or rng.random() < 0.5 else [])]
    for kind in kinds:
        free = [cell for cell in planet.hexes if all(distance(Hex(cell), Hex(s.hex)) > 1 for s in planet.objectives)]
        early = act == 1 and (kind is Kind.SPACEPORT or size != "small")
        if free:
            neutral = early or kind is Kind.MANUFACTORUM
            planet.objectives.append(Spot(rng.choice(free), kind, mystery=not kind, neutral=neutral))
    return planet
