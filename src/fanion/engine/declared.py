"""Reads the shape of each setting off its type and its declaration."""

import dataclasses
from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic_core import to_jsonable_python

from fanion.engine.messages import Message, verbatim
from fanion.engine.settings import About, Names
from fanion.engine.shapes import (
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
    TimeOfDay,
    Words,
)

_MOST_ROWS, _HIGHEST, _UNLIMITED = 200, 100_000, 10**12


def declared(settings: type[Any]) -> Record:
    kind: type = settings
    return _declared(kind)


@cache
def _declared(settings: type) -> Record:
    record = _record(settings, in_form=True)
    for column in record.columns.values():
        if column.about.in_play and not isinstance(column.shape, Figure | Switch | Pick):
            raise TypeError(f"{column.name}: only a figure, a yes or no, or a choice can be `in_play`")
    return record


def _record(kind: type, in_form: bool) -> Record:
    types, columns = get_type_hints(kind, include_extras=True), {}
    for field in dataclasses.fields(kind):
        about = field.metadata.get("about") or About(_plain_label(field.name))
        about = dataclasses.replace(about, form=about.form and in_form)
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        required = default is dataclasses.MISSING
        shape = _shape(types[field.name], about)
        columns[field.name] = Column(
            field.name, about, shape, required, None if required else to_jsonable_python(default)
        )
    return Record(columns)


def _shape(kind: Any, about: About) -> Shape:
    marks: list[Any] = []
    if get_origin(kind) is Annotated:
        kind, *marks = get_args(kind)
    origin, args = get_origin(kind), get_args(kind)
    inner = dataclasses.replace(about, low=None, high=None, fixed=False)
    deeper = dataclasses.replace(inner, names=about.parts, parts=None)
    most_rows = _MOST_ROWS if about.form else _UNLIMITED
    if "phrase" in marks:
        return Words(True, about.long)
    if "clock" in marks:
        return TimeOfDay()
    if origin in (Union, UnionType) and len(args) == 2 and args[1] is NoneType:
        return Maybe(_shape(args[0], about))
    if origin is list:
        return Rows(_shape(args[0], inner), *_limits(about, marks, 0, most_rows), about.fixed)
    if origin is tuple and ... not in args:
        names = _names(about.names)
        return Members([(names.get(n, verbatim(n + 1)), _shape(part, deeper)) for n, part in enumerate(args)])
    if origin is dict:
        keys = {str(key): name for key, name in _options(args[0], about.names).items()}
        row = _shape(args[1], dataclasses.replace(deeper, among=""))
        return Keyed(row, keys or None, *_limits(about, marks, 0, most_rows), about.among)
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        return _record(kind, about.form)
    if kind is bool:
        return Switch()
    if (options := _options(kind, about.names)) or about.among:
        return Pick(options, about.among)
    if kind is int:
        return Figure(*_limits(about, marks, *((0, _HIGHEST) if about.form else (-_UNLIMITED, _UNLIMITED))))
    return Words(False, about.long) if kind is str and about.form else Shape()


def _limits(about: About, marks: list[Any], low: int, high: int) -> tuple[int, int]:
    for limit in (limit for mark in marks for limit in getattr(mark, "metadata", ())):
        low = getattr(limit, "ge", getattr(limit, "min_length", low))
        high = getattr(limit, "le", getattr(limit, "max_length", high))
    return low if about.low is None else about.low, high if about.high is None else about.high


def _options(kind: Any, given: Names | None) -> dict[Any, Message]:
    names = _names(given)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {member.value: names.get(member) or _plain_label(member.value) for member in kind}
    if get_origin(kind) is Literal:
        return {value: names.get(value) or _plain_label(value) for value in get_args(kind)}
    return names


def _names(given: Names | None) -> dict[Any, Message]:
    return dict(given if isinstance(given, Mapping) else enumerate(given or ()))


def _plain_label(name: Any) -> Message:
    return verbatim(str(name).replace("_", " ").capitalize())
