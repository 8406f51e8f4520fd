"""Typed state to plain JSON and back. No rule runs here."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from fanion.engine.declared import declared
from fanion.engine.messages import say, verbatim
from fanion.engine.previews import Refusal
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.seats import PUBLIC, Audience
from fanion.engine.shapes import BadSetting, UnknownSetting
from fanion.engine.state import FORMAT, Public, State

RULESET_KEY = "ruleset"
"""In a settings file, it says whose settings they are."""

Document = dict[Audience, Any]
"""A state as JSON, by audience: the public part, then each drawer."""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _public_type(ruleset: AnyRuleset) -> Any:
    generic: Any = Public
    return generic[ruleset.settings, ruleset.world]


def dump(value: Any, kind: Any = None) -> Any:
    kind = kind or type(value)
    return _adapter(kind).dump_python(value, mode="json")


def load(kind: Any, data: Any) -> Any:
    return _adapter(kind).validate_python(data)


def dump_state(ruleset: AnyRuleset, public: Public[Any, Any], drawers: dict[Audience, Any]) -> Document:
    return {PUBLIC: dump(public, _public_type(ruleset))} | {audience: dump(d) for audience, d in drawers.items()}


def load_state(ruleset: AnyRuleset, document: Document) -> State[Any, Any, Any]:
    if (found := document[PUBLIC]["format"]) > FORMAT:
        raise Refusal(say("This campaign was saved by a newer Fanion (format {n}). Upgrade to open it.", n=found))
    drawers = {audience: load(ruleset.drawer, data) for audience, data in document.items() if audience != PUBLIC}
    return State(load(_public_type(ruleset), document[PUBLIC]), drawers)


def load_settings(ruleset: AnyRuleset, changes: dict[str, Any]) -> Any:
    """The ruleset's defaults, with these changes."""
    record, changes = declared(ruleset.settings), dict(changes)
    if (meant := str(changes.pop(RULESET_KEY, ruleset.name))).casefold() != ruleset.name.casefold():
        raise Refusal(say("These house rules are for “{other}”, not “{name}”.", other=meant[:40], name=ruleset.name))
    try:
        return load(ruleset.settings, record.clean(changes, ""))
    except UnknownSetting as unknown:
        if unknown.path and unknown.key in record.columns:
            text = say(
                "The setting “{name}” is inside “{table}”. Move it above the first heading in square brackets.",
                name=unknown.key,
                table=unknown.path,
            )
            raise Refusal(text) from None
        raise
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        cause = verbatim(first["msg"].removeprefix("Value error, ") + ".")
        raise (BadSetting(path, cause) if path else Refusal(cause)) from None
