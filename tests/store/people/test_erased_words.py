"""Erasing a player from stored campaigns: every row, file and export, hand-overs, and writes that come meanwhile."""

import io
import json
import re
import zipfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import connection

from fanion.engine import Refusal, Viewer
from fanion.engine.core.turn import Revision
from fanion.engine.history.audit import verify
from fanion.engine.history.journal import document_after
from fanion.engine.history.rewind import RulesChanged
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.formats import archives as files
from fanion.simulation.bots import Bots
from fanion.simulation.conformance.erasure import play_with_signed_texts, signature
from fanion.store import clock
from fanion.store.campaigns import drafts, journal, write_path
from fanion.store.locks import holding
from fanion.store.models import FormerHolder, Installation, KeptAnswer
from fanion.store.operations import archives, backups
from fanion.store.operations.importing import import_archive
from fanion.store.operations.spare_copy import SpareCopy
from fanion.store.people import erasure, seat_holders, tabletop_battles
from fanion.store.people.rewritten_journal import RewrittenJournal
from tests.club import ARMY, Club, few_players, play_on
from tests.released.releases import FOLDERS
from tests.web.organise.test_erasure import rows, unpacked

TYPED_IN_FORMAT_1 = {
    "amjh": ["Mistral", "Condor", "Colosse"],
    "callistrae": ["Oracle", "Grenadiers", "Uhlans"],
    "cerberus": ["Sabriel Tollmar", "Castellans", "Garde Noire"],
    "coe": ["Ilmessa", "Kallias", "Thureophoroi"],
    "cybion": [],
}


def erase(club, seat):
    return erasure.erase(club.seat(seat), by=seat, language="en")


def army(*names):
    return ARMY | {"units": [unit | {"name": name} for unit, name in zip(ARMY["units"], names, strict=True)]}


def left(*words):
    stored = str(rows())
    return [word for word in words if word in stored]


def reach_of_corrections(club):
    """The first entry that today's rules would not replay as it was stored, or None."""
    try:
        club.game.history().rewind(Revision(amends={club.campaign.version: {}}, strikes=[2]))
    except RulesChanged as refusal:
        return refusal.entry
    return None


def exported(club):
    archives.export(club.campaign, file := io.BytesIO())
    return file


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_no_row_page_or_archive_keeps_the_words_and_play_goes_on(ruleset, db, time, client, quick_pictures):
    club = Club.found("Signed", ruleset, players=few_players(ruleset), public=True)
    with write_path.writing(club.id) as (_, game):
        play_with_signed_texts(game, Bots(Random(1)), 90)
    head, entries, theirs = club.campaign.head, club.campaign.version, left(signature("p2"))
    erase(club, "p1")
    assert left(signature("p1"), signature("p2")) == theirs
    assert document_after(journal.entries(club.campaign)) == json.loads(club.campaign.snapshot)
    assert reach_of_corrections(club) is None
    for page in ("", "armies/p1/", "journal/", "chronicle/", "replay/?step=2", "dice/"):
        assert client.get(club.url(page)).status_code == 200
    play_on(club, 10)
    archive = files.read(file := exported(club), head)
    assert (archive.audit.anchor, archive.audit.erased_in) == (entries, entries + 2)
    assert signature("p1") not in unpacked(file)
    play_on(Club(import_archive(archive, [club.organiser]).pk, club.organiser, {}), 5)


@pytest.mark.parametrize(
    "path", sorted(set(FOLDERS[0].glob("*.zip")) - {FOLDERS[0] / "backup.zip"}), ids=lambda p: p.stem
)
def test_a_campaign_of_format_1_loses_its_words_and_nothing_else(path, db, time, monkeypatch):
    olive = User.objects.create_user("olive")
    with path.open("rb") as file:
        released = files.read(file)
        monkeypatch.setattr(clock, "now", lambda: json.loads(released.entries[-1].header)["at"])
        club = Club(import_archive(released, [olive]).pk, olive, {})
    typed = TYPED_IN_FORMAT_1[released.manifest.ruleset]
    assert left(*typed) == typed
    reach, before = reach_of_corrections(club), list(journal.entries(club.campaign))
    erase(club, "p1")
    for old, new in zip(before, journal.entries(club.campaign), strict=False):
        assert old.header == new.header
        assert [(e.key, e.rolls, e.sums) for e in old.events()] == [(e.key, e.rolls, e.sums) for e in new.events()]
    assert reach_of_corrections(club) == reach
    assert files.read(exported(club), released.audit.head).audit.anchor == released.audit.entries
    for seat in club.game.seats[1:]:
        erase(club, seat)
    assert reach_of_corrections(club) == reach
    assert left(*typed) == []


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's own files are its administrator's to clear.")
def test_the_database_file_its_log_the_spare_copy_and_a_new_backup_are_clear(
    transactional_db, time, settings, tmp_path
):
    Installation.objects.update_or_create(pk=1, defaults={"secret_key": settings.SECRET_KEY})
    club, live = Club.found(), Path(connection.settings_dict["NAME"])
    club.play("p1", "muster", **army("Zénobie’s own", "Zénobie’s guard", "Zénobie’s scouts"))
    seat_holders.rename(club.seat("p1"), "Zénobie")
    play_on(club, 30)
    (tmp_path / "fanion.sqlite3").symlink_to(live)

    def traces():
        spare = SpareCopy(tmp_path, tmp_path / "stick")
        spare.check()
        spare.refresh()
        backups.save(tmp_path / "backup.zip")
        contents = {
            "live": live.read_bytes() + Path(f"{live}-wal").read_bytes(),
            "spare": (tmp_path / "stick" / "fanion.sqlite3").read_bytes(),
            "backup": zipfile.ZipFile(tmp_path / "backup.zip").read(backups.DATABASE),
        }
        return [name for name, data in contents.items() if "Zénobie".encode() in data]

    assert traces() == ["live", "spare", "backup"]
    assert erase(club, "p1")
    assert traces() == []


def test_each_holder_of_a_seat_is_erased_alone_even_after_a_return(club):
    def hand_over(name, key=None):
        seat_holders.reissue(club.seat("p1"))
        return seat_holders.claim(club.seat("p1"), name, key)

    club.play("p1", "muster", **army("Ada-one", "Ada-two", "Ada-three"))
    hand_over("Eve")
    club.play("p1", "muster", **army("Ada-one", "Eve-one", "Eve-two"))
    hand_over("Flo")
    club.play("p1", "muster", **army("Ada-one", "Eve-one", "Flo-one"))
    hand_over("Ada", club.keys["p1"])
    club.play("p1", "muster", **army("Ada-four", "Eve-one", "Flo-one"))
    words = ["Ada-one", "Ada-two", "Ada-four", "Eve-one", "Eve-two", "Flo-one"]
    erasure.erase_former(FormerHolder.objects.get(name="Eve"), language="en")
    assert left(*words) == ["Ada-one", "Ada-two", "Ada-four", "Flo-one"]
    erase(club, "p1")
    assert left(*words) == ["Flo-one"]


def test_anothers_draft_loses_only_the_words_that_its_form_offered(club):
    club.play("p1", "muster", **army("Zénobie’s own", "Rifles", "Hounds"))
    club.play("p2", "muster", **ARMY)
    offered = {"units": [{"name": "Zénobie’s own"}, {"name": "Rifles"}], "_opened": {"units.0.name": "Zénobie’s own"}}
    drafts.keep(club.campaign, "organiser", "amend/6", offered | {"_opened": offered["_opened"] | {"x.name": "Rifles"}})
    drafts.keep(club.campaign, "p3", "muster", {"units": [{"name": "Hounds"}], "_opened": {}})
    erase(club, "p1")
    assert left("Zénobie", "Hounds") == ["Hounds"]
    assert drafts.recall(club.campaign, "organiser", "amend/6")["units"][1] == {"name": "Rifles"}


def test_a_draft_from_paper_loses_the_names_in_its_summaries(club):
    club.play("p1", "muster", **army("Zénobie’s own", "Rifles", "Hounds"))
    club.play("p2", "muster", **ARMY)
    step = {"decision": "organiser/gone", "answer": {}, "title": "Move Zénobie’s own", "lines": ["Rifles of Bo"]}
    drafts.keep(club.campaign, "organiser", "draft", {"steps": [step], "paper": {}})
    erase(club, "p1")
    [step] = drafts.recall(club.campaign, "organiser", "draft")["steps"]
    assert re.fullmatch(r"Move #\d{4}", step["title"]) and step["lines"] == ["Rifles of Bo"]


def test_a_guest_takes_their_kept_army_away_and_leaves_the_owners(db, time):
    campaign, _ = tabletop_battles.start("Duel", "coe", ["Ada", "Bo"], None, None, "", zone="UTC")
    club = Club(campaign.pk, None, {})
    with write_path.writing(club.id) as (_, game):
        play_with_signed_texts(game, Bots(Random(1)), 2)
    for command in [entry.command() for entry in journal.entries(club.campaign)][-2:]:
        tabletop_battles.keep(club.seat(command.by), command.answer["name"], command.answer)
    erase(club, "p2")
    assert KeptAnswer.objects.get().name.startswith(signature("p1"))


def overtaken(monkeypatch, club, acts):
    """Runs one of these after each time that the journal has been rewritten, and lists whether a lock was held."""
    catch_up, locked, depth, acts = RewrittenJournal.catch_up, [], len(connection.atomic_blocks), list(acts)
    held = []

    @contextmanager
    def noted_holding(campaign_id, **how):
        with holding(campaign_id, **how):
            held.append(campaign_id)
            yield
            held.pop()

    def then_overtaken(self, campaign):
        catch_up(self, campaign)
        locked.append(bool(held) or len(connection.atomic_blocks) > depth)
        if acts:
            acts.pop(0)()

    monkeypatch.setattr(RewrittenJournal, "catch_up", then_overtaken)
    monkeypatch.setattr(erasure, "holding", noted_holding)
    return locked


@pytest.mark.parametrize(("writes", "locks"), [(0, [False]), (1, [False, False]), (3, [False, False, False, True])])
def test_writes_that_come_meanwhile_are_kept_and_only_a_fourth_try_holds_the_lock(club, monkeypatch, writes, locks):
    club.play("p1", "muster", **army("Zénobie’s own", "Rifles", "Scouts"))
    acts = [lambda n=n: club.play("p1", "muster", **army(f"Zénobie {n}", "Rifles", "Scouts")) for n in range(writes)]
    locked, version = overtaken(monkeypatch, club, acts), club.campaign.version
    erase(club, "p1")
    assert locked == locks and left("Zénobie") == []
    assert verify(journal.entries(club.campaign)).entries == version + writes + 2


def test_an_erasure_that_another_overtakes_does_not_bring_the_others_words_back(club, monkeypatch):
    club.play("p1", "muster", **army("Zénobie’s own", "Rifles", "Scouts"))
    club.play("p2", "muster", **army("Bo’s own", "Rifles", "Scouts"))
    head = club.campaign.head
    overtaken(monkeypatch, club, [lambda: erase(club, "p2")])
    erase(club, "p1")
    assert left("Zénobie", "Bo’s", "Rifles") == []
    assert verify(journal.entries(club.campaign), head).erased_in


def test_a_seat_that_changes_hands_meanwhile_is_not_erased(club, monkeypatch):
    club.play("p1", "muster", **army("Zénobie’s own", "Rifles", "Scouts"))
    overtaken(monkeypatch, club, [lambda: seat_holders.reissue(club.seat("p1"))])
    with pytest.raises(Refusal, match="changed hands"):
        erase(club, "p1")
    assert left("Zénobie") == ["Zénobie"]


def test_another_player_can_take_back_an_act_from_before_the_erasure(club):
    entry = club.play("p2", "muster", **ARMY)
    club.play("p1", "muster", **army("Zénobie’s own", "Rifles", "Scouts"))
    erase(club, "p1")
    write_path.submit(club.campaign, Viewer("p2"), f"take-back/{entry}", {})
    assert not club.world.players["p2"].army
    assert re.fullmatch(r"#\d{4}", club.world.players["p1"].army[0].name) and left("Zénobie") == []
