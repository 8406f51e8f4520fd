"""Checks saving, seeds, replays and the journal."""

import json

from fanion.engine import PUBLIC, Game
from fanion.engine.core.dice import RecordedDice
from fanion.engine.history.audit import verify
from fanion.engine.history.journal import Entry, document_after
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import dump_state
from fanion.simulation.conformance.playthroughs import HouseRules, fork, seeds, start, viewers


def saving_and_loading_changes_nothing(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """A twin that is saved and loaded before every command stays the same, down to the order of its keys."""
    for seed in seeds(ruleset):
        game, bots = start(ruleset, settings, seed)
        twin = fork(game)
        while not game.over:
            for outcome in bots.advance(game, bots.next_act(game)):
                twin = fork(twin)
                assert twin.replay(outcome.command).events == outcome.events, f"Events differ after {outcome.command}"
            assert json.dumps(twin.save()) == json.dumps(game.save()), "The reloaded state differs."


def the_same_seed_gives_the_same_campaign(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    (first, first_bots), (second, second_bots) = start(ruleset, settings, 0), start(ruleset, settings, 0)
    assert first.save() == second.save(), "The openings differ."
    told = [outcome.events for outcome in first_bots.play(first)]
    assert told == [outcome.events for outcome in second_bots.play(second)], "Events differ."
    assert first.save() == second.save(), "States differ."


def replaying_the_commands_gives_the_same_state(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    for seed in seeds(ruleset):
        game, entries = _played(ruleset, settings, seed)
        rolls = [roll for entry in entries for event in entry.events() for roll in event.rolls]
        assert len({roll.purpose for roll in rolls}) == len(rolls), "Two rolls share a purpose."
        replay = Game.load(ruleset, document_after(entries[:1]), RecordedDice(rolls))
        for command in filter(None, (entry.command() for entry in entries[1:])):
            replay.replay(command)
        assert replay.save() == game.save(), "The replay ends elsewhere."


def the_journal_verifies_with_parts_withheld(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """Each reader's copy verifies and, patched with no rule run, gives exactly their view."""
    game, entries = _played(ruleset, settings, 1)
    verify(entries)
    assert json.dumps(document_after(entries), sort_keys=True) == json.dumps(game.save(), sort_keys=True)
    for viewer in viewers(game):
        view = game.view(viewer)
        copy = [entry.for_reader(view.drawers) for entry in entries]
        assert {audience for entry in copy for audience in entry.parts} <= {PUBLIC, *view.drawers}
        verify(copy)
        assert document_after(copy) == dump_state(ruleset, view.public, view.drawers), f"{viewer} reads another state."


def _played(ruleset: AnyRuleset, settings: HouseRules, seed: int) -> tuple[Game, list[Entry]]:
    game, bots = start(ruleset, settings, seed, journal=True)
    for _ in bots.play(game):
        pass
    assert game.journal is not None
    return game, game.journal.entries
