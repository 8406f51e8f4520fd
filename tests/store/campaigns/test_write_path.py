import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection

from fanion.engine import Refusal, Viewer
from fanion.engine.basics.seats import SPECTATOR
from fanion.engine.history.audit import verify
from fanion.engine.history.journal import document_after
from fanion.store import models
from fanion.store.campaigns import journal, write_path
from fanion.store.operations import background_loop
from tests.club import ARMY, Club


def keys_told(club, viewer=SPECTATOR):
    return [line.event.key for line in journal.page(club.campaign, club.game, viewer, size=999)[0]]


def rows():
    return [model.objects.count() for model in (models.Entry, models.Part, models.Line, models.Note)]


def test_the_models_need_no_new_migration(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
    assert "store_campaign" in connection.introspection.table_names()


def test_the_stored_journal_verifies_and_leads_to_the_snapshot(club):
    club.fight()
    entries = list(journal.entries(club.campaign))
    assert document_after(entries) == json.loads(club.campaign.snapshot)
    # The cast's dice are loaded, but no seed has been revealed yet.
    verify(entries)


def test_a_refusal_or_a_crash_writes_nothing(club):
    before = rows(), club.campaign.snapshot
    with pytest.raises(Refusal):
        club.play("p1", "muster", faction="1", units=[])
    with pytest.raises(ZeroDivisionError):
        write_path.submit(club.campaign, Viewer("p1"), "c1/muster/p1", ARMY, along=lambda: 1 / 0)
    assert (rows(), club.campaign.snapshot) == before


def test_the_same_key_acts_once_even_from_eight_threads(transactional_db, time):
    club = Club.found()
    award = {"seat": "p1", "pr": 2, "why": "Painting"}

    def tap(_):
        try:
            return write_path.submit(club.campaign, Viewer(organiser=True), "organiser/award", award, key="one tap")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(tap, range(8)))) == 1
    assert club.world.players["p1"].awarded == 2


def test_one_seats_key_does_not_swallow_anothers_answer(club):
    for seat in ("p1", "p2"):
        write_path.submit(club.campaign, Viewer(seat), f"c1/muster/{seat}", ARMY, key="1")
    assert keys_told(club).count("army.mustered") == 2


def test_a_move_is_refused_if_its_consequences_changed_since_the_preview(club):
    club.harvest()
    about, move = club.about("p1", "file"), {"to": club.beside("p1")}
    shown = club.game.preview("p1", about, move)
    club.play("p1", "upkeep", works=[{"kind": "minefield", "hex": club.hex_of("p1")}])
    with pytest.raises(Refusal, match="changed since"):
        write_path.submit(club.campaign, Viewer("p1"), about, move, quote=shown.quote)


def test_the_clock_fires_a_deadline_once_and_not_before(club, time):
    club.land()
    time.skip(hours=34)  # Tuesday 23:00 in Paris.
    background_loop.tick()
    assert "initiative.missed" not in keys_told(club)
    time.skip(hours=1)
    background_loop.tick()
    background_loop.tick()
    assert keys_told(club).count("initiative.missed") == 4


def test_a_late_answer_loses_to_the_deadline_even_if_the_clock_has_not_ticked(club, time):
    club.land()
    about = club.about("p1", "initiative")
    time.skip(hours=35)
    with pytest.raises(Refusal, match="no longer open"):
        write_path.submit(club.campaign, Viewer("p1"), about, {})


def test_peoples_words_stay_out_of_the_journal(club):
    club.fight()
    club.play("p2", "report", result="attacker")
    club.play("p1", "confirm", verdict="dispute", reason="He moved my tank")
    stored = club.campaign.snapshot + "".join(models.Part.objects.values_list("body", flat=True))
    assert "my tank" not in stored
    assert "Ada" not in stored
    assert models.Note.objects.get().text == "He moved my tank"


def test_pages_of_the_journal_miss_and_repeat_nothing(club):
    club.fight()
    paged, before = [], None
    while True:
        told, before = journal.page(club.campaign, club.game, Viewer("p1"), before=before, size=5)
        paged += [line.event.key for line in told]
        if before is None:
            break
    assert paged == keys_told(club, Viewer("p1"))
    assert paged.count("stratagem.drawn") == 1


def test_a_finished_battle_leaves_the_state_for_the_journal(club):
    battle = club.fight().battle.id
    club.play("p2", "report", result="defender")
    club.play("p1", "confirm")
    assert battle not in club.campaign.snapshot
    assert journal.past_battle(club.game, club.campaign.past_battles.get()).winners == ["p1"]
