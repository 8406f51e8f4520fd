"""The ready sub-sector, and the generator of others.

In act 1, neutral forces guard every spaceport, and all the objectives of the larger planets. Otherwise Ruin, which
alone may take objectives on turn 1 (CER-10), gathers them and wins far more than its share.
"""

from random import Random
from typing import Literal

from fanion.boards.hexes import Hex, distance
from fanion.engine import Phrase, phrase
from fanion.rulesets.cerberus.charts import Environment, Look, PlanetChart, Spot, System
from fanion.rulesets.cerberus.tables import Kind

Size = Literal["small", "medium", "large"]


def _named(name: str) -> Phrase:
    return phrase(name, name)


def ready(acts: int = 3) -> list[System]:
    port, shield, works, post = Kind
    thin_air = phrase("Thin air: nobody runs more than 3″.", "Air raréfié : personne ne sprinte de plus de 3 ps.")
    tides = phrase(
        "Tides: from game turn 4, all open ground counts as difficult.",
        "Marées : dès le tour 4, tout terrain découvert est difficile.",
    )
    return [
        System(
            _named("Limen"),
            1,
            [
                PlanetChart(
                    _named("Verdane"),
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
                    _named("Frost"),
                    2,
                    look="ice",
                    environment=Environment.FROST,
                    objectives=[Spot("B2", port, neutral=True)],
                ),
            ],
        ),
        System(
            _named("Styx"),
            1,
            [
                PlanetChart(
                    _named("Corag"),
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
        System(
            _named("Orthos"),
            2,
            [
                PlanetChart(
                    _named("Maugris"),
                    3,
                    "medium",
                    look="desert",
                    objectives=[Spot("B4", port), Spot("D1", shield), Spot("E4", works, neutral=True)],
                ),
                PlanetChart(_named("Pallor"), 1, look="ice", rules=thin_air, objectives=[Spot("B2", mystery=True)]),
            ],
        ),
        System(
            phrase("Lethe", "Léthé"),
            2,
            [
                PlanetChart(
                    _named("Nerea"),
                    4,
                    "medium",
                    look="ocean",
                    rules=tides,
                    objectives=[Spot("C3", port, neutral=True), Spot("A2", mystery=True), Spot("E4", post)],
                ),
            ],
        ),
        System(
            _named("Echidna"),
            2,
            [
                PlanetChart(_named("Typhon"), 2, look="storm", objectives=[Spot("B2", works)]),
            ],
        ),
        System(
            _named("Cerberus"),
            acts,
            [
                PlanetChart(
                    _named("Trivia"),
                    5,
                    "large",
                    objectives=[
                        Spot("D4", shield, neutral=True),
                        Spot("A4", port),
                        Spot("G4", works),
                        Spot("D1", mystery=True),
                        Spot("D7", mystery=True, neutral=True),
                    ],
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


def generate(seed: int, acts: int) -> list[System]:
    """Two systems in act 1, three in each middle act, and one in the last. Each has a spaceport to leave by."""
    rng = Random(seed)
    starts, ends = rng.sample(_STARTS, len(_STARTS)), rng.sample(_ENDS, len(_ENDS))
    names = (start + ends[(n + lap) % len(ends)] for lap in range(len(ends)) for n, start in enumerate(starts))
    plan: list[tuple[int, list[Size]]] = [(1, ["medium", "small"]), (1, ["medium", "small"])]
    middling: list[list[Size]] = [["medium"], ["small", "small"], ["medium", "small"], ["small"]]
    plan += [(act, sizes) for act in range(2, acts) for sizes in rng.sample(middling, 3)]
    plan += [(acts, ["large"])] if acts > 1 else []
    return [
        System(
            _named(next(names)), act, [_planet(rng, next(names), size, act, main=not n) for n, size in enumerate(sizes)]
        )
        for act, sizes in plan
    ]


def _planet(rng: Random, name: str, size: Size, act: int, *, main: bool) -> PlanetChart:
    look = rng.choice(_LOOKS)
    planet = PlanetChart(_named(name), rng.randint(*_LEVELS[size]), size, look=look, environment=_HOSTILE.get(look))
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
