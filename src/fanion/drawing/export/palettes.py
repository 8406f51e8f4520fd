"""The pages' stylesheets with their variables worked out, since resvg paints `var()` black."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2
from PIL import ImageColor

_VARIABLE = re.compile(r"var\((--[\w-]+)\)")
_MIX = re.compile(r"color-mix\(in srgb, (#\w+), (#\w+) (\d+)%\)")
_SIDE = "--c"
"""The variable of a side's colour. It becomes the `color` property, since it must be inherited through `<use>`."""


class Palette:
    def __init__(self, stylesheet: str, *, light: bool) -> None:
        self._rules = list(_rules(tinycss2.parse_stylesheet(stylesheet, skip_comments=True), light=light))
        self._variables: dict[str, dict[str, str]] = defaultdict(dict)
        for selector, declarations in self._rules:
            self._variables[selector] |= {name: value for name, value in declarations if name.startswith("--")}
        self._variables[":root"] |= {_SIDE: "currentColor", "--display": "sans-serif", "--body": "sans-serif"}

    def resolve(self, text: str, scope: str = ":root") -> str:
        known = self._variables[":root"] | self._variables[scope]
        return _MIX.sub(_mixed, _VARIABLE.sub(lambda found: known.get(found[1], found[0]), text))

    def stylesheet(self) -> str:
        """Returns the rules without variables.

        One that needs a class's own, such as a planet's, is repeated for each.
        """
        rules = []
        for selector, declarations in self._rules:
            kept = [("color" if name == _SIDE else name, value) for name, value in declarations]
            body = self.resolve(";".join(f"{name}:{value}" for name, value in kept if not name.startswith("--")))
            if needed := set(_VARIABLE.findall(body)):
                scopes = [scope for scope, variables in self._variables.items() if needed <= variables.keys()]
                rules += [f"{scope} {selector.split()[-1]}{{{self.resolve(body, scope)}}}" for scope in scopes]
            elif body and not re.search(r"[:\[]", selector):
                rules.append(f"{selector}{{{body}}}")
        return "\n".join(rules)


def _rules(nodes: Iterable[Any], *, light: bool) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    for node in nodes:
        if node.type == "qualified-rule":
            found = [each for each in tinycss2.parse_blocks_contents(node.content) if each.type == "declaration"]
            yield _text(node.prelude), [(each.name, _text(each.value)) for each in found]
        elif node.type == "at-rule" and light and "prefers-color-scheme: light" in _text(node.prelude):
            yield from _rules(tinycss2.parse_rule_list(node.content), light=light)


def _text(tokens: list[Any]) -> str:
    return str(tinycss2.serialize(tokens)).strip()


def _mixed(found: re.Match[str]) -> str:
    share, pairs = int(found[3]) / 100, zip(ImageColor.getrgb(found[1]), ImageColor.getrgb(found[2]), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)
