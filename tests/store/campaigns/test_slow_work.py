"""One campaign's slow act holds up no other, and redoes as little as it can."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from fanion.engine import ORGANISER, Game, Refusal, Viewer, say
from fanion.formats import archives as files
from fanion.store import locks, models, slow_work
from fanion.store.campaigns import stored_past, unfinished, write_path
from fanion.store.campaigns.journal_rows import JournalRows
from fanion.store.operations import archives, importing
from fanion.store.slow_work import Busy
from tests.club import Club

DESK = Viewer(organiser=True)
WORKING = say("Reading the journal")


def elsewhere(work):
    """Runs it in another thread, with a connection of its own. It fails if a lock is in the way."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(run).result(timeout=15)
    finally:
        pool.shutdown(wait=False)


def announce(club):
    return write_path.submit(club.campaign, DESK, "organiser/announce", {"text": "Hello"})


@pytest.fixture
def clubs(transactional_db, time, monkeypatch):
    monkeypatch.setattr(stored_past, "_WORTH_KEEPING", 0)
    first, second = Club.found().land(), Club.found("Other")
    first.award = first.play(ORGANISER, "award", seat="p1", pr=2, why="Painting")
    for seat in ("p1", "p2", "p3"):
        first.play(seat, "initiative")
    return first, second


@pytest.fixture
def replayed(monkeypatch):
    commands, replay = [], Game.replay
    monkeypatch.setattr(
        Game, "replay", lambda game, command, **more: commands.append(command) or replay(game, command, **more)
    )
    return commands


def test_confirming_uses_the_previews_work_and_replays_only_what_is_new(clubs, replayed):
    club, _ = clubs
    quote = club.game.preview(ORGANISER, f"strike/{club.award}").quote
    assert len(replayed) == 4 + 3  # Once as it was, and once without the award.
    announce(club)
    replayed.clear()
    write_path.submit(club.campaign, DESK, f"strike/{club.award}", {}, quote=quote)
    assert [command.about for command in replayed] == ["organiser/announce"] * 2
    assert club.world.players["p1"].awarded == 0


def test_a_correction_that_is_overtaken_three_times_holds_its_campaign_and_no_other(clubs, monkeypatch):
    club, other = clubs
    monkeypatch.setattr(locks, "_PATIENCE_WITH_SLOW_WORK", 0)
    fates = []

    def meanwhile(game):
        elsewhere(lambda: announce(other))
        try:
            fates.append(elsewhere(lambda: announce(club)))
        except Busy:
            fates.append("held")

    start, other_start = club.campaign.version, other.campaign.version
    entry = write_path.submit(club.campaign, DESK, f"strike/{club.award}", {}, reason="A slip", first=meanwhile)
    assert (fates, entry) == ([start + 1, start + 2, start + 3, "held"], start + 4)
    assert (other.campaign.version - other_start, club.campaign.notes.filter(text="A slip").count()) == (4, 1)


def test_an_ordinary_command_runs_outside_the_write_lock(clubs):
    club, other = clubs
    before = other.campaign.version
    write_path.submit(
        club.campaign, DESK, "organiser/announce", {"text": "Hi"}, first=lambda _: elsewhere(lambda: announce(other))
    )
    assert other.campaign.version == before + 1


@pytest.mark.skipif("connection.vendor != 'postgresql'", reason="SQLite has one write lock")
def test_on_postgresql_even_a_commit_locks_its_own_campaign_only(clubs):
    club, other = clubs
    with write_path.writing(club.id):
        assert elsewhere(lambda: announce(other)) == other.campaign.version


@pytest.fixture
def archive(clubs, monkeypatch):
    monkeypatch.setattr(importing, "_ENTRIES_AT_ONCE", 5)
    archives.export(clubs[0].campaign, file := io.BytesIO())
    clubs[0].campaign.delete()
    return files.read(file)


def test_an_import_leaves_room_for_other_writers_and_is_hidden_until_it_is_whole(clubs, archive, client, monkeypatch):
    club, other = clubs
    client.post(f"/me/{club.keys['p1']}")
    seen, add = set(), JournalRows.add

    def between_steps(rows, stored, *more, read=None):
        if read:
            elsewhere(lambda: announce(other))
            seen.add(client.get(club.url()).status_code)
        add(rows, stored, *more, read=read)

    monkeypatch.setattr(JournalRows, "add", between_steps)
    importing.import_archive(archive, [club.organiser])
    client.post(f"/me/{club.keys['p1']}")
    assert (seen, client.get(club.url()).status_code) == ({404}, 200)


def test_what_a_killed_import_left_is_cleared_and_the_campaign_keeps_its_id(clubs, archive, time, monkeypatch):
    club, entries = clubs[0], models.Entry.objects.count()
    with monkeypatch.context() as killed:
        killed.setattr(importing, "_store_people", lambda *_: sys.exit())
        killed.setattr(unfinished, "discard", lambda _: None)
        with pytest.raises(SystemExit):
            importing.import_archive(archive, [])
    with pytest.raises(Refusal, match="already being imported"):
        importing.import_archive(archive, [])
    time.skip(hours=1)
    unfinished.discard_abandoned()
    assert models.Entry.objects.count() == entries
    assert importing.import_archive(archive, []).pk == club.id


def test_slow_requests_past_the_limit_are_refused_and_the_others_wait_their_turn():
    may_end, outcomes = threading.Event(), []

    def request():
        with slow_work.watching("browser"):
            try:
                slow_work.report(WORKING, 1, 1000)
            except Busy:
                outcomes.append([job.running for job in slow_work.jobs_of("browser")].count(True) <= 2)
                return may_end.set()
            may_end.wait(15)

    with ThreadPoolExecutor(slow_work.MOST_ADMITTED + 1) as pool:
        for _ in range(slow_work.MOST_ADMITTED + 1):
            pool.submit(request)
    assert (outcomes, slow_work.jobs_of("browser")) == ([True], [])


def test_a_newer_preview_stops_the_same_browsers_older_one():
    def preview(browser):
        with slow_work.watching(browser):
            slow_work.replace_earlier_previews()

    with slow_work.watching("mine"):
        slow_work.replace_earlier_previews()
        slow_work.report(WORKING, 1, 1000)
        elsewhere(lambda: preview("theirs"))
        slow_work.report(WORKING, 2, 1000)
        elsewhere(lambda: preview("mine"))
        with pytest.raises(Busy):
            slow_work.report(WORKING, 3, 1000)


def test_a_browser_is_told_how_far_its_own_job_has_got_in_its_language(db, client):
    client.cookies["csrftoken"] = "mine"
    with slow_work.watching("mine"):
        slow_work.report(WORKING, 250, 1000)
        told = client.get("/progress", headers={"Accept-Language": "fr"}).json()
        client.cookies["csrftoken"] = "theirs"
        assert (told, client.get("/progress").json()) == (
            {"doing": "Lecture du journal", "done": 250, "total": 1000},
            {},
        )
