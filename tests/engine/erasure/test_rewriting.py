"""Rewriting journals that bots have played, with corrections and take-backs, under every ruleset."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from fanion.engine import ORGANISER, PUBLIC, Game, Refusal, new_game
from fanion.engine.core.turn import Revision
from fanion.engine.erasure.rewriting import Rewriter
from fanion.engine.erasure.tracing import occurrences
from fanion.engine.history.audit import BrokenJournalError, verify
from fanion.engine.history.journal import Journal, document_after, to_json
from fanion.engine.history.past import Past
from fanion.engine.history.resealing import list_old_hashes
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.simulation.bots import Bots
from fanion.simulation.conformance.erasure import play_with_signed_texts, signature
from tests.club import ARMY

RULESETS = installed_rulesets()
SIGNED = re.compile(r"Zqp\d+x(\d+)")
MARK = re.compile(r"#\d{4}")
AWKWARD = ["p1", "public", "win", "A", "troops", "attacker", "p2", "1", "name", "Rifles"]


def opened(name):
    return new_game(name, min(RULESETS[name].players[-1], 6), seed=3)


def correct_something(game, rng):
    """The organiser amends a signed answer to what it was, and strikes the last entry. A player takes an act back."""
    signed = [e.number for e in game.journal.entries if SIGNED.search(to_json(getattr(e.command(), "answer", "")))]
    attempts = [(ORGANISER, f"amend/{rng.choice(signed or [2])}"), (ORGANISER, f"strike/{game.state.public.entry}")]
    for who, about in attempts if game.ruleset.desk else ():
        with suppress(Refusal):
            game.submit(who, about, {})
    for seat in (*game.seats[:2], game.seats[0]):
        for decision in [each for each in game.decisions(seat) if each.id.startswith("take-back")]:
            with suppress(Refusal):
                game.submit(seat, decision.id, {})


@pytest.fixture(scope="module", params=RULESETS)
def signed(request):
    game, bots = opened(request.param), Bots(Random(3), absent=0.05)
    for commands in (5, 20, 35):
        play_with_signed_texts(game, bots, commands)
        correct_something(game, bots.rng)
    play_with_signed_texts(game, bots, 40)
    assert any(entry.revision() for entry in game.journal.entries)
    return game


def erased(game, *seats, entries=None):
    rewriter = Rewriter(game, lambda seat, number: seat in seats)
    rewriter.extend(entries or game.journal.entries)
    return rewriter


def resumed(game, rewriter):
    entries = rewriter.entries
    record = Journal(len(entries), entries[-1].hash, rewriter.document, list(entries))
    again = Game.load(game.ruleset, json.loads(to_json(rewriter.document)), game.dice, record)
    again.past = Past()
    return again


def recorded(entries):
    """Yields all that each entry says, and the state that it leaves."""
    document = {}
    for entry in entries:
        bodies = {audience: json.loads(entry.parts[audience]) for audience in sorted(entry.parts)}
        told = [body[k] for body in bodies.values() for k in ("command", "events", "battles", "revision") if k in body]
        yield [told, dict(sorted(document_after([entry], document).items()))]


def without_texts(value):
    return re.sub(r':"(?:[^"\\]|\\.)*"|(?<=[\[,])"(?:[^"\\]|\\.)*"(?!:)', "", to_json(value))


def test_a_word_that_equals_an_id_a_term_or_anothers_word_goes_only_where_it_was_typed(signed):
    """A twin campaign has awkward words for the signed ones, which show where each player's words lie."""
    twin = opened(signed.ruleset.name)
    for command in [entry.command() for entry in signed.journal.entries[1:]]:
        answer = SIGNED.sub(lambda word: AWKWARD[int(word[1]) % len(AWKWARD)], to_json(command.answer))
        twin.replay(replace(command, answer=json.loads(answer)))
    rewritten = erased(twin, "p1").entries
    for positions in zip(*map(recorded, (signed.journal.entries, twin.journal.entries, rewritten)), strict=True):
        assert without_texts(positions[1]) == without_texts(positions[2])
        for clear, before, after in zip(*map(occurrences, positions), strict=True):
            assert MARK.search(after.text) if signature("p1") in clear.text else after.text == before.text, clear.path


def test_corrections_reach_across_two_erasures(signed):
    once = erased(signed, "p1")
    twice = erased(signed, "p1", "p2", entries=once.entries)
    assert not re.search("Zqp[12]x", str([entry.parts for entry in twice.entries]))
    assert set(MARK.findall(to_json(once.document))) <= set(MARK.findall(to_json(twice.document)))
    assert verify(twice.entries).checked == verify(signed.journal.entries).checked
    resumed(signed, twice).history().rewind(Revision(amends={2: {}}))


def test_words_are_found_even_if_todays_rules_refuse_every_command(signed, monkeypatch):
    def refuse(*args, **options):
        raise LookupError

    monkeypatch.setattr(Game, "replay", refuse)
    rewritten = erased(signed, "p1").entries
    for positions in zip(recorded(signed.journal.entries), recorded(rewritten), strict=True):
        for before, after in zip(*map(occurrences, positions), strict=True):
            assert MARK.search(after.text) if signature("p1") in before.text else after.text == before.text, before


def test_an_earlier_copy_does_not_show_which_parts_were_rewritten(signed):
    old, rewriter = signed.journal.entries, erased(signed, "p1")
    first = next(n for n, entry in enumerate(old) if '"by":"p1"' in entry.header)
    assert rewriter.entries[:first] == old[:first]
    assert rewriter.old_hashes == [entry.hash for entry in old[first:]]
    for before, after in zip(old[first:], rewriter.entries[first:], strict=True):
        hidden = [entry.for_reader(()).withheld for entry in (before, after)]
        assert len(hidden[0]) == len(hidden[1]) and not set(hidden[0]) & set(hidden[1])
        assert before.header == after.header


def test_a_typed_faction_keeps_its_thematic_table():
    game = new_game("callistrae", 4, seed=1)
    game.submit("p1", game.decisions("p1")[0].id, ARMY | {"faction": "other", "other": "Zénobie - Ultramarines"})
    faction = erased(game, "p1").game().view().world.players["p1"].faction
    assert re.fullmatch(r"Space Marines \(#\d{4}\)", faction["en"])


def test_words_that_a_form_offered_to_the_organiser_go_and_the_organisers_own_stay():
    game = new_game("callistrae", 4, seed=1)
    game.submit("p1", game.decisions("p1")[0].id, ARMY)
    units = [ARMY["units"][2], ARMY["units"][0], ARMY["units"][1] | {"name": "Olive’s pick"}]
    game.submit(ORGANISER, "amend/2", {"units": units})
    rewriter = erased(game, "p1")
    assert not re.search("Captain|Rifles|Scouts", str([entry.parts for entry in rewriter.entries]))
    assert rewriter.game().view().world.players["p1"].army[2].name == "Olive’s pick"


@pytest.mark.parametrize(
    ("key", "first"), [("organiser.joined", 2), ("journal.resealed", 3), ("journal.resealed", "2")]
)
def test_old_hashes_that_are_unannounced_or_out_of_range_do_not_verify(key, first):
    game = new_game("callistrae", 4, seed=1)
    game.announce("organiser.joined", {})
    previous = game.journal.head
    game.announce(key, {"entry": first})
    list_old_hashes(game.journal, previous, first, ["0" * 64])
    assert "old_hashes" in game.journal.entries[-1].parts[PUBLIC]
    with pytest.raises(BrokenJournalError, match="Entry 3 is not laid out"):
        verify(game.journal.entries)
