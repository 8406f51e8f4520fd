"""Erasing a player takes out all that they typed and nothing else, and leaves a journal that replays."""

import json
import re
from itertools import count
from typing import Any

from fanion.engine import ORGANISER, Answer, Call, Game, Refusal, Text
from fanion.engine.core.decisions import accept
from fanion.engine.erasure.rewriting import Rewriter
from fanion.engine.erasure.tracing import occurrences
from fanion.engine.forms.reading import Form
from fanion.engine.history.audit import verify
from fanion.engine.history.journal import Entry, document_after
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Act, Bots
from fanion.simulation.conformance.playthroughs import HouseRules, start
from fanion.simulation.random_answers import first_accepted

_MOST_COMMANDS = 300
_CHATTINESS = 6
"""One command in so many is an optional one with a text."""


def an_erased_players_words_are_gone(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """Bots sign each text that they type, and every other seat is then erased.

    It fails if a rule uses a typed text as a key or in an id, cuts it, sorts by it, or reads its meaning.
    """
    game, bots = start(ruleset, settings, 0, journal=True)
    play_with_signed_texts(game, bots, _MOST_COMMANDS)
    assert game.journal
    erased = game.seats[::2]
    rewriter = Rewriter(game, lambda seat, number: seat in erased)
    rewriter.extend(game.journal.entries)
    verify(rewriter.entries)
    signed = re.compile("|".join(map(signature, erased)), re.IGNORECASE)
    for old, new in zip(game.journal.entries, rewriter.entries, strict=True):
        assert not signed.search("".join(new.parts.values())), f"Entry {new.number} keeps an erased word."
        _require_only_those_changed(_told(old), _told(new), signed)
    _require_only_those_changed(document_after(game.journal.entries), document_after(rewriter.entries), signed)
    replay = game.at(document_after(rewriter.entries[:1]))
    for entry in rewriter.entries[1:]:
        command = entry.command()
        assert command
        try:
            replay.replay(command)
        except Refusal as refusal:
            raise AssertionError(f"Entry {entry.number} is refused after an erasure: {refusal}") from None
    assert replay.save() == rewriter.document, "After an erasure, the replay ends elsewhere."


def signature(seat: str) -> str:
    """Returns the letters with which every text of that seat's bot begins."""
    return f"Zq{seat}x"


def play_with_signed_texts(game: Game, bots: Bots, commands: int) -> None:
    """Plays on. Each text that a player's bot types is a new one, and begins with the seat's signature."""
    serials = count(game.state.public.entry * 1000)
    for n in range(1, commands + 1):
        if game.over:
            return
        act = (n % _CHATTINESS == 0 and _optional_typing(game, bots)) or bots.next_act(game)
        bots.advance(game, _signed(act, serials) if act and act.actor != ORGANISER else act)


def _optional_typing(game: Game, bots: Bots) -> Act | None:
    """Finds something to type that bots would rarely or never choose, such as a list to file or a proposal."""
    view = game.view(seat := bots.rng.choice(game.seats))
    in_play = game.in_play(view)
    optional = [each for each in (*in_play, *game.war_room(view, in_play)) if each.call is not Call.MUST]
    for decision in bots.rng.sample(optional, len(optional)):
        accepted = first_accepted(game.ruleset, view, decision, bots.rng)
        if accepted and any(isinstance(each.field, Text) and each.field.shown for each in accepted.form.walk()):
            return Act(seat, accepted)
    return None


def _signed(act: Act, serials: "count[int]") -> Act:
    def sign(form: Form) -> Answer:
        answer = dict(form.answer)
        for filled in form.fields:
            field, rows = filled.field, [*map(sign, filled.rows)]
            if isinstance(field, Text) and field.shown and not filled.value.startswith("Zq"):
                answer[field.name] = f"{signature(act.actor)}{next(serials)}"[: field.longest]
            elif rows:
                answer[field.name] = rows if isinstance(filled.value, list) else rows[0]
        return answer

    try:
        return Act(act.actor, accept(act.accepted.view, act.decision, sign(act.accepted.form)))
    except Refusal:
        return act


def _told(entry: Entry) -> list[Any]:
    bodies = map(json.loads, entry.parts.values())
    return [body[name] for body in bodies for name in ("command", "events", "battles") if name in body]


def _require_only_those_changed(old: Any, new: Any, signed: re.Pattern[str]) -> None:
    for before, after in zip(occurrences(old), occurrences(new), strict=True):
        assert before.text == after.text or signed.search(before.text), f"Erasure changed “{before.text}”."
