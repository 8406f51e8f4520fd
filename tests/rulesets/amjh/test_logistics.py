import pytest

from fanion.rulesets.amjh.state import Phase
from fanion.testing import refused
from tests.rulesets.amjh.table import CRITICAL, DEAD, HEAVY, LIGHT, bare, group, listed, model


@pytest.fixture
def after_battle(duel):
    """p1 took these losses, and has 50 PR to spend."""

    def fight(losses, **options):
        table = duel(**options)
        table.fight(p1=losses)
        table.stock("p1", 50)
        return table

    return fight


@pytest.mark.rule("AMJ-16")
def test_income_is_5_and_3_for_each_of_this_turns_vp_after_the_ratio_and_it_carries_over(duel):
    table = duel(p3=bare("C2", 1000))
    table.fight((2, 1))
    assert [table.pr(seat) for seat in table.game.seats] == [5 + 3 * 4, 5, 5 + 3, 5]
    table.end_turn()
    table.fight((0, 2))
    assert [table.pr(seat) for seat in table.game.seats] == [17 + 5, 10, 8 + 5 + 6, 10]


@pytest.mark.rule("AMJ-16")
def test_two_battles_in_a_turn_pay_one_income_whose_figures_are_settings(campaign):
    armies = {"p1": [bare("C2", 750), bare("C4", 750)], "p3": bare("C2", 750), "p4": bare("C4", 750)}
    table = campaign(**armies, income=10, income_per_vp=2)
    table.fight((1, 0), "C4")
    assert table.pr("p1") == 0
    table.fight((2, 0), "C2")
    assert table.pr("p1") == 10 + 2 * 3


@pytest.mark.rule("AMJ-16")
def test_a_basket_is_paid_once_and_never_on_credit(campaign):
    table = campaign()
    table.reach_logistics(p1=6)
    with refused("AMJ-16"):
        table.spend("p1", bases=["A2"], moves=1)
    assert (table.pr("p1"), table.world.bases) == (6, {})
    table.spend("p1", moves=3)
    assert (table.pr("p1"), table.asked("p1", "logistics")) == (0, [])


@pytest.mark.rule("AMJ-16", "AMJ-17", "AMJ-21")
def test_silence_changes_nothing(after_battle):
    table = after_battle({"Scout": HEAVY})
    table.spend("p3")
    table.wait(hours=96)
    assert (table.when, table.pr("p1"), table.damage("p1")) == ((2, Phase.ORDERS), 50, {"Scout": HEAVY})


@pytest.mark.rule("AMJ-17")
@pytest.mark.parametrize(
    ("name", "damage", "left", "price"),
    [
        ("Grizzly", 1, 0, 1),
        ("Scout", LIGHT, 0, 2),
        ("Scout", HEAVY, LIGHT, 3),
        ("Scout", CRITICAL, HEAVY, 4),
        ("Grizzly", 4, 0, 1 + 2 + 3 + 4),
        ("Rifles 1", 1, 0, 1),
        ("Grizzly", 5, 0, 5),
    ],
)
def test_repairs_are_paid_by_the_box_the_base_or_the_dead_model(after_battle, name, damage, left, price):
    table = after_battle({name: damage, "Hunter 1": LIGHT})
    table.repair("p1", {name: left})
    models = table.models("p1")
    assert (table.pr("p1"), models[name].damage, models["Hunter 1"].damage) == (50 - price, left, LIGHT)
    assert table.tvs("p1") == [500]


@pytest.mark.rule("AMJ-17")
def test_repairing_everything_takes_the_whole_bill_at_the_settings_prices(after_battle):
    losses = {"Scout": HEAVY, "Hunter 1": DEAD, "Rifles 1": 1}
    table = after_battle(losses, box_prices={"light": 10}, dead_price=7, infantry_price=2)
    table.stock("p1", 21)
    with refused("AMJ-17"):
        table.spend("p1", repairs="all")
    table.stock("p1", 10 + 3 + 7 + 2)
    table.spend("p1", repairs="all")
    assert (table.pr("p1"), table.damage("p1")) == (0, {})


@pytest.mark.rule("AMJ-17")
def test_a_dead_model_is_replaced_whole_and_a_repair_adds_no_damage(after_battle):
    table = after_battle({"Scout": DEAD, "Hunter 1": LIGHT})
    with refused("AMJ-17"):
        table.repair("p1", {"Scout": CRITICAL})
    with refused("AMJ-15"):
        table.repair("p1", {"Hunter 1": DEAD})


@pytest.mark.rule("AMJ-17")
def test_unrepaired_damage_stays_through_the_next_battle(after_battle):
    table = after_battle({"Scout": HEAVY, "Hunter 1": DEAD})
    table.end_turn()
    table.engage()
    with refused("AMJ-17"):
        table.report("p1", losses={"Scout": LIGHT})
    with refused(None):
        table.report("p1", losses={"Hunter 1": 0})
    table.fight()
    assert table.damage("p1") == {"Scout": HEAVY, "Hunter 1": DEAD}


@pytest.mark.rule("AMJ-18")
@pytest.mark.parametrize(("settings", "price"), [({}, 1 + 1 + 2), ({"tv_per_pr": 5}, 1 + 2 + 3)])
def test_each_piece_of_equipment_is_rounded_up(after_battle, settings, price):
    table = after_battle({}, **settings)
    scout = table.models("p1")["Scout"].id
    table.spend("p1", equipment=[{"model": scout, "what": "Rocket", "tv": tv} for tv in (1, 10, 11)])
    assert (table.pr("p1"), table.models("p1")["Scout"].tv) == (50 - price, 25 + 22)


@pytest.mark.rule("AMJ-18")
def test_a_new_model_joins_a_group_and_a_new_group_joins_an_army(after_battle):
    table = after_battle({})
    recruits = model("Iguana", 45, 2) | {"group": table.groups("p1")["Support"].id}
    table.spend("p1", models=[recruits], groups=[group("Recon", model("Cheetah", 75), model("Ferret", 36))])
    assert (table.pr("p1"), table.tvs("p1")) == (50 - 2 * 5 - 12, [500 + 90 + 111])
    assert {name: len(each.models) for name, each in table.groups("p1").items()} == {
        "Gears": 3,
        "Support": 5,
        "Recon": 2,
    }


@pytest.mark.rule("AMJ-18", "AMJ-15")
@pytest.mark.parametrize("basket", [{"repairs": "all"}, {"unlisted": {"army1": 95}}])
def test_an_army_with_no_list_regains_tv_at_the_same_rate(after_battle, basket):
    table = after_battle({1: 95}, p1=bare("C2"))
    table.spend("p1", **basket)
    assert (table.pr("p1"), table.tvs("p1")) == (40, [1500])


@pytest.mark.rule("AMJ-19")
@pytest.mark.parametrize("used", [True, False])
def test_2_pr_buy_their_payer_a_movement_point_for_the_next_turn_only(campaign, used):
    table = campaign(p1=bare("A1"))
    table.reach_logistics()
    table.spend("p1", moves=1)
    table.end_turn()
    assert table.pr("p1") == 3
    assert [table.preview(seat, "orders").total.budget for seat in ("p1", "p2")] == [3, 2]
    table.order("p1", "D1" if used else "A1")
    table.end_turn()
    assert table.preview("p1", "orders").total.budget == 2


@pytest.mark.rule("AMJ-19", "AMJ-14")
def test_a_movement_point_is_not_kept_by_spending_the_next_turn_off_the_map(after_battle):
    table = after_battle({1: 1500}, p1=bare("C2"))
    table.spend("p1", moves=1)
    table.end_turn()
    table.reach_logistics()
    table.spend("p1", unlisted={"army1": 100})
    table.end_turn()
    assert table.preview("p1", "orders").total.budget == 2


@pytest.mark.rule("AMJ-19")
@pytest.mark.parametrize(("place", "seen"), [("C2", True), ("D2", True), ("C1", True), ("D3", False), ("E2", False)])
def test_intelligence_reaches_enemies_in_the_same_sector_or_beside_it(campaign, place, seen):
    table = campaign(p1=bare("C2"), p2=bare("B2"), p3=bare(place))
    table.reach_logistics()
    assert table.options("p1", "logistics", "intelligence") == ({"p3-army1"} if seen else set())


@pytest.mark.rule("AMJ-19", "AMJ-4")
def test_5_pr_tell_the_team_the_tv_of_that_moment_and_nothing_of_the_list(campaign):
    table = campaign(p1=bare("C2"), p3=listed("D2"))
    table.reach_logistics()
    table.spend("p1", intelligence=["p3-army1"])
    table.spend("p3", groups=[group("Recon", model("Cheetah", 50))])
    table.end_turn()
    assert [table.token(seat, "p3-army1") for seat in table.game.seats] == ["500", "500", "550", "550"]
    assert (table.pr("p1"), table.roster("p1", "p3")) == (0, [])


@pytest.mark.rule("AMJ-20")
def test_5_pr_build_the_one_base_of_a_sector_where_the_player_has_an_army(campaign):
    table = campaign(p1=[bare("B2", 750), bare("B2", 750)], p2=bare("B2"))
    table.reach_logistics(p1=20)
    for places in (["B3"], ["B2", "B2"]):
        with refused(None):
            table.spend("p1", bases=places)
    table.spend("p1", bases=["B2"])
    assert (table.pr("p1"), table.world.bases) == (15, {"B2": "p1"})
    with refused("AMJ-20"):
        table.spend("p2", bases=["B2"])


@pytest.mark.rule("AMJ-20")
@pytest.mark.parametrize("bases", [{}, {"C2": "p3"}], ids=["build", "capture"])
def test_an_enemy_army_in_the_sector_prevents_it_until_it_is_destroyed(duel, bases):
    table = duel()
    table.world.bases.update(bases)
    table.fight((3, 0))
    with refused("AMJ-20"):
        table.spend("p1", bases=["C2"])
    table.end_turn()
    table.fight(p3={1: 500})
    table.spend("p1", bases=["C2"])
    assert table.world.bases == {"C2": "p1"}


@pytest.mark.rule("AMJ-20")
def test_an_enemy_base_changes_hands_for_8_pr_and_not_by_standing_on_it(campaign):
    table = campaign(p1=bare("C2"), p3=bare("D2"))
    table.reach_logistics()
    table.spend("p3", bases=["D2"])
    table.end_turn()
    table.order("p3", "E2")
    table.order("p1", "D2")
    table.reach_logistics(p1=7)
    with refused("AMJ-16"):
        table.spend("p1", bases=["D2"])
    assert table.world.bases == {"D2": "p3"}
    table.stock("p1", 8)
    table.spend("p1", bases=["D2"])
    assert (table.pr("p1"), table.world.bases) == (0, {"D2": "p1"})


@pytest.mark.rule("AMJ-19", "AMJ-20")
def test_the_prices_of_advantages_are_settings(campaign):
    prices = {"movement_price": 1, "intelligence_price": 10, "base_price": 100, "capture_price": 1000}
    table = campaign(p1=[bare("D2", 750), bare("B2", 750)], **prices)
    table.world.bases["D2"] = "p3"
    table.reach_logistics(p1=1111)
    table.spend("p1", moves=1, intelligence=["p3-army1"], bases=["B2", "D2"])
    assert table.pr("p1") == 0


@pytest.mark.rule("AMJ-16")
def test_a_club_may_pay_income_on_the_vp_before_the_ratio(duel):
    table = duel(p3=bare("C2", 1000), income_after_ratio=False)
    table.fight((2, 1))
    assert (table.pr("p1"), table.world.players["p1"].vp) == (5 + 3 * 2, 4)
