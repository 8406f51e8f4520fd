"""Merges what was typed in a decision's form with what others have saved since it was opened.

The form carries the value that each field had before it was touched. An untouched field takes the saved value, ticks
and sortings merge item by item, and a field that both sides changed is a clash that its user must settle.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from fanion.engine import Choice, Choices, Field, Flag, Group, Message, Number, Section, Text, say, verbatim
from fanion.engine.forms.fields import Sorting
from fanion.engine.forms.reading import Filled, Form, fill
from fanion.store import codes
from fanion.web.forms import posted


class FormBaseline(BaseModel):
    """What a form remembers from one request to the next, to tell its user's edits from other people's."""

    stamp: str = ""
    """Names the state that `values` come from. While it is current, nobody has saved anything."""
    values: dict[str, Any] = {}
    """The value that each field has if it is left alone, by its path."""
    unsettled: list[str] = []
    """The paths still to be merged: those that clash, and those that were hidden when something was saved."""
    typed: str = ""
    """The fingerprint of the form as it was last shown, which tells an idle page from an edited one."""

    @classmethod
    def read(cls, text: Any) -> "FormBaseline":
        """Reads the form's hidden input. Without a valid one, every field counts as edited."""
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            return cls()


@dataclass(frozen=True, slots=True)
class Clash:
    """A field that both the form's user and someone else have changed."""

    path: str
    label: Message
    mine: Message
    theirs: Message


@dataclass(slots=True)
class Merged:
    form: Form
    opened: FormBaseline
    """The baseline that the page carries to its next request."""
    edited: bool
    """True if the user has changed something since the page was last shown."""
    clashes: list[Clash] = field(default_factory=list)


def merge(
    read_form: Callable[[], Form], values: posted.Posted, was: FormBaseline, stamp: str, actions: list[str]
) -> Merged:
    """Merges saved changes into `values`, which `read_form` reads. `mine:PATH` or `theirs:PATH` settles a clash."""
    form, clashes = read_form(), []
    edited = _fingerprint(form) != was.typed or any(action.startswith("mine:") for action in actions)
    # With the same stamp, a field's initial value can only have moved with one of the user's own earlier answers.
    pending = set(was.unsettled if was.stamp == stamp else was.values) & was.values.keys()
    while filled := next((each for each in _leaves(form) if each.path in pending), None):
        pending.remove(filled.path)
        base, mine, theirs = was.values[filled.path], _value(filled), _untouched(filled.field)
        if theirs in (base, mine) or f"mine:{filled.path}" in actions:
            continue
        if mine == base or f"theirs:{filled.path}" in actions:
            posted.forget(values, filled.path)
        elif not _merge_items(values, filled, base, mine, theirs):
            spec = filled.field
            clashes.append(Clash(filled.path, spec.label, _in_words(spec, mine), _in_words(spec, theirs)))
            continue
        form = read_form()
    clashing = {clash.path: was.values[clash.path] for clash in clashes}
    # A hidden field keeps what was typed in it, and so must keep the value that it was opened with.
    bases = was.values | {filled.path: _untouched(filled.field) for filled in _leaves(form)} | clashing
    opened = FormBaseline(stamp=stamp, values=bases, unsettled=sorted({*clashing, *pending}), typed=_fingerprint(form))
    return Merged(form, opened, edited, clashes)


def has_moved(form: Form, opened: FormBaseline) -> bool:
    """Tells whether the saved values behind this form are no longer those that it was merged with."""
    return any(_untouched(filled.field) != opened.values.get(filled.path) for filled in _leaves(form))


def _leaves(form: Form) -> Iterator[Filled]:
    """Yields the fields on the page. A section's are merged one by one, and a group's rows as a whole."""
    for filled in form.fields:
        if isinstance(filled.field, Section):
            yield from _leaves(filled.rows[0])
        elif filled.field.shown:
            yield filled


def _value(filled: Filled) -> Any:
    """Returns a field's value as JSON data. One that is wrong or half typed counts as it was typed."""
    if isinstance(filled.field, Group | Section):
        return [{inner.field.name: _value(inner) for inner in row.fields} for row in filled.rows]
    value = filled.raw if filled.error and filled.raw else filled.value
    return value if isinstance(value, str | int | None) else json.loads(json.dumps(value))


def _untouched(spec: Field) -> Any:
    return _value(fill(lambda _: [spec], {}).fields[0])


def _fingerprint(form: Form) -> str:
    return codes.hashed(json.dumps({filled.path: _value(filled) for filled in _leaves(form)}))[:16]


def _merge_items(values: posted.Posted, filled: Filled, base: Any, mine: Any, theirs: Any) -> bool:
    """Applies the user's own ticks or moves to the saved value. Returns False if they cannot be merged that way."""
    if isinstance(filled.field, Choices) and all(isinstance(each, list) for each in (base, mine, theirs)):
        kept = [item for item in theirs if item in mine or item not in base]
        posted.put(values, filled.path, kept + [item for item in mine if item not in base + kept])
        return True
    if isinstance(filled.field, Sorting) and all(isinstance(each, dict) for each in (base, mine, theirs)):
        moved = {item: place for item, place in mine.items() if place != base.get(item, theirs.get(item))}
        if any(theirs.get(item) not in (base.get(item), place) for item, place in moved.items()):
            return False
        for item in mine.keys() - moved.keys():
            posted.forget(values, f"{filled.path}.{item}")
        return True
    return False


def _typed_cells(group: Group, row: dict[str, Any]) -> list[Any]:
    """Returns a row's names and figures, which are enough to tell two lists apart."""
    cells = fill(group.fields, row).fields
    return [cell.raw for cell in cells if cell.raw and cell.field.shown and isinstance(cell.field, Text | Number)]


def _in_words(spec: Field, value: Any) -> Message:
    if isinstance(spec, Flag):
        return say("yes") if value else say("no")
    if value in (None, "", []):
        return say("nothing")
    if isinstance(spec, Group):
        rows = (" ".join(str(cell) for cell in _typed_cells(spec, row)) for row in value)
        return say("{n:# row|# rows}: {rows}", n=len(value), rows=" · ".join(filter(None, rows)) or "…")
    if isinstance(spec, Sorting) and isinstance(value, dict):
        bins = {option.value: option.label for option in spec.bins}
        placed = [say("{a} → {b}", a=item.label, b=bins.get(value.get(item.value, ""), "")) for item in spec.items]
        return say("{items}", items=placed)
    if isinstance(spec, Choice):
        return next((option.label for option in spec.options if option.value == value), verbatim(str(value)))
    return verbatim(" ".join(map(str, value)) if isinstance(value, list) else str(value))
