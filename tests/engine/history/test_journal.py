import json
from dataclasses import replace
from random import Random

import pytest

from fanion.engine import PUBLIC, Game, Refusal, new_game
from fanion.engine.core.dice import SeededDice
from fanion.engine.history.audit import BrokenJournalError, verify
from fanion.simulation.bots import Bots
from tests.engine.duels import DUELS


def played(dice=None):
    game = new_game(DUELS, 4, seed="key", dice=dice)
    list(Bots(Random(0)).play(game))
    return game.journal.entries


def edited(entry):
    return replace(entry, parts=entry.parts | {PUBLIC: entry.parts[PUBLIC].replace("salt", "Salt")})


@pytest.mark.parametrize(
    "tamper",
    [
        lambda entries: [*entries[:3], edited(entries[3]), *entries[4:]],
        lambda entries: [*entries[:3], *entries[4:]],
        lambda entries: [*entries[:3], entries[4], entries[3], *entries[5:]],
        lambda entries: [*entries[:3], replace(entries[3], header="{}"), *entries[4:]],
        lambda entries: [replace(entry.for_reader([]), withheld=()) for entry in entries],
    ],
    ids=["changed", "dropped", "reordered", "header", "secret part dropped"],
)
def test_tampering_is_caught(tamper):
    with pytest.raises(BrokenJournalError, match=r"Entry \d (does not match its hash|is missing or out of order)"):
        verify(tamper(played()))


def test_a_forged_roll_is_caught_once_its_seed_is_revealed():
    class Forged(SeededDice):
        def faces(self, seed, purpose, count, sides):
            return [face % sides + 1 for face in super().faces(seed, purpose, count, sides)]

    entries = played(Forged("key"))
    verify(entries[:-1])
    with pytest.raises(BrokenJournalError, match="a roll that its seed does not give"):
        verify(entries)


def test_no_seed_is_in_the_journal_while_it_is_live():
    entries, dice = played(), SeededDice("key")
    until_the_end = "".join(part for entry in entries[:-1] for part in entry.parts.values())
    assert dice.seed("open-2") in until_the_end
    assert dice.seed("open-3") not in until_the_end
    assert dice.seed("secret-1") not in until_the_end
    assert dice.seed("secret-1") in entries[-1].parts[PUBLIC]


def test_that_a_seat_acted_is_public_and_what_it_did_is_not():
    game = new_game(DUELS, 2)
    game.submit("p1", "r1/seat:p1", {"order": 3})
    entry = game.journal.entries[-1]
    assert json.loads(entry.header)["by"] == "p1"
    assert entry.for_reader(["seat:p2"]).command() is None
    assert entry.for_reader(["seat:p1"]).command().answer == {"order": 3}


def test_a_state_from_a_newer_format_is_refused():
    game = new_game(DUELS, 2)
    saved = game.save()
    saved[PUBLIC]["format"] += 1
    with pytest.raises(Refusal, match="newer Fanion"):
        Game.load(DUELS, saved, game.dice)
