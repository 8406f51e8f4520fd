"""Reads a raw answer against a decision's fields."""

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Refusal
from fanion.engine.forms.fields import Answer, Choices, Field, Fields, Flag, Group, RealDice, Section

Read = Callable[[Field, Any], Any]
"""Turns what was posted for a field into the JSON value that it stands for."""


@dataclass(slots=True)
class Filled:
    """One field of a form, with what was given for it and what came of that."""

    field: Field
    path: str
    raw: Any
    """The value as given, right or wrong, so that a page can show it again."""
    value: Any = None
    error: Refusal | None = None
    rows: list["Form"] = dataclasses.field(default_factory=list)


@dataclass(slots=True)
class Form:
    """An answer as it was read: each field's value or error."""

    path: str
    fields: list[Filled] = dataclasses.field(default_factory=list)
    answer: Answer = dataclasses.field(default_factory=dict)
    """The clean values. A group holds only its rows without an error."""
    errors: list[Refusal] = dataclasses.field(default_factory=list)

    @property
    def whole(self) -> bool:
        """Tells whether every field has a value, though a group may have rows that do not."""
        sections = [row for filled in self.fields if isinstance(filled.field, Section) for row in filled.rows]
        return not any(filled.error for filled in self.fields) and all(section.whole for section in sections)

    def walk(self) -> Iterator[Filled]:
        for filled in self.fields:
            yield filled
            for row in filled.rows:
                yield from row.walk()


def fill(fields: Fields, given: Any, read: Read | None = None, path: str = "") -> Form:
    """Reads as much as can be read. Without `read`, values are JSON and an unknown key is an error."""
    form = Form(path, [], {}, [])
    answer = form.answer
    if not isinstance(given, dict):
        form.errors.append(Refusal(say("An answer is a set of named fields."), field=path or None))
        given = {}
    for spec in fields(answer):
        name = spec.name
        # A page still posts the fields that it hides, and they must not count.
        ignored = name not in given or (not spec.shown and (read is not None or given[name] is None))
        if ignored:
            raw = spec.initial
        elif read:
            raw = read(spec, given[name])
        else:
            raw = given[name]
        filled = Filled(spec, f"{path}.{name}" if path else name, raw, None, None, [])
        _clean(filled, None if ignored else read, form.errors)
        form.fields.append(filled)
        answer[name] = filled.value
    if read is None and not given.keys() <= answer.keys():
        unknown = next(name for name in given if name not in answer)
        form.errors.insert(0, Refusal(say("There is no field named {name}.", name=ascii(unknown)[:42])))
    return form


def starting_from(fields: Fields, earlier: Answer | None) -> Fields:
    """Returns the same fields, with an earlier answer's values as their initial ones."""

    def again(answer: Answer) -> Iterator[Field]:
        for spec in fields(answer):
            value = earlier.get(spec.name) if earlier and spec.shown else None
            if isinstance(spec, Section):
                yield dataclasses.replace(spec, fields=starting_from(spec.fields, value))
            else:
                yield spec if value is None else dataclasses.replace(spec, initial=value)

    return again if earlier else fields


def _clean(filled: Filled, read: Read | None, errors: list[Refusal]) -> None:
    spec = filled.field
    try:
        if not spec.shown and filled.raw is not None and isinstance(spec, RealDice):
            raise Refusal(say("{field}: this roll takes none.", field=spec.label))
        filled.value = value = spec.blank() if filled.raw is None else spec.clean(filled.raw)
        if value in (None, "") and spec.shown and not spec.optional and not isinstance(spec, Flag | Choices):
            raise spec.left_empty()
    except Refusal as refusal:
        filled.value = spec.blank()
        refusal.field = filled.path
        filled.error = refusal
        errors.append(refusal)
    if isinstance(spec, Section):
        filled.rows = [inner := fill(spec.fields if spec.shown else lambda _: (), filled.value, read, filled.path)]
        filled.value = inner.answer
        if inner.errors:
            errors += _located(inner, spec.label)
    elif isinstance(spec, Group):
        filled.rows = [fill(spec.fields, row, read, f"{filled.path}.{n}") for n, row in enumerate(filled.value)]
        filled.value = [row.answer for row in filled.rows if not row.errors]
        for n, row in enumerate(filled.rows, 1):
            if row.errors:
                errors += _located(row, say("{group}, row {n}", group=spec.label, n=n))


def _located(form: Form, where: Message) -> Iterator[Refusal]:
    """Puts the nearest heading before each error. A whole chain of headings would be hard to read."""
    deeper = {error.field for filled in form.fields for row in filled.rows for error in row.errors} - {None}
    for error in form.errors:
        text = (
            error.message
            if error.field in deeper
            else say("{section}. {problem}", section=where, problem=error.message)
        )
        yield type(error)(text, error.rule, field=error.field)
