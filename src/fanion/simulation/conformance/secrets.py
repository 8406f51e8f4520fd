"""Twin campaigns that differ in one secret look the same to everyone else, until a rule reveals it."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

from fanion.engine import PUBLIC, Game, Viewer
from fanion.engine.basics.seats import Audience
from fanion.engine.core.dice import Dice
from fanion.engine.core.turn import Command, Outcome
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots
from fanion.simulation.conformance.playthroughs import HouseRules, fork, seeds, start, viewers
from fanion.simulation.conformance.screens import everything_shown
from fanion.simulation.random_answers import is_legal, legal_answer

_TWINS = 2
"""How many twins are played for each kind of secret, in each campaign."""
_FOLLOWED = 12
"""How many commands are played after the secret."""


class _OtherSecretDice:
    """Dice that show other faces for some purposes."""

    def __init__(self, dice: Dice, purposes: set[str]) -> None:
        self._dice, self._purposes = dice, purposes

    def seed(self, name: str) -> str | None:
        return self._dice.seed(name)

    def faces(self, seed: str, purpose: str, count: int, sides: int) -> list[int]:
        faces = self._dice.faces(seed, purpose, count, sides)
        return [face % sides + 1 for face in faces] if purpose in self._purposes else faces


def secrets_do_not_show(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    for seed in seeds(ruleset):
        game, bots = start(ruleset, settings, seed)
        tried: list[str] = []
        while not game.over:
            saved = game.save()
            outcome = bots.advance(game, bots.next_act(game))[0]
            if outcome.audience == PUBLIC and not any(e.rolls and e.audience != PUBLIC for e in outcome.events):
                continue
            before = game.at(saved)
            for audience, command, dice in variations(before, outcome, tried):
                twins = fork(before, journal=True), fork(before, dice=dice, journal=True)
                _follow(twins, audience, [twins[0].replay(outcome.command), twins[1].replay(command)])


def variations(before: Game, outcome: Outcome, tried: list[str]) -> Iterator[tuple[Audience, Command, Dice]]:
    """Yields the same command with another secret answer, or with other faces on a secret roll."""
    command = outcome.command
    decision = before.decision(command.by, command.about) if outcome.audience != PUBLIC and command.by else None
    if decision and command.by and tried.count(type(decision).__name__) < _TWINS:
        view = before.view(command.by)
        public = {name: command.answer[name] for name in outcome.published}
        answers = (legal_answer(before, command.by, decision, Random(n)) for n in range(8))
        others = (a | public for a in answers if a and is_legal(view, decision, a | public))
        other = next((a for a in others if decision.form(view, a).answer != command.answer), None)
        if other:
            tried.append(type(decision).__name__)
            yield outcome.audience, Command("answer", command.at, command.by, command.about, other), before.dice
    for event in outcome.events:
        if event.audience != PUBLIC and event.rolls and tried.count(event.key) < _TWINS:
            tried.append(event.key)
            yield event.audience, command, _OtherSecretDice(before.dice, {roll.purpose for roll in event.rolls})


def _follow(twins: tuple[Game, Game], secret: Audience, outcomes: list[Outcome]) -> None:
    game, twin = twins
    bots, knowing = Bots(Random(0)), {secret}
    for step in range(_FOLLOWED):
        for source, to in (pair for outcome in outcomes for pair in outcome.revealed):
            knowing |= {to} if source in knowing else set()
        if PUBLIC in knowing:
            return
        outsiders = [
            viewer for viewer in viewers(game) if knowing.isdisjoint(viewer.audiences(game.state.public.seats))
        ]
        for viewer in outsiders:
            where = f"{secret} shows to {viewer} after {outcomes[0].command.about}"
            assert _journal(game, viewer) == _journal(twin, viewer), f"{where}, in the journal."
            if step % 4 == 0:
                shown = everything_shown(game, viewer)
                shown_in_twin = everything_shown(twin, viewer)
                differing = [name for name in shown | shown_in_twin if shown.get(name) != shown_in_twin.get(name)]
                assert not differing, f"{where}, in {differing}."
        act = None if game.over else bots.next_act(game)
        if act is None or (act.decision.audience != PUBLIC and Viewer.of(act.actor) not in outsiders):
            return
        if not is_legal(twin.view(act.actor), twin.decision(act.actor, act.decision.id), act.answer):
            assert Viewer.of(act.actor) not in outsiders, f"{secret} shows in a refusal of {act.decision.id}."
            return
        outcomes = [each.submit(act.actor, act.decision.id, act.answer) for each in twins]


def _journal(game: Game, viewer: Viewer) -> list[Any]:
    """Returns the last entry as this viewer's copy has it, without its salts and hashes."""
    assert game.journal is not None
    entry = game.journal.entries[-1].for_reader(game.view(viewer).drawers)
    return [entry.header, len(entry.withheld), *(json.loads(part) | {"salt": ""} for part in entry.parts.values())]
