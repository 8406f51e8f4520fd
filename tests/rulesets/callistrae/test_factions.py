"""Factions as real lists spell them."""

from decimal import Decimal
from pathlib import Path

import pytest

from fanion.engine import phrase
from fanion.engine.parts.army_lists import ArmyList, ListedUnit
from fanion.formats.rosters import read_roster
from fanion.rulesets.callistrae import defaults
from fanion.rulesets.callistrae.rules import factions

ROSTERS = Path(__file__).parents[4] / "shared/files/rosters"


def faction_chosen(table, army):
    view, decision = table.game.view("p1"), table.decision("p1", "muster")
    choice = decision.from_army_list(view, army, decision.form(view, {}))["faction"]
    return None if choice == "other" else view.settings.factions[int(choice)].name["en"]


@pytest.mark.rule("CAL-25")
@pytest.mark.parametrize(
    ("spelling", "faction"),
    [
        ("Xenos - T'au Empire", "Tau"),
        ("T’au Empire", "Tau"),
        ("Empire Tau", "Tau"),
        ("Aeldari - Craftworlds", "Eldar"),
        ("Xenos - Aeldari", "Eldar"),
        ("Imperium - Astra Militarum", "Imperial Guard"),
        ("GARDE IMPERIALE", "Imperial Guard"),
        ("Imperium - Adeptus Astartes - Space Wolves", "Space Marines"),
        ("Codex: Space Marines (2008)", "Space Marines"),
        ("Chaos - Daemons", "Chaos Daemons"),
        ("Xenos - Tyranids", "Tyranids"),
        ("Chaos - Chaos Space Marines", None),
        ("Aeldari - Drukhari", None),
        ("Tyranids - Genestealer Cults", None),
        ("Xenos - Orks", None),
    ],
)
def test_an_uploaded_list_gets_the_faction_that_its_builder_means(empty_table, spelling, faction):
    assert faction_chosen(empty_table(), ArmyList("", spelling, [ListedUnit("Captain", Decimal(100))])) == faction


@pytest.mark.skipif(not ROSTERS.exists(), reason="The real army lists are not beside the checkout.")
@pytest.mark.parametrize("name", ["wh40k10-new-recruit-tau.txt", "wh40k10-new-recruit-wtc-tau.txt"])
def test_real_tau_lists_are_tau(empty_table, name):
    assert faction_chosen(empty_table(), read_roster((ROSTERS / name).read_bytes())) == "Tau"


@pytest.mark.rule("CAL-25")
def test_a_faction_that_was_entered_under_another_name_rolls_on_its_table(empty_table):
    table = empty_table()
    table.land(["C3", "C4"])
    table.world.players["p1"].faction = phrase("T'au Empire", "T'au Empire")
    table.dice.load("/method", 4)
    table.dice.load("/theme", 2)
    table.attack()
    assert table.battle.scenarios[0].mission["en"] == "Counter-attack"


def test_a_sub_faction_with_a_table_of_its_own_keeps_it():
    wolves = defaults.Faction(phrase("Space Wolves", "Space Wolves"), [phrase("Hunt", "Traque")])
    assert factions.recognise([*defaults.factions(), wolves], "Adeptus Astartes - Space Wolves") is wolves


def test_the_muster_says_when_a_faction_has_no_table(empty_table):
    table = empty_table()
    units = [{"name": "Unit", "role": role, "points": 100} for role in ("hq", "troops", "troops")]
    previews = (table.preview("p1", "muster", faction="other", other=name, units=units) for name in ("Orks", "T'au"))
    assert [any(line.rule == "CAL-25" for line in preview.lines) for preview in previews] == [True, False]
