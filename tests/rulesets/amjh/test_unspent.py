"""What a list leaves unspent at set-up counts in its army's TV."""

import pytest

from tests.rulesets.amjh.table import DEAD, bare, group, listed, model


def army_of(place, tv, size):
    return listed(place, group("Gears", model("Hunter", tv - 100), model("Scout", 100)), size=size)


@pytest.mark.rule("AMJ-14", "AMJ-16")
@pytest.mark.parametrize("force", [army_of("C2", 1495, 1500), bare("C2", 1495, size=1500)], ids=["listed", "bare"])
def test_1495_in_an_army_of_1500_against_1000_is_a_ratio_of_2(duel, force):
    table = duel(p1=force, p3=[bare("C2", 1000), bare("E1", 500)])
    table.fight((0, 2))
    assert (table.score("p3")[0], table.pr("p3")) == (4, 17)


@pytest.mark.rule("AMJ-14")
def test_1245_in_an_army_of_1250_against_500_is_a_ratio_of_3(duel):
    table = duel(p1=[army_of("C2", 1245, 1250), bare("A1", 250)], p3=[bare("C2", 500), bare("E1", 1000)])
    table.fight((0, 2))
    assert table.score("p3")[0] == 6


@pytest.mark.rule("AMJ-14")
@pytest.mark.parametrize(("dead", "tv", "place"), [(["Scout"], 1400, "C2"), (["Hunter", "Scout"], 0, None)])
def test_unspent_points_outlast_a_model_but_keep_no_dead_army_on_the_map(duel, dead, tv, place):
    table = duel(p1=army_of("C2", 1495, 1500))
    table.fight(p1=dict.fromkeys(dead, DEAD))
    assert (table.tvs("p1"), table.places("p1")) == ([tv], [place])


@pytest.mark.rule("AMJ-14", "AMJ-23")
def test_a_list_of_245_in_an_army_of_250_is_not_dissolved_from_afar(campaign):
    table = campaign(p1=[bare("A1", 1250), army_of("A3", 245, 250)])
    table.reach_logistics()
    table.spend("p1")
    assert table.options("p1", "reorganise", "join") == {"none"}


@pytest.mark.rule("AMJ-14", "AMJ-21")
@pytest.mark.parametrize("how", [{"join": "2-1"}, {"groups": {"Gears": 1}}], ids=["combined", "emptied"])
def test_unspent_points_follow_an_army_into_another(campaign, how):
    table = campaign(p1=[bare("A1", 1000), army_of("A1", 495, 500)])
    table.reach_logistics()
    table.reorganise("p1", **how)
    assert table.tvs("p1") == [1500]
