import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from fanion.engine import Refusal
from fanion.store.models import Campaign, Photo
from fanion.store.operations import archives, backups
from fanion.store.operations.automatic_backups import BackupFolder
from fanion.store.people import seat_holders
from tests.club import Club
from tests.processes import fetch, run, serving


@pytest.fixture
def shelf(shared, settings, tmp_path, time):
    settings.FANION_BACKUP_FOLDER = BackupFolder(tmp_path / "backups")
    return settings.FANION_BACKUP_FOLDER


@pytest.fixture
def club(shelf, loaded_dice):
    club = Club.found(claimed=3, public=True).land()
    club.campaign.photos.create(battle="portrait", author="p1", jpeg=b"\xff\xd8\0 a photo")
    return club


def backed_up(shelf):
    backups.write(file := io.BytesIO(), shelf.folder)
    return file.getvalue()


def altered(data, tmp_path, sql):
    """The backup, with that done to its database."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        with closing(sqlite3.connect(path := old.extract(backups.DATABASE, tmp_path / "altered"))) as database:
            database.executescript(sql)
        new.write(path, backups.DATABASE)
        new.writestr(backups.MANIFEST, old.read(backups.MANIFEST))
    return file.getvalue()


def test_a_restore_brings_everything_back_and_keeps_what_it_replaced(club, shelf):
    head, pulse, invitation, data = (
        club.campaign.head,
        club.campaign.pulse,
        club.seat("p4").invitation,
        backed_up(shelf),
    )
    club.play("p1", "initiative")
    Photo.objects.all().delete()
    Club.found("Later")
    replaced = shelf.restore(io.BytesIO(data))
    assert [campaign.head for campaign in Campaign.objects.all()] == [head]
    assert club.campaign.pulse != pulse, "open pages and caches must notice"
    assert bytes(Photo.objects.get().jpeg) == b"\xff\xd8\0 a photo"
    assert seat_holders.invited_seat(invitation) == club.seat("p4") and User.objects.get().check_password("pw")
    club.play("p2", "initiative")
    with replaced.open("rb") as file:
        shelf.restore(file)
    assert Campaign.objects.count() == 2


def test_a_deadline_that_passed_since_the_backup_waits_for_the_organiser(club, shelf, time):
    data = backed_up(shelf)
    time.skip(hours=24 * 30)
    shelf.restore(io.BytesIO(data))
    assert club.game.view().public.clock.missed and club.world.turn == 1


def test_a_club_moves_to_a_new_sqlite_folder_and_back_while_both_are_served(club, shared, tmp_path, settings):
    """On PostgreSQL, that is from one database to the other, both ways."""
    (data, environment), laptop = shared, tmp_path / "laptop"
    invitation, key = club.seat("p4").invitation, settings.SECRET_KEY
    assert run("backup", str(tmp_path / "out.zip"), "--data", str(data), env=environment).returncode == 0
    with serving("serve", "--data", str(laptop)) as (site, _):
        assert "Campaigns: 1" in run("restore", str(tmp_path / "out.zip"), "--data", str(laptop)).stdout
        assert "Vesperine" in fetch(f"{site}/join/{invitation}")
        assert run("backup", str(tmp_path / "back.zip"), "--data", str(laptop)).returncode == 0
    Campaign.objects.all().delete()
    with (tmp_path / "back.zip").open("rb") as file:
        settings.FANION_BACKUP_FOLDER.restore(file)
    assert (settings.SECRET_KEY, Photo.objects.count(), club.world.turn) == (key, 1, 1)


def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(club, shelf, tmp_path):
    data = backed_up(shelf)
    archives.export(club.campaign, archive := io.BytesIO())
    with zipfile.ZipFile(future := io.BytesIO(), "w") as file:
        file.writestr(backups.MANIFEST, json.dumps({"fanion": 2}))
        file.writestr(backups.DATABASE, "")
    later = "INSERT INTO django_migrations (app, name, applied) VALUES ('store', '0999_later', '2030-01-01')"
    head, middle = club.campaign.head, len(data) // 2
    for bad, cause in [
        (b"", "not a backup"),
        (data[:middle], "damaged or cut off"),
        (data[:middle] + bytes(64) + data[middle + 64 :], "damaged or cut off"),
        (archive.getvalue(), "Import it instead"),
        (future.getvalue(), "newer Fanion"),
        (altered(data, tmp_path, later), "newer Fanion"),
        (altered(data, tmp_path, "DELETE FROM store_campaign"), "cannot be restored"),
        (altered(data, tmp_path, "DROP TABLE store_story"), "cannot be restored"),
    ]:
        with pytest.raises(Refusal, match=cause):
            shelf.restore(io.BytesIO(bad))
    assert (club.campaign.head, Photo.objects.count()) == (head, 1)


def test_a_week_of_daily_backups_is_kept(club, shelf, time, monkeypatch):
    monkeypatch.setattr(backups, "write", lambda file, scratch: file.write(b"a backup"))
    for _ in range(2 * 9):
        shelf.back_up_daily()
        time.skip(hours=12)
    assert [kept.path.name[:10] for kept in shelf.listing()] == [f"2026-01-{day:02}" for day in range(13, 6, -1)]


def test_earlier_data_is_backed_up_before_it_is_migrated_and_later_data_is_refused(club, shelf, tmp_path):
    folder = tmp_path / "old"
    unmigrated = "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
    zipfile.ZipFile(io.BytesIO(altered(backed_up(shelf), tmp_path, unmigrated))).extract(backups.DATABASE, folder)
    assert run("backup", str(tmp_path / "out.zip"), "--data", str(folder)).returncode == 0
    with next((folder / "backups").glob("*-update.zip")).open("rb") as file:
        assert b"django_session" not in zipfile.ZipFile(file).read(backups.DATABASE)
        shelf.restore(file)
    assert club.world.turn == 1
    with closing(sqlite3.connect(folder / backups.DATABASE)) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('store', '0999', '2030-01-01')")
    refused = run("serve", "--data", str(folder))
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1) and "newer Fanion" in refused.stderr


def test_the_host_alone_downloads_and_restores_in_the_browser(club, client):
    client.force_login(User.objects.create_user("rival"))
    assert client.post("/backups/download").status_code == client.get("/backups/").status_code == 403
    client.force_login(club.organiser)
    data = b"".join(client.post("/backups/download").streaming_content)
    Campaign.objects.all().delete()
    assert "Tick the box" in client.post("/backups/", {"backup": SimpleUploadedFile("b.zip", data)}).text
    assert "is restored" in client.post("/backups/", {"backup": SimpleUploadedFile("b.zip", data), "sure": 1}).text
    assert "Before a restore" in client.get("/backups/").text and club.world.turn == 1


def test_restoring_the_oldest_automatic_backup_never_deletes_it(club, shelf, time):
    for _ in range(3):
        shelf.back_up("restore")
        time.skip(hours=1)
    oldest = shelf.listing()[-1].path
    with oldest.open("rb") as file:
        shelf.restore(file)
    assert oldest.exists()
