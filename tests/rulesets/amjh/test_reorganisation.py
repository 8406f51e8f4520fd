from random import Random

import pytest

from fanion.engine import Refusal
from fanion.engine.game import Game
from fanion.testing import refused
from tests.rulesets.amjh.table import DEAD, GEARS, HEAVY, SUPPORT, bare, group, listed, model

OUT = "eliminated"


@pytest.fixture
def at_rest(campaign):
    def reach(*armies, **settings):
        table = campaign(p1=list(armies), **settings)
        table.reach_logistics()
        return table

    return reach


@pytest.fixture
def bloodied(duel):
    """A Hunter of p1 has died. The other and the Scout survive, and p1 has 5 PR."""

    def fight(**options):
        table = duel(**options)
        table.fight(p1={"Hunter 1": DEAD, "Scout": HEAVY})
        return table

    return fight


@pytest.mark.rule("AMJ-21")
def test_two_armies_in_one_sector_combine(at_rest):
    table = at_rest(listed("B2"), bare("B2", 1000))
    table.reorganise("p1", join="2-1")
    assert (table.tvs("p1"), table.places("p1"), list(table.groups("p1"))) == ([1500], ["B2"], ["Gears", "Support"])


@pytest.mark.rule("AMJ-21")
def test_an_army_splits_where_it_stands_with_no_regard_for_multiples(at_rest):
    table = at_rest(listed("B2"))
    table.reorganise("p1", groups={"Support": 2}, pl="1")
    assert (table.tvs("p1"), table.places("p1"), table.armies("p1")[2].pl) == ([225, 275], ["B2", "B2"], 1)
    table.end_turn()
    table.order("p1", "B1", "B3")
    table.hold()
    assert table.places("p1") == ["B1", "B3"]


@pytest.mark.rule("AMJ-21")
def test_an_army_with_no_list_splits_no_more_tv_than_it_has(at_rest):
    table = at_rest(bare("B2"))
    with refused(None):
        table.reorganise("p1", unlisted="1-2", tv=1501)
    table.reorganise("p1", unlisted="1-2", tv=333)
    assert table.tvs("p1") == [1167, 333]


@pytest.mark.rule("AMJ-21")
@pytest.mark.parametrize(("most", "army"), [(2, 3), (1, 2)])
def test_a_player_never_has_more_armies_than_allowed(at_rest, most, army):
    table = at_rest(*[listed("B2"), bare("B2", 1000)][:most], most_armies=most)
    with refused(None):
        table.reorganise("p1", groups={"Support": army})


@pytest.mark.rule("AMJ-21")
def test_models_change_groups_with_their_damage(bloodied):
    table = bloodied()
    table.reorganise("p1", models={"Scout": "Support", "Grizzly": "new1"}, names={"new1": "Guns"})
    assert {name: [model.name for model in each.models] for name, each in table.groups("p1").items()} == {
        "Gears": ["Hunter 1", "Hunter 2"],
        "Support": ["Rifles 1", "Rifles 2", "Scout"],
        "Guns": ["Grizzly"],
    }
    assert table.damage("p1") == {"Hunter 1": DEAD, "Scout": HEAVY}


@pytest.mark.rule("AMJ-21")
@pytest.mark.parametrize("change", [{"models": {"Scout": "Support"}}, {"groups": {"Gears": 2}}])
def test_nothing_passes_between_armies_in_different_sectors(at_rest, change):
    table = at_rest(listed("B2", GEARS), listed("B3", SUPPORT))
    with refused("AMJ-21"):
        table.reorganise("p1", **change)


@pytest.mark.rule("AMJ-21")
def test_an_army_is_not_made_of_dead_models(bloodied):
    with refused("AMJ-21"):
        bloodied().reorganise("p1", models={"Hunter 1": "new2"}, names={"new2": "Wrecks"})


@pytest.mark.rule("AMJ-21")
def test_the_last_turn_has_no_reorganisation(at_rest):
    table = at_rest(bare("B2"), turns=1)
    table.spend("p1")
    assert not table.asked("p1", "reorganise")


@pytest.mark.rule("AMJ-21", "AMJ-22", "AMJ-23")
@pytest.mark.parametrize("second", [None, "C2", "A1"])
def test_no_accepted_reorganisation_loses_or_doubles_a_model(campaign, second):
    recon = [listed(second, group("Recon", model("Cheetah", 60, 2)))] if second else []
    table = campaign(p1=[listed("C2"), *recon], p3=bare("C2"))
    table.hold()
    if second == "C2":
        table.pick("p1", "p1-army1")
    table.organise("scenario")
    table.fight(p1={"Hunter 1": DEAD, "Scout": HEAVY})
    table.spend("p1")
    saved, before, rng, accepted = table.game.save(), table.models("p1"), Random(1), 0
    groups = list(table.groups("p1"))
    for _ in range(80):
        table.game, table.events = Game.load(table.game.ruleset, saved, table.dice), []
        homes = {name: rng.choice([*groups, "new1", "new2"]) for name in before if rng.random() < 0.2}
        homes |= {"Hunter 2": OUT, "Scout": rng.choice([OUT, "Support"])} if rng.random() < 0.3 else {}
        try:
            table.reorganise(
                "p1",
                {name: 2 for name in groups if rng.random() < 0.2},
                homes,
                join=rng.choice(["none", "none", "none", "1-2", "2-1"]),
                names={home: home for home in homes.values() if home.startswith("new")},
            )
        except Refusal:
            continue
        accepted += 1
        kept = [model for army in table.armies("p1").values() for model in army.models]
        gone = [name for event in table.told("models.eliminated") for name in event.args["names"]]
        assert sorted([model.name for model in kept] + gone) == sorted(before)
        assert all((each.tv, each.damage) == (before[each.name].tv, before[each.name].damage) for each in kept)
        assert table.pr("p1") == 5 + 5 * ("Hunter 2" in gone) + 3 * ("Scout" in gone)
        assert len(table.places("p1")) == len(table.tvs("p1")) in (1, 2)
        assert all(table.tvs("p1"))
    assert accepted >= 10


@pytest.mark.rule("AMJ-22")
@pytest.mark.parametrize(("settings", "gain"), [({}, 5), ({"elimination_pr": 8}, 8)])
def test_a_broken_group_is_shared_out_and_a_survivor_with_no_place_pays_5_pr(bloodied, settings, gain):
    table = bloodied(**settings)
    table.reorganise("p1", models={"Hunter 2": OUT, "Scout": "Support"})
    assert (table.pr("p1"), list(table.groups("p1")), table.tvs("p1")) == (5 + gain, ["Support"], [300])


@pytest.mark.rule("AMJ-22", "AMJ-18")
def test_a_survivor_pays_no_more_than_it_would_cost_and_the_dead_pay_nothing(bloodied):
    table = bloodied()
    table.reorganise("p1", models={"Hunter 1": OUT, "Hunter 2": "Support", "Scout": OUT})
    assert table.pr("p1") == 5 + 3


@pytest.mark.rule("AMJ-22")
@pytest.mark.parametrize(
    "names", [["Grizzly", "Rifles 1", "Rifles 2"], ["Scout"]], ids=["a_group_with_no_losses", "a_group_that_plays_on"]
)
def test_only_a_group_that_its_losses_break_up_gives_pr(bloodied, names):
    with refused("AMJ-22"):
        bloodied().reorganise("p1", models=dict.fromkeys(names, OUT))


@pytest.mark.rule("AMJ-22")
def test_a_model_bought_after_the_battle_is_no_survivor(bloodied):
    table = bloodied()
    table.spend("p1", models=[model("Iguana", 41)])
    with refused("AMJ-22"):
        table.reorganise("p1", models=dict.fromkeys(["Hunter 2", "Scout", "Iguana"], OUT))


@pytest.mark.rule("AMJ-22")
def test_a_group_whose_dead_are_replaced_has_no_survivors(bloodied):
    table = bloodied()
    table.repair("p1", {"Hunter 1": 0})
    with refused(None):
        table.reorganise("p1", models={"Hunter 1": "Support", "Hunter 2": OUT, "Scout": OUT})


@pytest.mark.rule("AMJ-21", "AMJ-22")
def test_a_player_keeps_at_least_one_army(bloodied):
    with refused("AMJ-21"):
        bloodied(p1=listed("C2", GEARS)).reorganise("p1", models={"Hunter 2": OUT, "Scout": OUT})


@pytest.mark.rule("AMJ-23")
@pytest.mark.parametrize(("settings", "tv"), [({}, 249), ({"dissolve_under": 500}, 499)])
def test_an_army_under_250_tv_dissolves_into_the_other_wherever_it_is(at_rest, settings, tv):
    table = at_rest(bare("D4", tv), bare("A1", 1000), **settings)
    with refused("AMJ-23"):
        table.reorganise("p1", join="2-1")
    table.reorganise("p1", join="1-2")
    assert (table.tvs("p1"), table.places("p1")) == ([1000 + tv], ["A1"])


@pytest.mark.rule("AMJ-23")
def test_an_army_of_250_tv_does_not(at_rest):
    with refused("AMJ-23"):
        at_rest(bare("D4", 250), bare("A1", 1000)).reorganise("p1", join="1-2")


@pytest.mark.rule("AMJ-23", "AMJ-14")
def test_a_destroyed_army_dissolves_with_its_dead_and_takes_nothing_off_the_map(duel):
    table = duel(p1=[listed("C2", GEARS), bare("A1", 100)])
    table.fight(p1={"Hunter 1": DEAD, "Hunter 2": DEAD, "Scout": DEAD})
    with refused("AMJ-23"):
        table.reorganise("p1", join="2-1")
    table.reorganise("p1", join="1-2")
    table.end_turn()
    table.reach_logistics()
    table.repair("p1", {"Hunter 1": 0})
    assert (table.tvs("p1"), table.places("p1")) == ([200], ["A1"])


@pytest.mark.rule("AMJ-23", "AMJ-9")
def test_a_merged_army_that_falls_under_250_tv_may_still_dissolve(campaign):
    table = campaign(p1=[bare("C2", 500), bare("C2", 1000)], p3=bare("C2"))
    table.merge("p1-army1", "p1-army2")
    table.fight(p1={1: 300})
    table.reorganise("p1", join="1-2")
    assert table.tvs("p1") == [1200]
