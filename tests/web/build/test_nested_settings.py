"""Lists inside lists, and rows of several kinds, in the form, the TOML file and the rulebook's marks."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

import pydantic
import pytest

from fanion.engine import Phrase, Refusal, column, say, setting
from fanion.engine.basics.wording import Wording
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.engine.ruleset.serialising import dump, load_settings
from fanion.formats.settings_files import read_settings, write_settings
from tests.engine.duels import DUELS
from tests.web.build.test_house_rules import Form, organiser


@dataclass
class Give:
    kind: Literal["give"] = column(say("Give points"))
    points: int = column(say("Points"), 1, low=1, high=9)


@dataclass
class Roll:
    kind: Literal["roll"] = column(say("Roll on a table"))
    results: list[Phrase] = column(say("Results"), [])


Reward = Annotated[Give | Roll, pydantic.Field(discriminator="kind")]


@dataclass
class Settings:
    rounds: int = setting(2, "", say("Rounds"), 1, 9)
    rewards: list[Reward] = setting(lambda: [Give("give", 3)], "", say("Rewards"))
    finale: Reward = setting(lambda: Give("give", 5), "", say("Finale"))
    pools: list[list[int]] = setting([[1, 2]], "", say("Pools"))


RULES = replace(DUELS, settings=Settings)
RAID = {"en": "Raid", "fr": "Raid"}


def test_they_are_edited_in_the_form(db, monkeypatch):
    monkeypatch.setitem(installed_rulesets(), "duels", RULES)
    form = Form(organiser(), "duels")
    form.send({"_do": ["add:house.rewards", "add:house.pools"]})
    page = form.send({"house.rewards.2.kind": "roll", "_do": "add:house.pools.2"})
    assert "Roll on a table" in page and "house.rewards.2.points" not in form.inputs
    form.send({"_do": "add:house.rewards.2.results", "house.pools.2.1": "7"})
    refused = form.send({"house.rewards.2.results.1.text": "Raid", "house.finale.points": "12", "_confirm": "1"})
    assert "Finale. Give a whole number from 1 to 9." in refused
    form.send({"house.finale.points": "4"})
    assert form.create() == Settings(2, [Give("give", 3), Roll("roll", [RAID])], Give("give", 4), [[1, 2], [7]])


def test_they_come_back_the_same_from_a_file():
    settings = Settings(2, [Roll("roll", [RAID]), Give("give", 2)], Roll("roll", []), [[], [4, 5]])
    text = write_settings(RULES, settings, Wording())
    assert "[[rewards]]" in text and "# Originally: Give points." in text
    assert dump(load_settings(RULES, read_settings(text.encode()))) == dump(settings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rewards = [{ kind = 'take' }]", "“rewards.1” is not valid. “take” is not among: give, roll"),
        ("rewards = [{ points = 2 }]", "“rewards.1” is not valid. Choose one"),
        ("rewards = [{ kind = 'give', point = 2 }]", "“rewards.1.point”. The nearest is “points”"),
        ("finale = { kind = 'roll', results = [''] }", "“finale.results.1” is not valid. Write something"),
        ("pools = [[1], [2, -1]]", "“pools.2.2” is not valid. Give a whole number from 0 to 100000"),
        ("pools = [1]", "“pools.1” is not valid. Give a list"),
    ],
)
def test_a_wrong_value_is_refused_by_its_path(text, cause):
    with pytest.raises(Refusal, match=cause):
        load_settings(RULES, read_settings(text.encode()))
