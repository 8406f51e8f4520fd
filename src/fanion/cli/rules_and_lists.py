"""The commands that need no server and no data folder."""

import json
from dataclasses import asdict
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from fanion.engine import Refusal, say
from fanion.engine.basics.wording import Wording
from fanion.engine.organiser.house_rules import marked_rulebook
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import load_settings
from fanion.formats.markdown import rulebook_markdown
from fanion.formats.rosters import read_roster
from fanion.formats.settings_files import read_settings, write_settings
from fanion.formats.uploads import MOST_BYTES

SettingsFile = Annotated[Path | None, typer.Option("--settings", help="House rules, as a TOML file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Language(StrEnum):
    EN = "en"
    FR = "fr"


def rules(
    ruleset: str,
    lang: Language = Language.EN,
    settings: SettingsFile = None,
    template: Annotated[str, typer.Option(help="Start from this template, in a ruleset that has some.")] = "",
    toml: Annotated[bool, typer.Option("--toml", help="Print the settings, as commented TOML.")] = False,
    output: Annotated[Path | None, typer.Option(help="Write to this file, in UTF-8, in place of printing.")] = None,
) -> None:
    """Print a rulebook as Markdown, or its settings."""
    found = find_ruleset(ruleset)
    chosen, word = load_settings(found, _template(found, template) | changes_in(settings)), Wording(lang, found.locale)
    if toml:
        text = write_settings(found, chosen, word)
    else:
        text = rulebook_markdown(found.title, marked_rulebook(found, chosen), word)
    if output:
        output.write_text(text, encoding="utf-8")
    else:
        print(text, end="")


def roster(file: Path, as_json: AsJson = False) -> None:
    """Show what Fanion reads in an army list."""
    with file.open("rb") as stream:
        army = read_roster(stream.read(MOST_BYTES + 1))
    warnings = [Wording()(warning) for warning in army.warnings]
    if as_json:
        units = [asdict(unit) | {"points": _number(unit.points)} for unit in army.units]
        print(json.dumps({"points": _number(army.points), "units": units, "warnings": warnings}, ensure_ascii=False))
        return
    for unit in army.units:
        print(f"{_number(unit.points):>6}  {unit.custom_name or unit.name} ({unit.category or '?'})")
    print(f"{_number(army.points):>6}  in all", *warnings, sep="\n")


def changes_in(settings: Path | None) -> dict[str, Any]:
    return read_settings(settings.read_bytes()) if settings else {}


def _template(ruleset: AnyRuleset, name: str) -> dict[str, Any]:
    templates = ruleset.builder.templates() if ruleset.builder else {}
    if name and name.casefold() not in templates:
        known = ", ".join(templates) or say("none")
        raise Refusal(say("This ruleset has no template named “{name}”. It has: {known}.", name=name[:40], known=known))
    return templates[name.casefold()].settings if name else {}


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)
