"""The default lists of strategic and personal objectives. The club's own are lost: these were written for Fanion."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

import pydantic

from fanion.engine import Phrase, column, phrase, say

Worth = Annotated[int, pydantic.Field(ge=1, le=5, strict=True)]


class Kind(StrEnum):
    SPACEPORT = "spaceport"
    SHIELD = "shield"
    MANUFACTORUM = "manufactorum"
    OTHER = "other"


_KINDS = {
    Kind.SPACEPORT: say("Spaceport"),
    Kind.SHIELD: say("Planetary shield"),
    Kind.MANUFACTORUM: say("Manufactorum"),
    Kind.OTHER: say("Other"),
}


@dataclass(frozen=True, slots=True)
class Site:
    """A strategic objective."""

    kind: Kind = column(say("Kind"), names=_KINDS)
    name: Phrase = column(say("Name"))
    pc: Worth = column(say("PC"))
    bonus: Phrase = column(say("Bonus"), long=True)


@dataclass(frozen=True, slots=True)
class Ambition:
    """A personal objective."""

    name: Phrase = column(say("Name"))
    scoring: Phrase = column(say("How it earns PVP"), long=True)
    trait: Phrase = column(say("Trait"), long=True)


def camp_names() -> dict[str, Phrase]:
    return {
        "imperium": phrase("Imperium", "Impérium"),
        "ruin": phrase("Forces of Ruin", "Forces de la Ruine"),
        "prophets": phrase("Prophets of War", "Prophètes de la guerre"),
    }


def sites() -> list[Site]:
    return [
        Site(
            Kind.SPACEPORT,
            phrase("Spaceport", "Astroport"),
            2,
            phrase("Re-roll one reserve roll per battle.", "Relancez un jet de réserve par bataille."),
        ),
        Site(
            Kind.SHIELD,
            phrase("Planetary shield", "Bouclier planétaire"),
            2,
            phrase(
                "Once per battle, make the enemy re-roll a deep strike’s scatter.",
                "Une fois par bataille, faites relancer la déviation d’une frappe en profondeur ennemie.",
            ),
        ),
        Site(
            Kind.MANUFACTORUM,
            phrase("Manufactorum", "Manufactorum"),
            3,
            phrase("Add 50 points to your army.", "Ajoutez 50 points à votre armée."),
        ),
        Site(
            Kind.OTHER,
            phrase("Listening post", "Station d’écoute"),
            1,
            phrase(
                "Add 1 to the roll for who deploys first.", "Ajoutez 1 au jet qui décide qui se déploie en premier."
            ),
        ),
    ]


def mysteries() -> list[Site]:
    return [
        Site(
            Kind.OTHER,
            phrase("Sealed vault", "Crypte scellée"),
            4,
            phrase(
                "Your warlord re-rolls one failed save per battle.",
                "Votre seigneur de guerre relance une sauvegarde ratée par bataille.",
            ),
        ),
        Site(
            Kind.OTHER,
            phrase("Fuel reserves", "Réserves de carburant"),
            2,
            phrase(
                "One vehicle may move 6″ before the first turn.",
                "Un véhicule peut avancer de 6 ps avant le premier tour.",
            ),
        ),
        Site(
            Kind.OTHER,
            phrase("Field hospital", "Hôpital de campagne"),
            2,
            phrase("One infantry unit ignores wounds on a 6.", "Une unité d’infanterie ignore ses blessures sur un 6."),
        ),
        Site(
            Kind.OTHER,
            phrase("Looted depot", "Dépôt pillé"),
            1,
            phrase(
                "Set one more barricade in your deployment zone.",
                "Posez une barricade de plus dans votre zone de déploiement.",
            ),
        ),
        Site(
            Kind.SPACEPORT,
            phrase("Smugglers’ strip", "Piste de contrebandiers"),
            1,
            phrase("It serves as a spaceport.", "Elle tient lieu d’astroport."),
        ),
        Site(
            Kind.OTHER,
            phrase("Drowned archive", "Archives englouties"),
            3,
            phrase("Add 1 to your rolls to seize the initiative.", "Ajoutez 1 à vos jets pour voler l’initiative."),
        ),
    ]


def ambitions() -> list[Ambition]:
    return [
        Ambition(
            phrase("The Conqueror", "Le Conquérant"),
            phrase(
                "2 PVP for a victory as the attacker, and 1 as the defender.",
                "2 PVP par victoire en attaque, 1 en défense.",
            ),
            phrase(
                "The warlord’s unit adds 1″ to its charges.", "L’unité du seigneur de guerre ajoute 1 ps à ses charges."
            ),
        ),
        Ambition(
            phrase("The Bulwark", "Le Rempart"),
            phrase(
                "3 PVP for a victory as the defender, and 1 as the attacker.",
                "3 PVP par victoire en défense, 1 en attaque.",
            ),
            phrase(
                "Friendly units within 6″ of the warlord re-roll failed morale tests.",
                "Les unités amies à 6 ps du seigneur de guerre relancent leurs tests de moral ratés.",
            ),
        ),
        Ambition(
            phrase("The Headhunter", "Le Chasseur de têtes"),
            phrase(
                "1 PVP per victory, and 2 more if the enemy warlord fell.",
                "1 PVP par victoire, et 2 de plus si le seigneur de guerre ennemi est tombé.",
            ),
            phrase(
                "The warlord re-rolls 1s to hit against characters.",
                "Le seigneur de guerre relance ses 1 pour toucher contre les personnages.",
            ),
        ),
        Ambition(
            phrase("The Plunderer", "Le Pillard"),
            phrase(
                "1 PVP per victory, and 3 more if it was for a strategic objective.",
                "1 PVP par victoire, et 3 de plus si l’enjeu était un objectif stratégique.",
            ),
            phrase(
                "After deployment, move one mission objective by up to 3″.",
                "Après le déploiement, déplacez un objectif de mission de 3 ps au plus.",
            ),
        ),
        Ambition(
            phrase("The Scourge", "Le Fléau"),
            phrase(
                "On a victory, 1 PVP for every three enemy units destroyed.",
                "En cas de victoire, 1 PVP par tranche de trois unités ennemies détruites.",
            ),
            phrase(
                "Enemy units within 6″ of the warlord lose 1 Leadership.",
                "Les unités ennemies à 6 ps du seigneur de guerre perdent 1 en Commandement.",
            ),
        ),
        Ambition(
            phrase("The Schemer", "Le Calculateur"),
            phrase(
                "1 PVP per victory, and 2 more if half your units still stand.",
                "1 PVP par victoire, et 2 de plus si la moitié de vos unités est encore debout.",
            ),
            phrase("Redeploy one unit before the first turn.", "Redéployez une unité avant le premier tour."),
        ),
    ]


def weather() -> dict[str, Phrase]:
    return {
        "snowfall": phrase(
            "+1 to cover saves beyond 18″ from the nearest shooter, except against barrage weapons.",
            "+1 en sauvegarde de couvert à plus de 18 ps du tireur le plus proche, sauf contre les armes de barrage.",
        ),
        "blizzard": phrase(
            "Cover saves gain +1 beyond 12″ and +2 from 24″ to 36″, except against barrage weapons. Nothing is in "
            "sight beyond 36″. Reserve rolls are at −1.",
            "Le couvert gagne +1 au-delà de 12 ps et +2 de 24 à 36 ps, sauf contre les armes de barrage. Plus "
            "rien n’est en vue au-delà de 36 ps. Les jets de réserve se font à −1.",
        ),
    }


def eruptions() -> dict[str, Phrase]:
    return {
        "bomb": phrase(
            "The active player resolves it at once: S8, AP3, blast, barrage, pinning. It scatters 3D6″ or, on a "
            "Hit, half that, rounded down, along the small arrow.",
            "Le joueur actif la résout aussitôt : F8, PA3, explosion, barrage, pilonnage. Elle dévie de 3D6 ps "
            "ou, sur un Hit, de la moitié arrondie à l’inférieur, en suivant la petite flèche.",
        ),
        "ash": phrase(
            "Night fighting until that player’s next turn. Zooming flyers and swooping monsters test for "
            "dangerous terrain.",
            "Combat nocturne jusqu’au prochain tour de ce joueur. Les aéronefs en vol et les monstres volants en "
            "approche font un test de terrain dangereux.",
        ),
    }


def caverns() -> list[Phrase]:
    return [
        phrase(
            "No flyers, super-heavy vehicles, gargantuan creatures or barrage weapons.",
            "Ni aéronefs, ni véhicules super-lourds, ni créatures colossales, ni armes de barrage.",
        ),
        phrase(
            "Night fighting throughout. A model with Stealth has Shrouded instead.",
            "Combat nocturne d’un bout à l’autre. Une figurine qui a Discrétion prend Dissimulation à la place.",
        ),
        phrase(
            "A swooping flying monster tests for dangerous terrain whenever it moves.",
            "Un monstre volant en approche fait un test de terrain dangereux à chaque déplacement.",
        ),
        phrase(
            "Deep strike only by tunnel or teleport. The organiser settles any doubt.",
            "Frappe en profondeur par tunnel ou téléportation seulement. L’organisateur tranche les cas douteux.",
        ),
        phrase("No outflanking.", "Pas d’attaque de flanc."),
    ]
