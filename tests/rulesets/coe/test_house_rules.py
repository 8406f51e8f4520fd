import pytest

from fanion.rulesets.coe.rules import geometry
from fanion.rulesets.coe.rules.play.guns import MISFIRE
from fanion.testing import refused
from tests.rulesets.coe.table import UNITS, Table, army, unit


@pytest.mark.rule("COE-2")
def test_the_shares_of_light_troops_are_settings():
    armies = army(unit("Wing", 100, "light_cavalry", "open"), unit("Line", 900), sv=1), army(sv=2)
    table = Table(armies=armies, light_percent=[5, 10]).until("initiative")
    table.answer("p1", "initiative", p1=[4], p2=[1])
    assert table.said.startswith("[4] + 3 against")


@pytest.mark.rule("COE-4")
@pytest.mark.parametrize(("season", "deepest"), [("summer", 20), ("autumn", 40), ("winter", 120), ("spring", 50)])
def test_the_depth_of_each_deployment_zone_is_a_setting(battle, season, deepest):
    table = battle(season=season, zone_depths=[20, 40, 10, 50])
    assert max(y for _, y in geometry.deployment(table.game.view())) == deepest


@pytest.mark.rule("COE-16")
def test_the_share_that_must_deploy_is_a_setting(battle):
    table = battle("tokens", armies=(army(*UNITS[:8]), army()), deployed_percent=50)
    names = [row["name"] for row in UNITS[:8]]
    with refused("COE-16"):
        table.answer("p1", "tokens", held=names[:5])
    table.answer("p1", "tokens", held=names[:4])
    assert table.waiting_for() == ["p2"]


@pytest.mark.rule("COE-22", "COE-23")
def test_the_figures_of_slings_and_cannon_are_settings(battle):
    table = battle(sling_wounds_on=[3, 6], cannon_step=4, cannon_kills_on=3)
    assert [table.preview("p1", "hits/sling", twice=twice)["To wound"] for twice in (False, True)] == ["3+", "6+"]
    table.fire("p1", "Cannon", called=50, shot=[3], bounce=[2])
    assert "50 + 2.0 × 6 = 62 cm" in table.said and "from 62 to 70 cm. Models on the way die on 3+" in table.said


@pytest.mark.rule("COE-25")
@pytest.mark.parametrize(
    ("face", "effect"), [(1, "one of the crew dies"), (5, "powder is damp"), (6, "no shot this turn")]
)
def test_the_misfire_table_is_a_setting(battle, face, effect):
    table = battle(misfire_up_to=[0, 1, 5])
    table.fire("p1", "Cannon", shot=[MISFIRE], mishap=[face])
    assert effect in table.said
