"""The numbers, such as "#4821", that take the place of erased words."""

import re
import secrets
from collections.abc import Callable

_MARK = re.compile(r"#\d{4}")
_NUMBER = re.compile(r"#\d{1,5}")
_DRAWS = 50


class Marks:
    """Gives each erased text a mark of its own, so that texts which were equal stay equal, and others stay apart.

    Marks are drawn by lot: counting them would tell everyone how many texts were typed in secret.
    """

    def __init__(self) -> None:
        self.replacements: dict[str, str] = {}
        """Maps each erased text, and each text that a rule made from one, to what stands in its place."""
        self._marks: dict[str, str] = {}
        self._typed: dict[str, str] = {}
        self._taken: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def avoid_those_in(self, text: str) -> None:
        self._taken.update(_MARK.findall(text))

    def erase(self, typed: str, erased_as: Callable[[str, str], str] | None = None) -> str:
        """Returns what stands in the place of a typed text. A text that is empty, or is a mark already, stays."""
        if not typed or self._is_erased(typed, erased_as):
            return typed
        if typed not in self._marks:
            self._marks[typed] = self._draw()
        replacement = erased_as(typed, self._marks[typed]) if erased_as else self._marks[typed]
        self.replacements[typed] = replacement
        if replacement not in self._typed:
            self._typed[replacement], self._pattern = typed, None
        return replacement

    def restore(self, text: str) -> str:
        """Returns a text as it read before its marks were put in."""
        if "#" not in text or not self._typed:
            return text
        if self._pattern is None:
            self._pattern = re.compile("|".join(map(re.escape, sorted(self._typed, key=len, reverse=True))))
        return self._pattern.sub(lambda found: self._typed[found[0]], text)

    def stands_for(self, marked: object, stored: str) -> bool:
        """Tells whether a value is the stored text, with or without marks. A rule may have changed its capitals."""
        if not isinstance(marked, str):
            return False
        restored = self.restore(marked)
        return restored == stored or (restored != marked and restored.casefold() == stored.casefold())

    def _is_erased(self, text: str, erased_as: Callable[[str, str], str] | None) -> bool:
        return any(text in (mark, erased_as and erased_as(text, mark)) for mark in _NUMBER.findall(text))

    def _draw(self) -> str:
        for _ in range(_DRAWS):
            if (mark := f"#{1000 + secrets.randbelow(9000)}") not in self._taken:
                self._taken.add(mark)
                return mark
        return f"#0{len(self._marks):04}"
