"""Describes each kind of setting for the form, the TOML file and the rulebook. `settings_schema` builds these."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from pydantic_core import CoreSchema, SchemaValidator

from fanion.engine.basics.messages import Message, say, verbatim
from fanion.engine.settings.declaring import About


@dataclass(frozen=True)
class Shape:
    """The kind of a setting's value. This base class stands for a value that the form has no widget for."""

    kind: ClassVar[str] = "other"
    """Picks the form's widget."""
    schema: CoreSchema
    """What pydantic checks a typed or uploaded value against."""

    @cached_property
    def validator(self) -> SchemaValidator:
        return SchemaValidator(self.schema)

    def blank(self) -> Any:
        """Returns the value with which a new row starts."""
        return None

    def show(self, value: Any) -> Message | None:
        """Words a value in brief, or returns None for a table."""
        return None


@dataclass(frozen=True)
class Figure(Shape):
    kind = "figure"
    low: int
    high: int

    def show(self, value: Any) -> Message:
        return verbatim(value)


@dataclass(frozen=True)
class Switch(Shape):
    kind = "switch"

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

    def show(self, value: Any) -> Message | None:
        return self.options.get(value)


@dataclass(frozen=True)
class TimeOfDay(Shape):
    kind = "clock"

    def show(self, value: Any) -> Message:
        return verbatim(value)


@dataclass(frozen=True)
class Words(Shape):
    """A text or, if it is `translated`, a phrase. A phrase that is given as one text is the same in each language."""

    kind = "words"
    translated: bool
    long: bool = False

    def show(self, value: Any) -> Message:
        return verbatim(value)


@dataclass(frozen=True)
class Maybe(Shape):
    kind = "maybe"
    inner: Shape

    def show(self, value: Any) -> Message | None:
        return say("none") if value is None else self.inner.show(value)


@dataclass(frozen=True)
class Rows(Shape):
    """A list of values of one shape."""

    kind = "rows"
    row: Shape
    least: int
    most: int
    fixed: bool = False

    def blank(self) -> list[Any]:
        return [self.row.blank() for _ in range(self.least)]

    def show(self, value: Any) -> Message | None:
        if not value:
            return say("none")
        return say("{value}", value=[str(row) for row in value]) if isinstance(self.row, Figure) else None


@dataclass(frozen=True)
class Members(Shape):
    """A tuple, each member of which has its own label and shape."""

    kind = "members"
    members: list[tuple[Message, Shape]]

    def blank(self) -> list[Any]:
        return [shape.blank() for _, shape in self.members]

    def show(self, value: Any) -> Message | None:
        flat = all(isinstance(shape, Figure | TimeOfDay) for _, shape in self.members)
        return verbatim(" / ".join(map(str, value))) if flat else None


@dataclass(frozen=True)
class Keyed(Shape):
    """A dictionary. If it has `keys`, it holds some of those, and otherwise any."""

    kind = "keyed"
    row: Shape
    keys: Mapping[str, Message] | None
    least: int
    most: int
    among: str = ""
    """The setting that names its keys."""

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
    """The default, as plain data."""


@dataclass(frozen=True)
class Record(Shape):
    """A dataclass, each field of which is a column."""

    kind = "record"
    columns: Mapping[str, Column]

    def blank(self) -> dict[str, Any]:
        return {
            name: column.shape.blank() if column.required else column.default for name, column in self.columns.items()
        }


@dataclass(frozen=True)
class Variants(Shape):
    """A tagged union: one of several dataclasses, told apart by the value of their field named `tag`."""

    kind = "variants"
    tag: str
    records: Mapping[str, Record]

    @property
    def choice(self) -> Pick:
        """The choice of a variant. Each goes by the label of its tag field."""
        return Pick(self.schema, {name: record.columns[self.tag].about.label for name, record in self.records.items()})

    def record_of(self, value: Any) -> Record:
        """Returns the variant that a value names or, if it names none, the first."""
        named = value.get(self.tag) if isinstance(value, dict) else None
        return self.records.get(str(named)) or next(iter(self.records.values()))

    def blank(self) -> dict[str, Any]:
        name, record = next(iter(self.records.items()))
        return record.blank() | {self.tag: name}

    def show(self, value: Any) -> Message | None:
        return self.choice.show(value[self.tag])
