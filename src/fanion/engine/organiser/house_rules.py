"""How a campaign's settings differ from the original rules: for the desk, and for the rulebook's marks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from fanion.engine.basics.messages import LANGUAGES, Message, Phrase, say, verbatim
from fanion.engine.basics.previews import Line, Missing, Preview
from fanion.engine.basics.wording import Wording
from fanion.engine.core.state import AnyView
from fanion.engine.core.turn import AnyTurn
from fanion.engine.display.rulebook import Rule, Rulebook
from fanion.engine.forms.fields import Answer, Choice, Field, Flag, Number, Option
from fanion.engine.organiser.power import Power
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import dump, load_settings
from fanion.engine.settings.schema import declared
from fanion.engine.settings.shapes import Column, Figure, Pick


def changed(settings: Any) -> dict[str, Any]:
    """Returns the settings that differ from the original rules, as plain data."""
    columns = declared(type(settings)).columns
    return {name: value for name, value in dump(settings).items() if value != columns[name].default}


def in_play(settings: Any) -> Iterator[Field]:
    """Yields a field for each setting that the desk may change in mid-play."""
    for name, column in declared(type(settings)).columns.items():
        if column.about.in_play:
            yield _field(column, getattr(settings, name))


def from_desk(settings: Any, answer: Answer) -> dict[str, Any]:
    """Returns all the settings as plain data, after an answer to the desk's form, in which a choice's value is text."""
    columns = declared(type(settings)).columns
    values = dump(settings)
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
    """Returns the rulebook in which each rule that the settings alter says how, and holds its original."""
    book = ruleset.rulebook(settings)
    columns = declared(ruleset.settings).columns
    changes = changed(settings)
    if not changes or book.own_words:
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
    now = column.shape.show(value)
    was = column.shape.show(column.default)
    if now and was:
        return say("{setting}: {now} (originally {was}).", setting=column.about.label, now=now, was=was)
    return say("{setting}: different from the original.", setting=column.about.label)


@dataclass(kw_only=True)
class ChangeSettings(Power):
    def title(self, view: AnyView) -> Message:
        return say("Change a house rule")

    def brief(self, view: AnyView) -> list[Line]:
        return [Line(say("It applies from now on. What has been played stays as it is."))]

    def fields(self, view: AnyView, answer: Answer) -> Iterator[Field]:
        yield from in_play(view.settings)

    def check(self, view: AnyView, **answer: Any) -> Preview:
        lines = [Line(name, say("{a} → {b}", a=old, b=new)) for name, old, new in self._changes(view, answer)]
        if not lines:
            raise Missing(say("Nothing has changed yet."))
        settings = load_settings(self.ruleset, from_desk(view.settings, answer))
        lines += self.desk.settings_remarks(view, settings)
        return Preview(lines=lines, confirm=say("Change the rules"))

    def resolve(self, turn: AnyTurn, **answer: Any) -> None:
        for name, old, new in self._changes(turn, answer):
            turn.tell("organiser.set", name=self._phrase(name), old=self._phrase(old), new=self._phrase(new))
        turn.adopt(load_settings(self.ruleset, from_desk(turn.settings, answer)))

    def _changes(self, view: AnyView, answer: Answer) -> Iterator[tuple[Message, Message, Message]]:
        for spec in in_play(view.settings):
            if answer[spec.name] != (old := spec.blank() if spec.initial is None else spec.initial):
                yield spec.label, _shown(spec, old), _shown(spec, answer[spec.name])

    def _phrase(self, message: Message) -> Phrase:
        """Words a message in every language, since an event can hold only plain values."""
        return {language: Wording(language, self.ruleset.locale)(message) for language in LANGUAGES}


def _shown(spec: Field, value: Any) -> Message:
    if isinstance(spec, Choice):
        return next(option.label for option in spec.options if option.value == value)
    if isinstance(spec, Flag):
        return say("yes") if value else say("no")
    return verbatim(value)
