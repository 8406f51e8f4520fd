"""Every stored name still means what it did, whether or not a fixture's last position happens to use it."""

import ast
from pathlib import Path

import pytest

import fanion
from fanion.engine.history.journal import document_after
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.upgrades import (
    FORMAT,
    Version,
    steps_since,
    upgrade_decision_id,
    upgrade_event,
    upgrade_state,
)
from fanion.formats import archives
from tests.released import stored_names
from tests.released.releases import HERE, UPGRADED_FIELDS, recorded

RELEASE, VERSION = HERE / "format-1", Version(1, 1)
NAMES = recorded(RELEASE, "names")


def steps(name):
    return steps_since(VERSION, find_ruleset(name).upgrades)


@pytest.mark.parametrize("name", NAMES)
def test_no_stored_field_has_changed_without_an_upgrade(name):
    changed = set(NAMES[name]["fields"]) ^ set(stored_names.fields(name))
    assert {path for path in changed if not path.startswith(UPGRADED_FIELDS)} == set()


@pytest.mark.parametrize("name", NAMES)
def test_the_upgrades_write_each_new_field_themselves(name):
    """A default that reading filled in would change with the code, and a later upgrade would not find it."""
    with (RELEASE / f"{name}.zip").open("rb") as file:
        stored = document_after(archives.read(file).entries)
    *_, (_, game) = stored_names.positions(RELEASE / f"{name}.zip", {stored["public"]["entry"]})
    upgraded = upgrade_state(steps(name), stored)
    upgraded["public"] |= {"format": FORMAT, "version": game.ruleset.version.ruleset}
    assert upgraded == game.save()


@pytest.mark.parametrize("name", NAMES)
def test_every_event_key_is_still_worded(name):
    known = set(stored_names.event_keys(name))
    gone = [{"key": key, "args": {}, "sums": []} for key in NAMES[name]["event keys"] if key not in known]
    assert [event for event in gone if upgrade_event(steps(name), event)["key"] not in known] == []


@pytest.mark.parametrize("name", NAMES)
def test_each_kind_of_decision_is_still_open_where_it_was(name):
    witnesses, missing = NAMES[name]["decisions"], set()
    for archive in {each[0] for each in witnesses}:
        here = [each[1:] for each in witnesses if each[0] == archive]
        for number, game in stored_names.positions(RELEASE / archive, {entry for entry, _, _ in here}):
            missing |= {
                about
                for entry, viewer, about in here
                if entry == number
                and upgrade_decision_id(steps(name), about) not in [each.id for each in game.decisions(viewer)]
            }
    assert missing == set()


def test_migrations_import_no_live_code():
    """They must do tomorrow what they did on the day they were released."""
    imported = [
        name
        for path in Path(fanion.__file__).parent.glob("store/migrations/*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module or "fanion"] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names])
    ]
    assert "django.db" in imported
    assert [name for name in imported if name.startswith("fanion")] == []
