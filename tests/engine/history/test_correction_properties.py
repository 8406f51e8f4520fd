"""Corrections on campaigns that bots have played, under every ruleset."""

import json
from collections import Counter
from random import Random

import pytest

from fanion.engine import ORGANISER, PUBLIC, Game, Refusal, View, Viewer, new_game
from fanion.engine.battles.reports import Report, Settle, with_annex
from fanion.engine.history.audit import verify
from fanion.engine.history.journal import Journal, document_after
from fanion.engine.history.past import Past
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.simulation.bots import Bots
from fanion.simulation.random_answers import legal_answer

RULESETS = installed_rulesets()
SETTINGS = {"homebrew": {"challenges": True}}
"""The house rules that a ruleset needs for its battles to be under way before they are reported."""


class Played:
    """Until a battle has been reported with another under way, and for some thirty commands more."""

    def __init__(self, name, seed):
        ruleset = RULESETS[name]
        self.game = new_game(ruleset, min(ruleset.players[-1], 6), seed=seed, settings=SETTINGS.get(name))
        self.bots, self.decisions, self.beside, self.crowded = Bots(Random(seed), absent=0.05), {}, {}, None
        while not self.game.over and self.entry < (self.crowded or 400) + 30:
            act, under_way = (
                self.bots.next_act(self.game),
                {battle.id for battle in ruleset.battles(self.game.view()) if battle.unplayed},
            )
            self.bots.advance(self.game, act)
            if act:
                self.decisions[self.entry], self.beside[self.entry] = act.decision, under_way - {act.decision.battle}
                if self.replaces_the_crowded_one(act.decision):
                    self.crowded = None
                if not self.crowded and self.has_neighbours(self.entry):
                    self.crowded = self.entry

    @property
    def entry(self):
        return self.game.state.public.entry

    def replaces_the_crowded_one(self, decision):
        return (
            self.crowded
            and isinstance(decision, Report | Settle)
            and decision.battle == self.decisions[self.crowded].battle
        )

    def has_neighbours(self, entry):
        decision = self.decisions[entry]
        return (
            "/test/" in decision.id
            if self.game.ruleset.play.agreed_take_backs
            else isinstance(decision, Report) and self.beside[entry]
        )

    def copy(self):
        journal = self.game.journal
        game = Game.load(
            self.game.ruleset,
            self.game.save(),
            self.game.dice,
            Journal(journal.number, journal.head, journal.document, list(journal.entries)),
        )
        game.past = Past()
        return game


@pytest.fixture(scope="module", params=RULESETS)
def played(request):
    return next(each for seed in range(20) if (each := Played(request.param, seed)).crowded)


def position(game):
    document = json.loads(json.dumps(game.save()))
    for name in ("entry", "deeds", "clock", "open_seed", "secret_seed", "first_kept_seed"):
        del document[PUBLIC][name]
    del document["nobody"]["abandoned"]
    return document


def assert_sound(game):
    """The chain verifies, its patches give the state, and its sums give every balance."""
    entries = game.journal.entries
    verify(entries)
    assert document_after(entries) == json.loads(json.dumps(game.save()))
    opening = game.at(document_after(entries[:1]))
    books = Counter(game.ruleset.balances(View(opening.state.public, opening.state.drawers, Viewer())))
    for change in (s for entry in entries[1:] for event in entry.events() if not event.retells for s in event.sums):
        books[change.holder, change.account] += change.change
    assert books == Counter(game.ruleset.balances(View(game.state.public, game.state.drawers, Viewer())))


def test_an_amendment_that_changes_nothing_gives_the_same_state(played):
    game, amended = played.copy(), 0
    before = position(game)
    for entry in [played.crowded, *Random(0).sample(sorted(played.decisions)[-40:], 6)]:
        if game.decision(ORGANISER, f"amend/{entry}").form(game.view(ORGANISER), {}).fields:
            revision = game.submit(ORGANISER, f"amend/{entry}").revision
            assert (revision.strikes, revision.retells, revision.defaults) == ([], [], {}), played.decisions[entry].id
            assert position(game) == before, played.decisions[entry].id
            amended += 1
    assert amended
    assert_sound(game)


def test_a_real_correction_keeps_the_commands_that_have_nothing_to_do_with_it(played):
    """Another result for one battle, beside the other battles. At a table, one test struck from among the rest."""
    entry, changed = played.crowded, 0
    later = {n: decision for n, decision in played.decisions.items() if n > entry}
    for seed in range(2):
        game = played.copy()
        if game.ruleset.play.agreed_take_backs:
            about, answer, unrelated = f"strike/{entry}", {}, set(later)
        else:
            about, unrelated = (
                f"amend/{entry}",
                {n for n, decision in later.items() if decision.battle in played.beside[entry]},
            )
            then = game.history().just_before(entry)
            command = game.history()[entry].command
            answer = legal_answer(then, command.by, then.asked_by(command).as_amended(), Random(seed))
            answer = {name: value for name, value in answer.items() if name not in with_annex({})}
        revision = game.submit(ORGANISER, about, answer).revision
        assert unrelated
        assert not unrelated & set(revision.strikes), [later[n].id for n in unrelated & set(revision.strikes)]
        changed += position(game) != position(played.game) or bool(revision.retells or revision.strikes)
        assert_sound(game)
    assert changed
    game.journal = None
    for _ in Bots(Random(0)).play(game):
        pass
    assert game.over


def on_screen(game):
    rules, view = game.ruleset, game.view(ORGANISER)
    pages = [rules.roster(view, seat) for seat in view.seats]
    battles = [(battle.id, battle.stage, rules.sheet(view, battle)) for battle in rules.battles(view)]
    return rules.standings(view), rules.scene(view).cells, pages, battles, [each.id for each in game.waiting()]


def test_a_preview_says_that_nothing_changes_only_if_nothing_on_screen_does(played):
    moved = 0
    for entry in [played.crowded, *Random(2).sample(sorted(played.decisions)[-25:], 8)]:
        game = played.copy()
        lines = game.preview(ORGANISER, f"strike/{entry}").lines
        before = on_screen(played.game)
        game.submit(ORGANISER, f"strike/{entry}")
        if on_screen(game) != before:
            moved += 1
            assert lines[0].heading, played.decisions[entry].id
    assert moved


def test_the_preview_lists_the_figure_that_ranks_where_it_is_no_stock():
    """AMJ-24: the success level is worked out from two stocks."""
    played = next(each for seed in range(20) if (each := Played("amjh", seed)).crowded)
    game, word = played.copy(), played.game.wording()
    lines = {word(line.label): line.figure for line in game.preview(ORGANISER, f"strike/{played.crowded}").lines}
    before = {row.seat: word(row.score.shown) for row in game.standings()}
    game.submit(ORGANISER, f"strike/{played.crowded}")
    after = {row.seat: word(row.score.shown) for row in game.standings()}
    moved = {word.name(seat): f"{before[seat]} → {after[seat]}" for seat in after if before[seat] != after[seat]}
    assert moved
    assert {name: word(lines[f"{name}: Success level"]) for name in moved} == moved


def test_striking_a_correction_brings_back_all_that_it_had_changed(played):
    before, rng = position(played.game), Random(1)
    for entry in [played.crowded, *rng.sample(sorted(played.decisions)[-25:], 2)]:
        game = played.copy()
        game.submit(ORGANISER, f"strike/{entry}")
        with pytest.raises(Refusal, match="already been struck"):
            game.submit(ORGANISER, f"strike/{entry}")
        game.submit(ORGANISER, f"strike/{game.state.public.entry}")
        assert position(game) == before, played.decisions[entry].id
        assert_sound(game)
