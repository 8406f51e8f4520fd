"""The conformance suite, on every installed ruleset; and proof that each of its checks can fail."""

import itertools
import tomllib
from dataclasses import replace

import pytest

from fanion.engine import Preview, Refusal, say
from fanion.engine.core.state import State, View
from fanion.engine.forms.fields import Number
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.engine.ruleset.serialising import dump
from fanion.rulesets.callistrae.rules import armies
from fanion.simulation.conformance import CHECKS, answers, erasure, ledgers, messages, progress, records, secrets
from tests.club import SHIPPED
from tests.engine import duels
from tests.engine.duels import DUELS
from tests.rulesets.homebrew.table import EVERY_FEATURE

TABLES = {
    "callistrae": {"chapter_turns": 3, "stratagems": []},
    "amjh": {"turns": 3, "team_sizes": [2, 1]},
    "cerberus": {"cautious_camps": []},
    "coe": {"turns": 2},
}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_an_installed_ruleset_conforms(ruleset, check):
    check(installed_rulesets()[ruleset])


@pytest.mark.parametrize(
    "check",
    [check for check in CHECKS if check is not messages.every_message_exists_in_both_languages],
    ids=lambda check: check.__name__,
)
def test_a_ruleset_with_teams_and_sealed_orders_conforms(check):
    check(DUELS)


def other_answers(name):
    """House rules that turn every yes-or-no rule the other way, and change some tables."""
    defaults = dump(installed_rulesets()[name].settings())
    return {setting: not value for setting, value in defaults.items() if isinstance(value, bool)} | TABLES.get(name, {})


@pytest.mark.long
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("ruleset", SHIPPED)
def test_a_shipped_ruleset_conforms_under_other_house_rules(ruleset, check):
    check(installed_rulesets()[ruleset], other_answers(ruleset))


def own_systems():
    """Returns the templates, and a system with teams, private counters and sealed briefings."""
    templates = installed_rulesets()["homebrew"].builder.templates()
    every_feature = tomllib.loads(EVERY_FEATURE.read_text(encoding="utf-8"))
    return {name: each.settings for name, each in templates.items()} | {"every feature": every_feature}


@pytest.mark.long
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("system", own_systems())
def test_a_clubs_own_system_conforms(system, check):
    """The default system is played by the full 200, which would take a minute for each of these."""
    check(replace(installed_rulesets()["homebrew"], players=range(2, 41)), own_systems()[system])


def test_a_fault_that_only_a_house_rule_brings_out_is_caught():
    stalling = replace(DUELS, step=lambda turn: turn.world.round < 3 and duels.step(turn))
    progress.bots_finish_with_nothing_stuck(stalling)
    with pytest.raises(AssertionError, match="Stuck"):
        progress.bots_finish_with_nothing_stuck(stalling, {"rounds": 3})


def after_sealing(monkeypatch, misdeed):
    honest = duels.Seal.resolve

    def resolve(self, turn, order):
        honest(self, turn, order)
        misdeed(turn, order)

    monkeypatch.setattr(duels.Seal, "resolve", resolve)


def test_an_order_that_moves_a_public_deadline_is_caught_as_a_leak(monkeypatch):
    after_sealing(monkeypatch, lambda turn, order: setattr(turn.world, "due", turn.world.due + order))
    with pytest.raises(AssertionError, match="shows to"):
        secrets.secrets_do_not_show(DUELS)


def test_a_secret_die_that_reaches_the_public_state_is_caught_as_a_leak(monkeypatch):
    def settle(turn, battle):
        duels.settle(turn, battle)
        turn.world.due += sum(drawer.bonus for drawer in turn.drawers.values())

    monkeypatch.setattr(duels, "BATTLES", replace(duels.BATTLES, settle=settle))
    with pytest.raises(AssertionError, match="shows to"):
        secrets.secrets_do_not_show(DUELS)


def test_a_score_that_changes_with_no_sum_is_caught(monkeypatch):
    after_sealing(monkeypatch, lambda turn, order: turn.world.scores.update(p1=turn.world.scores["p1"] + 1))
    with pytest.raises(AssertionError, match="no sum"):
        ledgers.ledgers_reconcile(DUELS)


@pytest.mark.parametrize(
    "check",
    [
        records.saving_and_loading_changes_nothing,
        records.the_same_seed_gives_the_same_campaign,
        records.replaying_the_commands_gives_the_same_state,
    ],
)
def test_a_rule_that_reads_something_outside_the_state_is_caught(monkeypatch, check):
    outside = itertools.count()
    after_sealing(monkeypatch, lambda turn, order: turn.world.scores.update(p1=next(outside)))
    with pytest.raises(AssertionError):
        check(DUELS)


def test_a_decision_with_no_deadline_is_caught_once_seats_stay_silent():
    endless = replace(DUELS, decisions=lambda view: (replace(d, due=None) for d in duels.decisions(view)))
    progress.bots_finish_with_nothing_stuck(endless)
    with pytest.raises(AssertionError, match="Stuck"):
        progress.bots_finish_when_seats_stay_silent(endless)


def test_an_option_that_is_always_refused_is_caught(monkeypatch):
    def check(view, battle, report):
        if report["winner"] in battle.defenders:
            raise Refusal(say("No."))
        return Preview()

    monkeypatch.setattr(duels, "BATTLES", replace(duels.BATTLES, check=check))
    with pytest.raises(AssertionError, match="accepts no answer"):
        answers.every_offered_option_is_accepted(DUELS)


def test_a_field_that_takes_anything_is_caught(monkeypatch):
    monkeypatch.setattr(Number, "clean", lambda self, raw: raw)
    with pytest.raises(AssertionError, match="took"):
        answers.junk_is_refused_and_changes_nothing(DUELS)


def test_a_text_left_out_of_the_french_is_caught_unless_there_is_no_french_at_all(tmp_path):
    (tmp_path / "locale").mkdir()
    (tmp_path / "orders.py").write_text('say("Seal an order")')
    ruleset = replace(DUELS, locale=tmp_path / "locale")
    messages.every_message_exists_in_both_languages(ruleset)
    (tmp_path / "locale" / "fr.po").touch()
    with pytest.raises(AssertionError, match="Seal an order"):
        messages.every_message_exists_in_both_languages(ruleset)


def test_an_event_with_no_wording_is_caught():
    with pytest.raises(KeyError, match="won"):
        messages.everything_shown_can_be_worded(replace(DUELS, phrases={"bonus": say("{dice}")}))


def test_a_view_that_opened_every_drawer_would_be_caught(monkeypatch):
    """The suite reaches a real ruleset's secrets too."""
    monkeypatch.setattr(State, "view", lambda state, viewer: View(state.public, state.drawers, viewer))
    with pytest.raises(AssertionError, match="shows to"):
        secrets.secrets_do_not_show(installed_rulesets()["callistrae"])


def test_a_rule_that_cuts_a_typed_text_is_caught_as_beyond_erasure(monkeypatch):
    monkeypatch.setattr(
        armies, "new_unit", lambda name, row, whole=armies.new_unit: whole(name, row | {"name": row["name"][:-1]})
    )
    with pytest.raises(AssertionError, match="keeps an erased word"):
        erasure.an_erased_players_words_are_gone(installed_rulesets()["callistrae"])
