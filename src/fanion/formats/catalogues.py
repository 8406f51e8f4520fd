"""Finds the texts in a package's source, and keeps its `fr.po` in step with them."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from fanion.engine.basics.wording import catalogue


def source_messages(package: Path) -> list[str]:
    """Lists each text given to `say`, or to a template's `_`, in a package but not in its rulesets."""
    paths = [path for path in sorted(package.rglob("*.*")) if "rulesets" not in path.relative_to(package).parts]
    return list(dict.fromkeys(text for path in paths for text in _messages_in(path)))


def update_catalogue(folder: Path, messages: list[str], known: Mapping[str, str]) -> list[str]:
    """Writes these messages and no others. A new one starts from `known`. Returns those still to translate."""
    french, own = Catalog(locale="fr", fuzzy=False), catalogue(folder, "fr")
    for text in messages:
        french.add(text, own.get(text) or known.get(text, "")).flags.clear()
    folder.mkdir(exist_ok=True)
    with (folder / "fr.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, french, width=120, omit_header=True)
    return [text for text in messages if text not in own and text not in known]


def _messages_in(path: Path) -> Iterator[str]:
    """Reads Python's syntax tree, because Babel's extractor does not look inside f-strings."""
    if path.suffix == ".html":
        found = extract_from_file(
            "jinja2.ext:babel_extract", path, {"say": None, "_": None}, options={"silent": "false"}
        )
        yield from (str(text) for _, text, _, _ in found)
    elif path.suffix == ".py":
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            match call:
                case ast.Call(func=ast.Name(id="say") | ast.Attribute(attr="say"), args=[ast.Constant(str(text))]):
                    yield text
