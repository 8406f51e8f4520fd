"""From an HTML form to an answer.

Inputs are named by their field's path (`units.0.name`), and nest back into a `Posted`: a list of strings for each
field, and a mapping by row number for each group, or by name for a section or sorting.
Names that start with `_` are the page's own.
"""

import re
from typing import Any

from django.core import signing
from django.http import QueryDict

from fanion.engine import Answer, Choice, Choices, Field, Flag, Group, Number, RealDice, Section
from fanion.engine.forms.fields import Point, Sorting
from fanion.engine.forms.game_fields import Pairing

Posted = dict[str, Any]
CHIPS = 12
"""The most options that are shown as chips rather than in a list."""
_DEEPEST = 8
_HELD = "_held"


def nest(data: QueryDict) -> Posted:
    """Turns a form's flat inputs into a tree, by the dots in their names."""
    posted: Posted = {}
    for name, values in data.lists():
        if not name.startswith(("_", "csrf")):
            put(posted, name.replace("\0", ""), [value.replace("\0", "\ufffd") for value in values])
    return posted


def apply(posted: Posted, action: str) -> str | None:
    """Carries out a button that edits the form. Returns the path of the field to pick on the map, if it names one."""
    verb, _, target = action.partition(":")
    path, _, value = target.partition("=")
    if verb == "add":
        rows = _branch(posted, path.split("."))
        rows[str(1 + max(map(int, row_numbers(rows)), default=-1))] = {}
    elif verb == "remove":
        *parents, number = path.split(".")
        _branch(posted, parents).pop(number, None)
    elif verb == "move":
        bins = _branch(posted, path.split("."))
        bins |= {item: [value] for item in held(posted, path)} | {_HELD: []}
    elif verb == "swap":
        _swap(posted, path, value)
    elif verb == "set":
        put(posted, path, [value])
    return path if verb in ("set", "pick") else None


def _swap(posted: Posted, path: str, item: str) -> None:
    """Picks up one item of a pairing, or has it change places with the one that is in hand."""
    order = [value for _, value in inputs_under(posted, path)]
    in_hand = next((value for _, value in inputs_under(posted, f"{path}-held") if value in order), None)
    if in_hand and item in order:
        put(posted, path, [{in_hand: item, item: in_hand}.get(each, each) for each in order])
    put(posted, f"{path}-held", [] if in_hand else [item])


def held(posted: Posted, path: str) -> list[str]:
    """Returns the items of a sorting that have been tapped, and not yet put down."""
    return [item for name, item in inputs_under(posted, path) if name == f"{path}.{_HELD}"]


def inputs_under(posted: Posted, path: str) -> list[tuple[str, str]]:
    """Returns each name and value that was posted for a field, with those of its rows."""
    found: Any = posted
    for name in path.split("."):
        found = found.get(name) if isinstance(found, dict) else None
    if isinstance(found, dict):
        return [pair for name in found for pair in inputs_under(posted, f"{path}.{name}")]
    return [(path, value) for value in found or ()]


def read(field: Field, posted: Any) -> Any:
    """Converts what was posted for a field. What makes no sense is passed on as typed, for the field to refuse."""
    if isinstance(field, Group):
        rows = posted if isinstance(posted, dict) else {}
        return [rows[number] for number in sorted(row_numbers(rows), key=int)]
    if isinstance(field, Section):
        return posted if isinstance(posted, dict) else {}
    if isinstance(field, Sorting):
        bins = posted if isinstance(posted, dict) else {}
        known = [item.value for item in field.items if isinstance(bins.get(item.value), list)]
        targets = {option.value for option in field.bins}
        return {item: bins[item][-1] for item in known if bins[item] and bins[item][-1] in targets}
    if isinstance(field, RealDice) and isinstance(posted, dict):
        posted = [face for n in range(field.count) for _, face in inputs_under(posted, str(n))]
    values = [value for value in posted if value] if isinstance(posted, list) else []
    match field:
        case Flag():
            return bool(values)
        case Choices():
            offered = {option.value for option in field.options}
            return [value for value in values if value in offered]
        case Choice(kind="choice") if _is_stale_chip(field, values):
            # Nobody types in a chip: an earlier field has changed, and taken this option away.
            return None
        case Pairing():
            # Once the players are no longer the same, they are paired afresh.
            return values if sorted(values) == sorted(option.value for option in field.options) else None
        case RealDice() | Point():
            return [whole(value) for value in values] or None
        case Number() if values and values[-1].strip():
            return whole(values[-1])
        case Number():
            return None
    return values[-1] if values else None


def _is_stale_chip(field: Choice, values: list[str]) -> bool:
    return len(field.options) <= CHIPS and not any(option.value in values for option in field.options)


def from_answer(answer: Answer) -> Posted:
    """Returns the form as it would be posted with these values in it."""

    def convert(value: Any) -> Any:
        if isinstance(value, list):
            return {str(n): from_answer(row) for n, row in enumerate(value)}
        if isinstance(value, dict):
            return from_answer(value)
        return ["" if value is None or value is False else str(value)]

    return {name: convert(value) for name, value in answer.items()}


def page_number(text: str | None) -> int | None:
    """Reads a number that a page wrote into its own link or form, such as an entry's. Returns None if it is mangled."""
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else None


def signed(text: str) -> dict[str, Any]:
    """Reads data that a page wrote into its own form with `signing.dumps`. It is empty if it was mangled."""
    try:
        return dict(signing.loads(text))
    except signing.BadSignature:
        return {}


def whole(text: str) -> int | str:
    """Reads a whole number, or returns the text as it is. Phones and spreadsheets add spaces, and decimals of zero."""
    match = re.fullmatch(r"(-?[0-9]{1,9})([.,]00?)?", "".join(text.split()))
    return int(match[1]) if match else text


def row_numbers(rows: Posted) -> list[str]:
    return [key for key in rows if re.fullmatch("[0-9]{1,4}", key)]


def put(posted: Posted, path: str, values: list[str]) -> None:
    *parents, name = path.split(".")
    _branch(posted, parents)[name] = values


def forget(posted: Posted, path: str) -> None:
    """Drops what was posted for a field, which then takes its initial value."""
    *parents, name = path.split(".")
    _branch(posted, parents).pop(name, None)


def rows_of(posted: Posted, path: str) -> Posted:
    """Returns a group's rows by number, to be changed in place."""
    return _branch(posted, path.split("."))


def _branch(posted: Posted, names: list[str]) -> Posted:
    for name in names[:_DEEPEST]:
        if not isinstance(posted.get(name), dict):
            posted[name] = {}
        posted = posted[name]
    return posted
