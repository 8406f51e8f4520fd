"""The terrain pieces and climates that ship with Fanion. The pieces' ground follows the club's lists (COE-27)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from fanion.engine import Phrase, phrase
from fanion.engine.settings import no_unknown_keys

Look = Literal[
    "hill", "crag", "wood", "vines", "scrub", "marsh", "field", "temple", "rocks", "sand", "lake", "river", "road"
]


class Ground(StrEnum):
    CLEAR = "clear"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very_difficult"
    IMPASSABLE = "impassable"


@no_unknown_keys
@dataclass(slots=True)
class Piece:
    name: Phrase
    ground: Ground
    look: Look
    ambush: bool = False

    @property
    def linear(self) -> bool:
        return self.look in ("river", "road")


@no_unknown_keys
@dataclass(slots=True)
class Climate:
    name: Phrase
    compulsory: str
    others: list[str]
    look: Literal["green", "dry", "cold"] = "green"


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
