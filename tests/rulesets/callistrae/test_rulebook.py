"""The in-app rulebook is written from the campaign's settings."""

import re
from dataclasses import fields

import pytest

from fanion.engine import Refusal
from fanion.engine.basics.wording import Wording
from fanion.engine.ruleset.serialising import load_settings
from fanion.rulesets.callistrae import RULESET

WITHOUT_A_RULING = {5, 8, 11, 13, 22, 23, 24, 27, 31, 33}
NAME = {"en": "Zebra", "fr": "Zèbre"}

# By setting: the rule that states it, the club's figure, and another.
FIGURES = {
    "early_notice_days": ("CAL-6", 6, 9),
    "starting_points": ("CAL-1", 500, 750),
    "chapter_turns": ("CAL-2", 8, 11),
    "hex_yield": ("CAL-7", 1, 7),
    "least_harvest": ("CAL-7", 1, 7),
    "points_per_pr": ("CAL-8", 10, 25),
    "least_upgrade_price": ("CAL-9", 1, 7),
    "maintenance_price": ("CAL-11", 1, 7),
    "tank_traps_price": ("CAL-12", 1, 7),
    "minefield_price": ("CAL-12", 1, 7),
    "outpost_price": ("CAL-12", 3, 7),
    "fad_troops": ("CAL-12", 1, 4),
    "steps": ("CAL-14", 3, 5),
    "grace_hours": ("CAL-15", 24, 36),
    "neutral_price": ("CAL-16", 1, 7),
    "enemy_price": ("CAL-16", 2, 7),
    "one_obstacle_price": ("CAL-16", 3, 7),
    "two_obstacles_price": ("CAL-16", 4, 7),
    "garrison_points": ("CAL-17", 250, 400),
    "airborne_assaults": ("CAL-19", 1, 7),
    "evade_on": ("CAL-20", 4, 5),
    "evasions": ("CAL-20", 1, 3),
    "night_bonus": ("CAL-23", 1, 7),
    "seize_on": ("CAL-27", 6, 5),
    "airborne_seize_on": ("CAL-27", 4, 3),
    "points_per_vp": ("CAL-28", 10, 25),
    "airborne_loss_on": ("CAL-30", 5, 3),
    "recover_on": ("CAL-31", 6, 4),
    "withdrawal_loss_up_to": ("CAL-32", 2, 3),
    "turn_days": ("CAL-34", 14, 21),
    "notice_hours": ("CAL-34", 24, 36),
    "choice_hours": ("CAL-34", 24, 36),
    "confirm_hours": ("CAL-34", 72, 36),
}

# By setting: the rule that states it, and a value other than the club's.
OTHER_SETTINGS = {
    "start_anywhere": ("CAL-1", True),
    "every_six_adds": ("CAL-3", False),
    "roll_weekday": ("CAL-6", 1),
    "chart": ("CAL-9", {"hq": (1, 3), "troops": (2, 6)}),
    "role_names": ("CAL-9", {"elites": NAME}),
    "airborne_shared": ("CAL-19", True),
    "buy_as_you_go": ("CAL-14", True),
    "move_weekday": ("CAL-15", 5),
    "evade_full_move": ("CAL-20", True),
    "rulebook_up_to": ("CAL-22", 2),
    "thematic_up_to": ("CAL-22", 4),
    "rulebook_missions": ("CAL-23", [NAME]),
    "deployments": ("CAL-23", [NAME]),
    "random_missions": ("CAL-24", {21: NAME}),
    "factions": ("CAL-25", [{"name": NAME, "missions": [NAME]}]),
    "stratagems": ("CAL-26", [{"name": NAME, "effect": NAME}]),
    "encircled_from_the_air": ("CAL-30", False),
    "early_turns": ("CAL-34", False),
}


def rules(settings):
    return RULESET.rulebook(settings).rules


def worded(settings, language="en"):
    word = Wording(language, RULESET.locale)
    return {
        rule.number: " ".join(word(part) for part in [rule.text, rule.ruling, *sum(rule.table, ())] if part)
        for rule in rules(settings)
    }


def book(**changes):
    return worded(load_settings(RULESET, changes))


def figures(text):
    return [int(figure) for figure in re.findall(r"(?<![\w-])\d+\b", text)]


def test_the_rulebook_has_rules_1_to_37_in_order():
    assert [rule.number for rule in rules(RULESET.settings())] == [f"CAL-{n}" for n in range(1, 38)]


def test_rulings_are_marked_apart_from_the_clubs_own_rules():
    unmarked = {rule.number for rule in rules(RULESET.settings()) if rule.ruling is None}
    assert unmarked == {f"CAL-{n}" for n in WITHOUT_A_RULING}


def test_every_setting_is_stated_in_some_rule():
    assert {field.name for field in fields(RULESET.settings)} == {*FIGURES, *OTHER_SETTINGS, "map"}


@pytest.mark.parametrize("name", FIGURES)
def test_a_rule_shows_the_clubs_figure_or_the_one_that_replaces_it(name):
    number, usual, other = FIGURES[name]
    before, after = figures(book()[number]), figures(book(**{name: other})[number])
    assert getattr(RULESET.settings(), name) == usual
    assert after.count(other) > before.count(other)
    assert after.count(usual) < before.count(usual)


@pytest.mark.parametrize("name", OTHER_SETTINGS)
def test_a_changed_table_or_ruling_rewrites_its_rule_and_no_other(name):
    number, other = OTHER_SETTINGS[name]
    before, after = book(), book(**{name: other})
    assert [rule for rule in before if before[rule] != after[rule]] == [number]


@pytest.mark.rule("CAL-8")
def test_the_worked_example_follows_the_rate():
    assert {35, 4} <= set(figures(book()["CAL-8"]))
    assert {35, 7} <= set(figures(book(points_per_pr=5)["CAL-8"]))


@pytest.mark.rule("CAL-24", "CAL-25")
def test_the_tables_have_thirty_missions_and_six_factions():
    tables = {rule.number: rule.table for rule in rules(RULESET.settings())}
    assert (len(tables["CAL-24"]), len(tables["CAL-25"])) == (30, 6)


@pytest.mark.rule("CAL-25", "CAL-26")
def test_the_organisers_tables_and_cards_enter_the_rulebook(campaign):
    table = campaign("A1", "G7")
    table.organise("table", faction="Necrons", on_1="21", on_2="22", on_3="23")
    table.organise("deck", added=[{"name": "Smoke", "effect": "One unit is hidden for a turn."}])
    for language in ("en", "fr"):
        text = worded(table.game.view().settings, language)
        assert "Necrons" in text["CAL-25"]
        assert "Smoke" in text["CAL-26"]


@pytest.mark.parametrize(
    "changes",
    [
        {"evade_on": 7},
        {"points_per_pr": 0},
        {"neutral_price": -1},
        {"chart": {"hq": (3, 2)}},
        {"random_missions": {}},
        {"random_missions": {27: NAME}},
        {"deployments": []},
        {"no_such_setting": 1},
    ],
    ids=str,
)
def test_settings_that_could_not_be_played_are_refused(changes):
    with pytest.raises(Refusal):
        load_settings(RULESET, changes)
