import pytest

from fanion.engine import Refusal
from fanion.rulesets.cerberus import RULESET
from fanion.rulesets.cerberus.rules import subsector_generator
from fanion.rulesets.cerberus.state import NEUTRAL, Phase
from fanion.testing import refused
from tests.rulesets.cerberus.table import CAMPS, IMPERIUM, RUIN, Table, at, planet, sector, spot, system, text


def usual_next(table):
    table.skip_manoeuvre()
    return table.field("organiser", "end", "then").initial


@pytest.mark.rule("CER-1")
def test_each_act_reveals_its_systems(combat):
    table = combat()
    assert list(table.world.planets) == ["alpha", "beta", "gamma"]
    assert sum(not region.places for region in RULESET.scene(table.game.view()).regions) == 2
    table.end_turn("act")
    assert (table.world.act, list(table.world.planets)[3:]) == (2, ["delta"])
    table.end_turn("act")
    assert (table.world.act, list(table.world.planets)[3:]) == (3, ["delta", "omega"])
    with refused(None):
        table.end_turn("act")


@pytest.mark.rule("CER-1")
@pytest.mark.parametrize(
    ("settings", "course"),
    [({}, "turn turn act turn turn act turn turn end"), ({"turns_per_act": 1}, "act act end")],
)
def test_by_default_an_act_lasts_three_turns(manoeuvre, settings, course):
    table = manoeuvre(turn=1, **settings)
    for expected in course.split():
        assert usual_next(table) == expected
        table.organise("end", short=True)
    assert table.game.over


@pytest.mark.rule("CER-1")
def test_the_organiser_may_stretch_an_act_and_the_next_still_gets_its_turns(manoeuvre):
    table = manoeuvre(turn=1, turns_per_act=2)
    for then in ("turn", "turn", "act"):
        assert table.world.act == 1
        table.end_turn(then)
    assert usual_next(table) == "turn"


@pytest.mark.rule("CER-1")
@pytest.mark.parametrize("acts", [1, 2, 3])
def test_the_last_act_leaves_nothing_of_the_ready_sub_sector_veiled(acts):
    table = Table(3, systems=[], acts=acts).muster()
    opening = {planet.system["en"] for planet in table.world.planets.values()}
    table.wait_for(Phase.MANOEUVRE)
    for _ in range(acts - 1):
        assert table.world.veiled
        table.end_turn("act")
    assert not table.world.veiled
    assert len(table.told("system.revealed")) + len(opening) == 6


@pytest.mark.rule("CER-1", "CER-5", "CER-6", "CER-25", "CER-26", "CER-27")
def test_the_ready_sub_sector_has_all_that_the_rules_speak_of():
    systems = subsector_generator.ready() + subsector_generator.veiled(1, 3, subsector_generator.ready())
    acts = [each.act for each in systems]
    planets = [chart for each in systems for chart in each.planets]
    spots = [each for chart in planets for each in chart.objectives]
    assert len(systems) >= 5
    assert (acts.count(1), acts.count(2), acts.count(3)) == (2, len(systems) - 3, 1)
    hostile = {
        chart.name["en"]: chart.environment for each in systems[:2] for chart in each.planets if chart.environment
    }
    assert hostile == {"Frost": "frost", "Corag": "corag", "Acheron": "acheron"}
    assert {"spaceport", "shield", "manufactorum"} <= {each.kind for each in spots}
    assert any(each.mystery for each in spots)
    assert any(each.neutral for each in spots)


@pytest.mark.rule("CER-6", "CER-10")
def test_ruin_finds_no_spaceport_and_no_larger_planets_objective_open_on_turn_one():
    for systems in (subsector_generator.ready(), *(subsector_generator.generate(seed, 3) for seed in range(20))):
        first = [chart for each in systems if each.act == 1 for chart in each.planets]
        unguarded = [(chart.size, spot.kind) for chart in first for spot in chart.objectives if not spot.neutral]
        assert all(size == "small" and kind != "spaceport" for size, kind in unguarded)


@pytest.mark.rule("CER-1", "CER-4", "CER-5")
def test_the_generator_is_reproducible_and_keeps_to_the_rules():
    assert len({repr(subsector_generator.generate(seed, 3)) for seed in range(20)}) == 20
    for seed in range(100):
        systems = subsector_generator.generate(seed, 3)
        assert systems == subsector_generator.generate(seed, 3)
        assert [each.act for each in systems] == [1, 1, 2, 2, 2, 3]
        for each in systems:
            assert any(one.kind == "spaceport" for chart in each.planets for one in chart.objectives)
            for chart in each.planets:
                cells = [one.hex for one in chart.objectives]
                assert len(chart.hexes) in (7, 19, 37) and 1 <= chart.level <= 5
                assert len(set(cells)) == len(cells) and set(cells) <= set(chart.hexes)


@pytest.mark.rule("CER-1", "CER-7")
@pytest.mark.parametrize("seed", range(12))
def test_a_generated_sub_sector_can_be_played_to_its_last_act(seed):
    acts = (1, 2, 3, 10)[seed % 4]
    table = Table(3, systems=[], generated=True, acts=acts, map_seed=seed).muster()
    table.wait_for(Phase.MANOEUVRE)
    assert [len(table.held(camp)) for camp in CAMPS] == [5, 5, 5]
    table.wait_for(Phase.COMBAT)
    for _ in range(acts - 1):
        table.end_turn("act")
    table.end_turn("end")
    assert table.game.over and not table.world.veiled


@pytest.mark.rule("CER-4", "CER-18")
@pytest.mark.parametrize(
    ("chart", "hexes", "majority"),
    [
        ({"size": "small"}, 7, 5),
        ({"size": "medium"}, 19, 13),
        ({"size": "large"}, 37, 25),
        ({"hexes": ["A1", "A2", "A3"]}, 3, 2),
    ],
)
def test_a_planet_has_7_19_or_37_hexes_or_any_drawn_shape(chart, hexes, majority):
    beta = Table(systems=sector(beta=chart)).world.planets["beta"]
    assert (len(beta.places), beta.majority) == (hexes, majority)


@pytest.mark.rule("CER-4")
def test_a_planets_own_rules_are_on_the_sheets_of_its_battles_only(duel):
    table = duel(systems=sector(alpha={"rules": text("Low gravity.")}, beta={"rules": text("Acid rain.")}))
    assert "Low gravity." in table.sheet(rule="CER-4")
    assert "Acid rain." not in table.sheet()


@pytest.mark.rule("CER-4")
@pytest.mark.parametrize("name", ["Alpha", "Ruin", "Note", "Turn", "Self", "777"])
def test_a_planet_may_bear_any_name(name):
    table = Table(3, systems=sector(beta={"name": text(name)})).muster()
    table.wait_for(Phase.MANOEUVRE)
    second = list(table.world.planets)[1]
    table.arrange(imperium=f"{second}-B2", ruin="gamma-B2", prophets="gamma-B1 B3")
    table.end_turn()
    table.wait_for(Phase.COMBAT)
    assert len(table.world.planets) == 3
    assert len(table.held(IMPERIUM)) == 2


@pytest.mark.rule("CER-1", "CER-4", "CER-5")
@pytest.mark.parametrize(
    ("systems", "cause"),
    [
        (sector(beta={"level": 0}), "level"),
        (sector(beta={"level": 6}), "level"),
        (sector(beta={"size": "huge"}), "size"),
        (sector(beta={"hexes": ["Z99"]}), "hexes"),
        (sector(beta={"majority": 3}), "majority"),
        (sector(beta={"majority": 8}), "majority"),
        (sector(beta={"environment": "swamp"}), "environment"),
        (sector(beta={"moons": 2}), "moons"),
        (sector(beta={"name": {}}), "name"),
        (sector(beta={"objectives": [spot("E4", "shield")]}), "E4"),
        (sector(beta={"objectives": [spot("B2", "shield"), spot("B2", "spaceport")]}), "B2"),
        (sector(beta={"objectives": [spot("B2")]}), "kind"),
        (sector(beta={"objectives": [spot("B2", "shield", pc=6)]}), "pc"),
        ([*sector(), system("Late", 4, planet("Zeta"))], "act"),
        ([*sector(), system("Void", 2)], "planets"),
    ],
)
def test_a_faulty_sub_sector_is_refused_by_its_cause(systems, cause):
    with pytest.raises(Refusal) as caught:
        Table(systems=systems)
    assert cause in str(caught.value)


@pytest.mark.rule("CER-7")
@pytest.mark.parametrize("act", [1, 2])
def test_a_first_act_with_no_room_for_fifteen_flags_is_refused(act):
    with refused("CER-7"):
        Table(systems=[system("Prima", act, planet("Alpha"), planet("Beta"))])


@pytest.mark.rule("CER-5")
def test_bonuses_add_up_on_the_sheet_of_the_camp_that_holds_them(duel):
    works = [spot(cell, "manufactorum", bonus=text("Forged steel.")) for cell in ("A2", "A3")]
    table = duel(systems=sector(gamma={"objectives": works}), imperium="alpha-B2 gamma-A2 A3")
    assert table.sheet("p3", side=IMPERIUM).count("Forged steel.") == 2
    assert "Forged steel." not in table.sheet("p3", side=RUIN)
    table.arrange(imperium="alpha-B2 gamma-A2", ruin="alpha-C3 gamma-A3")
    assert [table.sheet(side=camp).count("Forged steel.") for camp in (IMPERIUM, RUIN)] == [1, 1]


@pytest.mark.rule("CER-5")
def test_a_shield_covers_its_hex_and_the_adjacent_ones():
    assert Table().marked("shielded") == at("alpha-E4 E3 D3 D4")


@pytest.mark.rule("CER-5", "CER-18")
def test_the_organiser_invents_an_objective_worth_1_to_5_pc(duel):
    table = duel()
    shrine = {"hex": "alpha-B3", "kind": "other", "name": "Shrine", "bonus": "Fearless troops."}
    for pc in (0, 6):
        with refused(None):
            table.organise("site", **shrine, pc=pc)
    with refused("CER-5"):
        table.organise("site", **shrine | {"hex": "alpha-C5"})
    with refused("CER-6"):
        table.organise("site", **shrine, neutral=True)
    table.organise("site", **shrine, pc=5)
    table.organise("site", hex="beta-B3", kind="spaceport", neutral=True)
    assert "Fearless troops." in table.sheet(side=IMPERIUM)
    assert table.holder("beta-B3") == NEUTRAL
    table.fight((1, 1))
    table.end_turn()
    assert table.pc() == (3 + 5, 2, 2)


@pytest.mark.rule("CER-5")
def test_a_mystery_has_no_effect_until_a_camp_holds_it(manoeuvre):
    table = manoeuvre(systems=sector(mystery=spot("C5", "shield", mystery=True)), imperium="alpha-B4")
    assert table.marked("mystery") == {"alpha-C5"}
    assert not table.marked("shielded") & at("alpha-C5 B4 C4")
    table.answer("p1", "expand", alpha="alpha-C5")
    assert not table.marked("mystery")
    assert table.marked("shielded") >= at("alpha-C5 B4 C4")


@pytest.mark.rule("CER-5", "CER-6")
def test_a_garrisoned_mystery_is_drawn_from_the_list_and_comes_out_when_conquered(combat):
    pool = [{"kind": "other", "name": text(f"Find {n}"), "pc": n, "bonus": text("Luck.")} for n in (1, 2, 3)]
    systems = sector(mystery=spot("C5", mystery=True, neutral=True))
    table = combat(systems=systems, mysteries=pool, dice={"mystery": 3}, imperium="alpha-B4")
    table.challenge(target="alpha-C5", by=None)
    table.organise("neutrals", player="p5")
    assert "alpha-C5" not in table.world.sites
    table.fight((2, 1))
    assert table.world.sites["alpha-C5"].name == text("Find 3")
    table.end_turn()
    assert table.pc()[0] == 2 + 3


@pytest.mark.rule("CER-1")
def test_with_a_fourth_act_the_final_system_still_waits_for_the_last():
    assert max(Table(systems=[], acts=4).world.veiled) == 4
