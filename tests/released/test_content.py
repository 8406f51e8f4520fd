"""What each release showed is what today's code shows, from its database, its backup and its archives."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.utils.html import escape

import fanion
from fanion.engine.history.audit import verify
from fanion.formats import archives as files
from fanion.store import clock
from fanion.store.campaigns import journal
from fanion.store.models import Campaign
from fanion.store.operations import backups
from fanion.store.operations.importing import import_archive
from tests.club import Club, play_on
from tests.processes import ENVIRONMENT
from tests.released.releases import FOLDERS, HERE, differences, installation_differences, recorded
from tests.released.shown import campaign_shown, installation_shown

ARCHIVES = [path for folder in FOLDERS for path in sorted(folder.glob("*.zip")) if path.stem != "backup"]
PAGES = ("", "armies/", "battles/", "journal/", "rules/", "dice/", "chronicle/", "replay/?step=2", "desk/")


def named(path):
    return str(path.relative_to(HERE))


def opened_as_a_data_folder(folder, tmp_path, env=ENVIRONMENT):
    zipfile.ZipFile(folder / "backup.zip").extract(backups.DATABASE, tmp_path / "data")
    command = [sys.executable, "-m", "tests.released.shown", str(tmp_path / "data")]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, cwd=HERE.parents[1])


def shows_its_pages_and_plays_on(club, client, monkeypatch):
    campaign, now = club.campaign, club.game.now
    monkeypatch.setattr(clock, "now", lambda: now)
    pages = PAGES[:1] if club.game.ruleset.play.is_one_battle else PAGES
    Campaign.objects.update(public=True)
    client.force_login(club.organiser)
    assert [page for page in pages if client.get(club.url(page)).status_code != 200] == []
    for story in campaign.stories.all():
        assert escape(story.text).replace("&#x27;", "&#39;") in client.get(club.url(f"battles/{story.battle}")).text
    play_on(club, 20)
    assert verify(journal.entries(club.campaign)).entries >= campaign.version + 20 or club.game.over


def test_the_release_stored_each_ruleset_in_mid_turn_and_at_its_end():
    shown = recorded(HERE / "format-1", "shown")["campaigns"].values()
    assert sorted(campaign["over"] for campaign in shown) == [False] * 5 + [True] * 5
    assert len(list(HERE.glob("format-1/*.zip"))) == 10 + 1


@pytest.mark.parametrize("path", ARCHIVES, ids=named)
def test_an_archive_shows_the_same_and_is_played_on(path, db, time, client, monkeypatch):
    organiser = User.objects.create_user("olive")
    with path.open("rb") as file:
        campaign = import_archive(files.read(file), [organiser])
    assert differences(recorded(path.parent, "shown")["campaigns"][campaign.pk], campaign_shown(campaign)) == []
    shows_its_pages_and_plays_on(Club(campaign.pk, organiser, {}), client, monkeypatch)


@pytest.mark.parametrize("folder", FOLDERS, ids=named)
def test_a_backup_shows_the_same_and_is_played_on(
    folder, transactional_db, time, client, monkeypatch, settings, tmp_path
):
    settings.SECRET_KEY = "replaced, and put back after the test"
    with (folder / "backup.zip").open("rb") as file, backups.opened(file, tmp_path) as backup:
        backups.restore(backup)
    assert installation_differences(folder, json.loads(json.dumps(installation_shown()))) == []
    olive = User.objects.get()
    client.force_login(olive)
    for trial in olive.trials.all():
        assert "battles are fought at" in client.get(f"/lab/{trial.pk}/").text
    for campaign in Campaign.objects.all():
        cache.clear()
        shows_its_pages_and_plays_on(Club(campaign.pk, olive, {}), client, monkeypatch)


@pytest.mark.parametrize("folder", FOLDERS, ids=named)
def test_a_database_shows_the_same_and_is_backed_up_first(folder, tmp_path):
    opened = opened_as_a_data_folder(folder, tmp_path)
    assert opened.stderr == ""
    assert installation_differences(folder, json.loads(opened.stdout)) == []
    [kept] = (tmp_path / "data" / "backups").glob("*-update.zip")
    assert b"campaign.upgraded" not in zipfile.ZipFile(kept).read(backups.DATABASE)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (r"\bcontrol\b(?=[:.,)\[ ])", "holders", "a key “control” that this version does not know"),
        (r'"turn\.opened"', '"turn.begun"', "KeyError: 'turn.opened'"),
        (r'"diplomacy/', '"treaties/', "is now treaties/p1"),
    ],
    ids=["field", "event key", "decision id"],
)
def test_a_rename_with_no_upgrade_is_caught(old, new, complaint, tmp_path):
    package = shutil.copytree(Path(fanion.__file__).parent, tmp_path / "src" / "fanion")
    for path in (package / "rulesets" / "callistrae").rglob("*.py"):
        path.write_text(re.sub(old, new, path.read_text(encoding="utf-8")), encoding="utf-8")
    env = ENVIRONMENT | {"PYTHONPATH": os.fspath(package.parent)}
    opened = opened_as_a_data_folder(HERE / "format-1", tmp_path, env)
    found = opened.stderr or "\n".join(installation_differences(HERE / "format-1", json.loads(opened.stdout)))
    assert complaint in found
