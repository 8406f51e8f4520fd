import json

import pytest

from fanion.engine.basics.wording import Wording
from fanion.formats.rosters import read_roster

BATTLESCRIBE = """
++ Patrol Detachment 0CP (Xenos - Tide) [20 PL, 3CP, 1,190pts] ++

+ Configuration +

Battle Size [6CP]: 2. Incursion (51-100 Total PL / 501-1000 Points)
Show/Hide Options: Legends are visible

+ HQ [6 PL, 9 Cabal Points, 90pts] +

Héraut [6 PL, 9 Cabal Points, 90pts]: Conch, Trident [10pts]

+ Troops +

Divers (Deep) [1,100pts]
. 9x Diver [90pts]: 9x Harpoon
. . Net [5pts]

++ Total: [20 PL, 3CP, 1,190pts] ++

Created with BattleScribe (https://battlescribe.net)
"""
APP = """Marée haute (1\u202f190 points)

Force de Frappe (2000 points)
Peuple des Marées
Lame de fond (3 Points de Détachement)

ERREURS
• Il manque un SEIGNEUR DE GUERRE.

PERSONNAGES

Attached Unit 1
Héraut (90 points)
  * Seigneur de Guerre
  * Optimisation : Conque (10 points)

AUTRES FICHES TECHNIQUES

Divers (Deep) (1100 points)
  • 9x Diver
     ◦ 9x Harpoon
"""
WTC = """+++++
+ FACTION KEYWORD: Xenos - Tide
+ TOTAL ARMY POINTS: 1190pts
+ ENHANCEMENT: Conch (on Char1: Héraut)
& Net (on Char2: Nobody)
+ NUMBER OF UNITS: 2
+++++
Char1: 1x Héraut (90 pts): Trident
Enhancement: Conch (+10 pts)
9x Divers (Deep) (1100 pts)
"""
TYPED = "Ma liste\n- Héraut : 90 pts\n- Divers (Deep) - 1 100 points\nTotal : 1190"


def read(text):
    army = read_roster(text.encode())
    return [(unit.name, unit.points) for unit in army.units], [Wording()(warning) for warning in army.warnings]


@pytest.mark.parametrize("text", [BATTLESCRIBE, APP, WTC, TYPED], ids=["BattleScribe", "app", "WTC", "typed"])
def test_each_style_gives_the_same_units_and_knows_its_total(text):
    assert read(text) == ([("Héraut", 90), ("Divers (Deep)", 1100)], [])
    assert read(text.replace("\n", "\r\n   ")) == read(text)
    assert read_roster(text.encode()).stated == 1190


def test_a_stray_line_and_a_list_that_was_cut_off_are_told():
    units, warnings = read(WTC.replace("(1100 pts)", "(11"))
    assert units == [("Héraut", 90)]
    assert warnings == [
        "The file states 1190 points, but its units add up to 90.",
        "Line 10 has no points, and was left out: 9x Divers (Deep) (11",
        "The text states 2 units, and 1 were found.",
    ]


def test_a_first_unit_that_costs_as_much_as_the_rest_is_no_title():
    assert read("Captain (100 pts)\nRifles (50 pts)\nScouts (50 pts)")[0][0] == ("Captain", 100)


BODY = "Héraut (90 points)\n• 1x Conque\n1x Trident\n\nDivers (Deep) (1100 points)*\n*9x Diver\nRaft (10 points)\n"
OPENINGS = {
    "a group with its sum": "Tide (1200 points)\nStrike Force (2000 points)\nUnité 1 Attachée (1190 points)\n=====\n",
    "no size and no heading": "Round 2\n\nTide (1,200 Points)\n\nPeople of the Tides\nUndertow\n\n",
    "no size, and groups": "Tide (1200 points)\nUndertow (3 Detachment Points)\nAttached Units\nAttached Unit 1\n",
    "a title like a size": "Incursion (1200 points)\nPeople of the Tides\nStrike Force (2000 points)\n",
    "a title like a header": "#1 list (1200 points)\nPeople of the Tides\nOnslaught (3000 points)\n",
    "a size in another language": "Flut (1.200 Punkte)\nGezeitenvolk\nStreitmacht (2.000 Punkte)\nCHARAKTERE\n",
    "a header over a title": "+ TOTAL ARMY POINTS : 1200\n++++\nTide (1200 points)\nStrike Force (2000 points)\n",
    "a French total": "Points d’armée : 1200\n== Détachement [1200pts] ==\nPersonnages 1 : ",
}


@pytest.mark.parametrize("opening", OPENINGS.values(), ids=OPENINGS)
def test_what_opens_a_list_is_never_a_unit(opening):
    text = opening + BODY
    assert read(text) == ([("Héraut", 90), ("Divers (Deep)", 1100), ("Raft", 10)], [])
    assert read("> " + text.replace("\n", "\n> ")) == read(text)
    assert read_roster(text.encode()).stated == 1200


def test_a_dear_first_unit_is_no_title():
    text = "Leviathan (800 points)\n• 1x Maw\nOTHER DATASHEETS\nRifles (50 points)\nScouts (50 points)"
    assert read(text) == ([("Leviathan", 800), ("Rifles", 50), ("Scouts", 50)], [])


def test_with_no_total_to_check_a_price_under_a_bullet_is_told():
    units, warnings = read("Captain (100 pts)\n- Rifles (50 pts)")
    assert units == [("Captain", 100)]
    assert warnings == ["Line 2 was taken for wargear, already in its unit’s price: Rifles (50 pts)"]


def test_a_gearforce_list_gives_its_groups_and_asks_for_threat_values():
    squad = {"role": "GP", "units": [{"frame": "Lynx", "variant": "Assault Lynx"}, {"frame": "Lynx", "variant": "UC"}]}
    saved = {"version": 3, "name": "Karst", "faction": {"name": "North"}, "cgs": [{"name": "Alpha", "primary": squad}]}
    army = read_roster(json.dumps(saved).encode())
    assert [(u.name, u.group, u.priced) for u in army.units] == [
        ("Assault Lynx", "Alpha", False),
        ("Lynx UC", "Alpha", False),
    ]
    assert ["threat values" in Wording()(warning) for warning in army.warnings] == [True]
