"""Rewrites a journal, entry by entry, with marks in the place of the words that one person typed."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from fanion.engine.basics.seats import PUBLIC, Audience, SeatId
from fanion.engine.core.turn import Command, Revision
from fanion.engine.erasure.answers import RULE_FAULTS, AnswerMarker, offered_answer
from fanion.engine.erasure.marks import Marks
from fanion.engine.erasure.tracing import Tracer
from fanion.engine.forms.fields import Answer
from fanion.engine.game import Game
from fanion.engine.history.journal import Entry, document_after, to_json
from fanion.engine.history.past import Past
from fanion.engine.history.patches import diff
from fanion.engine.history.resealing import resealed
from fanion.engine.history.rewind import History
from fanion.engine.history.upgraded_entries import upgraded_entries
from fanion.engine.ruleset.serialising import dump
from fanion.engine.ruleset.upgrades import Document, Plain

Bodies = dict[Audience, Plain]


@dataclass(slots=True)
class _Replayed:
    """What an entry's command gives when it is run again with marks. It is empty if today's rules refuse it."""

    document: Document = field(default_factory=dict)
    events: list[Plain] = field(default_factory=list)
    battles: list[Plain] = field(default_factory=list)


class Rewriter:
    """Takes a journal's entries in order, and gives them back without the words of one person.

    `typed_by_them` is asked of a seat and the number of an entry that answered for it. `game` gives only the rules and
    the dice. Nothing but texts ever changes, and each entry stays in the format that it was stored in.

    Every entry from the person's first answer on is sealed again, whether or not it has changed, so that the new
    hashes do not tell which entries and drawers held their words.
    """

    def __init__(self, game: Game, typed_by_them: Callable[[SeatId, int], bool]) -> None:
        self.entries: list[Entry] = []
        self.document: Document = {}
        """The state that the rewritten entries lead to."""
        self.old_hashes: list[str] = []
        """The hashes that the last of the entries had, from the first one that was sealed again."""
        self.retold: set[int] = set()
        """The numbers of the entries whose events have changed."""
        self.own_answers: list[Answer] = []
        """The answers in which the person typed something, as they were."""
        self.marks = Marks()
        self.answers = AnswerMarker(self.marks)
        self._rules, self._typed_by_them = game, typed_by_them
        self._stored: Document = {}
        self._game: Game | None = None
        self._marked_answers: dict[int, Answer] = {}

    def extend(self, entries: Iterable[Entry], report: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Rewrites the next entries. It can be called again with those that have been made meanwhile."""
        entries = list(entries)
        for part in (part for entry in entries for part in entry.parts.values()):
            self.marks.avoid_those_in(part)
        for entry, upgraded in zip(entries, upgraded_entries(entries, self._rules.ruleset.upgrades), strict=True):
            report(entry.number - entries[0].number, len(entries))
            header = json.loads(entry.header)
            own = header["by"] is not None and any(self._typed_by_them(seat, entry.number) for seat in header["for"])
            if own and not self.old_hashes:
                self.document = _copy(self._stored)
            document_after([entry], self._stored)
            if own or self.old_hashes:
                self.old_hashes.append(entry.hash)
                self.entries.append(resealed(entry, self._rewrite(entry, upgraded, own), self.entries[-1].hash))
            else:
                self.entries.append(entry)
        if not self.old_hashes:
            self.document, self._game = _copy(self._stored), None

    def game(self) -> Game:
        """Returns the game that the rewritten entries lead to."""
        self._game = self._game or self._rules.at(_copy(self.document))
        return self._game

    def _rewrite(self, entry: Entry, upgraded: Entry, own: bool) -> Bodies:
        bodies: Bodies = {audience: json.loads(part) for audience, part in entry.parts.items()}
        command, revision = upgraded.command(), upgraded.revision()
        assert command
        if own or self.marks.replacements:
            self._mark_command(entry.number, command, revision, own)
        if not self.marks.replacements:
            self.document, self._game = document_after([entry], self.document), None
            return bodies

        for body in bodies.values():
            if "command" in body:
                self._mark_like(body["command"]["answer"], command.answer)
        for number, amendment in bodies[PUBLIC].get("revision", {}).get("amends", {}).items():
            self._mark_like(amendment, self._marked_answers.get(int(number)))
        replayed = self._rewind(revision) if revision else self._replay(command)
        evidence = [command.answer, replayed.document, replayed.events, replayed.battles, self.document]
        tracer = Tracer(self.marks, evidence, self.answers.text_keys)
        self._mark_events(tracer, bodies, upgraded, replayed.events)
        for battle in bodies[PUBLIC].get("battles", ()):
            tracer.mark(battle, next((each for each in replayed.battles if each["id"] == battle["id"]), None))
        self._mark_state(tracer, bodies, replayed.document)
        if revision or replayed.document != self.document:
            self._game = None
        return bodies

    def _mark_command(self, number: int, command: Command, revision: Revision | None, own: bool) -> None:
        """Marks a command in today's shape, in place. An amendment follows the answer that it amends."""
        before = _copy(command.answer)
        if revision:
            for amended, amendment in revision.amends.items():
                self._mark_like(amendment, self._marked_answers.get(amended))
                self._mark_like(command.answer, self._marked_answers.get(amended))
        elif command.kind == "answer":
            self.answers.mark(self.game(), command, own=own)
        elif command.kind == "deadline":
            self._marked_answers[number] = offered_answer(self.game(), command)
        if command.answer != before:
            self._marked_answers[number] = _copy(command.answer)
            self.own_answers += [before] if own else []

    def _mark_like(self, answer: Answer, marked: Answer | None) -> None:
        """Gives an answer the marks that another form of it has, and no others."""
        Tracer(self.marks, [marked], self.answers.text_keys, guesses=False).mark(answer, marked)

    def _replay(self, command: Command) -> _Replayed:
        with suppress(*RULE_FAULTS):
            outcome = self.game().replay(command)
            return _Replayed(self.game().save(), [*map(dump, outcome.events)], [*map(dump, outcome.battles)])
        return _Replayed()

    def _rewind(self, revision: Revision) -> _Replayed:
        """Works a correction or a take-back out again, from the entries that have been rewritten so far."""
        with suppress(*RULE_FAULTS):
            rewound = History(self.game(), Past(), self.entries).rewind(Revision(revision.strikes, revision.amends))
            told = [dump(event) | {"retells": n} for n, events in rewound.retold.items() for event in events]
            return _Replayed(rewound.game.save(), told, [*map(dump, rewound.every_battle)])
        return _Replayed()

    def _mark_events(self, tracer: Tracer, bodies: Bodies, upgraded: Entry, replayed: list[Plain]) -> None:
        """Marks the events' arguments. Their rolls and sums are never touched."""
        unmatched = list(replayed)
        for audience, part in upgraded.parts.items():
            for event, today in zip(
                bodies[audience].get("events", ()), json.loads(part).get("events", ()), strict=True
            ):
                same = (n for n, each in enumerate(unmatched) if _identity(each) == _identity(today))
                guide = self._seats_in(event) if (found := next(same, None)) is None else unmatched.pop(found)["args"]
                if _copy(event["args"]) != tracer.mark(event["args"], guide):
                    self.retold.add(upgraded.number)

    def _seats_in(self, event: Plain) -> Plain:
        """Returns the arguments that name a seat in the events of every ruleset."""
        args, seats = event["args"], list(self._stored[PUBLIC]["seats"])
        return {name: args[name] for name in ("who", "other") if args.get(name) in seats}

    def _mark_state(self, tracer: Tracer, bodies: Bodies, replayed: Document) -> None:
        """Marks the state after an entry, and writes the patches that lead to it."""
        document = dict(self.document)
        for audience, stored in self._stored.items():
            body, before = bodies.get(audience, {}), self.document.get(audience)
            guide = replayed.get(audience, before)
            if "patch" not in body and "snapshot" not in body and guide == before:
                continue
            document[audience] = after = tracer.mark(_copy(stored), guide, (audience,))
            if "snapshot" in body:
                body["snapshot"] = after
            elif patch := diff(before, after):
                bodies[audience] = {"audience": audience, "salt": "", **body, "patch": patch}
            else:
                body.pop("patch", None)
        self.document = document


def _identity(event: Plain) -> tuple[Any, ...]:
    return event["key"], event["audience"], event.get("retells")


def _copy(value: Any) -> Any:
    return json.loads(to_json(value))
