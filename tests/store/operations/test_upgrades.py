"""Opening, importing and restoring upgrade a campaign, with all that is stored beside it."""

import io
import json
import subprocess
import sys
import zipfile

import pytest
from django.db import connection

from fanion.engine import ORGANISER, Refusal, Viewer
from fanion.engine.history.audit import verify
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.formats import archives as files
from fanion.simulation.runs import Experiment
from fanion.store.campaigns import drafts, journal, loading, turn_index, write_path
from fanion.store.library import saved_rules
from fanion.store.models import Campaign
from fanion.store.operations import archives, backups, lab_trials, upgrades
from fanion.store.operations.importing import import_archive
from tests.club import Club
from tests.engine.duels import DUELS
from tests.engine.later_duels import RESHAPED
from tests.processes import ENVIRONMENT
from tests.released.releases import HERE, installation_differences

KILLED_IN_MID_UPGRADE = """
import os, sys
from pathlib import Path
from django.db.models.signals import post_save
from fanion.web.server import installation

saved = []

def die(sender, **others):
    saved.append(sender.__name__)
    if saved.count("Campaign") == 4:
        os._exit(9)

post_save.connect(die)
installation.start(Path(sys.argv[1]))
"""


@pytest.fixture
def install(monkeypatch):
    return lambda ruleset: monkeypatch.setitem(installed_rulesets(), "duels", ruleset)


@pytest.fixture
def club(transactional_db, time, install):
    """Under version 1, Ada has bid 3 and beaten Bo."""
    install(DUELS)
    club = Club.found("Duels", "duels", players=2, claimed=2)
    for seat, bid in (("p1", 3), ("p2", 2)):
        club.play(seat, f"seat:{seat}", order=bid)
        club.play(seat, "team:red" if seat == "p1" else "team:blue")
    club.report_entry = club.play("p1", "report", winner="p1")
    club.play("p2", "confirm")
    return club


def check_it_is_whole(campaign, report_entry):
    campaign.refresh_from_db()
    game = loading.open_game(campaign)
    assert json.loads(campaign.snapshot)["public"]["world"]["points"] == {"p1": 3, "p2": 0}
    told = [line.event.key for line in journal.lines_between(campaign, game, Viewer(), 0, campaign.version)]
    assert (told.count("victory"), told.count("won"), told.count("campaign.upgraded")) == (1, 0, 1)
    assert journal.past_battle(game, campaign.past_battles.get()).report == {"victor": "p1"}
    replayed = [
        turn_index.position(campaign, game, n).view().world.points["p1"] for n in range(1, campaign.version + 1)
    ]
    assert replayed == [0] * report_entry + [3] * (campaign.version - report_entry)
    assert len(turn_index.turns(campaign)) == 2
    assert verify(journal.entries(campaign)).entries == campaign.version
    write_path.submit(campaign, Viewer.of(ORGANISER), f"amend/{report_entry}", {"victor": "p2"})
    assert loading.open_game(Campaign.objects.get(pk=campaign.pk)).view().world.points == {"p1": 0, "p2": 2}


def test_opening_upgrades_a_campaign_once_with_its_drafts(club, install):
    drafts.keep(club.campaign, "p1", "r2/seat:p1", {"order": "2"})
    assert upgrades.outdated() == []
    install(RESHAPED)
    assert upgrades.outdated() == [club.id]
    upgrades.upgrade_each([club.id, club.id])
    assert (upgrades.outdated(), drafts.recall(club.campaign, "p1", "bid2/seat:p1")) == ([], {"order": "2"})
    check_it_is_whole(club.campaign, club.report_entry)


def test_saved_house_rules_and_trials_follow_their_ruleset(club, install):
    saved_rules.save(club.organiser, "duels", "Long", {"rounds": 9})
    experiment = Experiment(ruleset="duels", runs=1, settings={"rounds": 4}, against={"rounds": 5})
    trial = lab_trials.prepare(club.organiser, "Trial", experiment, {})
    install(RESHAPED)
    assert saved_rules.find(club.organiser, "duels", "Long") == {"length": 9}
    assert lab_trials.experiment_of(trial).variants == [{"length": 4}, {"length": 5}]


def test_importing_upgrades_a_campaign_and_its_new_archive_imports_too(club, install):
    archives.export(club.campaign, file := io.BytesIO())
    install(RESHAPED)
    first = import_archive(files.read(file), [club.organiser])
    archives.export(first, mixed := io.BytesIO())
    check_it_is_whole(first, club.report_entry)
    check_it_is_whole(import_archive(files.read(mixed), [club.organiser]), club.report_entry)


def restore(file, folder):
    file.seek(0)
    with backups.opened(file, folder) as backup:
        backups.restore(backup)


def test_restoring_upgrades_a_campaign(club, install, shared, tmp_path):
    backups.write(file := io.BytesIO(), tmp_path)
    install(RESHAPED)
    restore(file, tmp_path)
    check_it_is_whole(club.campaign, club.report_entry)


def test_what_a_later_ruleset_stored_is_refused_everywhere_and_left_alone(club, install, shared, client, tmp_path):
    install(RESHAPED)
    archives.export(club.campaign, archive := io.BytesIO())
    backups.write(backup := io.BytesIO(), tmp_path)
    other, head = Club.found("Another"), club.campaign.head
    install(DUELS)
    with pytest.raises(Refusal, match="newer version of the ruleset “duels”"):
        import_archive(files.read(archive), [club.organiser])
    with pytest.raises(Refusal, match="Duels: This was saved by a newer version"):
        restore(backup, tmp_path)
    assert (upgrades.outdated(), club.campaign.head, Campaign.objects.count()) == ([], head, 2)
    client.force_login(club.organiser)
    client.raise_request_exception = False
    page = client.get(club.url())
    assert (page.status_code, "Update Fanion" in page.text) == (503, True)
    home = client.get("/")
    assert (home.status_code, club.url() in home.text, other.url() in home.text) == (200, True, True)


def test_a_kill_in_the_middle_loses_nothing(db, tmp_path):
    """The fourth of ten campaigns is written and not yet committed."""
    if connection.vendor != "sqlite":
        pytest.skip("It opens a data folder of its own")
    release = HERE / "format-1"
    zipfile.ZipFile(release / "backup.zip").extract(backups.DATABASE, tmp_path)
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_MID_UPGRADE, str(tmp_path)], env=ENVIRONMENT)
    assert (killed.returncode, len(list(tmp_path.glob("backups/*-update.zip")))) == (9, 1)
    command = [sys.executable, "-m", "tests.released.shown", str(tmp_path)]
    again = subprocess.run(command, capture_output=True, encoding="utf-8", env=ENVIRONMENT, check=True)
    shown = json.loads(again.stdout)
    assert installation_differences(release, shown) == []
    journals = [json.dumps(campaign["journal"]) for campaign in shown["campaigns"].values()]
    assert [journal.count("Fanion is updated") for journal in journals] == [1] * 10
