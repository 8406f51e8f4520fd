"""Turns typed state into plain JSON and back. No rule runs here."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.previews import Refusal
from fanion.engine.basics.seats import PUBLIC, Audience
from fanion.engine.core.state import Public, State
from fanion.engine.display.sentences import Mistake
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.upgrades import FORMAT, Document, Version, steps_since, upgrade_settings, upgrade_state
from fanion.engine.settings.checks import UnknownSetting, checked
from fanion.engine.settings.schema import declared

RULESET_KEY = "ruleset"
"""The key with which a settings file says which ruleset it is for."""
_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")


class Unreadable(Refusal):
    """Stored data does not fit today's code, and reading it anyway would lose some."""


class Misshapen(Unreadable):
    """Its version is known, but a key or a value is not."""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _public_type(ruleset: AnyRuleset) -> Any:
    generic: Any = Public
    return generic[ruleset.settings, ruleset.world]


def dump(value: Any, kind: Any = None) -> Any:
    kind = kind or type(value)
    return _adapter(kind).dump_python(value, mode="json")


def load(kind: Any, data: Any, *, complete: bool = False) -> Any:
    """Reads stored data. It refuses a key that `kind` would drop and, if `complete`, one that it would make up."""
    try:
        value = _adapter(kind).validate_python(data, extra="forbid")
    except ValidationError as error:
        # A renamed field is both unknown and missing, and its stored name says more.
        fault = min(error.errors(), key=lambda each: each["type"] not in _UNKNOWN_KEY)
        key = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "")
        if fault["type"] in _UNKNOWN_KEY:
            raise _unreadable(say("it has a key “{key}” that this version does not know", key=key[:60])) from error
        if fault["type"] == "missing":
            raise _lacking(key) from error
        raise _unreadable(say("the value of “{key}” is not one that this version knows", key=key[:60])) from error
    if complete and (added := _added_key(data, dump(value, kind))):
        raise _lacking(added)
    return value


def _added_key(stored: Any, rewritten: Any) -> str | None:
    """Finds a key that was not stored, and that reading has filled in with its default."""
    if stored == rewritten:
        return None
    if isinstance(stored, dict) and isinstance(rewritten, dict):
        found = (_added_key(stored[key], value) if key in stored else key for key, value in rewritten.items())
        return next(filter(None, found), None)
    if isinstance(stored, list) and isinstance(rewritten, list):
        return next(filter(None, map(_added_key, stored, rewritten)), None)
    return None


def _lacking(key: str) -> Misshapen:
    return _unreadable(say("it lacks the key “{key}”", key=key[:60]))


def _unreadable(cause: Message) -> Misshapen:
    """The message names the key alone, since the path to it may give a secret away."""
    text = say(
        "The stored data cannot be read: {cause}. Nothing was changed. Update Fanion and the ruleset, or go back to "
        "the versions that saved it.",
        cause=cause,
    )
    return Misshapen(text)


def dump_state(ruleset: AnyRuleset, public: Public[Any, Any], drawers: dict[Audience, Any]) -> Document:
    return {PUBLIC: dump(public, _public_type(ruleset))} | {audience: dump(d) for audience, d in drawers.items()}


def load_state(ruleset: AnyRuleset, document: Document, *, just_saved: bool = False) -> State[Any, Any, Any]:
    """Reads a stored state strictly. One from an earlier version is upgraded first.

    A state that this process has `just_saved` cannot lack a key, and is read in half the time.
    """
    stored = Version.of(document[PUBLIC])
    require_readable(ruleset, stored)
    if steps := steps_since(stored, ruleset.upgrades):
        document = upgrade_state(steps, document)
        document[PUBLIC] |= {"format": FORMAT, "version": ruleset.version.ruleset}
    # Format 1 let a ruleset add a field that has a default with no upgrade, so its data may lack one.
    complete = stored.format > 1 and not just_saved
    parts = {
        audience: load(_public_type(ruleset) if audience == PUBLIC else ruleset.drawer, data, complete=complete)
        for audience, data in document.items()
    }
    return State(parts.pop(PUBLIC), parts)


def upgraded_settings(ruleset: AnyRuleset, version: int, changes: dict[str, Any]) -> dict[str, Any]:
    """Brings house rules that were saved under that version of the ruleset up to today's."""
    stored = Version(FORMAT, version)
    require_readable(ruleset, stored)
    return upgrade_settings(steps_since(stored, ruleset.upgrades), changes)


def require_readable(ruleset: AnyRuleset, stored: Version) -> None:
    """Refuses what a later Fanion, or a later version of the ruleset, has written."""
    require_known_format(stored.format)
    if stored.ruleset > ruleset.version.ruleset:
        text = say(
            "This was saved by a newer version of the ruleset “{name}” (version {n}). Update Fanion, or that "
            "ruleset’s own package, to open it.",
            name=ruleset.name,
            n=stored.ruleset,
        )
        raise Unreadable(text)


def require_known_format(found: int) -> None:
    if found > FORMAT:
        raise Unreadable(say("This was saved by a newer Fanion (format {n}). Update Fanion to open it.", n=found))


def load_settings(ruleset: AnyRuleset, changes: dict[str, Any]) -> Any:
    """Returns the ruleset's default settings with these changes, or raises a `Refusal` that names a wrong one."""
    record = declared(ruleset.settings)
    changes = dict(changes)
    if (meant := str(changes.pop(RULESET_KEY, ruleset.name))).casefold() != ruleset.name.casefold():
        raise Refusal(say("These house rules are for “{other}”, not “{name}”.", other=meant[:40], name=ruleset.name))
    try:
        settings = checked(record, changes)
    except UnknownSetting as unknown:
        if unknown.path and unknown.key in record.columns:
            text = say(
                "The setting “{name}” is inside “{table}”. Move it above the first heading in square brackets.",
                name=unknown.key,
                table=unknown.path,
            )
            raise Refusal(text) from None
        raise
    for mistake in ruleset.builder.mistakes(settings) if ruleset.builder else ():
        raise refusal_of(mistake)
    return settings


def refusal_of(mistake: Mistake) -> Refusal:
    return Refusal(say("{section}. {problem}", section=mistake.where, problem=mistake.message), field=mistake.path)
