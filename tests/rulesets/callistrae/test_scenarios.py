"""Before the game. Missions are checked under their French names, which are the club's own."""

import pytest

from fanion.engine import Stage, seat_only
from fanion.testing import refused
from tests.rulesets.callistrae.table import ARMY

D66 = {
    21: "pillage",
    22: "croisade noire",
    23: "terre brûlée",
    24: "combat nocturne",
    25: "invasion",
    26: "combat à mort",
    31: "assaut à l’aube",
    32: "capture d’esclaves",
    33: "retraite feinte",
    34: "frappe préventive",
    35: "attaque de flanc",
    36: "défense mobile",
    41: "assaut planifié",
    42: "guerre d’usure",
    43: "guerre de positions",
    44: "embuscade",
    45: "reconnaissance en force",
    46: "avance implacable",
    51: "blitzkrieg",
    52: "waaagh !",
    53: "combat d’arrière-garde",
    54: "avant-garde",
    55: "attaque surprise",
    56: "dernier carré",
    61: "enveloppement vertical",
    62: "contre-attaque",
    63: "retraite en bon ordre",
    64: "premier contact",
    65: "attaque par vagues",
    66: "infestation",
}

THEMES = {
    "Démons du Chaos": ["combat nocturne", "invasion", "combat à mort"],
    "Eldars": ["frappe préventive", "attaque de flanc", "défense mobile"],
    "Garde impériale": ["assaut planifié", "guerre d’usure", "guerre de positions"],
    "Space Marines": ["avant-garde", "attaque surprise", "dernier carré"],
    "Tau": ["enveloppement vertical", "contre-attaque", "retraite en bon ordre"],
    "Tyranides": ["premier contact", "attaque par vagues", "infestation"],
}


@pytest.fixture
def battle(empty_table):
    """p1, of this faction, attacks the Tau of p2. `dice` are loaded by the end of their purpose."""

    def roll_scenario(faction="Orks", settings=None, before=lambda table: None, **dice):
        table = empty_table(**settings or {})
        listed = [str(n) for n, f in enumerate(table.game.view().settings.factions) if f.name["fr"] == faction]
        table.answer("p1", "muster", faction=listed[0] if listed else "other", other=faction, units=ARMY)
        table.muster("p2", faction="Tau")
        table.answer("p1", "land", hex="A1")
        table.answer("p2", "land", hex="G7")
        table.stand("p2", "A2")
        for part, faces in dice.items():
            table.dice.load(f"scenario-1/{part.replace('_', '-')}", *faces)
        before(table)
        table.attack("A2")
        return table

    return roll_scenario


def mission(table):
    (scenario,) = table.battle.scenarios
    return scenario.mission["fr"].lower()


@pytest.fixture
def uneven(campaign):
    """600 points attack 500."""
    table = campaign("C3", "C4")
    table.add_unit("p1", "Tank", "heavy_support", 100)
    table.attack()
    return table


@pytest.mark.rule("CAL-21")
def test_600_points_against_500_may_field_500_but_not_400(uneven):
    with refused("CAL-21"):
        uneven.answer("p1", "commit", units=uneven.ids("p1", "Captain", "Rifles", "Tank"))
    uneven.answer("p1", "commit", units=uneven.ids("p1", "Rifles", "Scouts", "Tank"))
    assert [unit.name for unit in uneven.battle.attacker.units] == ["Rifles", "Scouts", "Tank"]
    assert uneven.options("p1", "report", "attacker_lost") == set(uneven.ids("p1", "Rifles", "Scouts", "Tank"))


@pytest.mark.rule("CAL-21")
def test_the_weaker_side_fields_everything(uneven):
    assert not uneven.asked("p2", "commit")
    assert uneven.battle.defender.committed
    assert len(uneven.battle.defender.units) == 3


@pytest.mark.rule("CAL-21", "CAL-34")
def test_a_silent_player_commits_all_fit_units(uneven):
    uneven.wait(hours=24, seconds=-1)
    assert uneven.must("p1", "commit")
    uneven.wait(seconds=1)
    assert (len(uneven.battle.attacker.units), uneven.battle.stage) == (4, Stage.PLAYING)


@pytest.mark.rule("CAL-11", "CAL-21")
def test_only_fit_points_count_towards_what_must_be_fielded(campaign):
    table = campaign("C3", "C4")
    table.disable("p1", "Rifles")
    table.attack()
    with refused("CAL-21"):
        table.answer("p2", "commit", units=table.ids("p2", "Rifles"))
    table.answer("p2", "commit", units=table.ids("p2", "Captain", "Rifles"))
    assert [event.args["points"] for event in table.told("battle.committed")] == [300, 300]


@pytest.mark.rule("CAL-21", "CAL-28", "CAL-29")
def test_a_defender_with_no_fit_unit_loses_without_a_game(campaign):
    table = campaign("C3", "C4")
    table.give("p2", "C5")
    table.disable("p2")
    table.attack()
    assert [(event.args["who"], event.rule) for event in table.told("battle.walkover")] == [("p2", "CAL-21")]
    assert (table.owner("C4"), table.fac("p2").hex, table.dice.sides("battle")) == ("p1", "C5", [])


@pytest.mark.rule("CAL-22")
@pytest.mark.parametrize(
    ("face", "rule"), [(1, "CAL-23"), (2, "CAL-23"), (3, "CAL-23"), (4, "CAL-25"), (5, "CAL-25"), (6, "CAL-24")]
)
def test_one_die_picks_a_rulebook_thematic_or_random_mission(battle, face, rule):
    table = battle("Eldars", method=[face], **({"random": [2, 1]} if face == 6 else {}))
    assert [scenario.rule for scenario in table.battle.scenarios] == [rule]


@pytest.mark.rule("CAL-22")
def test_the_bands_of_the_scenario_die_are_settings(battle):
    table = battle("Eldars", {"rulebook_up_to": 1, "thematic_up_to": 2}, method=[3], random=[4, 4])
    assert mission(table) == "embuscade"


@pytest.mark.rule("CAL-23")
@pytest.mark.parametrize(
    ("faces", "name", "deployment", "night"),
    [
        ((1, 6, 1), "capture", "brouillard de guerre", 2),
        ((2, 3, 2), "capture", "fer de lance", 3),
        ((3, 1, 3), "prendre et tenir", "bataille rangée", 4),
        ((4, 5, 4), "prendre et tenir", "brouillard de guerre", 5),
        ((5, 4, 5), "annihilation", "fer de lance", 6),
        ((6, 2, 6), "annihilation", "bataille rangée", 7),
    ],
)
def test_a_rulebook_mission_rolls_its_goal_its_deployment_and_nightfall(battle, faces, name, deployment, night):
    table = battle(mission=faces[:1], deployment=faces[1:2], night=faces[2:])
    (scenario,) = table.battle.scenarios
    assert (mission(table), scenario.deployment["fr"].lower(), scenario.night) == (name, deployment, night)
    assert table.dice.sides("scenario") == [6, 6, 6, 6]


@pytest.mark.rule("CAL-24")
@pytest.mark.parametrize(("roll", "name"), D66.items())
def test_the_d66_names_thirty_missions(battle, roll, name):
    assert mission(battle(method=[6], random=divmod(roll, 10))) == name


@pytest.mark.rule("CAL-24")
def test_a_random_mission_brings_its_own_deployment_and_night(battle):
    table = battle(method=[6], random=[4, 4])
    (scenario,) = table.battle.scenarios
    assert (scenario.deployment, scenario.night) == (None, None)
    assert any(line.rule == "CAL-24" and line.figure is None for line in table.sheet("p1"))


@pytest.mark.rule("CAL-24", "CAL-25")
@pytest.mark.parametrize("ones", [1, 6])
def test_eleven_to_sixteen_mean_thematic(battle, ones):
    assert mission(battle("Eldars", method=[6], random=[1, ones], theme=[2])) == "attaque de flanc"


@pytest.mark.rule("CAL-25")
@pytest.mark.parametrize("faction", THEMES)
@pytest.mark.parametrize("face", [1, 2, 3])
def test_a_thematic_mission_is_one_d3_on_the_attackers_table(battle, faction, face):
    table = battle(faction, method=[4], theme=[face])
    assert (mission(table), table.dice.sides("theme")) == (THEMES[faction][face - 1], [3])


@pytest.mark.rule("CAL-25")
def test_a_faction_with_no_table_rolls_d66_until_21_or_more(battle):
    assert mission(battle("Orks", method=[5], no_table=[1, 6, 1, 1, 2, 1])) == "pillage"


@pytest.mark.rule("CAL-25")
@pytest.mark.parametrize("faction", ["Orks", "Eldars"])
def test_the_organiser_adds_or_replaces_a_table(battle, faction):
    def set_table(table):
        table.organise("table", faction=faction.upper(), on_1="51", on_2="44", on_3="21")

    assert mission(battle(faction, before=set_table, method=[4], theme=[2])) == "embuscade"


@pytest.mark.rule("CAL-26")
def test_each_player_draws_one_stratagem_which_is_private_until_the_report(campaign):
    table = campaign("C3", "C4")
    deck = table.game.view().settings.stratagems
    table.dice.load("stratagem/p1", 2)
    table.dice.load("stratagem/p2", 3)
    table.attack()

    def seen_by(who):
        sheet = " ".join(table.words(line.label) for line in table.sheet(who))
        return [card for card in deck if card.name["en"] in sheet]

    assert table.dice.sides("stratagem") == [len(deck)] * 2
    assert [event.audience for event in table.told("stratagem.drawn")] == [seat_only("p1"), seat_only("p2")]
    assert (seen_by("p1"), seen_by("p2"), seen_by("organiser")) == ([deck[1]], [deck[2]], [])
    assert [side.stratagem for side in table.battle.sides] == [None, None]
    table.answer("p2", "report", result="attacker")
    assert seen_by("p1") == seen_by("organiser") == [deck[1], deck[2]]


@pytest.mark.rule("CAL-26")
def test_the_deck_is_the_organisers(campaign):
    table = campaign("C3", "C4")
    table.organise("deck", kept=["0"], added=[{"name": "Smoke", "effect": "One unit is hidden for a turn."}])
    table.dice.load("stratagem/p1", 2)
    table.attack()
    assert table.dice.sides("stratagem") == [2, 2]
    assert table.told("stratagem.drawn")[0].args["name"]["en"] == "Smoke"


@pytest.mark.rule("CAL-26")
def test_with_an_empty_deck_the_battle_goes_ahead_without_a_draw(campaign):
    table = campaign("C3", "C4", stratagems=[])
    table.attack()
    assert (table.battle.stage, table.told("stratagem.drawn")) == (Stage.PLAYING, [])


@pytest.fixture
def two_scenarios(campaign):
    table = campaign("A1", "C4")
    table.dice.load("scenario-2/mission", 6)
    table.attack(by_air=True)
    return table


@pytest.mark.rule("CAL-27")
@pytest.mark.parametrize(("keep", "name"), [("first", "capture"), ("second", "annihilation")])
def test_an_airborne_attacker_rolls_the_scenario_again_and_keeps_either(two_scenarios, keep, name):
    assert two_scenarios.waiting_for() == ["p1"]
    two_scenarios.answer("p1", "scenario", keep=keep)
    assert (mission(two_scenarios), two_scenarios.battle.stage) == (name, Stage.PLAYING)


@pytest.mark.rule("CAL-27", "CAL-34")
def test_a_silent_airborne_attacker_keeps_the_first_scenario(two_scenarios):
    two_scenarios.wait(hours=24)
    assert mission(two_scenarios) == "capture"


@pytest.mark.rule("CAL-27")
def test_a_ground_attacker_rolls_once(campaign):
    table = campaign("C3", "C4")
    table.attack()
    assert table.dice.sides("method") == [6]


@pytest.mark.rule("CAL-27")
@pytest.mark.parametrize(("by_air", "needs"), [(True, ["4+", "6"]), (False, ["6", "6"])])
def test_the_sheet_shows_what_each_side_needs_to_seize_the_initiative(campaign, by_air, needs):
    table = campaign("C3", "C4")
    table.attack(by_air=by_air)
    assert [table.words(line.figure) for line in table.sheet("p2") if line.rule == "CAL-27"] == needs


@pytest.mark.rule("CAL-27")
@pytest.mark.parametrize(
    ("by_air", "seat", "face", "seized"),
    [
        (True, "p1", 4, True),
        (True, "p1", 3, False),
        (True, "p2", 5, False),
        (False, "p1", 5, False),
        (False, "p1", 6, True),
    ],
)
def test_only_an_airborne_attacker_seizes_on_four(campaign, by_air, seat, face, seized):
    table = campaign("C3", "C4")
    table.attack(by_air=by_air)
    table.dice.load("seize", face)
    (event,) = table.answer(seat, "seize").events
    assert event.key == ("table.seized" if seized else "table.not_seized")
    assert not table.asked(seat, "seize")
