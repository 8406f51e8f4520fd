"""Words sentences as HTML in which each word that can be changed is a button."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any

from markupsafe import Markup

from fanion.engine import Message
from fanion.engine.display.sentences import Word
from fanion.web.site.html_wording import HtmlWording

_LONGEST_SHOWN = 60
_BUTTON = Markup(
    '<button id="word-{id}" class="word {css}" name="_do" value="{action}" aria-expanded="{is_open}">{shown}</button>'
)


@dataclass
class SentenceHtml(HtmlWording):
    open_word: str = ""
    wrong: Collection[str] = ()
    unread: Mapping[str, str] = field(default_factory=dict)
    """What to show in place of some words: the text that was typed for them."""

    def sentence(self, message: Message) -> Markup:
        return Markup(self.value(message))

    def value(self, value: Any, spec: str = "") -> str:
        if not isinstance(value, Word):
            return super().value(value, spec)
        typed = self.unread.get(value.id)
        shown = (
            self(value)
            if typed is None
            else shorten(typed[: 2 * _LONGEST_SHOWN], _LONGEST_SHOWN, placeholder="…") or "…"
        )
        marks = {"figure": value.is_figure, "unwritten": value.is_blank, "wrong": value.id in self.wrong}
        css, is_open = " ".join(name for name, marked in marks.items() if marked), value.id == self.open_word
        action = f"hold:{value.id}" if is_open else f"open:{value.id}"
        return str(_BUTTON.format(id=value.id, css=css, action=action, is_open=str(is_open).lower(), shown=shown))
