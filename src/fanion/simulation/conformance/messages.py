"""Every message exists in both languages, with the same placeholders."""

from pathlib import Path

from babel.messages.extract import extract_from_dir

from fanion.engine.rulesets import AnyRuleset
from fanion.engine.wording import CORE_LOCALE, catalogue, placeholders

_SOURCES = [("rulesets/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def source_messages(package: Path) -> list[str]:
    """Each text given to `say`, or to a template's `_`, in a package but not in its rulesets."""
    found = extract_from_dir(package, _SOURCES, {"**.html": {"silent": "false"}}, keywords={"say": None, "_": None})
    return list(dict.fromkeys(str(text) for _, _, text, _, _ in found))


def untranslated(package: Path, french: dict[str, str]) -> list[str]:
    """The messages that have no French, or whose French has other placeholders."""
    return [text for text in source_messages(package) if text not in french or _shape(french[text]) != _shape(text)]


def every_message_exists_in_both_languages(ruleset: AnyRuleset) -> None:
    french = catalogue(CORE_LOCALE, "fr") | catalogue(ruleset.locale, "fr")
    missing = untranslated(ruleset.locale.parent, french)
    assert not missing, f"No French, or other placeholders, for: {missing}"


def _shape(template: str) -> set[tuple[str, str]]:
    return {(name, "" if "|" in spec else spec) for _, name, spec in placeholders(template) if name}
