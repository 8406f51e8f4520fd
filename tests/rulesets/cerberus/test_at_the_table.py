import re

import pytest

from fanion.rulesets.cerberus.rules.battles import warlord_attendance
from fanion.testing import refused
from tests.rulesets.cerberus.table import IMPERIUM, sector

AWAY, FREE, BOUND = {"absent", "rolled"}, {"present", "absent", "rolled"}, {"present"}


def commands(table, seat="p1"):
    return set(warlord_attendance.choices(table.game.view(seat), table.battle, seat))


def figures(words):
    return {int(n) for n in re.findall(r"\d+", words)}


def mentions(words, *facts):
    return [fact for fact in facts if fact in words.lower()] == list(facts)


@pytest.fixture
def hostile(duel):
    return lambda environment, **options: duel(systems=sector(alpha={"environment": environment}), **options)


@pytest.mark.rule("CER-23", "CER-24")
@pytest.mark.parametrize(
    ("terms", "settings", "allowed"),
    [
        ({"points": 1999}, {}, AWAY),
        ({"points": 2000}, {}, FREE),
        ({"points": 3000, "format": "big"}, {}, BOUND),
        ({"points": 5000, "format": "apocalypse"}, {}, BOUND),
        ({"points": 1000}, {"warlord_points": 1000}, FREE),
    ],
)
def test_the_size_and_kind_of_game_say_whether_grand_warlords_attend(duel, terms, settings, allowed):
    table = duel(**settings)
    table.answer("p3", "terms", **terms)
    assert commands(table, "p1") == commands(table, "p3") == allowed
    assert ("Sword of p1" in table.sheet("p3")) == (allowed == BOUND)


@pytest.mark.rule("CER-23")
def test_the_sheet_gives_the_limit_and_a_small_game_refuses_the_grand_warlord(duel):
    table = duel()
    assert {1500, 2000} <= figures(table.sheet(rule="CER-23"))
    with refused(None):
        table.answer("p1", "lead", command="present")


@pytest.mark.rule("CER-23", "CER-28")
def test_a_special_mission_lets_grand_warlords_into_a_small_game(duel):
    table = duel()
    table.organise("mission", scope=table.battle.id, text="A duel of champions", warlords=True)
    assert commands(table) == FREE


@pytest.mark.rule("CER-23")
def test_shrinking_the_game_sends_the_grand_warlord_home(duel):
    table = duel(usual_points=2000)
    table.answer("p1", "lead", command="present")
    table.answer("p3", "terms", points=1000)
    assert "Sword of p1" not in table.sheet()


@pytest.mark.rule("CER-23")
def test_every_player_of_a_big_game_brings_their_grand_warlord(duel):
    table = duel()
    table.answer("p1", "terms", players=["p1", "p2"], points=4000, format="big")
    table.answer("p3", "terms", players=["p3", "p4"])
    assert mentions(table.sheet(), *(f"sword of p{n}" for n in range(1, 5)))


@pytest.mark.rule("CER-24")
@pytest.mark.parametrize(
    ("command", "trait", "distinction"), [("present", True, True), ("absent", True, False), ("rolled", False, False)]
)
def test_the_sheet_shows_the_trait_that_the_army_uses(duel, command, trait, distinction):
    table = duel(usual_points=2000)
    table.answer("p1", "lead", command=command)
    sheet, own = table.sheet("p3", side=IMPERIUM), table.world.players["p1"].ambition.trait["en"]
    assert (own in sheet, "Sword of p1" in sheet) == (trait, distinction)


@pytest.mark.rule("CER-25")
def test_frost_rolls_each_game_turn_and_the_weather_lasts_that_turn(hostile):
    table = hostile("frost", dice={"weather/1": 5, "weather/2": 6, "weather/3": 4})
    table.answer("p1", "weather")
    snowfall = table.sheet("p3", rule="CER-25")
    assert figures(snowfall) == {1, 18} and mentions(snowfall, "+1", "cover", "nearest shooter", "barrage")
    table.answer("p3", "weather")
    blizzard = table.sheet(rule="CER-25")
    assert figures(blizzard) == {1, 2, 12, 24, 36} and mentions(blizzard, "+1", "+2", "sight", "reserve", "barrage")
    table.answer("p1", "weather")
    assert "cover" not in table.sheet(rule="CER-25").lower()
    assert not table.asked("p5", "weather")


@pytest.mark.rule("CER-25", "CER-27")
@pytest.mark.parametrize(
    ("environment", "settings", "effects"),
    [
        ("frost", {}, "clear clear clear clear snowfall blizzard"),
        ("frost", {"snowfall_on": 3, "blizzard_on": 5}, "clear clear snowfall snowfall blizzard blizzard"),
        ("acheron", {}, "bomb calm calm calm calm ash"),
        ("acheron", {"bomb_up_to": 2, "ash_on": 5}, "bomb bomb calm calm ash ash"),
    ],
)
def test_each_face_of_a_real_die_has_its_effect(hostile, environment, settings, effects):
    table = hostile(environment, **settings)
    for face in range(1, 7):
        table.answer("p1", "weather", dice=[face])
    told = [event.key.removeprefix("weather.") for event in table.events if event.key.startswith("weather.")]
    assert told == effects.split()


@pytest.mark.rule("CER-26")
def test_corags_restrictions_are_on_the_sheet_and_nothing_is_rolled(hostile):
    table = hostile("corag")
    sheet = table.sheet("p3", rule="CER-26")
    assert mentions(sheet, "flyers", "super-heavy", "gargantuan", "barrage", "night fighting", "stealth", "shrouded")
    assert mentions(
        sheet, "swooping", "dangerous terrain", "deep strike", "tunnel", "teleport", "organiser", "outflank"
    )
    assert not table.asked("p1", "weather")


@pytest.mark.rule("CER-25", "CER-26", "CER-27")
def test_a_mild_planet_has_no_hostile_rule(duel):
    table = duel(systems=sector(beta={"environment": "frost"}))
    assert [table.sheet(rule=rule) for rule in ("CER-25", "CER-26", "CER-27")] == ["", "", ""]
    assert not table.asked("p1", "weather")


@pytest.mark.rule("CER-27")
@pytest.mark.parametrize(("scatter_die", "inches"), [(4, 15), (5, 7)])
def test_a_volcanic_bomb_scatters_3d6_or_half_rounded_down_on_a_hit(hostile, scatter_die, inches):
    table = hostile("acheron", dice={"/hit": scatter_die, "/direction": 9, "/distance": [4, 5, 6]})
    table.answer("p1", "weather")
    sheet = table.sheet("p3", rule="CER-27")
    assert mentions(sheet, "s8", "ap3", "blast", "barrage", "pinning", "3d6")
    assert {inches, 9} <= figures(sheet)
    assert table.told("weather.scattered")[0].args["n"] == inches
    table.answer("p3", "weather", dice=[2])
    assert "S8" not in table.sheet()


@pytest.mark.rule("CER-27")
def test_burning_ash_lasts_until_that_players_next_turn(hostile):
    table = hostile("acheron")
    table.answer("p1", "weather", first="ruin", dice=[6])
    assert mentions(table.sheet(rule="CER-27"), "night fighting", "zooming", "swooping", "dangerous terrain")
    table.answer("p1", "weather", dice=[1])
    assert mentions(table.sheet(rule="CER-27"), "night fighting", "s8")
    table.answer("p1", "weather", dice=[3])
    assert "night fighting" not in table.sheet().lower()
    active = [event.args["who"] for event in table.events if event.key.startswith("weather.")]
    assert active == ["ruin", "imperium", "ruin"]


@pytest.mark.rule("CER-28")
def test_a_sheet_shows_the_missions_of_its_turn_its_planet_and_its_battle(duel):
    table = duel()
    table.challenge("p3", "beta-B2", by="p5")
    for scope, words in {"turn": "Dawn raid", "alpha": "Deep mud", table.battles[0].id: "Hold the bridge"}.items():
        table.organise("mission", scope=scope, text=words)
    alpha, beta = (table.sheet("p3", rule="CER-28", battle=battle) for battle in table.battles)
    assert mentions(alpha, "dawn raid", "deep mud", "hold the bridge")
    assert "Dawn raid" in beta and "Deep mud" not in beta and "bridge" not in beta
    assert not table.asked("p1", "mission")


@pytest.mark.rule("CER-28")
def test_a_turns_mission_ends_with_it_and_a_planets_lasts_until_it_is_withdrawn(duel):
    table = duel()
    table.organise("mission", scope="turn", text="Dawn raid")
    table.organise("mission", scope="alpha", text="Deep mud")
    table.fight((1, 1))
    table.end_turn()
    table.skip_manoeuvre()
    table.challenge("p3", "alpha-B2", by="p1")
    assert "Deep mud" in table.sheet() and "Dawn raid" not in table.sheet()
    table.organise("mission", scope="alpha", text="")
    assert "Deep mud" not in table.sheet()
    assert mentions(table.sheet(battle=table.archive[0]), "dawn raid", "deep mud")
