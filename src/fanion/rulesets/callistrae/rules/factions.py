"""CAL-25: finds the thematic table of a faction, however a list or a player spells its name."""

import re

from fanion.engine import Phrase
from fanion.formats.sheets import folded
from fanion.rulesets.callistrae.defaults import Faction

# By the English name of each shipped table, what other editions and army builders call the armies that roll on it.
_OTHER_NAMES = {
    "Chaos Daemons": ("Daemons", "Démons", "Daemons of Chaos", "Chaos Demons", "Legiones Daemonica"),
    "Eldar": ("Aeldari", "Asuryani", "Craftworlds", "Craftworld Eldar", "Eldar Craftworlds", "Vaisseaux-mondes"),
    "Imperial Guard": ("Astra Militarum",),
    "Space Marines": (
        "Adeptus Astartes",
        "Black Templars",
        "Blood Angels",
        "Dark Angels",
        "Deathwatch",
        "Imperial Fists",
        "Iron Hands",
        "Raven Guard",
        "Salamanders",
        "Space Wolves",
        "Ultramarines",
        "White Scars",
    ),
    "Tau": ("T’au Empire", "Empire T’au", "Farsight Enclaves", "Enclaves Farsight"),
}
# Army builders file these under another faction's heading, though they are armies of their own.
_APART = ("Drukhari", "Dark Eldar", "Eldars Noirs", "Genestealer Cults", "Cultes Génovores", "Grey Knights")


def named(factions: list[Faction], name: str) -> Faction | None:
    """Returns the faction that has this very name in some language, case, accents and punctuation aside."""
    return next((faction for faction in factions if _key(name) in map(_key, faction.name.values())), None)


def recognise(factions: list[Faction], name: str) -> Faction | None:
    """Reads a name such as "Xenos - T'au Empire" from its last part, which is the most precise, to its first."""
    for part in [name, *reversed(re.split(r" [-–] |: ", name))]:
        if found := named(factions, part) or _by_other_name(factions, part):
            return found
        if _key(part) in map(_key, _APART):
            break
    return None


def missions_of(factions: list[Faction], name: Phrase) -> list[Phrase]:
    """Returns the thematic missions of a player's faction, or none if it has no table."""
    found = (recognise(factions, spelling) for spelling in name.values())
    return next((faction.missions for faction in found if faction and faction.missions), [])


def erased_name(factions: list[Faction], name: str, mark: str) -> str:
    """Returns what replaces a typed name when its player is erased. It rolls on the same thematic table."""
    found = recognise(factions, name)
    return f"{next(iter(found.name.values()))} ({mark})" if found and found.missions else mark


def _by_other_name(factions: list[Faction], name: str) -> Faction | None:
    usual = next((usual for usual, others in _OTHER_NAMES.items() if _key(name) in map(_key, others)), None)
    return named(factions, usual) if usual else None


def _key(name: str) -> str:
    """Returns a name in a form for comparing, without the brackets and kinds of book that army builders add."""
    bare = folded(re.sub(r"[(\[].*?[)\]]", "", name)).removeprefix("codex ").removesuffix(" library")
    return bare.replace(" ", "") or name
