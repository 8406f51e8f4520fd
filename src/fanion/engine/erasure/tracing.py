"""Finds where erased words lie in stored data, by comparing it with the same data made from marks.

The rules are run again with marks for the words, so that a stored text is changed only where a mark comes out. An equal
text that is an id, a term or somebody else's comes out as itself. Where today's rules no longer give what was stored,
a text follows the occurrence that it most resembles.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fanion.engine.basics.messages import LANGUAGES
from fanion.engine.erasure.marks import Marks

Path = tuple[str | int, ...]
Records = tuple[dict[str, Any], ...]
_TERM = re.compile(r"[a-z0-9_/:.+-]*|([\w-]+-)?[A-Z]{1,2}\d+|\d{4}-\d\d-\d\dT\d\d:\d\d")
_SHORTEST_END = 3


def looks_like_a_term(text: str) -> bool:
    """Tells whether a text is written like an id, a choice's value, a place or a date."""
    return bool(_TERM.fullmatch(text))


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One text within plain data."""

    text: str
    path: Path
    records: Records
    """The objects that hold it, the nearest last."""

    @property
    def key(self) -> str:
        """Returns the name under which it is kept, past any list and any language."""
        return next((step for step in reversed(self.path) if isinstance(step, str) and step not in LANGUAGES), "")

    @property
    def neighbours(self) -> set[str]:
        """Returns the keys and texts on the way to it, among which are the ids of what it names and of its owner."""
        texts = (value for record in self.records for value in record.values())
        return {each for each in (*self.path, *texts) if isinstance(each, str)} - {self.text}

    def likeness(self, other: "Occurrence") -> tuple[bool, int, bool, int]:
        ours, theirs = (each.records[-1] if each.records else {} for each in (self, other))
        same_values = sum(name in theirs and theirs[name] == value != self.text for name, value in ours.items())
        return self.key == other.key, same_values, self.path == other.path, len(self.neighbours & other.neighbours)


def occurrences(value: Any, path: Path = (), records: Records = ()) -> Iterator[Occurrence]:
    if isinstance(value, str):
        yield Occurrence(value, path, records)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from occurrences(inner, (*path, name), records if name in LANGUAGES else (*records, value))
    elif isinstance(value, list):
        for n, inner in enumerate(value):
            yield from occurrences(inner, (*path, n), records)


class Tracer:
    """Puts marks into the stored data of one entry.

    `evidence` is data that is marked already, the most telling first. `text_keys` holds the names under which typed
    texts are known to be kept. Unless it `guesses`, it leaves alone a text of which the evidence says nothing.
    """

    def __init__(self, marks: Marks, evidence: list[Any], text_keys: set[str], *, guesses: bool = True) -> None:
        self._marks, self._evidence, self._text_keys, self._guesses = marks, evidence, text_keys, guesses

    def mark(self, stored: Any, guide: Any, path: Path = (), records: Records = ()) -> Any:
        """Changes `stored` in place, and returns it. `guide` is its marked counterpart, or None if there is none."""
        if stored == guide:
            return stored
        if isinstance(stored, str):
            return self._text(Occurrence(stored, path, records), guide)
        if isinstance(stored, dict):
            guides = guide if isinstance(guide, dict) else {}
            for name, inner in stored.items():
                stored[name] = self.mark(
                    inner, guides.get(name), (*path, name), records if name in LANGUAGES else (*records, stored)
                )
        elif isinstance(stored, list):
            rows = dict(enumerate(guide)) if isinstance(guide, list) else {}
            stored[:] = [self.mark(inner, rows.get(n), (*path, n), records) for n, inner in enumerate(stored)]
        return stored

    def _text(self, found: Occurrence, guide: Any) -> str:
        marked: str = guide if self._marks.stands_for(guide, found.text) else self._by_likeness(found)
        if marked != found.text:
            self._marks.replacements.setdefault(found.text, marked)
            self._text_keys.add(found.key)
        return marked

    def _by_likeness(self, found: Occurrence) -> str:
        """Marks a text, or else the start or the end of one that a rule has made, as "Tank 2" from "Tank"."""
        text, erased = found.text, self._marks.replacements
        pieces = _pieces(text) if self._guesses else [text]
        if not any(piece in erased for piece in pieces):
            return text
        for piece in pieces:
            closest = max(self._known.get(piece, ()), key=found.likeness, default=None)
            is_in_its_place = found.key in self._text_keys or (closest and closest.key == found.key)
            if looks_like_a_term(text) and not is_in_its_place:
                return text
            if closest or (self._guesses and piece in erased):
                marked = closest.text if closest else erased[piece]
                return marked + text[len(piece) :] if text.startswith(piece) else text[: -len(piece)] + marked
        return text

    @cached_property
    def _known(self) -> dict[str, list[Occurrence]]:
        """Indexes the evidence by what each of its texts read before it was marked."""
        known = defaultdict(list)
        for data in self._evidence:
            for found in occurrences(data):
                known[self._marks.restore(found.text)].append(found)
        return known


def _pieces(text: str) -> list[str]:
    """Lists a text, and then its starts and its ends in whole words, the longest first."""
    spaces = [n for n, character in enumerate(text) if character == " "]
    ends = [text[n + 1 :] for n in spaces if len(text) - n > _SHORTEST_END]
    return [text, *sorted([*(text[:n] for n in spaces), *ends], key=len, reverse=True)]
