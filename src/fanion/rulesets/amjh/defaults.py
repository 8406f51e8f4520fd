"""The default lists: damage tracks, personal objectives and scenarios. The last two were written for Fanion."""

from dataclasses import dataclass
from enum import StrEnum

from fanion.engine import Phrase, column, phrase, say
from fanion.engine.settings.declaring import Positive


class Box(StrEnum):
    STURDY = "sturdy"
    LIGHT = "light"
    HEAVY = "heavy"
    CRITICAL = "critical"


BOXES = {Box.STURDY: say("Sturdy"), Box.LIGHT: say("Light"), Box.HEAVY: say("Heavy"), Box.CRITICAL: say("Critical")}


@dataclass(slots=True)
class Profile:
    name: Phrase = column(say("Name"))
    boxes: list[Box] = column(say("Damage boxes"), [], names=BOXES, high=12)
    """Its damage boxes, in the order that they are crossed. One more hit after the last kills the model."""
    infantry: bool = column(say("Infantry"), False)


@dataclass(slots=True)
class Objective:
    name: Phrase = column(say("Name"))
    text: Phrase = column(say("Description"), long=True)
    vp: Positive = column(say("VP"), 2)


@dataclass(slots=True)
class Scenario:
    name: Phrase = column(say("Name"))
    text: Phrase = column(say("Description"), long=True)


def profiles() -> list[Profile]:
    usual = [Box.LIGHT, Box.HEAVY, Box.CRITICAL]
    return [
        Profile(phrase("Standard", "Standard"), usual),
        Profile(phrase("Sturdy", "Robuste"), [Box.STURDY, *usual]),
        Profile(phrase("Very sturdy", "Très robuste"), [Box.STURDY, Box.STURDY, *usual]),
        Profile(phrase("Infantry base", "Socle d’infanterie"), infantry=True),
    ]


def objectives() -> list[Objective]:
    return [
        Objective(
            phrase("Supply line", "Ligne de ravitaillement"),
            phrase(
                "End the campaign with bases in two sectors that touch.",
                "Terminez la campagne avec des bases dans deux secteurs qui se touchent.",
            ),
        ),
        Objective(
            phrase("Forward post", "Poste avancé"),
            phrase(
                "End the campaign with a base on an enemy team’s edge.",
                "Terminez la campagne avec une base sur le bord d’une équipe ennemie.",
            ),
            3,
        ),
        Objective(
            phrase("Under new colours", "Changement de pavillon"),
            phrase("Capture an enemy base.", "Capturez une base ennemie."),
            3,
        ),
        Objective(
            phrase("Closed border", "Frontière fermée"),
            phrase(
                "End the campaign with no enemy army or base on your team’s edge.",
                "Terminez la campagne sans armée ni base ennemie sur le bord de votre équipe.",
            ),
        ),
        Objective(
            phrase("Against the odds", "Contre toute attente"),
            phrase(
                "Outscore an army of higher TV at the table, before the ratio.",
                "Marquez plus de PV qu’une armée de VM supérieure, avant le ratio.",
            ),
        ),
        Objective(
            phrase("Know your enemy", "Connaître l’ennemi"),
            phrase("Play a battle against every enemy player.", "Livrez une bataille à chacun des joueurs ennemis."),
        ),
    ]


def scenarios() -> list[Scenario]:
    return [
        Scenario(
            phrase("Meeting engagement", "Combat de rencontre"),
            phrase(
                "Deploy along opposite long edges, and draw objectives as in the base game.",
                "Déployez-vous sur les deux grands bords, et tirez vos objectifs comme dans le jeu de base.",
            ),
        ),
        Scenario(
            phrase("The water tower", "Le château d’eau"),
            phrase(
                "Set a building at the centre. Holding it at the end replaces one objective of each side.",
                "Posez un bâtiment au centre. Le tenir à la fin remplace un objectif de chaque camp.",
            ),
        ),
        Scenario(
            phrase("Columns on the march", "Colonnes en marche"),
            phrase(
                "Enter from opposite short edges, one combat group each per round.",
                "Entrez par les deux petits bords, à raison d’un groupe de combat chacun par round.",
            ),
        ),
        Scenario(
            phrase("Dust storm", "Tempête de poussière"),
            phrase(
                "The first two rounds are fought under the base game’s night rules.",
                "Les deux premiers rounds se jouent avec les règles de nuit du jeu de base.",
            ),
        ),
        Scenario(
            phrase("Rearguard", "Arrière-garde"),
            phrase(
                "The lower TV lays out the terrain and picks its edge. Roll off if the two are equal.",
                "La plus faible VM place les décors et choisit son bord. À égalité, tirez au sort.",
            ),
        ),
        Scenario(
            phrase("Salvage", "Récupération"),
            phrase(
                "Set three wrecks along the centre line. Holding two at the end replaces one objective of each side.",
                "Posez trois épaves sur la ligne médiane. En tenir deux à la fin remplace un objectif de chaque camp.",
            ),
        ),
    ]
