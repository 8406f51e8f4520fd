"""From the inputs of the house rules' form to plain data. What is wrong stays as typed, to be shown again.

An input is named by its value's path: `house.factions.2.name`. A phrase has two: `text`, in the reader's language, and
`was`, the phrase that the page showed. It keeps its other languages until its text is edited.
"""

import json
from itertools import count
from typing import Any

from fanion.engine.basics.messages import LANGUAGES
from fanion.engine.settings.shapes import (
    Column,
    Figure,
    Keyed,
    Maybe,
    Members,
    Pick,
    Record,
    Rows,
    Shape,
    Switch,
    Variants,
    Words,
)
from fanion.web.forms import posted


def read_record(record: Record, given: Any, language: str) -> dict[str, Any]:
    """Reads a record's inputs. A field that was not posted takes its default."""
    inputs, blank = _branches(given), record.blank()
    return {
        name: _read_column(column, inputs[name], language) if name in inputs else blank[name]
        for name, column in record.columns.items()
    }


def _read_column(column: Column, given: Any, language: str) -> Any:
    return _read(column.shape, given, language) if column.about.form else _carried(_text(given))


def in_language(phrase: Any, language: str) -> str:
    """Returns a translated phrase in this language or, failing that, in any that it has."""
    if not isinstance(phrase, dict):
        return "" if phrase is None else str(phrase)
    return str(phrase.get(language) or next(iter(phrase.values()), ""))


def _read(shape: Shape, given: Any, language: str) -> Any:
    inputs, text = _branches(given), _text(given)
    match shape:
        case Maybe(inner=inner) if inner.kind in ("figure", "clock", "pick", "words"):
            value = _read(inner, given, language)
            return None if value == "" else value
        case Record():
            return read_record(shape, given, language)
        case Variants(tag=tag, records=records):
            # On a change of variant, a field that both have keeps what was typed.
            chosen = _text(inputs.get(tag)) or next(iter(records))
            return read_record(shape.record_of({tag: chosen}), given, language) | {tag: chosen}
        case Rows(row=row):
            return [_read(row, inputs[n], language) for n in sorted(posted.row_numbers(inputs), key=int)]
        case Members(members=members):
            return [_read(member, inputs.get(str(n)), language) for n, (_, member) in enumerate(members, 1)]
        case Keyed(row=row, keys=None):
            fresh = (key for n in count(1) if (key := f"own_{n}") not in inputs)
            rows = {next(fresh) if each == {} else key: each for key, each in inputs.items() if key != "_"}
            return {key: _read(row, each, language) for key, each in rows.items()}
        case Keyed(row=row, keys=keys):
            values = {key: _read(row, inputs.get(key), language) for key in keys or ()}
            return {key: value for key, value in values.items() if value not in (None, row.blank()) or value is False}
        case Words(translated=True):
            text, was = _text(inputs.get("text")), _carried(_text(inputs.get("was")))
            if not text.strip():
                return None
            unedited = isinstance(was, dict) and in_language(was, language) == text
            return was if unedited else dict.fromkeys(LANGUAGES, text)
        case Switch():
            return bool(text)
        case Figure():
            return posted.whole(text) if text.strip() else None
        case Pick(options=options):
            return {str(value): value for value in options}.get(text, text or None)
    return _carried(text) if shape.kind in ("other", "maybe") else text


def _branches(given: Any) -> dict[str, Any]:
    return given if isinstance(given, dict) else {}


def _text(given: Any) -> str:
    return str(given[-1]).replace("\r\n", "\n") if isinstance(given, list) and given else ""


def _carried(text: str) -> Any:
    """Reads the JSON of a hidden input, which carries a value that has no input of its own."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
