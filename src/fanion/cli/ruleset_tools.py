"""The commands for someone who writes a ruleset."""

import traceback

import typer

from fanion.cli.rules_and_lists import SettingsFile, changes_in
from fanion.engine import Refusal, say
from fanion.engine.basics.wording import CORE_LOCALE, catalogue
from fanion.engine.ruleset.installed import find_ruleset
from fanion.engine.ruleset.serialising import load_settings


def check(ruleset: str, settings: SettingsFile = None) -> None:
    """Run the conformance suite on a ruleset."""
    from fanion.simulation.conformance import CHECKS

    found, changes, failed = find_ruleset(ruleset), changes_in(settings), 0
    # A wrong setting is refused once, by its name, rather than by every check.
    load_settings(found, changes)
    for each in CHECKS:
        name = each.__name__.replace("_", " ")
        try:
            each(found, changes)
        except Exception:
            failed += 1
            print(f"FAILED  {name}\n{traceback.format_exc()}")
        else:
            print(f"ok      {name}")
    print(f"{len(CHECKS) - failed} of {len(CHECKS)} checks pass.")
    if failed:
        raise typer.Exit(1)


def messages(ruleset: str) -> None:
    """Write a ruleset's texts to its fr.po, keeping the translations that it has."""
    from fanion.formats.catalogues import source_messages, update_catalogue

    found = find_ruleset(ruleset)
    folder = found.locale
    if not (folder.parent / "__init__.py").exists():
        raise Refusal(say("{folder} is not a package, so it cannot hold a catalogue.", folder=str(folder.parent)))
    core = catalogue(CORE_LOCALE, "fr")
    own = [text for text in source_messages(found.source) if text not in core or text in catalogue(folder, "fr")]
    print(f"{folder / 'fr.po'}: {len(update_catalogue(folder, own, {}))} of {len(own)} to translate")
