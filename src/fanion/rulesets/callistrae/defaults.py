"""The default tables and deck. The missions are the club's; the stratagems were written for Fanion."""

from dataclasses import dataclass

from fanion.engine import Phrase, column, phrase, say


@dataclass(slots=True)
class Faction:
    name: Phrase = column(say("Name"))
    missions: list[Phrase] = column(say("Thematic missions"), high=20)
    """Its thematic table, rolled on a die with one face for each mission."""


@dataclass(slots=True)
class Stratagem:
    name: Phrase = column(say("Name"))
    effect: Phrase = column(say("Effect"), long=True)


def _twice(*entries: Phrase) -> list[Phrase]:
    return [dict(entry) for entry in entries for _ in range(2)]


def rulebook_missions() -> list[Phrase]:
    return _twice(
        phrase("Capture", "Capture"),
        phrase("Take and hold", "Prendre et tenir"),
        phrase("Annihilation", "Annihilation"),
    )


def deployments() -> list[Phrase]:
    return _twice(
        phrase("Pitched battle", "Bataille rangée"),
        phrase("Spearhead", "Fer de lance"),
        phrase("Fog of war", "Brouillard de guerre"),
    )


def random_missions() -> dict[int, Phrase]:
    return {
        21: phrase("Pillage", "Pillage"),
        22: phrase("Black crusade", "Croisade noire"),
        23: phrase("Scorched earth", "Terre brûlée"),
        24: phrase("Night fight", "Combat nocturne"),
        25: phrase("Invasion", "Invasion"),
        26: phrase("Fight to the death", "Combat à mort"),
        31: phrase("Dawn assault", "Assaut à l’aube"),
        32: phrase("Slave raid", "Capture d’esclaves"),
        33: phrase("Feigned retreat", "Retraite feinte"),
        34: phrase("Pre-emptive strike", "Frappe préventive"),
        35: phrase("Flank attack", "Attaque de flanc"),
        36: phrase("Mobile defence", "Défense mobile"),
        41: phrase("Prepared assault", "Assaut planifié"),
        42: phrase("War of attrition", "Guerre d’usure"),
        43: phrase("Trench warfare", "Guerre de positions"),
        44: phrase("Ambush", "Embuscade"),
        45: phrase("Reconnaissance in force", "Reconnaissance en force"),
        46: phrase("Relentless advance", "Avance implacable"),
        51: phrase("Blitzkrieg", "Blitzkrieg"),
        52: phrase("Waaagh!", "Waaagh !"),
        53: phrase("Rearguard action", "Combat d’arrière-garde"),
        54: phrase("Vanguard", "Avant-garde"),
        55: phrase("Surprise attack", "Attaque surprise"),
        56: phrase("Last stand", "Dernier carré"),
        61: phrase("Vertical envelopment", "Enveloppement vertical"),
        62: phrase("Counter-attack", "Contre-attaque"),
        63: phrase("Fighting retreat", "Retraite en bon ordre"),
        64: phrase("First contact", "Premier contact"),
        65: phrase("Wave assault", "Attaque par vagues"),
        66: phrase("Infestation", "Infestation"),
    }


def factions() -> list[Faction]:
    missions = random_missions()
    return [
        Faction(name, [missions[first + n] for n in range(3)])
        for name, first in [
            (phrase("Chaos Daemons", "Démons du Chaos"), 24),
            (phrase("Eldar", "Eldars"), 34),
            (phrase("Imperial Guard", "Garde impériale"), 41),
            (phrase("Space Marines", "Space Marines"), 54),
            (phrase("Tau", "Tau"), 61),
            (phrase("Tyranids", "Tyranides"), 64),
        ]
    ]


def stratagems() -> list[Stratagem]:
    return [
        Stratagem(
            phrase("False trail", "Fausse piste"),
            phrase(
                "Once both sides have deployed, move one of your units elsewhere in your deployment zone.",
                "Après les deux déploiements, replacez une de vos unités ailleurs dans votre zone.",
            ),
        ),
        Stratagem(
            phrase("Dug in", "Retranchés"),
            phrase(
                "One infantry unit improves its cover save by 1 until it first moves.",
                "Une unité d’infanterie améliore de 1 sa sauvegarde de couvert tant qu’elle n’a pas bougé.",
            ),
        ),
        Stratagem(
            phrase("Clear signal", "Liaison claire"),
            phrase("Re-roll one of your reserve rolls.", "Relancez un de vos jets de réserve."),
        ),
        Stratagem(
            phrase("Not one step", "Pas un pas en arrière"),
            phrase(
                "Once, a unit passes a morale test without rolling.",
                "Une fois, une unité réussit un test de moral sans lancer les dés.",
            ),
        ),
        Stratagem(
            phrase("Spare crates", "Caisses de réserve"),
            phrase(
                "In one shooting phase, one unit re-rolls its rolls of 1 to hit.",
                "Pendant une phase de tir, une unité relance ses 1 pour toucher.",
            ),
        ),
        Stratagem(
            phrase("Local guide", "Guide local"),
            phrase(
                "For one turn, one unit ignores difficult terrain.",
                "Pendant un tour, une unité ignore le terrain difficile.",
            ),
        ),
    ]
