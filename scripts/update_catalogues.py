"""Brings each `fr.po` in step with the source: adds new messages, and drops unused ones.

A new message starts from another catalogue's translation, if there is one.
"""

from fanion.engine.basics.wording import CORE_LOCALE, catalogue
from fanion.engine.ruleset.installed import installed_rulesets
from fanion.formats.catalogues import source_messages, update_catalogue


def main() -> None:
    core = source_messages(CORE_LOCALE.parent)
    folders = {CORE_LOCALE: core}
    for ruleset in installed_rulesets().values():
        folders[ruleset.locale] = [text for text in source_messages(ruleset.source) if text not in core]
    known = {text: french for folder in folders for text, french in catalogue(folder, "fr").items()}
    for folder, messages in folders.items():
        missing = update_catalogue(folder, messages, known)
        print(f"{folder / 'fr.po'}: {len(missing)} of {len(messages)} to translate")


if __name__ == "__main__":
    main()
