"""How a campaign's settings differ from the original rules: for the desk, and for the rulebook's marks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fanion.engine.displays import Rule, Rulebook
from fanion.engine.fields import Answer, Choice, Field, Flag, Number, Option
from fanion.engine.messages import Message, say
from fanion.engine.rulesets import AnyRuleset
from fanion.engine.settings_schema import declared
from fanion.engine.shapes import Column, Figure, Pick
from fanion.engine.storage import dump


def changed(settings: Any) -> dict[str, Any]:
    """As plain data, those that are not the original's."""
    columns = declared(type(settings)).columns
    return {name: value for name, value in dump(settings).items() if value != columns[name].default}


def in_play(settings: Any) -> Iterator[Field]:
    """The desk's form."""
    for name, column in declared(type(settings)).columns.items():
        if column.about.in_play:
            yield _field(column, getattr(settings, name))


def from_desk(settings: Any, answer: Answer) -> dict[str, Any]:
    """All the settings as plain data, after an answer to the desk's form. A choice's value is text there."""
    columns, values = declared(type(settings)).columns, dump(settings)
    for name, value in answer.items():
        shape = columns[name].shape
        values[name] = {str(option): option for option in shape.options}[value] if isinstance(shape, Pick) else value
    return dict(values)


def _field(column: Column, now: Any) -> Field:
    about, shape = column.about, column.shape
    original = say("Originally: {value}.", value=shape.show(column.default))
    help = say("{first} {second}", first=about.help, second=original) if about.help else original
    help = say("{rule} · {text}", rule=about.rule, text=help) if about.rule else help
    if isinstance(shape, Figure):
        return Number(column.name, about.label, shape.low, shape.high, initial=now, help=help)
    if isinstance(shape, Pick):
        options = [Option(str(value), label) for value, label in shape.options.items()]
        return Choice(column.name, about.label, options, initial=str(getattr(now, "value", now)), help=help)
    return Flag(column.name, about.label, initial=now, help=help)


def marked_rulebook(ruleset: AnyRuleset, settings: Any) -> Rulebook:
    """Each rule that the settings alter says how, and holds its original."""
    book, columns, changes = ruleset.rulebook(settings), declared(ruleset.settings).columns, changed(settings)
    if not changes:
        return book
    originals = {rule.number: rule for rule in ruleset.rulebook(ruleset.settings()).rules}

    def mark(rule: Rule) -> Rule:
        own = [
            _change(columns[name], value) for name, value in changes.items() if columns[name].about.rule == rule.number
        ]
        original = originals.get(rule.number)
        return replace(rule, changes=own, original=None if original == rule else original)

    return replace(book, chapters=[(heading, list(map(mark, rules))) for heading, rules in book.chapters])


def _change(column: Column, value: Any) -> Message:
    now, was = column.shape.show(value), column.shape.show(column.default)
    if now and was:
        return say("{setting}: {now} (originally {was}).", setting=column.about.label, now=now, was=was)
    return say("{setting}: different from the original.", setting=column.about.label)
