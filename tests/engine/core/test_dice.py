import hashlib
import hmac
from collections import Counter

import pytest

from fanion.engine import new_game
from fanion.engine.core.dice import SeededDice, faces_from
from tests.engine import duels


def test_a_face_is_the_documented_hmac():
    digest = hmac.new(b"seed", b"t3/evade/G6/p2#1", hashlib.sha256).hexdigest()
    assert faces_from("seed", "t3/evade/G6/p2", 2, 6)[1] == int(digest, 16) % 6 + 1


def test_a_purpose_keeps_its_faces_and_seeds_differ():
    dice = SeededDice("key")
    assert dice.faces("open-1", "a", 20, 6) == SeededDice("key").faces("open-1", "a", 20, 6)
    assert dice.faces("open-1", "a", 20, 6) != dice.faces("open-2", "a", 20, 6)


def test_faces_are_even():
    counts = Counter(faces_from("seed", "many", 6000, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # Chi-squared, 5 degrees, p = 0.001.


def test_a_roll_that_no_event_shows_is_a_fault(monkeypatch):
    monkeypatch.setattr(duels.Seal, "resolve", lambda self, turn, order: turn.roll("quiet"))
    with pytest.raises(RuntimeError, match="no event shows"):
        new_game(duels.DUELS, 2).submit("p1", "r1/seat:p1")
