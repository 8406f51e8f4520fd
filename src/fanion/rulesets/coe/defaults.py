"""The terrain pieces and climates that ship with Fanion. The pieces' ground follows the club's lists (COE-27)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from fanion.engine import Phrase, column, phrase, say

Look = Literal[
    "hill", "crag", "wood", "vines", "scrub", "marsh", "field", "temple", "rocks", "sand", "lake", "river", "road"
]


class Ground(StrEnum):
    CLEAR = "clear"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very_difficult"
    IMPASSABLE = "impassable"


GROUNDS = {
    Ground.CLEAR: say("Clear"),
    Ground.DIFFICULT: say("Difficult"),
    Ground.VERY_DIFFICULT: say("Very difficult"),
    Ground.IMPASSABLE: say("Impassable"),
}
_LOOKS = {
    "hill": say("Gentle hill"),
    "crag": say("Steep hill"),
    "wood": say("Wood"),
    "vines": say("Vineyard"),
    "scrub": say("Scrub"),
    "marsh": say("Marsh"),
    "field": say("Fields"),
    "temple": say("Temple"),
    "rocks": say("Rocks"),
    "sand": say("Sand"),
    "lake": say("Lake"),
    "river": say("River"),
    "road": say("Road"),
}
_TINTS = {"green": say("Green"), "dry": say("Dry"), "cold": say("Cold")}


@dataclass(slots=True)
class Piece:
    name: Phrase = column(say("Name"))
    ground: Ground = column(say("Ground"), names=GROUNDS)
    look: Look = column(say("Picture"), names=_LOOKS)
    ambush: bool = column(say("It allows an ambush"), False)

    @property
    def linear(self) -> bool:
        return self.look in ("river", "road")


@dataclass(slots=True)
class Climate:
    name: Phrase = column(say("Name"))
    compulsory: str = column(say("Compulsory piece"), among="pieces")
    others: list[str] = column(say("Other pieces"), among="pieces", high=60)
    look: Literal["green", "dry", "cold"] = column(say("Colour of the table"), "green", names=_TINTS)


def pieces() -> dict[str, Piece]:
    clear, difficult, very, impassable = Ground
    return {
        "hill": Piece(phrase("Gentle hill", "Colline douce"), clear, "hill"),
        "sand": Piece(phrase("Sand", "Sable"), clear, "sand"),
        "road": Piece(phrase("Road", "Route"), clear, "road"),
        "field": Piece(phrase("Fields", "Champs cultivés"), difficult, "field"),
        "mud": Piece(phrase("Muddy ground", "Terrain boueux"), difficult, "marsh"),
        "wood": Piece(phrase("Wood", "Bois"), very, "wood", ambush=True),
        "vines": Piece(phrase("Vineyard", "Vignes"), very, "vines", ambush=True),
        "scrub": Piece(phrase("Scrub", "Broussailles"), very, "scrub", ambush=True),
        "crag": Piece(phrase("Steep hill", "Colline escarpée"), very, "crag", ambush=True),
        "temple": Piece(phrase("Open temple", "Temple ouvert"), very, "temple", ambush=True),
        "marsh": Piece(phrase("Marsh", "Marécage"), very, "marsh"),
        "rocks": Piece(phrase("Rocky ground", "Rocaille"), very, "rocks"),
        "river": Piece(phrase("River", "Rivière"), very, "river"),
        "lake": Piece(phrase("Lake", "Lac"), impassable, "lake"),
    }


def climates() -> dict[str, Climate]:
    return {
        "temperate": Climate(
            phrase("Temperate", "Tempéré"), "wood", ["hill", "field", "marsh", "lake", "river", "road"]
        ),
        "mediterranean": Climate(
            phrase("Mediterranean", "Méditerranéen"), "hill", ["vines", "field", "scrub", "temple", "river", "road"]
        ),
        "arid": Climate(phrase("Arid", "Aride"), "sand", ["rocks", "scrub", "crag", "temple", "road"], "dry"),
        "highland": Climate(
            phrase("Highland", "Montagneux"), "crag", ["wood", "rocks", "mud", "lake", "river"], "cold"
        ),
    }


OBJECTIVES = {
    2: say("Wound the enemy"),
    3: say("Hold"),
    4: say("Free the hostages"),
    5: say("Surprise the enemy"),
    6: say("Control the territory"),
    7: say("End the line"),
    8: say("Repel"),
    9: say("Guard the holy places"),
    10: say("Break through"),
}
"""The names of the secret objectives, by their roll on 2D6."""


def claimed_objectives() -> dict[int, Phrase]:
    """Returns the terms of the objectives that players claim. Fanion judges the others, so theirs are fixed."""
    return {
        3: phrase(
            "Keep a formed, unspent unit on the centre of the table for a full turn, with no formed, unspent "
            "enemy within 30 cm of that point.",
            "Gardez une unité formée non exsangue au centre de la table pendant un tour complet, sans ennemi "
            "formé non exsangue à moins de 30 cm de ce point.",
        ),
        5: phrase(
            "Keep 2 formed, unspent units in the enemy’s deployment zone for a full turn, none from a flank march.",
            "Maintenez 2 unités formées non exsangues, hors marche de flanc, dans la zone de déploiement adverse "
            "pendant un tour complet.",
        ),
        6: phrase(
            "End the game with more table quarters. A quarter goes to whoever has more formed, unspent units in it.",
            "Finissez la partie avec plus de quarts de table. Un quart revient à qui y a le plus d’unités formées "
            "non exsangues.",
        ),
        8: phrase(
            "Keep every formed, unspent enemy unit out of your deployment zone, to the end.",
            "Jusqu’à la fin, ne laissez aucune unité ennemie formée non exsangue entrer dans votre zone de "
            "déploiement.",
        ),
        9: phrase(
            "Hold 2 pieces of terrain in the enemy’s half for a full turn.",
            "Tenez 2 décors de la moitié adverse pendant un tour complet.",
        ),
        10: phrase(
            "Take a formed, unspent unit off the enemy’s edge. It may not come from a flank march or an ambush.",
            "Faites sortir une unité formée non exsangue par le bord adverse. Elle ne peut venir ni d’une marche "
            "de flanc ni d’une embuscade.",
        ),
    }


WAVES = {
    1: say("Skirmishing infantry, and artillery"),
    2: say("Infantry and cavalry in close order"),
    3: say("Infantry in open order, and all the rest"),
    4: say("Cavalry in open or skirmish order, and light chariots"),
    5: say("Generals and commanders"),
}
"""The kinds of troops that deploy in each wave, in the club's own order."""

SeasonRoll = Literal["summer", "autumn", "winter", "spring", "holder", "lower"]
SEASON_ROLLS = {
    "summer": say("Summer"),
    "autumn": say("Autumn"),
    "winter": say("Winter"),
    "spring": say("Spring"),
    "holder": say("The holder of the initiative chooses"),
    "lower": say("The lower SV chooses"),
}
