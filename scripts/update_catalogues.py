"""Brings each `fr.po` in step with the source: adds new messages, and drops unused ones.

A new message starts from another catalogue's translation, if there is one.
"""

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from fanion.engine.rulesets import installed_rulesets
from fanion.engine.wording import CORE_LOCALE, catalogue
from fanion.simulation.conformance.messages import source_messages


def main() -> None:
    core = source_messages(CORE_LOCALE.parent)
    folders = {CORE_LOCALE: core}
    for ruleset in installed_rulesets().values():
        folders[ruleset.locale] = [text for text in source_messages(ruleset.locale.parent) if text not in core]
    known = {text: french for folder in folders for text, french in catalogue(folder, "fr").items()}
    for folder, messages in folders.items():
        french, own = Catalog(locale="fr", fuzzy=False), catalogue(folder, "fr")
        for text in messages:
            french.add(text, own.get(text) or known.get(text, "")).flags.clear()
        folder.mkdir(exist_ok=True)
        with (folder / "fr.po").open("wb") as file:
            file.write(b'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n')
            write_po(file, french, width=120, omit_header=True)
        print(f"{folder / 'fr.po'}: {sum(text not in known for text in messages)} of {len(messages)} to translate")


if __name__ == "__main__":
    main()
