"""The house rules' form: the settings that its inputs stand for, their faults, and their layout in chapters."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python

from fanion.engine import Message, Refusal, Rule, say, verbatim
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import load_settings
from fanion.engine.settings.checks import BadSetting, checked
from fanion.engine.settings.schema import declared
from fanion.engine.settings.shapes import Column, Pick
from fanion.web.build.house_rules_inputs import in_language

Listed = list[tuple[Rule | None, list[Column]]]


@dataclass(frozen=True, slots=True)
class Chapter:
    title: Message
    common: Listed
    rare: Listed


@dataclass
class HouseRulesForm:
    ruleset: AnyRuleset
    language: str
    values: dict[str, Any]
    """The value of every setting, as it was typed."""
    changes: dict[str, Any] = field(init=False, default_factory=dict)
    """The valid settings that differ from the original, as `new_game` takes them."""
    faults: dict[str, Refusal] = field(init=False, default_factory=dict)
    """What is wrong with each setting, by its name."""
    settings: Any = field(init=False)

    def __post_init__(self) -> None:
        for name, column in self.columns.items():
            try:
                if (value := self.values[name]) != column.default:
                    self.changes[name] = to_jsonable_python(checked(column.shape, value, name))
            except Refusal as refusal:
                self.faults[name] = refusal
        try:
            self.settings = load_settings(self.ruleset, self.changes)
        except Refusal as refusal:
            self.faults = self.faults or {(refusal.field or "").partition(".")[0]: refusal}
            self.changes, self.settings = {}, self.ruleset.settings()

    @cached_property
    def columns(self) -> dict[str, Column]:
        return dict(declared(self.ruleset.settings).columns)

    @cached_property
    def changed(self) -> set[str]:
        return {name for name, column in self.columns.items() if self.values[name] != column.default}

    @cached_property
    def wrong(self) -> dict[str, Message]:
        """Returns what is wrong with each input, by its path."""
        return {fault.field or name: _cause(fault) for name, fault in self.faults.items()}

    @property
    def error(self) -> Refusal | None:
        """Returns the first fault, preceded by its setting's label."""
        for name, fault in self.faults.items():
            if name not in self.columns:
                return fault
            return Refusal(say("{section}. {problem}", section=self.columns[name].about.label, problem=_cause(fault)))
        return None

    def chapters(self) -> list[Chapter]:
        by_rule: dict[str, list[Column]] = {}
        for column in self.columns.values():
            if column.about.form and column.shape.kind != "other":
                by_rule.setdefault(column.about.rule, []).append(column)
        parts: list[tuple[Message, Listed]] = [
            (title, [(rule, by_rule.pop(rule.number, [])) for rule in rules])
            for title, rules in self.ruleset.rulebook(self.settings).chapters
        ]
        parts.append((say("Other settings"), [(None, columns) for columns in by_rule.values()]))
        chapters = [Chapter(title, _only(rules, common=True), _only(rules, common=False)) for title, rules in parts]
        return [chapter for chapter in chapters if chapter.common or chapter.rare]

    def carried(self) -> list[Column]:
        """Returns the settings that have no input, and that a file or a saved set has changed."""
        hidden = [c for c in self.columns.values() if not c.about.form or c.shape.kind == "other"]
        return [column for column in hidden if column.name in self.changed]

    def options(self, pick: Pick) -> list[tuple[Any, Message]]:
        if not pick.among:
            return list(pick.options.items())
        rows = self.values[pick.among]
        return [(key, verbatim(self.title(row) or self.text(row) or "…")) for key, row in rows.items()]

    def text(self, phrase: Any) -> str:
        return in_language(phrase, self.language)

    def title(self, row: Any) -> str:
        return self.text(row.get("name")) if isinstance(row, dict) else ""


def _cause(fault: Refusal) -> Message:
    return fault.cause if isinstance(fault, BadSetting) else fault.message


def _only(rules: Listed, *, common: bool) -> Listed:
    """Keeps either the common settings or the rare ones, and drops the rules that are left with none."""
    kept = [(rule, [column for column in columns if column.about.common == common]) for rule, columns in rules]
    return [(rule, columns) for rule, columns in kept if columns]
