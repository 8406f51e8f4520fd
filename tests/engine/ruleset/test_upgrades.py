"""Stored state is read strictly, and is upgraded from each version to the next."""

import copy
from dataclasses import replace

import pytest

from fanion.engine import ORGANISER, Game, Upgrade, new_game
from fanion.engine.history.audit import verify
from fanion.engine.history.correction_preview import NeedsRuling
from fanion.engine.history.journal import Journal, document_after
from fanion.engine.history.past import Past
from fanion.engine.ruleset.serialising import Unreadable
from fanion.engine.ruleset.upgrades import FORMAT, upgrade_command
from tests.engine.duels import DUELS
from tests.engine.later_duels import DOUBLED, RESHAPE, RESHAPED, SLOWER

LAST_BID, REPORT, CONFIRMATION = 5, 6, 7
"""The entries of the first round."""


def answer(game, seat, kind, **given):
    about = next(each.id for each in game.decisions(seat) if kind in each.id and "take-back" not in each.id)
    game.submit(seat, about, given)


@pytest.fixture
def stored():
    """Under version 1, p1 has bid 3 and beaten p2, who bid 2. In the second round, p1's bid is in."""
    game = new_game(DUELS, 2, seed=1, settings={"rounds": 3})
    for seat, bid in (("p1", 3), ("p2", 2)):
        answer(game, seat, "seat", order=bid)
        answer(game, seat, "team")
    answer(game, "p1", "report", winner="p1")
    answer(game, "p2", "confirm")
    answer(game, "p1", "seat", order=1)
    return game


def opened_by(ruleset, old):
    """The game as a later version opens and upgrades it."""
    record = old.journal
    game = Game.load(ruleset, old.save(), old.dice, Journal(record.number, record.head, old.save(), [*record.entries]))
    game.past = Past()
    game.record_upgrade(old.now)
    return game


def scores(game):
    return [row.figures["score"] for row in game.standings()]


@pytest.mark.parametrize(
    "part", [("public",), ("public", "world"), ("public", "settings"), ("public", "seats", "p1"), ("seat:p1",)]
)
def test_an_unknown_key_is_an_error_that_names_it(stored, part):
    document = inner = stored.save()
    for key in part:
        inner = inner[key]
    inner["mascot"] = "goat"
    with pytest.raises(Unreadable, match="a key “mascot” that this version does not know"):
        stored.at(document)


def test_a_missing_key_does_not_take_its_default(stored):
    document = stored.save()
    del document["seat:p1"]["bonus"]
    with pytest.raises(Unreadable, match="lacks the key “bonus”"):
        stored.at(document)


def test_a_renamed_field_with_no_upgrade_is_named_as_it_was_stored(stored):
    forgetful = replace(RESHAPED, upgrades=(replace(RESHAPE, world=None),))
    with pytest.raises(Unreadable, match="“scores”"):
        Game.load(forgetful, stored.save(), stored.dice)


@pytest.mark.parametrize("later", [{"format": FORMAT + 1}, {"version": 2}])
def test_data_from_a_later_version_is_refused_with_the_advice_to_update(stored, later):
    document = stored.save()
    document["public"] |= later
    with pytest.raises(Unreadable, match=r"newer .*Update Fanion"):
        stored.at(document)


def test_a_ruleset_may_not_skip_a_version():
    with pytest.raises(ValueError, match="versions 2, 3 and so on"):
        replace(DUELS, upgrades=(Upgrade(to=3),))


def test_opening_upgrades_a_copy_through_every_version(stored):
    document = stored.save()
    untouched = copy.deepcopy(document)
    game = Game.load(DOUBLED, document, stored.dice)
    assert (game.view().world.points, game.view().settings.length) == ({"p1": 3, "p2": 0}, 3)
    assert game.view("p1").drawers["seat:p1"].extra == stored.view("p1").drawers["seat:p1"].bonus > 0
    assert (game.state.public.version, document) == (3, untouched)


def test_an_upgrade_is_an_entry_with_a_full_snapshot_and_the_chain_holds(stored):
    game = opened_by(RESHAPED, stored)
    entries = game.journal.entries
    assert [entry.version.ruleset for entry in entries[-2:]] == [1, 2]
    assert document_after(entries[-1:]) == document_after(entries) == game.save()
    assert verify(entries).entries == len(stored.journal.entries) + 1


def test_a_correction_reaches_across_an_upgrade_that_only_reshapes(stored):
    game = opened_by(RESHAPED, stored)
    answer(game, "p2", "seat", order=3)
    game.submit(ORGANISER, f"amend/{REPORT}", {"victor": "p2"})
    assert scores(game) == [0, 2]
    assert game.view().world.sealed == ["seat:p1", "seat:p2"], "the later bids stand, on both sides of the upgrade"
    assert document_after(game.journal.entries) == game.save()


def test_a_correction_made_before_an_upgrade_still_holds_in_one_made_after(stored):
    stored.submit(ORGANISER, f"amend/{REPORT}", {"winner": "p2"})
    game = opened_by(RESHAPED, stored)
    game.submit(ORGANISER, f"strike/{CONFIRMATION + 1}")
    assert (scores(game), game.view().world.sealed) == ([0, 2], [])


def test_a_fixed_rule_leaves_stored_outcomes_and_applies_from_the_next_step(stored):
    game = opened_by(DOUBLED, stored)
    assert scores(game) == [3, 0]
    for seat, kind in (("p1", "team"), ("p2", "team"), ("p2", "seat")):
        answer(game, seat, kind)
    answer(game, "p1", "report", victor="p1")
    answer(game, "p2", "confirm")
    assert scores(game) == [3 + 2 * 1, 0]


@pytest.mark.parametrize(("ruleset", "first"), [(DOUBLED, CONFIRMATION), (SLOWER, LAST_BID)])
def test_a_correction_that_a_fixed_rule_would_replay_otherwise_names_the_first_such_entry(stored, ruleset, first):
    game = opened_by(ruleset, stored)
    before = game.save()
    with pytest.raises(NeedsRuling, match=f"entry {first} would now turn out otherwise.*ruling by hand"):
        game.submit(ORGANISER, "strike/2")
    assert game.save() == before


def test_what_came_after_the_last_such_entry_can_still_be_corrected(stored):
    game = opened_by(DOUBLED, stored)
    game.submit(ORGANISER, f"strike/{CONFIRMATION + 1}")
    assert (scores(game), game.view().world.sealed) == ([3, 0], [])


def test_the_ids_inside_an_organisers_command_are_upgraded_too():
    forced = {"kind": "answer", "about": "organiser/force", "answer": {"about": ["r2/seat:p1"]}}
    assert upgrade_command([RESHAPE], forced)["answer"] == {"about": ["bid2/seat:p1"]}
