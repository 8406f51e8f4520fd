"""What a setting's value is made of. Each shape checks plain data, and says exactly where it is wrong."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from datetime import time
from difflib import get_close_matches
from typing import Any, ClassVar

from fanion.engine.messages import LANGUAGES, Message, say, verbatim
from fanion.engine.previews import Refusal
from fanion.engine.settings import About

_LONGEST = 2000


class BadSetting(Refusal):
    """Its `field` is the path to the value, with rows counted from 1: `factions.2.name`."""

    def __init__(self, path: str, cause: Message) -> None:
        super().__init__(say("The setting “{name}” is not valid. {cause}", name=path, cause=cause), field=path)
        self.cause = cause


class UnknownSetting(Refusal):
    def __init__(self, path: str, key: str, known: Iterable[str]) -> None:
        name, nearest = within(path, _excerpt(key)), _nearest(key, known)
        text = say("There is no setting named “{name}”. The nearest is “{nearest}”.", name=name, nearest=nearest)
        super().__init__(text if nearest else say("There is no setting named “{name}”.", name=name))
        self.key, self.path = key, path


def within(path: str, name: str | int) -> str:
    return f"{path}.{name}" if path else str(name)


def _nearest(word: str, known: Iterable[str]) -> str:
    return next(iter(get_close_matches(_excerpt(word).lower(), list(known), 1, 0)), "")


def _excerpt(raw: Any) -> str:
    return str(raw)[:40].encode(errors="replace").decode()


@dataclass(frozen=True)
class Shape:
    """By itself, a value that only its type can check."""

    kind: ClassVar[str] = "other"

    def clean(self, raw: Any, path: str) -> Any:
        return raw

    def blank(self) -> Any:
        return None

    def show(self, value: Any) -> Message | None:
        """In a few words, unless it is a table."""
        return None


@dataclass(frozen=True)
class Figure(Shape):
    kind = "figure"
    low: int
    high: int

    def clean(self, raw: Any, path: str) -> int:
        if isinstance(raw, str) and re.fullmatch("[0-9]{1,9}", raw):
            raise BadSetting(path, say("Write the number without quotation marks."))
        if type(raw) is not int or not self.low <= raw <= self.high:
            raise BadSetting(path, say("Give a whole number from {low} to {high}.", low=self.low, high=self.high))
        return raw

    def show(self, value: Any) -> Message:
        return verbatim(value)


@dataclass(frozen=True)
class Switch(Shape):
    kind = "switch"

    def clean(self, raw: Any, path: str) -> bool:
        if not isinstance(raw, bool):
            raise BadSetting(path, say("Write true or false, without quotation marks."))
        return raw

    def blank(self) -> bool:
        return False

    def show(self, value: Any) -> Message:
        return say("yes") if value else say("no")


@dataclass(frozen=True)
class Pick(Shape):
    kind = "pick"
    options: Mapping[Any, Message]
    among: str = ""
    """The setting whose keys are the choices, in place of the options."""

    def clean(self, raw: Any, path: str) -> Any:
        if raw is None:
            raise BadSetting(path, say("Choose one."))
        if self.among and isinstance(raw, str):
            return raw
        if type(raw) is bool or not isinstance(raw, str | int) or raw not in self.options:
            choices = ", ".join(map(str, self.options)) or self.among
            raise BadSetting(path, say("“{value}” is not among: {choices}.", value=_excerpt(raw), choices=choices))
        return raw

    def show(self, value: Any) -> Message | None:
        return self.options.get(value)


@dataclass(frozen=True)
class TimeOfDay(Shape):
    kind = "clock"

    def clean(self, raw: Any, path: str) -> str:
        text = raw.strftime("%H:%M") if isinstance(raw, time) else raw
        if not isinstance(text, str) or not re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", text):
            raise BadSetting(path, say("Give a time such as 08:30."))
        return text

    def show(self, value: Any) -> Message:
        return verbatim(value)


@dataclass(frozen=True)
class Words(Shape):
    """A text or, if it is `translated`, a phrase. A phrase that is given as one text is the same in each language."""

    kind = "words"
    translated: bool
    long: bool = False

    def clean(self, raw: Any, path: str) -> Any:
        if not (self.translated and isinstance(raw, dict) and raw):
            text = self._text(raw, path)
            return dict.fromkeys(LANGUAGES, text) if self.translated else text
        if stray := [key for key in raw if key not in LANGUAGES]:
            raise UnknownSetting(path, stray[0], LANGUAGES)
        return {language: self._text(text, path) for language, text in raw.items()}

    def _text(self, raw: Any, path: str) -> str:
        if not isinstance(raw, str) or (self.translated and not raw.strip()):
            raise BadSetting(path, say("Write something here."))
        if len(raw) > _LONGEST or any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in raw):
            raise BadSetting(path, say("Give plain text, of {n} characters at most.", n=_LONGEST))
        return unicodedata.normalize("NFC", raw.strip())

    def show(self, value: Any) -> Message:
        return verbatim(value)


@dataclass(frozen=True)
class Maybe(Shape):
    kind = "maybe"
    inner: Shape

    def clean(self, raw: Any, path: str) -> Any:
        return None if raw is None else self.inner.clean(raw, path)

    def show(self, value: Any) -> Message | None:
        return say("none") if value is None else self.inner.show(value)


@dataclass(frozen=True)
class Rows(Shape):
    kind = "rows"
    row: Shape
    least: int
    most: int
    fixed: bool = False

    def clean(self, raw: Any, path: str) -> list[Any]:
        if not isinstance(raw, list | tuple):
            raise BadSetting(path, say("Give a list, in square brackets."))
        _count(raw, self.least, self.most, path)
        return [self.row.clean(row, within(path, n)) for n, row in enumerate(raw, 1)]

    def blank(self) -> list[Any]:
        return [self.row.blank() for _ in range(self.least)]

    def show(self, value: Any) -> Message | None:
        if not value:
            return say("none")
        return say("{value}", value=[str(row) for row in value]) if isinstance(self.row, Figure) else None


@dataclass(frozen=True)
class Members(Shape):
    """A tuple."""

    kind = "members"
    members: list[tuple[Message, Shape]]

    def clean(self, raw: Any, path: str) -> list[Any]:
        if not isinstance(raw, list | tuple) or len(raw) != len(self.members):
            raise BadSetting(path, say("Give {n} values, in square brackets.", n=len(self.members)))
        return [shape.clean(raw[n], within(path, n + 1)) for n, (_, shape) in enumerate(self.members)]

    def blank(self) -> list[Any]:
        return [shape.blank() for _, shape in self.members]

    def show(self, value: Any) -> Message | None:
        flat = all(isinstance(shape, Figure | TimeOfDay) for _, shape in self.members)
        return verbatim(" / ".join(map(str, value))) if flat else None


@dataclass(frozen=True)
class Keyed(Shape):
    """A dictionary. With `keys` it has some of those, and otherwise any."""

    kind = "keyed"
    row: Shape
    keys: Mapping[str, Message] | None
    least: int
    most: int
    among: str = ""
    """The setting that names its keys."""

    def clean(self, raw: Any, path: str) -> dict[str, Any]:
        rows = _named(raw, self.keys, path)
        _count(rows, self.least, self.most, path)
        return {key: self.row.clean(row, within(path, key)) for key, row in rows.items()}

    def blank(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Column:
    """A setting, or a field of a table's row."""

    name: str
    about: About
    shape: Shape
    required: bool
    default: Any
    """As plain data."""


@dataclass(frozen=True)
class Record(Shape):
    """A dataclass."""

    kind = "record"
    columns: Mapping[str, Column]

    def clean(self, raw: Any, path: str) -> Any:
        if is_dataclass(raw):
            return raw
        given = _named(raw, self.columns, path)
        if absent := [name for name, column in self.columns.items() if column.required and name not in given]:
            raise BadSetting(within(path, absent[0]), say("It is missing."))
        return {name: self.columns[name].shape.clean(value, within(path, name)) for name, value in given.items()}

    def blank(self) -> dict[str, Any]:
        return {
            name: column.shape.blank() if column.required else column.default for name, column in self.columns.items()
        }


def _named(raw: Any, known: Mapping[str, Any] | None, path: str) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise BadSetting(path, say("Give named values, in curly brackets."))
    if known is not None and (stray := [str(key) for key in raw if str(key) not in known]):
        raise UnknownSetting(path, stray[0], known)
    return {str(key): value for key, value in raw.items()}


def _count(rows: Any, least: int, most: int, path: str) -> None:
    if len(rows) < least:
        raise BadSetting(path, say("Give at least {n:# row|# rows}.", n=least))
    if len(rows) > most:
        raise BadSetting(path, say("Give at most {n:# row|# rows}.", n=most))
