"""What each release stored must open in every later one. These files are never made again."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache

from fanion.engine.audit import verify
from fanion.formats import archives as files
from fanion.store import archives, backups, clock, club_maps, house_rules, journal
from fanion.store.models import Campaign
from tests.club import Club, play_on
from tests.processes import fetch, serving

HERE = Path(__file__).parent
ARCHIVES = sorted(path for path in HERE.glob("format-*/*.zip") if path.stem != "backup")
BACKUPS = sorted(HERE.glob("format-*/backup.zip"))
PAGES = ("", "armies/", "battles/", "journal/", "rules/", "dice/", "chronicle/", "desk/")


def named(path):
    return f"{path.parent.name}/{path.stem}"


def opens_and_plays_on(club, client, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: club.game.now)
    last, pages = club.campaign.version, PAGES[:1] if club.game.ruleset.tabletop else PAGES
    Campaign.objects.update(public=True)
    client.force_login(club.organiser)
    assert [page for page in pages if client.get(club.url(page)).status_code != 200] == []
    play_on(club, 20)
    assert verify(journal.entries(club.campaign)).entries >= last + 20 or club.game.over


def test_format_1_has_an_archive_of_each_ruleset_and_a_database():
    assert len(list(HERE.glob("format-1/*.zip"))) == 5 + 1


@pytest.mark.parametrize("path", ARCHIVES, ids=named)
def test_an_archive_is_imported_and_played_on(path, db, time, client, monkeypatch):
    organiser = User.objects.create_user("olive")
    with path.open("rb") as file:
        campaign = archives.take_in(files.read(file), [organiser])
    assert (campaign.ruleset, campaign.seats.first().name, campaign.photos.count()) == (path.stem, "Ada", 1)
    opens_and_plays_on(Club(campaign.pk, organiser, {}), client, monkeypatch)


@pytest.mark.parametrize("path", BACKUPS, ids=named)
def test_a_backup_is_restored_and_played_on(path, transactional_db, time, client, monkeypatch, settings, tmp_path):
    settings.SECRET_KEY = "replaced, and put back after the test"
    with path.open("rb") as file, backups.opened(file, tmp_path) as backup:
        backups.restore(backup)
    olive = User.objects.get()
    assert house_rules.find(olive, "callistrae", "Rich") == {"hex_yield": 2}
    assert [bool(club_maps.settings_of(each)) for each in club_maps.maps_of(olive)] == [True] * 4
    assert Campaign.objects.count() == 5
    for campaign in Campaign.objects.all():
        cache.clear()
        opens_and_plays_on(Club(campaign.pk, olive, {}), client, monkeypatch)


@pytest.mark.parametrize("path", BACKUPS, ids=named)
def test_its_database_is_served_as_a_data_folder(path, tmp_path):
    database = zipfile.ZipFile(path).extract(backups.DATABASE, tmp_path)
    with closing(sqlite3.connect(database)) as link, link:
        link.execute("UPDATE store_campaign SET public = true")
    with serving("serve", "--data", str(tmp_path)) as (site, _):
        listed = json.loads(fetch(f"{site}/api/v1/campaigns"))
        assert ["Ada" in fetch(f"{site}/c/{campaign['id']}/") for campaign in listed] == [True] * 5
