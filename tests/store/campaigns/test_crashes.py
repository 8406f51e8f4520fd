"""Nothing is lost to a killed server, a second server or a full disk."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlsplit

import pytest
from django.db import connection

from fanion.engine import HOUR
from fanion.store import clock
from fanion.store.campaigns import journal, write_path
from fanion.store.models import Campaign
from fanion.store.people import seat_holders
from tests.club import ARMY, Club
from tests.processes import fetch, serving
from tests.services import free_port
from tests.store.crowds import Script

KILLS = 100


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks")
def test_a_server_that_is_killed_a_hundred_times_in_mid_play_loses_and_repeats_nothing(shared):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL outlives the server")
    (data, environment), port, rng, playing = shared, free_port(), Random(0), threading.Event()
    scripts = [Script.found() for _ in range(12)]
    # With no other connection, each life has to recover the log that the last one left.
    connection.close()
    playing.set()

    def acknowledged():
        return sum(len(script.acknowledged) for script in scripts)

    command = [sys.executable, "-m", "tests.store.reborn", str(data), str(port)]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment) as parent,
        ThreadPoolExecutor(3) as pool,
    ):
        players = [pool.submit(script.play, port, playing.is_set) for script in scripts]
        try:
            for _ in range(KILLS):
                before, patience = acknowledged(), time.monotonic() + 60
                print(file=parent.stdin, flush=True)
                life = int(parent.stdout.readline())
                while acknowledged() == before and time.monotonic() < patience:
                    time.sleep(0.002)
                time.sleep(rng.uniform(0, 0.03))
                os.kill(life, signal.SIGKILL)
                assert acknowledged() > before
        finally:
            playing.clear()
    for player, script in zip(players, scripts, strict=True):
        player.result()
        script.check()


def test_two_servers_race_for_each_command_and_each_deadline_and_share_their_key(shared, tmp_path_factory):
    data, environment = shared
    other = tmp_path_factory.mktemp("other") if "DATABASE_URL" in environment else data
    script = Script.found()
    script.commands = script.commands[:20]
    with (
        serving("serve", "--data", str(data), env=environment) as (first, _),
        serving("serve", "--data", str(other), env=environment) as (second, _),
        ThreadPoolExecutor(4) as pool,
    ):
        list(pool.map(script.play, [urlsplit(site).port for site in (first, second) * 2]))
        late = [_a_landing_just_overdue() for _ in range(4)]
        urls = [f"{site}/api/v1/campaigns/{campaign.pk}" for campaign in late for site in (first, second)]
        list(pool.map(fetch, urls))
        invitation = late[0].seats.first().invitation
        assert "Overdue" in fetch(f"{first}/join/{invitation}")
        assert all(late[0].picture_code in fetch(f"{site}/c/{late[0].pk}/bulletins/") for site in (first, second))
    script.check()
    assert len(script.acknowledged) == 4 * 20
    for campaign in late:
        assert [entry.command().kind for entry in journal.entries(campaign)].count("deadline") == 1


def _a_landing_just_overdue():
    then = clock.now() - 24 * HOUR - 1
    made = write_path.create("Overdue", "callistrae", 3, zone="UTC", organiser=None, public=True, at=then)
    with write_path.writing(made.pk) as (_, game):
        for seat in game.seats:
            game.submit(seat, game.decisions(seat)[0].id, ARMY, at=then)
    return made


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(transactional_db, time, client):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told to fill up")
    club, cursor = Club.found(), connection.cursor()
    client.raise_request_exception = False
    client.post(f"/me/{club.keys['p1']}")
    token, before = seat_holders.new_token(club.seat("p1")), club.campaign.head
    long_army = ARMY | {"units": [unit | {"name": "é" * 60} for unit in ARMY["units"]]}

    def muster():
        sent = {"decision": club.about("p1", "muster"), "answer": long_army, "key": "once"}
        headers = {"Authorization": f"Bearer {token}"}
        return client.post(f"/api/v1/campaigns/{club.id}/answers", sent, "application/json", headers=headers)

    cursor.execute("VACUUM")
    cursor.execute("PRAGMA max_page_count = 1")
    try:
        refused = muster()
        assert (refused.status_code, refused.json()["message"]) == (507, "The server’s disk is full")
        assert client.get(club.url()).status_code == 200
    finally:
        cursor.execute("PRAGMA max_page_count = 1000000")
    assert Campaign.objects.get().head == before
    assert cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert muster().status_code == 200
