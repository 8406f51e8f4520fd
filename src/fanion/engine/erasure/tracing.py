"""Finds where erased words lie in stored data, by comparing it with the same data made from marks.

The rules are run again with marks for the words, so that a stored text is changed only where a mark comes out. An equal
text that is an id, a term or somebody else's comes out as itself. Where today's rules no longer give what was stored,
a text follows the occurrence that it most resembles.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fanion.engine.basics.messages import LANGUAGES
from fanion.engine.erasure.marks import Marks

Path = tuple[str | int, ...]
_TERM = re.compile(r"[a-z0-9_/:.+-]*|([\w-]+-)?[A-Z]{1,2}\d+|\d{4}-\d\d-\d\dT\d\d:\d\d")


def looks_like_a_term(text: str) -> bool:
    """Tells whether a text is written like an id, a choice's value, a place or a date."""
    return bool(_TERM.fullmatch(text))


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One text within plain data."""

    text: str
    path: Path
    record: dict[str, Any]
    """The nearest object that holds it."""

    @property
    def key(self) -> str:
        """Returns the name under which it is kept, past any list and any language."""
        return next((step for step in reversed(self.path) if isinstance(step, str) and step not in LANGUAGES), "")

    def likeness(self, other: "Occurrence") -> tuple[bool, int, bool, int]:
        shared = sum(other.record.get(name, self) == value for name, value in self.record.items())
        return self.key == other.key, shared, self.path == other.path, len({*self.path} & {*other.path})


def occurrences(value: Any, path: Path = (), record: dict[str, Any] | None = None) -> Iterator[Occurrence]:
    if isinstance(value, str):
        yield Occurrence(value, path, record or {})
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from occurrences(inner, (*path, name), record if name in LANGUAGES else value)
    elif isinstance(value, list):
        for n, inner in enumerate(value):
            yield from occurrences(inner, (*path, n), record)


class Tracer:
    """Puts marks into the stored data of one entry.

    `evidence` is data that is marked already, the most telling first. `typed` holds the texts that the entry's own
    command brought, and `text_keys` the names under which typed texts are known to be kept. Unless it `guesses`, it
    leaves alone a text of which the evidence says nothing.
    """

    def __init__(
        self, marks: Marks, evidence: list[Any], text_keys: set[str], typed: Collection[str] = (), guesses: bool = True
    ) -> None:
        self._marks, self._evidence, self._text_keys = marks, evidence, text_keys
        self._typed, self._guesses = typed, guesses

    def mark(self, stored: Any, guide: Any, path: Path = (), record: dict[str, Any] | None = None) -> Any:
        """Changes `stored` in place, and returns it. `guide` is its marked counterpart, or None if there is none."""
        if stored == guide:
            return stored
        if isinstance(stored, str):
            return self._text(Occurrence(stored, path, record or {}), guide)
        if isinstance(stored, dict):
            guides = guide if isinstance(guide, dict) else {}
            for name, inner in stored.items():
                stored[name] = self.mark(
                    inner, guides.get(name), (*path, name), record if name in LANGUAGES else stored
                )
        elif isinstance(stored, list):
            rows = dict(enumerate(guide)) if isinstance(guide, list) else {}
            stored[:] = [self.mark(inner, rows.get(n), (*path, n), record) for n, inner in enumerate(stored)]
        return stored

    def _text(self, found: Occurrence, guide: Any) -> str:
        marked: str = guide if self._marks.stands_for(guide, found.text) else self._by_likeness(found)
        if marked != found.text:
            self._marks.replacements.setdefault(found.text, marked)
            self._text_keys.add(found.key)
        return marked

    def _by_likeness(self, found: Occurrence) -> str:
        text = found.text
        if text not in self._marks.replacements and not any(typed in text for typed in self._typed):
            return text
        closest = max(self._known.get(text, ()), key=found.likeness, default=None)
        if closest and closest.key == found.key:
            return closest.text
        if found.key not in self._text_keys and looks_like_a_term(text):
            return text
        if closest or not self._guesses:
            return closest.text if closest else text
        return self._marks.replacements.get(text) or self._around_typed(text)

    def _around_typed(self, text: str) -> str:
        """Marks a new text that a rule has made from a typed one, as "Tank 2" from "Tank"."""
        for typed in sorted(self._typed, key=len, reverse=True):
            if found := re.search(rf"(?<!\S){re.escape(typed)}(?!\S)", text):
                return text[: found.start()] + self._marks.replacements[typed] + text[found.end() :]
        return text

    @cached_property
    def _known(self) -> dict[str, list[Occurrence]]:
        """Indexes the evidence by what each of its texts read before it was marked."""
        known = defaultdict(list)
        for data in self._evidence:
            for found in occurrences(data):
                known[self._marks.restore(found.text)].append(found)
        return known
