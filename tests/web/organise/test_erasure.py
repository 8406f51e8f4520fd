"""A player is erased, and a campaign deleted."""

import io
import zipfile

import pytest
from django.apps import apps
from django.test import Client

from fanion.cli.archives import verify as verify_command
from fanion.engine import Viewer
from fanion.engine.battles.scheduling import ProposeMeeting
from fanion.engine.history import audit
from fanion.formats import archives as files
from fanion.store.campaigns import drafts, write_path
from fanion.store.models import Campaign, KeptAnswer, Person, Seat
from fanion.store.operations import archives
from fanion.store.operations.importing import import_archive
from fanion.store.people import erasure, seat_holders, stories, subscriptions, tabletop_battles
from tests.club import ARMY, Club, LoadedDice
from tests.web.reading import downloaded, jpeg

TRACES = ["Zénobie", "zeno@club.test", "123456789012345678", "my garage", "a glorious day", "half a thought"]


def rows():
    """Every row of the database, by model."""
    models = apps.get_models(include_auto_created=True)
    return {model.__name__: [repr(row) for row in model.objects.values_list()] for model in models}


def unpacked(file):
    with zipfile.ZipFile(file) as bundle:
        parts = [bundle.read(name) for name in bundle.namelist()]
    return "".join(unpacked(io.BytesIO(part)) if part[:2] == b"PK" else part.decode(errors="ignore") for part in parts)


@pytest.fixture
def lived_in(club, monkeypatch):
    """Zénobie, in Ada's seat, has left each kind of trace. Bo has a story and a photo too."""
    loaded = LoadedDice("")
    loaded.seed = lambda revealed: revealed
    monkeypatch.setattr(audit, "faces_from", loaded.faces)  # The cast's dice are loaded, so the audit's must be.
    seat_holders.rename(club.fight().seat("p1"), "Zénobie")
    campaign, battle = club.campaign, club.battle.id
    subscriptions.subscribe(club.seat("p1"), "en", discord_id=TRACES[2], email=TRACES[1])
    meeting = next(d.id for d in club.game.decisions("p1") if isinstance(d, ProposeMeeting))
    write_path.submit(campaign, Viewer("p1"), meeting, {"at": "2026-01-06T19:00", "where": "my garage"})
    stories.prepare(campaign, battle, "p1", "a glorious day", [("a.jpg", jpeg())]).save()
    stories.prepare(campaign, battle, "p2", "a sorry day", [("b.jpg", jpeg())]).save()
    stories.set_portrait(campaign, "p1", ("me.jpg", jpeg()))
    drafts.keep(campaign, "p1", battle, "half a thought")
    step = {"title": "Stock of Zénobie", "lines": ["Zénobie +3"]}
    drafts.keep(campaign, "organiser", "draft", {"steps": [step], "paper": {}})
    return club


@pytest.mark.parametrize("who", ["p1", "organiser"])
def test_an_erased_player_leaves_no_trace_and_the_journal_still_verifies(lived_in, browser_of, quick_pictures, who):
    club, reader = lived_in, browser_of("p2")
    pages = ["", "armies/p1/", "journal/", f"battles/{club.battle.id}", "chronicle/", "bulletins/", "replay/", "dice/"]
    pages += [f"calendar/{club.campaign.calendar_code}/en.ics"]

    def traces():
        seen = [reader.get(club.url(page)).text for page in pages] + [str(rows())]
        seen += [unpacked(downloaded(reader.get(club.url(f"downloads/{n}.zip")))) for n in ("position", "journal")]
        return [trace for trace in TRACES if trace in "".join(seen)]

    picture = club.url(f"picture/{club.campaign.picture_code}/en/map.png")
    drawn, head, eraser = reader.get(picture).content, club.campaign.head, browser_of(who)
    assert eraser.post(club.url("erase/p1")).status_code == 400
    assert traces() == TRACES
    assert "plays on as Player 1" in eraser.post(club.url("erase/p1"), {"sure": "1"}, follow=True).text
    assert traces() == []
    assert reader.get(picture).content != drawn
    assert club.campaign.photos.get().author == club.campaign.stories.get().author == "p2"
    assert "personal data" in reader.get(club.url("journal/")).text
    club.report("attacker")
    archives.export(club.campaign, file := io.BytesIO())
    assert files.read(file, head).audit.head == club.campaign.head


def test_a_battle_loses_the_name_that_it_took_from_its_player(db, time):
    tabletop_battles.let_guests_start(allowed=True)
    table = (browser := Client()).post("/battle/coe", {"player": "Zénobie", "_confirm": "1"}).url
    tabletop_battles.keep(Seat.objects.first(), "Zénobie’s host", {})
    assert "Zénobie" in Campaign.objects.get().name
    browser.post(f"{table}erase/p1", {"sure": "1"})
    assert "Zénobie" not in str(rows()) and not KeptAnswer.objects.exists()


def test_deleting_takes_the_name_leaves_no_row_and_its_archive_comes_back_under_new_links(lived_in, browser_of):
    club, organiser = lived_in, browser_of("organiser")
    other = Club.found("Other", claimed=1, keys=[club.keys["p1"]])
    assert "downloads/archive.zip" in organiser.get(club.url("desk/delete")).text
    archive = downloaded(organiser.post(club.url("downloads/archive.zip")))
    refused = organiser.post(club.url("desk/delete"), {"name": "Other"})
    assert refused.status_code == 400 and 'value="Other"' in refused.text
    assert "is deleted" in organiser.post(club.url("desk/delete"), {"name": " vesperine"}, follow=True).text
    assert [model for model, found in rows().items() if club.id in str(found)] == ["DeletedCampaign"]
    assert Person.objects.get() == other.seat("p1").holder
    assert organiser.get(club.url()).status_code == 404
    assert import_archive(files.read(archive), [club.organiser]).pk != club.id


def test_checking_an_old_hash_or_an_old_copy_says_that_an_erasure_followed(db, time, browser_of, tmp_path, capsys):
    club = Club.found()
    entry, bo = club.play("p1", "muster", **ARMY), browser_of("p2", club)
    head, earlier = club.campaign.head, downloaded(bo.get(club.url("downloads/journal.zip")))
    erased = browser_of("p1", club).post(club.url("erase/p1"), {"sure": "1"}, follow=True)
    assert "backups of the server keep them until they expire" in erased.text
    later = downloaded(bo.get(club.url("downloads/journal.zip")))
    (path := tmp_path / "journal.zip").write_bytes(later.getvalue())
    verify_command(path, head)
    said = f"Your hash was that of entry {entry}. An erasure followed: entry {entry + 2} "
    assert said in capsys.readouterr().out
    assert said in bo.post(club.url("downloads/"), {"archive": later, "hash": head}).text
    assert "before a player was erased" in bo.post(club.url("downloads/"), {"archive": earlier}).text
    assert (
        "No entry has that hash"
        in bo.post(club.url("downloads/"), {"archive": io.BytesIO(path.read_bytes()), "hash": "0" * 64}).text
    )


def test_the_page_says_when_the_databases_file_could_not_be_cleared(club, browser_of, monkeypatch):
    monkeypatch.setattr(erasure, "wipe_deleted", lambda: False)
    assert "fanion wipe" in browser_of("p1").post(club.url("erase/p1"), {"sure": "1"}, follow=True).text
