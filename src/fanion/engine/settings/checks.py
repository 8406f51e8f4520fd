"""Checks typed or uploaded settings with pydantic, and words its first error so that an organiser can act on it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from pydantic_core import ErrorDetails, ValidationError

from fanion.engine.basics.messages import LANGUAGES, Message, say, verbatim
from fanion.engine.basics.previews import Refusal
from fanion.engine.settings.schema import LONGEST_TEXT
from fanion.engine.settings.shapes import (
    Figure,
    Keyed,
    Maybe,
    Members,
    Pick,
    Record,
    Rows,
    Shape,
    Switch,
    TimeOfDay,
    Variants,
    Words,
)


class BadSetting(Refusal):
    """Its `field` is the path to the value, with rows counted from 1: `factions.2.name`."""

    def __init__(self, path: str, cause: Message) -> None:
        super().__init__(say("The setting “{name}” is not valid. {cause}", name=path, cause=cause), field=path)
        self.cause = cause


class UnknownSetting(Refusal):
    def __init__(self, path: str, key: str, known: Iterable[str]) -> None:
        name = _within(path, _excerpt(key))
        nearest = get_close_matches(_excerpt(key).lower(), list(known), 1, 0)
        if nearest:
            text = say("There is no setting named “{name}”. The nearest is “{nearest}”.", name=name, nearest=nearest[0])
        else:
            text = say("There is no setting named “{name}”.", name=name)
        super().__init__(text)
        self.key, self.path = key, path


def checked(shape: Shape, given: Any, path: str = "") -> Any:
    """Returns the value in its declared type, or raises a refusal that says where under `path` it is wrong."""
    try:
        return shape.validator.validate_python(given)
    except ValidationError as error:
        # A mistyped key is reported as unknown and as missing, and the first says more.
        first = min(error.errors(), key=lambda each: not _is_unknown_key(each))
        raise _refusal(shape, path, list(first["loc"]), first) from None


def _is_unknown_key(error: ErrorDetails) -> bool:
    is_wrong_key = error["type"] == "literal_error" and error["loc"][-1:] == ("[key]",)
    return is_wrong_key or error["type"] in ("unexpected_keyword_argument", "invalid_key")


def _refusal(shape: Shape, path: str, steps: list[Any], error: ErrorDetails) -> Refusal:
    """Follows the error's location down to the shape that it is about."""
    if isinstance(shape, Maybe):
        return _refusal(shape.inner, path, steps, error)
    if not steps:
        cause = _cause(shape, error)
        return BadSetting(path, cause) if path else Refusal(cause)
    step, *rest = steps
    if _is_unknown_key(error) and rest in ([], ["[key]"]):
        return UnknownSetting(path, str(step), _known_keys(shape))
    match shape:
        case Record(columns=columns):
            return _refusal(columns[step].shape, _within(path, step), rest, error)
        case Variants(records=records):
            return _refusal(records[step], path, rest, error)
        case Rows(row=row):
            return _refusal(row, _within(path, step + 1), rest, error)
        case Members(members=members) if rest or error["type"] != "missing":
            return _refusal(members[step][1], _within(path, step + 1), rest, error)
        case Keyed(row=row) if rest != ["[key]"]:
            return _refusal(row, _within(path, _excerpt(step)), rest, error)
        case Keyed():
            return BadSetting(_within(path, _excerpt(step)), _pydantics_words(error))
    return BadSetting(path, _cause(shape, error))


def _known_keys(shape: Shape) -> Iterable[str]:
    match shape:
        case Record(columns=keys) | Keyed(keys=keys):
            return keys or ()
    return LANGUAGES if isinstance(shape, Words) else ()


def _cause(shape: Shape, error: ErrorDetails) -> Message:
    kind, given = error["type"], error["input"]
    if kind == "value_error":
        return _pydantics_words(error)
    if isinstance(shape, Members) and not (kind == "missing" and isinstance(given, dict)):
        return say("Give {n} values, in square brackets.", n=len(shape.members))
    if kind == "missing":
        return say("It is missing.")
    match shape:
        case Figure() if isinstance(given, str) and re.fullmatch("[0-9]{1,9}", given):
            return say("Write the number without quotation marks.")
        case Figure(low=low, high=high):
            return say("Give a whole number from {low} to {high}.", low=low, high=high)
        case Switch():
            return say("Write true or false, without quotation marks.")
        case TimeOfDay():
            return say("Give a time such as 08:30.")
        case Pick():
            return _not_a_choice(shape, given)
        case Variants() if isinstance(given, dict):
            return _not_a_choice(shape.choice, given.get(shape.tag))
        case Words() if kind in ("string_type", "string_too_short", "too_short"):
            return say("Write something here.")
        case Words():
            longest = error.get("ctx", {}).get("max_length", LONGEST_TEXT)
            return say("Give plain text, of {n} characters at most.", n=longest)
        case Rows(least=least) | Keyed(least=least) if kind == "too_short":
            return say("Give at least {n:# row|# rows}.", n=least)
        case Rows(most=most) | Keyed(most=most) if kind == "too_long":
            return say("Give at most {n:# row|# rows}.", n=most)
        case Rows():
            return say("Give a list, in square brackets.")
        case Keyed() | Record() | Variants():
            return say("Give named values, in curly brackets.")
    return _pydantics_words(error)


def _not_a_choice(shape: Pick, given: Any) -> Message:
    if given is None:
        return say("Choose one.")
    choices = ", ".join(map(str, shape.options)) or shape.among
    return say("“{value}” is not among: {choices}.", value=_excerpt(given), choices=choices)


def _pydantics_words(error: ErrorDetails) -> Message:
    return verbatim(error["msg"].removeprefix("Value error, ") + ".")


def _within(path: str, name: str | int) -> str:
    return f"{path}.{name}" if path else str(name)


def _excerpt(given: Any) -> str:
    return str(given)[:40].encode(errors="replace").decode()
