"""The default map, alliances and missions. The club's own are lost: these were written for Fanion."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from fanion.drawing.boards.space import LOOKS
from fanion.engine import Phrase, column, phrase, say
from fanion.engine.settings.declaring import Amount


class Scenario(StrEnum):
    CAPTURE = "capture"
    HOLD = "hold"
    ANNIHILATION = "annihilation"


class Deployment(StrEnum):
    PITCHED = "pitched"
    SPEARHEAD = "spearhead"
    DAWN = "dawn"


SCENARIOS = {
    Scenario.CAPTURE: say("Capture"),
    Scenario.HOLD: say("Take and hold"),
    Scenario.ANNIHILATION: say("Annihilation"),
}
DEPLOYMENTS = {
    Deployment.PITCHED: say("Pitched battle"),
    Deployment.SPEARHEAD: say("Spearhead"),
    Deployment.DAWN: say("Dawn of war"),
}
_ROLLED = say("Left to the dice")


@dataclass(slots=True)
class TableSheet:
    """One table's figures and scenario. A scenario or deployment that it leaves out is rolled for each battle."""

    left: Amount = column(say("Left figure"))
    right: Amount = column(say("Right figure"))
    scenario: Scenario | None = column(say("Scenario"), None, names=SCENARIOS, help=_ROLLED)
    deployment: Deployment | None = column(say("Deployment"), None, names=DEPLOYMENTS, help=_ROLLED)
    mission: Phrase | None = column(say("Special mission or terrain rules"), None, long=True)
    name: str = column(say("Name"), "")


@dataclass(slots=True)
class Planet:
    name: Phrase = column(say("Name"))
    zones: list[TableSheet] = column(say("Zones"), low=1, high=4, fixed=True)
    look: Literal["verdant", "ocean", "desert", "ice", "lava", "caverns", "storm"] = column(
        say("Picture"), "verdant", names=LOOKS
    )


def scenario_names() -> dict[Scenario, Phrase]:
    return {
        Scenario.CAPTURE: phrase("Capture", "Capture"),
        Scenario.HOLD: phrase("Take and hold", "Prendre & tenir"),
        Scenario.ANNIHILATION: phrase("Annihilation", "Annihilation"),
    }


def deployment_names() -> dict[Deployment, Phrase]:
    return {
        Deployment.PITCHED: phrase("Pitched battle", "Bataille rangée"),
        Deployment.SPEARHEAD: phrase("Spearhead", "Fer de lance"),
        Deployment.DAWN: phrase("Dawn of war", "L’aube de la guerre"),
    }


def planets() -> list[Planet]:
    capture, hold, annihilation = Scenario
    sheet = TableSheet
    night = phrase(
        "Night raid: the first two turns are fought at night.",
        "Raid nocturne : les deux premiers tours se jouent de nuit.",
    )
    column = phrase(
        "Caught on the march: the defender’s vehicles start in reserve.",
        "Surpris en marche : les véhicules du défenseur commencent en réserve.",
    )
    return [
        Planet(
            phrase("Oskarre", "Oskarre"), [sheet(6, 3), sheet(4, 2, capture), sheet(8, 4), sheet(6, 2, hold)], "ice"
        ),
        Planet(
            phrase("Ocrane", "Ocrane"),
            [sheet(4, 2, capture), sheet(6, 3), sheet(8, 4, annihilation, Deployment.SPEARHEAD), sheet(10, 5)],
            "desert",
        ),
        Planet(
            phrase("Veldrisse", "Veldrisse"),
            [sheet(6, 4, hold), sheet(4, 2), sheet(8, 3, mission=night), sheet(4, 2, capture)],
        ),
        Planet(
            phrase("Brasiel", "Brasiel"),
            [sheet(8, 4, capture, Deployment.PITCHED), sheet(6, 3), sheet(4, 2), sheet(10, 4, annihilation)],
            "lava",
        ),
        Planet(
            phrase("Nyxaune", "Nyxaune"),
            [sheet(6, 2), sheet(8, 4, hold, Deployment.DAWN), sheet(4, 2, capture), sheet(6, 3, mission=column)],
            "storm",
        ),
    ]


def roads() -> list[tuple[int, int]]:
    """Returns the roads, as pairs of table numbers.

    Tables are numbered planet by planet, and no road leaves a planet.
    """
    rings = [(first + a, first + b) for first in (1, 9, 17) for a, b in ((0, 1), (0, 2), (1, 3), (2, 3))]
    return [*rings, (5, 6), (6, 7), (7, 8), (13, 14), (13, 16), (15, 16)]


def alliance_names() -> list[Phrase]:
    return [
        phrase("Dawn League", "Ligue de l’Aube"),
        phrase("Pale Tide", "Marée Pâle"),
        phrase("Jade Swarm", "Essaim de Jade"),
        phrase("Dusk Pact", "Pacte du Soir"),
        phrase("Iron Keep", "Donjon de Fer"),
        phrase("Indigo Host", "Ost Indigo"),
    ]


def missions() -> list[Phrase]:
    return [
        phrase("End the day with a flag on every planet.", "Finissez la journée avec un drapeau sur chaque planète."),
        phrase("Win battles on three different planets.", "Gagnez des batailles sur trois planètes différentes."),
        phrase("Beat every other alliance at least once.", "Battez au moins une fois chacune des autres alliances."),
        phrase(
            "Win a battle without your contingent against an army that has one.",
            "Gagnez sans contingent contre une armée qui a le sien.",
        ),
        phrase(
            "End the day holding three zones of one planet.", "Finissez la journée avec trois zones d’une même planète."
        ),
        phrase(
            "Win two battles as the attacker on the same table.", "Gagnez deux batailles en attaque sur la même table."
        ),
        phrase("Take a capsule from an enemy army or depot.", "Prenez une capsule à une armée ou à un COS ennemi."),
        phrase(
            "Win a battle by 6 kill points or more.",
            "Gagnez une bataille avec au moins 6 points d’annihilation d’écart.",
        ),
    ]
