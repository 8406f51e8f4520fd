"""The commands for someone who writes a ruleset."""

import traceback

import typer

from fanion.engine import Refusal, say
from fanion.engine.basics.wording import CORE_LOCALE, catalogue
from fanion.engine.ruleset.installed import find_ruleset


def check(ruleset: str) -> None:
    """Run the conformance suite on a ruleset."""
    from fanion.simulation.conformance import CHECKS

    found, failed = find_ruleset(ruleset), 0
    for each in CHECKS:
        name = each.__name__.replace("_", " ")
        try:
            each(found)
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

    folder = find_ruleset(ruleset).locale
    if not (folder.parent / "__init__.py").exists():
        raise Refusal(say("{folder} is not a package, so it cannot hold a catalogue.", folder=str(folder.parent)))
    core = catalogue(CORE_LOCALE, "fr")
    own = [text for text in source_messages(folder.parent) if text not in core or text in catalogue(folder, "fr")]
    print(f"{folder / 'fr.po'}: {len(update_catalogue(folder, own, {}))} of {len(own)} to translate")
