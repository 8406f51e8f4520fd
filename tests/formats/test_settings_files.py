import re

import pytest

from fanion.engine import Refusal
from fanion.engine.basics.wording import Wording
from fanion.engine.ruleset.installed import find_ruleset, installed_rulesets
from fanion.engine.ruleset.serialising import dump, load_settings
from fanion.engine.settings.schema import declared
from fanion.formats.settings_files import read_settings, write_settings

AWKWARD = 'Dit "non" # \\ \u00a0!\nà la ligne'
CHANGES = {
    "callistrae": {
        "evade_on": 5,
        "chart": {"transport": [0, 2]},
        "random_missions": {"11": {"fr": "Raid"}, "12": AWKWARD},
        "factions": [{"name": "Gauls", "missions": []}],
        "stratagems": [],
    },
    "amjh": {"team_sizes": [3, 1], "profiles": [{"name": "Strider", "boxes": ["light", "light"]}]},
    "cerberus": {
        "majority": [3, 4],
        "cautious_camps": [],
        "systems": [
            {
                "name": "Limen",
                "act": 1,
                "planets": [{"name": "Verdane", "level": 4, "objectives": [{"hex": "B2", "mystery": True}]}],
            }
        ],
    },
    "cybion": {"missions": [AWKWARD], "days": [["09:00", "12:00", "13:00"]] * 2},
    "coe": {"climates": {"bog": {"name": "Bog", "compulsory": "marsh", "others": []}}},
}


@pytest.mark.parametrize("text", ['\ufeffa = 5\r\nb = "x\u00a0!"', 'a\u00a0=\u202f5\rb = "x\u00a0!"'])
def test_line_ends_and_no_break_spaces_are_taken_as_meant(text):
    assert read_settings(text.encode()) == {"a": 5, "b": "x\u00a0!"}


@pytest.mark.parametrize(("data", "cause"), [(b" ", "empty"), (b"a = \0", "UTF-8"), (b"a = 1\nb 2", "line 2")])
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_settings(data)


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize("name", installed_rulesets())
def test_a_written_file_names_every_setting_and_reads_back_the_same(name, changed):
    rules = find_ruleset(name)
    settings = load_settings(rules, CHANGES.get(name, {}) if changed else {})
    text = write_settings(rules, settings, Wording("fr" if changed else "en", rules.locale))
    again = load_settings(rules, read_settings(text.encode()))
    assert repr(dump(again)) == repr(dump(settings))
    assert [key for key in declared(rules.settings).columns if not re.search(rf"^(# |\[*){key}\b", text, re.M)] == []


def test_a_comment_gives_the_rule_the_label_the_limits_and_the_original_value():
    rules = find_ruleset("callistrae")
    text = write_settings(rules, load_settings(rules, {"evade_on": 5}), Wording("en", rules.locale))
    assert "# CAL-20 · Roll needed to evade (1–6)\n# Originally: 4.\nevade_on = 5\n" in text


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("callistrae", "evade = 5", "“evade”. The nearest is “evade_on”"),
        ("callistrae", "evade_on = 7", "“evade_on” is not valid. Give a whole number from 1 to 6"),
        ("callistrae", "ruleset = 'Callistrae'\nevade_on = '5'", "“evade_on”.*without quotation marks"),
        ("callistrae", "evade_on = true", "“evade_on” is not valid"),
        ("callistrae", 'early_turns = "no"', "“early_turns” is not valid. Write true or false"),
        ("callistrae", "chart.troop = [1, 2]", "“chart.troop”. The nearest is “troops”"),
        ("callistrae", "chart.hq = [3, 2]", "“chart.hq” is not valid"),
        ("callistrae", "[[factions]]\nname = 'A'\nmision = []", "“factions.1.mision”. The nearest is “missions”"),
        ("callistrae", "[[factions]]\nname = 'A'", "“factions.1.missions” is not valid. It is missing"),
        ("callistrae", "deployments = [{ eng = 'A' }]", "“deployments.1.eng”. The nearest is “en”"),
        ("callistrae", "[chart]\nhq = [1, 2]\nsteps = 2", "“steps” is inside “chart”. Move it above"),
        ("callistrae", "ruleset = 'amjh'\nturns = 2", "are for “amjh”, not “callistrae”"),
        ("amjh", "profiles = [{ name = 'A', boxes = ['lite'] }]", "“profiles.1.boxes.1”.*sturdy, light"),
        (
            "cerberus",
            "systems = [{ name = 'A', act = 1, planets = [{ name = 'B', levle = 1 }] }]",
            "“systems.1.planets.1.levle”. The nearest is “level”",
        ),
        ("cybion", "days = [['9h', '12:00', '13:00'], []]", "“days.1.1” is not valid. Give a time"),
    ],
)
def test_a_wrong_key_or_value_is_refused_by_name(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        load_settings(find_ruleset(name), read_settings(text.encode()))
